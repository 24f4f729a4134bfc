"""Taking spans from spans, and finding those that overlap."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate

from florilegium.schema.passage import Span


def without(spans: Iterable[Span], holes: Iterable[Span]) -> tuple[Span, ...]:
    left = tuple(spans)
    for hole in holes:
        sides = ((Span(start, min(stop, hole.start)), Span(max(start, hole.stop), stop)) for start, stop in left)
        left = tuple(side for pair in sides for side in pair if side.size > 0)
    return left


class SpanIndex:
    """Finds which of some spans lie on another."""

    def __init__(self, spans: Sequence[Span]) -> None:
        self._order = sorted(range(len(spans)), key=lambda index: spans[index].start)
        self._spans = [spans[index] for index in self._order]
        self._reach = list(accumulate((span.stop for span in self._spans), max))

    def on(self, span: Span) -> list[int]:
        """Their indexes, in the order of their starts."""
        places = range(bisect_left(self._reach, span.start + 1), bisect_left(self._spans, (span.stop,)))
        return [self._order[place] for place in places if self._spans[place].overlaps(span)]
