"""The arithmetic of spans, which are runs of words named by their offsets."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple


class Span(NamedTuple):
    """A run of words, as a slice of the document's word list: `stop` is one past the last word."""

    start: int
    stop: int

    @property
    def size(self) -> int:
        return self.stop - self.start

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.stop and other.start < self.stop

    def within(self, other: "Span") -> "Span":
        """The part that lies in the other. Its size is not positive if there is none."""
        return Span(max(self.start, other.start), min(self.stop, other.stop))

    def gap_to(self, other: "Span") -> int:
        """The number of words between the two. It is negative if they overlap."""
        return -self.within(other).size

    def widened(self, margin: int, words: int) -> "Span":
        """With `margin` more words on each side, as far as a text of so many `words` has them."""
        return Span(self.start - margin, self.stop + margin).within(Span(0, words))

    def shifted(self, distance: int) -> "Span":
        return Span(self.start + distance, self.stop + distance)


def joined(spans: Iterable[Span]) -> tuple[Span, ...]:
    """The same words as the fewest spans, in text order."""
    runs: list[Span] = []
    for span in sorted(spans):
        if span.size <= 0:
            continue
        if runs and span.start <= runs[-1].stop:
            runs[-1] = Span(runs[-1].start, max(runs[-1].stop, span.stop))
        else:
            runs.append(span)
    return tuple(runs)


def extent(spans: Iterable[Span]) -> Span:
    """From the first word of any span to the last of any, gaps included."""
    starts, stops = zip(*spans, strict=True)
    return Span(min(starts), max(stops))


def widened(spans: Iterable[Span], margin: int, words: int) -> tuple[Span, ...]:
    """The spans with `margin` more words on each side, in a text of so many `words`."""
    return joined(span.widened(margin, words) for span in spans)


def without(spans: Iterable[Span], holes: Iterable[Span]) -> tuple[Span, ...]:
    """What is left of the spans when the words of the holes are taken out."""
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
