"""Telling which quotations are the same: they overlap in both works."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Find, Fragment, Quotation, State, UnloadedSource
from florilegium.schema.spans import SpanIndex, without
from florilegium.text.wording import letters

_FEWEST_SHARED_WORDS = 3


class Place(NamedTuple):
    """What a passage is in any edition of its work."""

    work: str
    """Its key or, for a book that is part of another in some Bible, that one's."""
    verses: Sequence[str]
    """The identities of its verses, or else the dotted coordinates of its lines."""
    text: str


Places = Callable[[Passage], Place]


class Stored:
    """The quotations made by one document, ready to be compared with finds in it."""

    def __init__(self, quotations: Sequence[Quotation], place_of: Places) -> None:
        placed = (quotation for quotation in quotations if not quotation.quoting.lost)
        self._quotations = sorted(placed, key=lambda quotation: quotation.quoting.spans)
        self._index = SpanIndex([quotation.quoting.extent for quotation in self._quotations])
        self._place_of = place_of
        self._works: dict[str, str] = {}

    def same_as(self, find: Find | Quotation) -> list[Quotation]:
        """Those that overlap the find in both works."""
        urn = find.source.document
        return [
            old
            for old in map(self._quotations.__getitem__, self._index.on(find.quoting.extent))
            if (old.source.document == urn or self._may_be_one_work(old.source, find.source))
            and old.quoting.overlaps(find.quoting)
            and same_source(find.source, old.source, self._place_of)
        ]

    def parallel_to(self, find: Find) -> list[Quotation]:
        """Those that overlap the find in both works, if any of the parallels of either is taken as its source."""
        return [
            old
            for old in self._at(find.quoting)
            if any(same_source(ours, theirs, self._place_of) for ours in sources_of(find) for theirs in sources_of(old))
        ]

    def _at(self, passage: Passage) -> Iterator[Quotation]:
        near = (self._quotations[index] for index in self._index.on(passage.extent))
        return (old for old in near if old.quoting.overlaps(passage))

    def _may_be_one_work(self, one: Passage, other: Passage) -> bool:
        """Most quotations on the same words are of different books, which their documents alone show."""
        if not (one.document and other.document):
            return True
        for side in (one, other):
            if side.document not in self._works:
                self._works[side.document] = self._place_of(side).work
        return self._works[one.document] == self._works[other.document]

    def contradictions(self) -> Iterator[tuple[Quotation, Quotation]]:
        """Each valid quotation with a rejected one of the same source, most of whose words it holds."""
        for rejected in (each for each in self._quotations if each.state is State.INVALID):
            same = (each for each in self.same_as(rejected) if each.state is State.VALID)
            yield from ((valid, rejected) for valid in same if holds_most_of(valid, rejected))


def same_source(one: Passage, other: Passage, place_of: Places) -> bool:
    if not (one.document and other.document):
        return letters(cited_as(one) or "") == letters(cited_as(other) or "")
    if one.document == other.document and not any(isinstance(side, Fragment) and side.lost for side in (one, other)):
        return one.overlaps(other)
    # Offsets mean nothing across editions. Verses do, and where an edition numbers them in its own way, words do.
    ours, theirs = place_of(one), place_of(other)
    return ours.work == theirs.work and (
        not set(ours.verses).isdisjoint(theirs.verses) or _alike(ours.text, theirs.text)
    )


def _alike(one: str, other: str) -> bool:
    ours, theirs = ([word for word in map(letters, text.split()) if word] for text in (one, other))
    return LCSseq.similarity(ours, theirs) >= max(_FEWEST_SHARED_WORDS, min(len(ours), len(theirs)) * 2 / 3)


def cited_as(source: Passage) -> str | None:
    return source.cited_as if isinstance(source, Fragment | UnloadedSource) else None


def shared_words(one: Passage, other: Passage) -> int:
    return one.size - sum(span.size for span in without(one.spans, other.spans))


def holds_most_of(one: Quotation, other: Quotation) -> bool:
    return 2 * shared_words(other.quoting, one.quoting) >= other.quoting.size


def words_key(find: Find | Quotation) -> tuple[object, ...]:
    """Equal for quotations that have the very same words on both sides."""

    def key(side: Passage) -> tuple[object, ...]:
        gone = isinstance(side, Fragment) and side.lost and (side.start, side.text)
        return (side.document, gone or side.spans) if side.document else ("", letters(cited_as(side) or ""))

    return key(find.quoting), key(find.source)


def sources_of(quotation: Find | Quotation) -> list[Passage]:
    return [quotation.source, *(alternative.source for alternative in quotation.alternatives)]
