"""Running text, as it is typed, pasted or kept in Word: its own words, cited by the numbers that stand among them."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from florilegium.loaders import printed
from florilegium.loaders.divisions import OPENING, Division, Mark, leaves, listed, parts
from florilegium.loaders.draft import Description, Draft
from florilegium.loaders.lines import Line
from florilegium.loaders.omissions import Omissions, Omitted
from florilegium.loaders.options import ReadOptions
from florilegium.loaders.sections import Level, Number, find_numbers
from florilegium.loaders.transcript import Note, Transcript
from florilegium.loaders.wordings import references_in_note, spelt_out

_TITLE_WORDS = 15
_TITLE_LINES = 4
_VERSE_LENGTH = 70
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
    """The few short lines above the first number name the work, unless they are a sentence."""
    above = [line for line in lines[: first.line] if line.text.strip()]
    texts = [" ".join(line.text.split()) for line in above]
    if len(texts) > _TITLE_LINES or lines[first.line].text[: first.start].strip():
        return
    for text in texts:
        is_sentence = not text.isupper() and (
            text[0].islower() or text[-1] in ",;·\u0387-" or (text[-1] == "." and first.value == 2)
        )
        if len(text.split()) > _TITLE_WORDS or is_sentence:
            return
    for line in above:
        omissions.add(Omitted.HEADING, line.text, line.number)
        line.blank()
    description.titles = description.titles or [text.rstrip(".") for text in texts[-1:]]


def _line_marks(lines: Sequence[Line], numbers: Mapping[int, int], cut: _Cut) -> list[Mark]:
    """A number for every verse, if those in the margin agree with the count. Prose breaks its words, and gets none."""
    verses = [index for index, line in enumerate(lines) if any(map(str.isalpha, line.text))]
    known = [(place, numbers[index]) for place, index in enumerate(verses) if index in numbers]
    lengths = sorted(len(lines[index].text.strip()) for index in verses)
    if not any(number > 1 for _, number in known) or lengths[len(lengths) // 2] > _VERSE_LENGTH:
        return []
    agree = sum(b[1] - a[1] == b[0] - a[0] or b[1] == 1 for a, b in pairwise(known))
    if 2 * agree < len(known) - 1 or any(_HYPHENATED.search(line.text) for line in lines):
        return []
    number = known[0][1] - known[0][0] - 1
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
        marks.append(Mark(cut.offset(index), str(max(number, 0)), lines[index].number))
    return marks


def _skips(levels: Sequence[Level], lines: Sequence[Line]) -> list[str]:
    """A number that is missing may have been misread, and then its words are cited by the one before."""
    skips = [
        f"from {first.labels[0]} to {second.labels[0]} (line {lines[second.line].number})"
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


def read_running(
    lines: list[Line], description: Description, omissions: Omissions, options: ReadOptions, unit: str
) -> Draft:
    """A text with no numbers is cited by its lines, or in Word its paragraphs, which is what `unit` names."""
    counts = {id(line): str(count) for count, line in enumerate(lines, 1)}
    levels: list[Level] = []
    pages: list[Number] = []
    numbers: list[Number] = []
    margin: dict[int, int] = {}
    notes = []
    if not options.file_lines:
        if not options.beta_code:
            lines, latin = printed.text_lines(lines, omissions)
            notes += [f"{latin:,} {unit}s in Latin are kept as the author's; delete any that are not"] * bool(latin)
        printed.blank_page_numbers(lines, omissions)
        margin = printed.line_numbers(lines, omissions)
        levels, pages, numbers = find_numbers(lines)
        for number in numbers:
            line = lines[number.line]
            if number.stop == len(line.text) and number.start == 0 and any(map(str.isalpha, line.text)):
                omissions.add(Omitted.HEADING, line.text, line.number)
            line.blank(number.start, number.stop)
        if numbers:
            _take_title(lines, min(numbers), description, omissions)
        if not options.beta_code:
            printed.blank_speakers(lines, omissions)
            for line in lines:
                printed.blank_signs(line)
    cut = _Cut(lines, numbers, options.beta_code, omissions)
    transcript, words = cut.transcript, len(cut.transcript.text)

    def marks(numbers: Sequence[Number]) -> list[Mark]:
        return [Mark(cut.offset(each.line, each.start), each.labels[0], lines[each.line].number) for each in numbers]

    whole = Division("", "", 0, words)
    for name, each in levels:
        _divide(whole, name, marks(each))
    pagings = {}
    if pages:
        name = "bekker" if margin and all(page.labels[0][-1] in "ab" for page in pages) and pages[1:] else "stephanus"
        paged = Division("", "", 0, words) if levels else whole
        _divide(paged, name, marks(pages))
        for page in paged.children if name == "bekker" else ():
            numbered = [Mark(cut.offset(index), str(number)) for index, number in sorted(margin.items())]
            page.children = parts("line", numbered, page.start, page.stop)
        pagings = {name: paged.children} if levels else {}
    elif len(levels) < 2 and (verses := _line_marks(lines, margin, cut)):
        _divide(whole, "line", verses)
    by_file = not whole.children
    if by_file:
        starts = [cut.offset(index) for index in range(len(lines))]
        whole.children = [
            Division(unit, counts[id(line)], start, stop, line.number)
            for line, start, stop in zip(lines, starts, [*starts[1:], words], strict=False)
        ]
    italics = transcript.italics(
        (cut.position(index, start), cut.position(index, stop))
        for index, line in enumerate(lines)
        for start, stop in line.italics
    )
    cited = [
        Note(wording, cut.position(index, at), line.number)
        for index, line in enumerate(lines)
        for at, note in line.notes
        for wording in references_in_note(note)
    ]
    marked = spelt_out(transcript.references(cited, italics))
    notes += _skips(levels, lines)
    return Draft(description, transcript.text, whole.children, pagings, marked, italics, omissions, by_file, notes)
