"""A page's lines as they are set: runs of words under one mark, and the sources in the margin."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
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


class Line(NamedTuple):
    unit: str
    runs: list[Run]
    quotations: list[CitedQuotation]
    unsourced: list[Span]
    """Those of each that begin in it."""


def set_lines(page: Page, shown: Details | None) -> Iterator[Line]:
    marks = _marks(page, shown)
    for line in page.lines:
        span = Span(line.start, line.start + len(line.pieces) // 2)
        of_words = [marks.get(offset) for offset in range(*span)]
        of_pieces: list[Mark | None] = [None] * len(line.pieces)
        of_pieces[1::2] = of_words
        of_pieces[2:-1:2] = (before if before == after else None for before, after in pairwise(of_words))
        runs = groupby(zip(of_pieces, numbered(span.start, line.pieces), strict=True), lambda pair: pair[0])

        def begins(words: Span, span: Span = span) -> bool:
            return span.start <= max(words.start, page.span.start) < span.stop

        yield Line(
            line.unit,
            [Run(mark, [piece for _, piece in run]) for mark, run in runs],
            [each for each in page.quotations if begins(each.quoting.extent)],
            list(filter(begins, page.unsourced)),
        )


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
