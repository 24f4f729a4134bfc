"""A page's lines as they are set: runs of words under one mark, and the sources in the margin."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from florilegium.api.quotations.details import Details
from florilegium.api.quotations.listing import CitedQuotation
from florilegium.api.quotations.reading import Page
from florilegium.schema.quotation import State
from florilegium.schema.spans import Span

UNSOURCED = "unsourced"
_UPPERMOST_LAST = (State.INVALID, State.VALID, State.REFINABLE, State.SUGGESTED, State.DISPUTED)


class Mark(NamedTuple):
    """What some words are: the id and state of a quotation, or marked words with no source."""

    id: str
    state: str


class Run(NamedTuple):
    mark: Mark | None
    pieces: list[tuple[int | None, str]]
    """Each word with its offset, and each gap with None."""
    quotations: list[CitedQuotation]
    unsourced: list[Span]
    """Those of each that begin with it, and stand beside it in the margin."""


def set_lines(page: Page, shown: Details | None) -> Iterator[tuple[str, list[Run]]]:
    """The number of each line, and its runs."""
    marks, quotations, unsourced = _marks(page, shown), defaultdict(list), defaultdict(list)
    for each in page.quotations:
        first = next(offset for offset in each.quoting.offsets() if offset >= page.span.start)
        quotations[first].append(each)
    for span in page.unsourced:
        unsourced[max(span.start, page.span.start)].append(span)
    for line in page.lines:
        runs: list[Run] = []
        for index, (offset, piece) in enumerate(numbered(line.start, line.pieces)):
            following = line.start + index // 2
            # A gap is marked only between two words with the same mark.
            mark = (
                marks.get(following) if offset is not None or marks.get(following - 1) == marks.get(following) else None
            )
            begun = ([], []) if offset is None else (quotations[offset], unsourced[offset])
            if not runs or runs[-1].mark != mark or any(begun):
                runs.append(Run(mark, [], *begun))
            runs[-1].pieces.append((offset, piece))
        yield line.unit, runs


def numbered(start: int, pieces: Sequence[str]) -> list[tuple[int | None, str]]:
    return [(start + index // 2 if index % 2 else None, piece) for index, piece in enumerate(pieces)]


def _marks(page: Page, shown: Details | None) -> dict[int, Mark]:
    """Where quotations overlap, the one that is shown lies on top, and then one that awaits a verdict."""
    others = (each for each in page.quotations if not shown or each.id != shown.quotation.id)
    layers = [(Mark(each.id, each.state), each.quoting.spans) for each in others]
    layers.sort(key=lambda layer: _UPPERMOST_LAST.index(State(layer[0].state)))
    layers += ((Mark(f"{span.start}-{span.stop}", UNSOURCED), (span,)) for span in page.unsourced)
    if shown and shown.choices:
        layers.append((Mark(shown.quotation.id, shown.quotation.state), shown.choices[0].quoting.spans))
    return {offset: mark for mark, spans in layers for span in spans for offset in range(*span.within(page.span))}
