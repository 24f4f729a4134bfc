"""Citation by empty elements: sections that only milestones mark, lines, pages and columns."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from florilegium.loaders.divisions import Division, Mark, leaves, number_of, parts
from florilegium.loaders.markup import Element, name_of

_RANKS = {"book": 1, "chapter": 2, "section": 3, "paragraph": 3, "subsection": 4, "verse": 4}
_MIGNE = re.compile(r"P[GL]\d*|Migne")
_STEPHANUS = re.compile(r"\d+[a-f]")
_BEKKER = re.compile(r"\d+[ab]")
_PAGE_NUMBER = re.compile(r".*?(\d+)\.?([a-z]{1,2}|(?<=\.)[A-E])?\b\D*")
_PAGE_ID = re.compile(r"(?:v\.\d+\.)?p\.(\d+)")
_SIGLUM = re.compile(r"\d ([A-Z])\.?$")
_PAGE_WORDS = 1000
_LINE_WORDS = 25


def _edition(element: Element) -> str:
    return (element.get("edRef") or element.get("ed") or "").lstrip("#")


def _series(element: Element, label: str, migne: bool) -> str:
    """The name of the numbering that a milestone belongs to."""
    name, unit, edition = name_of(element), element.get("unit", "").lower(), _edition(element)
    if name == "lb" or unit in ("line", "bekker line"):
        return "line"
    if "bekker" in f"{unit} {edition} {element.get('resp')}".lower() and _BEKKER.fullmatch(label):
        return "bekker"
    if name == "milestone" and unit == "section" and _STEPHANUS.fullmatch(label):
        return "stephanus"
    if name != "milestone" and (_MIGNE.fullmatch(edition) or (migne and not edition)):
        return "column"
    if unit.startswith("altpage"):
        return "altpage"
    if siglum := _SIGLUM.search(label):
        edition = siglum[1]
    series = {"pb": "page", "cb": "column"}.get(name, unit)
    return re.sub(r"\W+", "_", f"{series}_{edition}" if edition not in ("", "P") or siglum else series)


def gather(milestones: Sequence[tuple[Element, int]], migne: bool) -> dict[str, list[Mark]]:
    """The marks of each numbering, from milestones and their word offsets. `migne` says that pages are columns."""
    series = defaultdict(list)
    for element, offset in milestones:
        identified = _PAGE_ID.fullmatch(element.get("id", ""))
        label = element.get("n", identified[1] if identified else "").strip()
        name = _series(element, label, migne)
        if name == "line" or (name and label):
            series[name].append(Mark(offset, label, element.sourceline, _edition(element)))
    return dict(series)


def _levels(divisions: Sequence[Division]) -> Iterator[str]:
    for division in divisions:
        yield division.level
        yield from _levels(division.children)


def subdivide(whole: Division, series: dict[str, list[Mark]]) -> None:
    """Add below the divisions the levels that only milestones mark, and take those out of `series`."""
    levels = set(_levels(whole.children))
    if any("bekker" in level for level in levels):
        return
    deepest = max((_RANKS.get(level, 0) for level in levels), default=0)
    for level in sorted(series.keys() & _RANKS.keys(), key=lambda level: (_RANKS[level], level)):
        ends = list(leaves([whole]))
        places = {(leaf.start, leaf.label) for leaf in ends}
        repeated = sum((mark.offset, mark.label) in places for mark in series[level])
        if repeated >= 0.9 * len(series[level]):
            del series[level]
        elif _RANKS[level] > deepest and "line" not in {leaf.level for leaf in ends}:
            marks = series.pop(level)
            for leaf in ends:
                leaf.children = parts(level, marks, leaf.start, leaf.stop)


def marks_every_line(marks: Sequence[Mark], words: int) -> bool:
    """Whether the marks are close enough for that, and are not those of every fifth line."""
    numbers = [number_of(mark.label) for mark in marks]
    leaps = sum(first is not None and second == first + 5 for first, second in pairwise(numbers))
    return bool(marks) and words <= _LINE_WORDS * len(marks) and 2 * leaps < len(marks)


def runs_across_pages(lines: Sequence[Mark], turns: Sequence[Mark]) -> bool:
    """Whether the lines are those of a poem, whose count goes on where a page turns."""
    numbered = [(line.offset, number) for line in lines if (number := number_of(line.label)) is not None]
    after = {bisect_left(numbered, (turn.offset,)) for turn in turns} - {0, len(numbered)}
    return 2 * sum(numbered[index][1] > numbered[index - 1][1] for index in after) > len(after)


def bekker_pages(whole: Division, series: dict[str, list[Mark]], lines: Sequence[Mark], words: int) -> list[Division]:
    """Bekker's pages, from divisions or from marks taken out of `series`, down to the lines that are marked."""
    turns = series.pop("bekker", None) or [
        Mark(page.start, page.label) for page in leaves(whole.children) if "bekker" in page.level
    ]
    marked = [line for line in lines if line.label]
    divisions = pages("bekker", turns, words) if turns else []
    for page in divisions if marked else ():
        first, last = (bisect_left(marked, offset, key=lambda mark: mark.offset) for offset in (page.start, page.stop))
        page.children = parts("line", _without_repeats(marked[first:last]), page.start, page.stop)
    return divisions


def _without_repeats(marks: Sequence[Mark]) -> list[Mark]:
    return [next(same) for _, same in groupby(marks, key=lambda mark: mark.label)]


def add_lines(divisions: Sequence[Division], starts: Sequence[int]) -> None:
    """Divide each leaf into lines, counted from one, that begin at these words."""
    for leaf in list(leaves(divisions)):
        if leaf.level != "line":
            inside = starts[bisect_left(starts, leaf.start) : bisect_left(starts, leaf.stop)]
            bounds = pairwise(sorted({leaf.start, *inside, leaf.stop}))
            leaf.children = [Division("line", str(number), *span) for number, span in enumerate(bounds, 1)]


def add_numbered_lines(whole: Division, marks: Sequence[Mark]) -> None:
    """Divide each leaf into the lines that the edition numbers."""
    for leaf in list(leaves([whole])):
        if leaf.level != "line":
            leaf.children = parts("line", marks, leaf.start, leaf.stop)


def _page_label(label: str) -> str:
    """`297` from `v.2.p.297`, and `69A` from `69.A`."""
    found = _PAGE_NUMBER.fullmatch(label[:40])
    return re.sub(r"^0+(?=\d)", "", found[1] + (found[2] or "") if found else label)


def pages(level: str, marks: Sequence[Mark], words: int, lines: Sequence[Mark] = ()) -> list[Division]:
    """Pages or the like, down to their lines if those are given."""
    turns = _without_repeats([mark._replace(label=_page_label(mark.label)) for mark in marks])
    first = number_of(turns[0].label)
    if first and first > 1 and 0 < turns[0].offset < _PAGE_WORDS:
        turns.insert(0, Mark(0, str(first - 1)))
    divisions = parts(level, turns, turns[0].offset, words)
    for page in divisions if lines else ():
        page.children = parts("line", lines, page.start, page.stop)
    return divisions
