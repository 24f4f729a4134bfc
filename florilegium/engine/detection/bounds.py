"""Where a quotation begins and ends: authors alter its edges, but they punctuate them."""

from collections.abc import Sequence

from florilegium.engine.detection.corpus import COLON, Corpus
from florilegium.schema.spans import Span

REACH = 2
"""How many differing words a quotation takes in to reach a stop before it, or any punctuation after it."""


def bounds_of(aligned: Sequence[Span], block: Corpus) -> list[Span]:
    """The quoting words of each alignment, given in text order."""
    pauses = block.words["pause"].tolist()
    spans = [Span(0, 0), *aligned, Span(len(block), len(block))]
    for index in range(1, len(spans) - 1):
        spans[index] = _loosened(spans[index], pauses, Span(spans[index - 1].stop, spans[index + 1].start))
    return spans[1:-1]


def _loosened(span: Span, pauses: Sequence[int], free: Span) -> Span:
    """Move each end of a span out to nearby punctuation, within the words that no other find claims."""
    start, stop = span
    starts = range(start, max(free.start, start - REACH) - 1, -1)
    stops = range(stop, min(free.stop, stop + REACH) + 1)
    if not pauses[start]:
        start = next((place for place in starts if pauses[place] >= COLON), start)
    return Span(start, next((place for place in stops if pauses[place]), stop))
