"""Telling which new finds are quotations that the store already has."""

from collections.abc import Callable, Iterator, Sequence

from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Find, Fragment, Quotation
from florilegium.schema.spans import SpanIndex

Verses = Callable[[Passage], tuple[str, Sequence[str]]]
"""Gives the work of a passage and the dotted coordinates of the leaves that it touches."""


class Stored:
    """The quotations made by one document, ready to be compared with finds in it."""

    def __init__(self, quotations: Sequence[Quotation], verses: Verses) -> None:
        placed = (quotation for quotation in quotations if not quotation.quoting.lost)
        self._quotations = sorted(placed, key=lambda quotation: quotation.quoting.spans)
        self._index = SpanIndex([quotation.quoting.extent for quotation in self._quotations])
        self._verses = verses

    def same_as(self, find: Find) -> list[Quotation]:
        """Those that overlap the find in both works."""
        return [old for old in self._at(find.quoting) if self._meet(find.source, old.source)]

    def parallel_to(self, find: Find) -> list[Quotation]:
        """Those that overlap the find in both works, if any of the parallels of either is taken as its source."""
        return [
            old
            for old in self._at(find.quoting)
            if any(self._meet(ours, theirs) for ours in sources_of(find) for theirs in sources_of(old))
        ]

    def _at(self, passage: Passage) -> Iterator[Quotation]:
        near = (self._quotations[index] for index in self._index.on(passage.extent))
        return (old for old in near if old.quoting.overlaps(passage))

    def _meet(self, new: Passage, old: Passage) -> bool:
        lost = isinstance(old, Fragment) and old.lost
        if new.document == old.document and not lost:
            return new.overlaps(old)
        # Offsets mean nothing across editions, but verses do.
        (work, units), (old_work, old_units) = self._verses(new), self._verses(old)
        return work == old_work and not set(units).isdisjoint(old_units)


def sources_of(quotation: Find | Quotation) -> list[Passage]:
    return [quotation.source, *(alternative.source for alternative in quotation.alternatives)]
