"""Passages: sets of words in one document, named by their offsets."""

from collections.abc import Iterator
from typing import Self

from florilegium.schema.spans import Span
from florilegium.schema.value import Value


class Passage(Value):
    """Some words of one document. The spans are in order and apart: with several, the passage is discontinuous."""

    document: str
    spans: tuple[Span, ...]

    @classmethod
    def between(cls, document: str, start: int, stop: int) -> Self:
        return cls(document=document, spans=(Span(start, stop),))

    @property
    def extent(self) -> Span:
        """From the first word to the last, gaps included."""
        return Span(self.spans[0].start, self.spans[-1].stop)

    @property
    def size(self) -> int:
        return sum(span.size for span in self.spans)

    def offsets(self) -> Iterator[int]:
        for span in self.spans:
            yield from range(*span)

    def overlaps(self, other: "Passage") -> bool:
        return self.document == other.document and any(
            mine.overlaps(theirs) for mine in self.spans for theirs in other.spans
        )
