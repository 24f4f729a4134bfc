"""The references at the foot of a scanned page, which name their lines: `8] Ier. 23, 24. 10] cf. Act. 2, 17.`"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from florilegium.loaders.divisions import Mark, number_of
from florilegium.loaders.wordings import is_biblical
from florilegium.schema.document import MarkedReference
from florilegium.schema.spans import Span

# A line's number is followed by a name. In `1 Cor` it would be the book's, but these editions write `I Cor`.
_ENTRY = re.compile(
    r"(?:^|(?<=[.:\s]\s)|(?<=\d\s))(\d{1,2})(?:\s?(?:sqq?|ff?)\.)?(?:[\]J]\s|\s(?=(?:cfr?\. |Vgl\. )?[A-Z]))"
)


def _entries(note: str) -> Iterator[tuple[int, str]]:
    _, *parts = _ENTRY.split(note)
    for line, wording in zip(parts[::2], parts[1::2], strict=True):
        if is_biblical(wording):
            yield int(line), re.sub(r"(?<=\d)\.$", "", wording.strip())


def _line_starts(lines: Sequence[Mark], start: int, stop: int) -> dict[int, int]:
    """Where each line of a page begins. The count is set right wherever a break bears a number."""
    first, last = (bisect_right(lines, offset, key=lambda mark: mark.offset) for offset in (start, stop - 1))
    starts, number = {1: start}, 1
    for previous, line in zip([Mark(start, ""), *lines[first:last]], lines[first:last], strict=False):
        number = number_of(line.label) or number + (line.offset > previous.offset)
        starts.setdefault(number, line.offset)
    return starts


def keyed_references(
    notes: Sequence[tuple[int, str, int | None]], pages: Sequence[Mark], lines: Sequence[Mark], words: int
) -> Iterator[tuple[int, MarkedReference]]:
    """Each with an estimate that takes in the lines on either side, since a scan's count is often one out.

    A note is given by its word offset, its text and its line in the file.
    """
    turns = [0, *(page.offset for page in pages), words]
    for offset, note, source_line in notes:
        if entries := list(_entries(note)):
            page = min(bisect_right(turns, max(0, offset - 1)), len(turns) - 1)
            starts = _line_starts(lines, turns[page - 1], turns[page])
            for line, wording in entries:
                if line in starts:
                    span = Span(starts.get(line - 1, starts[line]), starts.get(line + 2, turns[page]))
                    yield starts[line], MarkedReference(span, wording, bounded=False, line=source_line)
