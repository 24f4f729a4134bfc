"""The numbers of books, chapters and sections that are typed among the words of a text."""

import re
import sys
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cmp_to_key
from itertools import pairwise, permutations, starmap
from operator import itemgetter
from typing import NamedTuple

from florilegium.loaders.headings import LEVELS, heading_in, named_heading_in
from florilegium.loaders.lines import Line
from florilegium.loaders.numerals import GREEK_NUMERAL, ROMAN, number_in
from florilegium.loaders.printed import RAISED_FIGURES
from florilegium.loaders.wordings import verses_in
from florilegium.schema.spans import Span, joined

PAGES = "17a"
"""The style of Stephanus's and Bekker's pages."""

_ASIDE = "aside"
"""The TLG's `(t.)` and `(pr.)`, which mark a title and a preface."""

_NUMBER = rf"(?:\d{{1,4}}|{ROMAN})(?:[.,:]\d{{1,4}}){{0,4}}[a-f]?"
_NAMED = "(?:praef|prooem|prol|pr|arg|pin)"
_PART = rf"(?:\d{{1,4}}[a-f]?|t|{_NAMED})"
_TYPED = re.compile(
    rf"""(?<![^\s—]) (?:
        \( (?P<aside>\d{{0,2}}t\.?|{_NAMED}\.?) \)
      | \( (?P<round>{_NUMBER}|[a-f]|{_PART}(?:\.{_PART}){{1,4}}(?=\.)) (?P<stop>\.)? \)
      | \[ (?P<square>{_NUMBER}|[a-f]) \.? \]
      | §\s? (?P<sign>{_NUMBER}) \.?
      | (?P<dotted>{_NUMBER}) [.)] (?!\S)
      | (?P<greek>{GREEK_NUMERAL}) \.? (?!\S)
      | (?=\d) (?P<bare>{_NUMBER}) (?![\d.,:;)\]–-])
      | (?P<raised>[{RAISED_FIGURES}]{{1,3}}) )""",
    re.VERBOSE,
)
_MAY_BE_TYPED = re.compile(
    rf"""[\d{RAISED_FIGURES}\u0374\u02b9\u0384\u00b4\u2032IVXLC(\[]
        (?: (?<![IVXLC(\[]) | (?<![(\[]) [.)\]] | (?<=[(\[]) (?:[a-f][)\]]|[tpa]) )""",
    re.VERBOSE,
)
"""It begins with one class of characters, which the search for it skips to."""
_REMARK = re.compile(
    r"[(\[](?=[^()\[\]]{0,20}[^\W\dIVXLC]{2})(?:[^()\[\]\u1f00-\u1fff]{2,100}+|[^()\[\]]{2,30}+(?<=\d))[)\]]"
)
_PAGE = re.compile(r"(\d*)([a-f])")
_FIGURES = str.maketrans(RAISED_FIGURES, "0123456789")
_ENDS_A_SENTENCE = re.compile(r"[.;:·\u0387\u037e?!][\s»«”“’\"')\]⟩>›]*\d{0,3}$")
_HEADING_WORDS = 30
_SKIP = 5
_READINGS = 8
_LOW = 200
"""A count that starts higher in the middle of a line is of years or pages."""

_STYLES = ("heading", *LEVELS, "list", "I", "greek", "(1.)", "dotted", "square", "sign", "round", "bare", "raised")
"""From the one that is usually outermost."""
_OF_HEADINGS = ("heading", *LEVELS)
_MAY_BE_TWO_LEVELS = ("dotted", "bare", "square", "round")
_UNNAMED_LEVELS = ("book", "chapter", "section", "subsection")


class Number(NamedTuple):
    """One number in the text."""

    line: int
    """The index of its line."""
    start: int
    stop: int
    style: tuple[str, int]
    """How it is written, and its depth among those that are written so."""
    labels: tuple[str, ...]
    opens: bool = True
    """Whether it opens a paragraph or a line."""
    after_stop: bool = True
    """Whether a sentence ends before it."""
    level: str | None = None

    @property
    def value(self) -> int:
        figures = re.match(r"\d+", self.labels[-1])
        return int(figures[0]) if figures else 0


_Styles = dict[tuple[str, int], list[Number]]


class Level(NamedTuple):
    name: str
    numbers: list[Number]
    """Each has one label."""


class Numbers(NamedTuple):
    """The numbers in a text."""

    levels: Sequence[Level] = ()
    """From the outermost."""
    pages: Sequence[Number] = ()
    all: Sequence[Number] = ()
    """With the headings that count for nothing."""
    titles: Sequence[int] = ()
    """The lines that the TLG marks as titles."""


def _typed(index: int, line: Line, after_stop: bool) -> Iterator[Number]:
    """All that may be a number of the text, which references and remarks are not."""
    text = line.text
    opened = len(text) - len(text.lstrip())
    candidates = list(_TYPED.finditer(text))
    cited = joined(Span(*each.span()) for each in (*_REMARK.finditer(text), *verses_in(text))) if candidates else ()
    for found in candidates:
        if (before := bisect_left(cited, (found.start(),))) and found.start() < cited[before - 1].stop:
            continue
        style, written = next((name, group) for name, group in found.groupdict().items() if group)
        first, *others = re.split("[.,:]", written.translate(_FIGURES))
        is_first = found.start() <= opened
        if style == "greek" and not is_first:
            continue
        if style == _ASIDE:
            others = []
        elif _PAGE.fullmatch(first) and style != "dotted" and not others:
            style = PAGES
        elif first[0] in "IVXLC" or style == "greek":
            style, first = "I" if style != "greek" and not others else style, str(number_in(first))
        elif found["stop"]:
            style = "(1.)"
        ended = (
            after_stop if is_first else bool(_ENDS_A_SENTENCE.search(text[max(0, found.start() - 9) : found.start()]))
        )
        yield Number(index, *found.span(), (style, len(others)), (first, *others), is_first, ended)
        if is_first:
            opened = len(text) - len(text[found.end() :].lstrip())


def _heading(index: int, line: Line) -> Number | None:
    """The number of a heading, which takes its whole line unless the text goes on there."""
    if line.rank is not None:
        heading = heading_in(line.text)
        labels = line.listed.labels if line.listed else tuple(heading.label.split(".")) if heading else ("",)
        level = (line.listed and line.listed.level) or (heading and heading.level)
        return Number(index, 0, len(line.text), ("heading", line.rank), labels[-1:], level=level or None)
    if (heading := named_heading_in(line.text)) is None or heading.level is None:
        return None
    rest = line.text[heading.stop :]
    is_title = len(rest.split()) <= _HEADING_WORDS and (
        not rest.replace("line", "").strip(" .,:\t0123456789") or rest.isupper() or _is_short(rest)
    )
    if not is_title and not re.match(r"\s*[.:]", rest):
        return None
    stop = len(line.text) if is_title else heading.stop + len(rest) - len(rest.lstrip(" .:"))
    return Number(index, 0, stop, (heading.level, 0), (heading.label,), level=heading.level)


def _is_short(title: str) -> bool:
    """Whether what follows the number of a heading is a title, as `: On prayer` and `. De fide` are."""
    return bool(re.match(r"\s*(?:[:–—]|\.?\s*(?:De|Περὶ|Ὅτι|Εἰς|Quod|On|-+)\s)", title))


def _follows(first: Number, second: Number) -> bool:
    if first.style[0] == PAGES:
        return (first.value, first.labels) < (second.value, second.labels) and second.value <= first.value + 1
    if first.labels[:-1] != second.labels[:-1]:
        return second.value <= 1 or second.value - first.value in (0, 1)
    return second.value == first.value + 1 or (second.value == first.value and second.labels > first.labels)


def _with_pages(numbers: list[Number]) -> Iterator[Number]:
    """`(b)` is of the page before it."""
    page = ""
    for number in numbers:
        page = str(number.value) if number.value else page
        if page:
            yield number._replace(labels=(page + number.labels[0][-1],))


def _counted(numbers: list[Number], first_line: int, is_below: bool) -> list[Number]:
    """Those of one style that count on from each other. A year or a footnote among them does not.

    `is_below` says that the text has other numbers, under each of which a lone 2 may be the only section marked.
    """
    style, depth = numbers[0].style
    is_plain = style not in ("I", "greek", "bare", "raised") or depth > 0
    if style in ("(1.)", "sign", _ASIDE):
        return numbers
    chained = any(starmap(_follows, pairwise(numbers)))
    kept: list[Number] = []
    opening = set()
    for number, following in zip(numbers, [*numbers[1:], None], strict=True):
        goes_on = bool(kept) and (_follows(kept[-1], number) or (number.opens and number.value - 1 in opening))
        may_lead = bool(kept) or number.opens or number.value <= _LOW or style not in ("dotted", "bare")
        leads = may_lead and following is not None and _follows(number, following)
        starts_again = number.value <= 2 and (chained or is_below or number.opens)
        is_near = bool(kept) and 0 < number.value - kept[-1].value < _SKIP
        if (
            goes_on
            or leads
            or (number.after_stop and (starts_again or style == "round" or (number.opens and (is_plain or is_near))))
        ):
            kept.append(number)
            opening |= {number.value} if number.opens else set()
    stops = sum(number.after_stop for number in kept)
    paragraphs = [number for number in kept if number.opens and number.after_stop]
    if is_below and not depth and stops == len(numbers):
        return kept if is_plain or style in ("bare", "raised") else []
    if style in ("bare", "raised") and not depth:
        is_counting = chained and 2 * len(kept) > len(numbers) and (paragraphs or 2 * stops > len(kept) > 2)
        return kept if is_counting else []
    opens_text = paragraphs and paragraphs[0].line <= first_line and (is_plain or paragraphs[0].value == 1)
    is_evident = chained or opens_text or style == "round" or (is_plain and len(paragraphs) > 1)
    # The calls of footnotes count on too, but follow a word, and never start again.
    placed = sum(number.after_stop or number.opens for number in kept)
    starts_over = _restarts(kept) and (is_below or paragraphs)
    may_be_calls = 2 * placed < len(kept) and not depth and style != PAGES and not starts_over
    return kept if is_evident and not may_be_calls else []


def _is_between(numbers: Sequence[Number], first: Number, second: Number) -> bool:
    return bisect_right(numbers, first) < bisect_left(numbers, second)


def _restarts(numbers: Sequence[Number]) -> list[tuple[Number, Number]]:
    return [pair for pair in pairwise(numbers) if pair[1].value <= pair[0].value and not _follows(*pair)]


def _two_levels(numbers: list[Number]) -> tuple[list[Number], list[Number]] | None:
    """Chapters and sections that are written alike, as in `2. 1. … 2. … 3. 1. …`. A first section may be unmarked."""
    # For each chapter, section and whether first sections are marked: the cheapest reading, and its chapters.
    readings: dict[tuple[int, int, bool | None], tuple[float, tuple[int, ...]]] = {
        (numbers[0].value, 0, None): (0, (0,))
    }
    for index, number in enumerate(numbers[1:], 1):
        steps = []
        for (chapter, section, marked), (cost, starts) in readings.items():
            if number.value == chapter + 1 and number.opens:
                steps.append((cost + 0.1 + (not section and bool(marked)), (number.value, 0, marked), (*starts, index)))
            if number.value > section:
                is_marked = marked if section else number.value == 1
                skips = number.value > (section or 1) + 1
                unusual = marked not in (None, is_marked) or (section and number.opens and not numbers[index - 1].opens)
                steps.append((cost + 2 * skips + bool(unusual) / 2, (chapter, number.value, is_marked), starts))
        readings = {state: (cost, starts) for cost, state, starts in sorted(steps, key=itemgetter(0))[_READINGS::-1]}
    chapters = set(min(readings.values(), default=(0, ()))[1])
    if not 0 < len(chapters) < len(numbers):
        return None
    return [numbers[index] for index in sorted(chapters)], [
        each for index, each in enumerate(numbers) if index not in chapters
    ]


def _styles(lines: Sequence[Line]) -> _Styles:
    """The numbers of the text, by the way in which they are written."""
    sure: _Styles = defaultdict(list)
    typed: _Styles = defaultdict(list)
    after_stop = True
    for index, line in enumerate(lines):
        after_stop = after_stop or line.after_blank
        if heading := _heading(index, line):
            sure[heading.style].append(heading)
        elif listed := line.listed:
            style = ("list", listed.depth)
            sure[style].append(Number(index, 0, 0, style, listed.labels, level=listed.level))
        if _MAY_BE_TYPED.search(line.text):
            for number in _typed(index, line, after_stop or heading is not None):
                if not heading or number.start >= heading.stop:
                    typed[number.style].append(number)
        written = line.text.rstrip()[-12:]
        after_stop = bool(heading or _ENDS_A_SENTENCE.search(written) or written.isupper() or index == 0)
    first_line = min((numbers[0].line for numbers in sure.values()), default=0) + 3
    if (PAGES, 0) in typed:
        typed[PAGES, 0] = list(_with_pages(typed[PAGES, 0]))
    for is_below in (False, True):
        for style, numbers in typed.items():
            if numbers and not sure[style] and (not is_below or any(sure.values())):
                sure[style] = _counted(numbers, first_line, is_below)
    return {style: numbers for style, numbers in sure.items() if numbers}


def _label_at(numbers: Sequence[Number], place: Number) -> str | None:
    index = bisect_right(numbers, (place.line, place.start + 1))
    return numbers[index - 1].labels[-1] if index else None


def _outermost_first(series: list[list[Number]]) -> list[list[Number]]:
    """A level stands above those that start again after it."""

    def compare(one: list[Number], other: list[Number]) -> int:
        styles = [(_STYLES.index(numbers[0].style[0]), numbers[0].style[1]) for numbers in (one, other)]
        above, below = (
            sum(_is_between(outer, *pair) for pair in _restarts(inner)) for outer, inner in ((one, other), (other, one))
        )
        by_style = (styles[0] > styles[1]) - (styles[0] < styles[1])
        return by_style if styles[0][0] == styles[1][0] else (below - above or by_style)

    return sorted(series, key=cmp_to_key(compare))


def _apart(numbers: list[Number], above: Sequence[list[Number]]) -> Iterator[list[Number]]:
    """The levels of numbers such as `2.1`, but for those that the headings above them give."""
    for depth in range(len(numbers[0].labels) - 1):
        changes = [numbers[0], *(b for a, b in pairwise(numbers) if a.labels[: depth + 1] != b.labels[: depth + 1])]
        level = [
            number._replace(labels=(number.labels[depth],), level=None) for number in changes if number.labels[depth:]
        ]
        if not any(all(_label_at(outer, number) == number.labels[0] for number in level) for outer in above):
            yield level
    yield [number._replace(labels=number.labels[-1:]) for number in numbers]


def _continued(compound: Sequence[Number], simple: Sequence[Number]) -> list[Number] | None:
    """All in full, if `(2)` and `(3)` go on from `(4.1)`."""
    places = [bisect_left(compound, number) for number in simple]
    firsts = dict(zip(reversed(places), reversed(simple), strict=True))
    go_on = sum(bool(place) and compound[place - 1].value + 1 == number.value for place, number in firsts.items())
    if 3 * go_on <= 2 * len(firsts):
        return None
    full = (
        number._replace(style=compound[0].style, labels=(*compound[place - 1].labels[:-1], *number.labels))
        for place, number in zip(places, simple, strict=True)
        if place
    )
    return sorted([*compound, *full])


def _are_one_level(one: Sequence[Number], other: Sequence[Number], headings: Sequence[Number]) -> bool:
    """Whether two styles take turns: chapter by chapter, or where numbers are typed into Word's automatic list."""
    switches = [pair for pair in pairwise(sorted([*one, *other])) if pair[0].style != pair[1].style]
    is_list = "list" in (one[0].style[0], other[0].style[0])
    return all(
        _is_between(headings, first, second)
        or (is_list and first.opens and second.opens and first.line < second.line and _follows(first, second))
        for first, second in switches
    )


def _with_text(headings: list[Number], others: Sequence[list[Number]], written: Sequence[int]) -> list[Number]:
    """Those under which something is left of the text, as nothing is of an introduction or a translation."""
    outer = (
        each for numbers in others for each in numbers if each.style[0] == "heading" and each.style < headings[0].style
    )
    ends = sorted(each.line for each in (*headings, *outer))
    stops = dict(pairwise([*ends, sys.maxsize]))
    return [each for each in headings if bisect_left(written, stops[each.line]) > bisect_left(written, each.line)]


def _of_headings(numbers: list[Number], others: Sequence[list[Number]]) -> list[Number]:
    """Headings with no number are counted if none has one, unless the sections take no notice of them."""
    if any(number.labels[0] not in ("", "praef") for number in numbers):
        return [number for number in numbers if number.labels[0]]
    inner = [other for other in others if other[0].style[0] != "heading"]
    restart = any(_is_between(numbers, *pair) for each in inner for pair in _restarts(each))
    if len(numbers) < 2 or (inner and not restart):
        return []
    outer = [each for each in others if each[0].style[0] == "heading" and each[0].style < numbers[0].style]
    counted, count = [], 0
    for previous, number in zip([numbers[0], *numbers], numbers, strict=False):
        count = (0 if any(_is_between(each, previous, number) for each in outer) else count) + (not number.labels[0])
        counted.append(number._replace(labels=(number.labels[0] or str(count),)))
    return counted


def _named(series: list[list[Number]]) -> list[Level]:
    given = [next((number.level for number in numbers if number.level), None) for numbers in series]
    given = [name if name not in given[:depth] else None for depth, name in enumerate(given)]
    deepest = max((_UNNAMED_LEVELS.index(name) for name in given if name in _UNNAMED_LEVELS), default=-1)
    spare = [name for name in _UNNAMED_LEVELS if name not in given]
    wanted = given.count(None)
    usual = [name for name in spare if name != "subsection"] if deepest < 2 else spare
    names = iter([*(usual[-wanted:] if wanted <= len(usual) else spare), *["part"] * wanted])
    return [Level(name or next(names), numbers) for name, numbers in zip(given, series, strict=True)]


def _join_styles(styles: _Styles) -> None:
    """Make one series of those that are written in two ways."""
    headings = sorted(number for style in styles if style[0] in _OF_HEADINGS for number in styles[style])
    for one, other in permutations([style for style in styles if style[0] not in _OF_HEADINGS], 2):
        if one not in styles or other not in styles or len(styles[other][0].labels) > 1:
            continue
        if len(styles[one][0].labels) > 1:
            both = None if other[0] in ("I", "list") else _continued(styles[one], styles[other])
        else:
            is_one = one[0] != other[0] and _are_one_level(styles[one], styles[other], headings)
            both = sorted(number._replace(style=one) for number in (*styles[one], *styles[other])) if is_one else None
        if both:
            styles[one] = both
            del styles[other]


def _series(styles: _Styles) -> Iterator[list[Number]]:
    """The numbers of each level, in no order."""
    for (style, depth), numbers in styles.items():
        others = [each for each in styles.values() if each is not numbers]
        restarts_alone = any(not any(_is_between(each, *pair) for each in others) for pair in _restarts(numbers))
        if style == "heading":
            yield _of_headings(numbers, others)
        elif restarts_alone and not depth and style in _MAY_BE_TWO_LEVELS and (both := _two_levels(numbers)):
            yield both[0]
            yield [number._replace(style=(style, 1)) for number in both[1]]
        else:
            yield numbers


def find_numbers(lines: Sequence[Line]) -> Numbers:
    styles = _styles(lines)
    found = [number for numbers in styles.values() for number in numbers]
    pages = styles.pop((PAGES, 0), [])
    titles = [number.line for number in styles.pop((_ASIDE, 0), []) if number.labels[0].endswith("t")]
    _join_styles(styles)
    if headed := [style for style in styles if style[0] == "heading"]:
        written = [index for index, line in enumerate(lines) if line.rank is None and any(map(str.isalpha, line.text))]
        styles |= {style: _with_text(styles[style], list(styles.values()), written) for style in headed}
    series = list(filter(None, _series({style: numbers for style, numbers in styles.items() if numbers})))
    levels: list[list[Number]] = []
    for numbers in _outermost_first(series):
        # A volume and its page run beside the chapters, and do not divide them.
        if len(numbers[0].labels) == 2 and numbers[0].value > _LOW and series[1:] and not pages:
            pages = [number._replace(labels=number.labels[1:]) for number in numbers]
        else:
            levels += list(_apart(numbers, levels))
    return Numbers(_named(levels), pages, found, titles)
