"""Running text, as it is typed, pasted or kept in Word: its own words, cited by the numbers that stand among them."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from florilegium.loaders import printed
from florilegium.loaders.divisions import OPENING, Division, Mark, leaves, listed, parts
from florilegium.loaders.draft import Description, Draft
from florilegium.loaders.headings import heading_in, is_title
from florilegium.loaders.lines import Line
from florilegium.loaders.omissions import Omissions, Omitted
from florilegium.loaders.options import ReadOptions
from florilegium.loaders.sections import Level, Number, Numbers, find_numbers
from florilegium.loaders.transcript import Note, Transcript
from florilegium.loaders.wordings import references_in_note, spelt_out

_TITLE_LINES = 4
_VERSE_LENGTH = 70
_TLG_HEADER = re.compile(
    r"\s*(?P<author>[A-Z][^,.]{2,60}?)(?: (?:\w+\.|et))*, (?P<title>.{2,200}?)\.? \(\d{4}: \d{3}\)"
)
_HYPHENATED = re.compile(r"[^\W\d][-\u2010\u00ad\u00ac]\s*$")


class _Cut:
    """The lines as a transcript, in which each place that matters starts a piece."""

    def __init__(self, lines: Sequence[Line], numbers: Sequence[Number], beta_code: bool, omissions: Omissions) -> None:
        cuts = defaultdict(set)
        for number in numbers:
            cuts[number.line].add(number.start)
        pieces: list[str] = []
        self._positions: dict[tuple[int, int], int] = {}
        for index, line in enumerate(lines):
            if not (line.notes or line.italics or index in cuts):
                self._positions[index, 0] = len(pieces)
                pieces.append(f"{line.text}\n")
                continue
            places = {
                0,
                *cuts.get(index, ()),
                *(at for at, _ in line.notes),
                *(at for run in line.italics for at in run),
            }
            for start, stop in pairwise([*sorted(places), None]):
                self._positions[index, start or 0] = len(pieces)
                pieces.append(line.text[start:stop])
            pieces[-1] += "\n"
        self.transcript = Transcript(pieces, beta_code, omissions)

    def position(self, line: int, character: int = 0) -> int:
        return self._positions[line, character]

    def offset(self, line: int, character: int = 0) -> int:
        return self.transcript.offset(self._positions[line, character])


def _take_title(lines: Sequence[Line], first: Number, description: Description, omissions: Omissions) -> None:
    """The few short lines above the first number name the work, unless they may be its first sentence."""
    above = [line for line in lines[: first.line] if line.text.strip()]
    texts = [" ".join(line.text.split()) for line in above]
    if len(texts) > _TITLE_LINES or lines[first.line].text[: first.start].strip():
        return
    # Before section 2, they are section 1.
    if not all(is_title(text) and (text.isupper() or first.value != 2) for text in texts):
        return
    for line in above:
        omissions.add(Omitted.HEADING, line.text, line.number)
        line.blank()
    description.titles = description.titles or [text.strip("#. ") for text in texts[-1:] if any(map(str.isalpha, text))]


def _line_marks(lines: Sequence[Line], numbers: Mapping[int, int], cut: _Cut) -> list[Mark]:
    """A number for every verse, if those in the margin agree with the count. Prose breaks its words, and gets none."""
    if not any(number > 1 for number in numbers.values()):
        return []
    verses = [index for index, line in enumerate(lines) if any(map(str.isalpha, line.text))]
    known = [(place, numbers[index]) for place, index in enumerate(verses) if index in numbers]
    lengths = sorted(len(lines[index].text.strip()) for index in verses)
    if not known or lengths[len(lengths) // 2] > _VERSE_LENGTH:
        return []
    agree = sum(b[1] - a[1] == b[0] - a[0] or b[1] == 1 for a, b in pairwise(known))
    if 2 * agree < len(known) - 1 or any(_HYPHENATED.search(line.text) for line in lines):
        return []
    number = known[0][1] - known[0][0] - 1
    if number < 0:
        return []
    marks: list[Mark] = []
    following = iter([*known, (len(verses), 0)])
    next_place, next_number = next(following)
    for place, index in enumerate(verses):
        number += 1
        if place == next_place:
            number = next_number
            next_place, next_number = next(following)
        elif number == next_number:
            # The halves of a divided verse stand on two lines.
            number -= 1
            continue
        marks.append(Mark(cut.offset(index), str(number), lines[index].number))
    return marks


def _skips(levels: Sequence[Level], lines: Sequence[Line], unit: str) -> list[str]:
    """A number that is missing may have been misread, and then its words are cited by the one before."""
    skips = [
        f"from {first.labels[0]} to {second.labels[0]} ({unit} {lines[second.line].number})"
        for level in levels
        for first, second in pairwise(level.numbers)
        if second.value > first.value + 1 and first.value
    ]
    return [f"the numbers jump {listed(skips)}"] if skips else []


def _divide(whole: Division, level: str, marks: Sequence[Mark]) -> None:
    """Add a level. Words before the first number of all are an opening, unless that number is 2."""
    for leaf in list(leaves([whole])):
        if (
            leaf is not whole
            and (leaf.label in (OPENING, "praef"))
            and not any(leaf.start <= mark.offset < leaf.stop for mark in marks)
        ):
            continue
        leaf.children = parts(level, marks, leaf.start, leaf.stop)
        if leaf.children and leaf.start < marks[0].offset < leaf.stop and marks[0].label != "2":
            leaf.children[0].label = OPENING


def _blank_numbers(lines: Sequence[Line], numbers: Numbers, description: Description, omissions: Omissions) -> None:
    """Blank the numbers, the headings and the title."""
    ranks = [line.rank for line in lines if line.rank is not None]
    if ranks and lines[0].rank == min(ranks) and ranks.count(min(ranks)) == 1 and not heading_in(lines[0].text):
        description.titles = description.titles or [" ".join(lines[0].text.split())]
    for number in numbers.all:
        line = lines[number.line]
        if number.stop == len(line.text) and number.start == 0 and any(map(str.isalpha, line.text)):
            omissions.add(Omitted.HEADING, line.text, line.number)
        line.blank(number.start, number.stop)
    for line in map(lines.__getitem__, numbers.titles):
        if line.text.strip():
            omissions.add(Omitted.HEADING, line.text, line.number)
            line.blank()
    if numbers.all:
        _take_title(lines, min(numbers.all), description, omissions)


def _cite(draft: Draft, lines: Sequence[Line], numbers: Numbers, margin: Mapping[int, int], cut: _Cut) -> None:
    """Give the draft the divisions and the pages that the numbers make."""

    def marks(series: Sequence[Number]) -> list[Mark]:
        return [Mark(cut.offset(each.line, each.start), each.labels[0], lines[each.line].number) for each in series]

    whole = Division("", "", 0, len(draft.text))
    for name, series in numbers.levels:
        _divide(whole, name, marks(series))
    if pages := numbers.pages:
        letters = {page.labels[0].lstrip("0123456789") for page in pages}
        name = "page" if not any(letters) else "bekker" if margin and letters == {"a", "b"} else "stephanus"
        paged = Division("", "", 0, len(draft.text)) if numbers.levels else whole
        _divide(paged, name, marks(pages))
        numbered = [Mark(cut.offset(index), str(number)) for index, number in sorted(margin.items())]
        for page in paged.children if name == "bekker" else ():
            page.children = parts("line", numbered, page.start, page.stop)
        draft.pagings = {name: paged.children} if numbers.levels else {}
    elif len(numbers.levels) < 2 and (verses := _line_marks(lines, margin, cut)):
        _divide(whole, "line", verses)
    draft.divisions = whole.children


def _add_references(draft: Draft, lines: Sequence[Line], cut: _Cut) -> None:
    draft.set_off = cut.transcript.italics(
        (cut.position(index, start), cut.position(index, stop))
        for index, line in enumerate(lines)
        for start, stop in line.italics
    )
    in_notes = [
        Note(wording, cut.position(index, at), line.number)
        for index, line in enumerate(lines)
        for at, note in line.notes
        for wording in references_in_note(note)
    ]
    draft.marked = spelt_out(cut.transcript.references(in_notes, draft.set_off))


def read_running(
    lines: list[Line], description: Description, omissions: Omissions, options: ReadOptions, unit: str
) -> Draft:
    """A text with no numbers is cited by its lines, or in Word its paragraphs, which is what `unit` names."""
    counts = {id(line): str(count) for count, line in enumerate(lines, 1)}
    numbers, margin, latin = Numbers(), {}, 0
    # In Beta Code, the letters and signs that would betray an editor are the author's.
    is_sifted = not (options.file_lines or options.beta_code)
    if is_sifted:
        if lines and (named := _TLG_HEADER.match(lines[0].text)):
            description.authors, description.titles = [named["author"]], [named["title"]]
            omissions.add(Omitted.HEADING, lines[0].text, lines[0].number)
            lines = lines[1:]
        lines, latin = printed.text_lines(lines, omissions)
    if not options.file_lines:
        printed.blank_page_numbers(lines, omissions)
        margin = printed.line_numbers(lines, omissions)
        numbers = find_numbers(lines)
        _blank_numbers(lines, numbers, description, omissions)
    if is_sifted:
        printed.blank_speakers(lines, omissions)
        for line in lines:
            printed.blank_signs(line)
    cut = _Cut(lines, numbers.all, options.beta_code, omissions)
    draft = Draft(description, cut.transcript.text, (), omissions=omissions)
    _cite(draft, lines, numbers, margin, cut)
    if not draft.divisions:
        starts = [cut.offset(index) for index in range(len(lines))]
        spans = zip(lines, starts, [*starts[1:], len(draft.text)], strict=False)
        draft.divisions = [Division(unit, counts[id(line)], start, stop, line.number) for line, start, stop in spans]
        # An editor shows the lines of a file, but Word does not count paragraphs.
        for count, each in enumerate(
            (each for each in draft.divisions if each.stop > each.start and unit != "line"), 1
        ):
            each.label = str(count)
        draft.file_lines = unit == "line"
    _add_references(draft, lines, cut)
    draft.notes += _skips(numbers.levels, lines, unit)
    if latin:
        draft.notes.append(f"its {unit}s in Latin ({latin:,}) are kept as the author's; delete any that are not")
    return draft
