"""Stephanus's and Bekker's pages, by which Plato, Plutarch and Aristotle are cited: `64a`, `1094a1-3`."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby

from florilegium.engine.references.notation import DASH
from florilegium.engine.references.schemes import Leaf, printed_label
from florilegium.schema.citation import CitationScheme, Unit
from florilegium.schema.document import Document
from florilegium.schema.spans import Span
from florilegium.text.numerals import unshortened

PAGINATIONS = ("stephanus", "bekker")

_LETTERED = re.compile(r"\d+[a-f]")
_FIRST_PLACE = re.compile(r"(?<!\w)\d+ ?[A-Fa-f]{1,5}(?![^\W\d])")
_BOOK_AND_CHAPTER = re.compile(r"(?:(?:p|book|stephanus|bekker|[IVXLCivxlc]+|[^\W\d]|\d{1,2})[ .,:(]+)*")
_AND_NEXT = re.compile(r"(?<![\w-])(\d+[a-e]) (?:f|sq?)\b")
_LOOSE_LETTERS = re.compile(rf"(?:(?<=\d) ?|(?<={DASH}) ?)([A-Fa-e]{{1,5}})(?![^\W\d])")


def pagination_of(level: str) -> str | None:
    """Whose pages a level's units are, if they are Stephanus's or Bekker's."""
    return None if "line" in level else next((name for name in PAGINATIONS if name in level.casefold()), None)


def lettered_pages(document: Document) -> CitationScheme | None:
    """The pages with the lines that the edition marks. A mark at every fifth line gives units such as `5ad9`."""
    for scheme in document.schemes:
        for level in filter(pagination_of, scheme.levels):
            pages = [unit for unit in scheme.units if unit.level == level]
            if any(_LETTERED.fullmatch(page.label) for page in pages):
                name = pagination_of(level) or level
                return CitationScheme.from_leaves(name, _leaves(name, pages, _line_marks(document)))
    return None


def in_plain_pages(locator: str, pages: CitationScheme, notes: list[str]) -> str | None:
    """The place with each page in full and a dot before each line, or None if it names no lettered page.

    A book and chapter before the page are passed over, since the page says more.
    """
    first = _FIRST_PLACE.search(locator)
    if not first or not _BOOK_AND_CHAPTER.fullmatch(locator[: first.start()]):
        return None
    text = _LOOSE_LETTERS.sub(_as_range, locator[first.start() :].removesuffix(")"))
    letters = "a-f" if any(unit.label.endswith("f") for unit in pages.children()[:12]) else "a-e"
    place = rf"({DASH}|, ?)? ?(?<!\w)(\d*)([{letters}])(?:(?:[ .]|, ?)?(\d+)(?![\da-e])|(?![^\W\d]))"
    page, had_line = "", False

    def in_full(found: re.Match[str]) -> str:
        nonlocal page, had_line
        before, is_end = found[1] or "", bool(found[1]) and found[1][0] != ","
        page = (unshortened(found[2], page) if is_end else found[2]) or page
        label = _marked(page, found[3], pages, notes)
        is_rest = is_end and had_line and not found[4] and not found.string.startswith(" w", found.end())
        had_line = bool(found[4])
        line = f".{found[4]}" if found[4] else ".last" * is_rest
        return f"{'-' if is_end else ';' if before else ''}{label}{line}"

    def with_next(found: re.Match[str]) -> str:
        labels = [unit.label for unit in pages.children()]
        return f"{found[1]}-{labels[labels.index(found[1]) + 1]}" if found[1] in labels[:-1] else found[0]

    return _AND_NEXT.sub(with_next, re.sub(place, in_full, text))


def as_printed(locator: str) -> str:
    """A place in `lettered_pages` as scholars print it.

    >>> as_printed("1094a.20-1094b.4"), as_printed("64a-64c; 65b")
    ('1094a20-b4', '64a-c; 65b')
    """
    return re.sub(r"(?<!\w)(\d+)([a-f]\d*-)\1(?=[a-f])", r"\1\2", re.sub(r"(?<=\d[a-f])\.(?=\d)", "", locator))


def _as_range(letters: re.Match[str]) -> str:
    """`AB` as `a-b`."""
    run = letters[1].lower()
    return run if len(run) == 1 else f"{run[0]}-{run[-1]}"


def _marked(page: str, letter: str, pages: CitationScheme, notes: list[str]) -> str:
    """The section itself or, where the edition skips its mark, the one that runs on through it."""
    marked = [each for each in "abcdef" if (page + each,) in pages.by_coordinates]
    if letter in marked or not marked or not marked[0] < letter < marked[-1]:
        return page + letter
    holder = page + max(each for each in marked if each < letter)
    notes.append(f"This edition does not mark {page}{letter}, which is part of its {holder}.")
    return holder


def _line_marks(document: Document) -> list[tuple[int, int]]:
    """The offset and number of each printed line that is marked, within the pages' scheme or in one beside it."""
    for scheme in document.schemes:
        are_printed = any(map(pagination_of, scheme.levels)) and not (
            document.metadata.file_lines and scheme is document.citation
        )
        levels = {level for level in scheme.levels if "line" in level and (are_printed or "bekker" in level.casefold())}
        lines = (unit for unit in scheme.units if unit.level in levels)
        if marks := [(unit.start, int(label)) for unit in lines if (label := printed_label(unit)).isdecimal()]:
            return marks
    return []


def _leaves(name: str, pages: Sequence[Unit], marks: Sequence[tuple[int, int]]) -> Iterator[Leaf]:
    seen = set()
    # A page on which a book ends may stand in the edition twice.
    for label, group in groupby(pages, printed_label):
        parts = list(group)
        span, own = Span(parts[0].start, parts[-1].stop), label
        while own in seen:
            own += "_2"
        seen.add(own)
        lines = _rising(marks[bisect_left(marks, (span.start,)) : bisect_left(marks, (span.stop,))], span.start)
        if len(lines) < 2:
            yield (name,), (own,), span
            continue
        for (start, number), (stop, following) in zip(lines, [*lines[1:], (span.stop, 0)], strict=True):
            run = f"{number}ff" if not following else f"{number}ad{following - 1}"
            yield (name, "line"), (own, str(number) if following == number + 1 else run), Span(start, stop)


def _rising(marks: Sequence[tuple[int, int]], start: int) -> list[tuple[int, int]]:
    """A page's marks from its first word on, without one carried over from the page before or out of order."""
    if len(marks) > 1 and marks[0][1] > marks[1][1]:
        marks = marks[1:]
    rising = [(start, max(1, marks[0][1]) if marks and marks[0][0] == start else 1)]
    for offset, number in marks:
        if number > rising[-1][1] and offset > rising[-1][0]:
            rising.append((offset, number))
    return rising
