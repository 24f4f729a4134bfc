"""Precision and recall, raw and refined (Gesche et al. 2017, section 5.1)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pydantic import computed_field

from florilegium.engine.quotations.duplicates import Places, Stored
from florilegium.schema.quotation import Find, Quotation
from florilegium.schema.value import Value

MOST_CANDIDATES = 5
"""The threshold that the paper leaves open. A saying may stand in four gospels and their source; more is a formula."""


class Scores(Value):
    """How the answers of one run fared."""

    right: int = 0
    wrong: int = 0
    optional: int = 0
    """Answers that are good but not mandatory. They count neither way."""
    repeated: int = 0
    """Further answers to a known quotation that is found already. They count neither way."""
    found: int
    known: int

    @computed_field  # type: ignore[prop-decorator]
    @property
    def precision(self) -> float:
        return self.right / max(1, self.right + self.wrong)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def recall(self) -> float:
        return self.found / max(1, self.known)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def f1(self) -> float:
        return self.right and 2 * self.precision * self.recall / (self.precision + self.recall)


class Tally(NamedTuple):
    scores: Scores
    found: set[str]
    """The ids of the known quotations that were found."""


class ControlSet:
    """The quotations that must be found, and those that are good but not mandatory (5.1.2)."""

    def __init__(self, known: Sequence[Quotation], optional: Sequence[Quotation], places: Places) -> None:
        self._known = {quotation.id for quotation in known}
        by_document = defaultdict(list)
        for quotation in (*known, *optional):
            by_document[quotation.quoting.document].append(quotation)
        self._stored = {urn: Stored(quotations, places) for urn, quotations in by_document.items()}

    def raw(self, finds: Iterable[Find]) -> Tally:
        """Each find is one answer, with its best source. It is right if it overlaps a known one in both texts."""
        return self._tally(([find] for find in finds), 1)

    def refined(self, finds: Iterable[Find], most_candidates: int = MOST_CANDIDATES) -> Tally:
        """Every candidate source of some words is an answer. All are right if one is, unless they are too many."""
        return self._tally(map(_candidates, _same_words(finds)), most_candidates)

    def _tally(self, groups: Iterable[Sequence[Find]], most: int) -> Tally:
        found: set[str] = set()
        counts = Counter[str]()
        for group in groups:
            stored = self._stored.get(group[0].quoting.document)
            met = {old.id for find in group for old in stored.same_as(find)} if stored and len(group) <= most else set()
            hits = met & self._known
            outcome = "right" if hits - found else "repeated" if hits else "optional" if met else "wrong"
            counts[outcome] += len(group)
            found |= hits
        return Tally(Scores(found=len(found), known=len(self._known), **counts), found)


def _same_words(finds: Iterable[Find]) -> Iterator[list[Find]]:
    """Finds grouped by their words: each shares with the first of its group half of the shorter of the two."""
    place: list[Find] = []
    for find in sorted(finds, key=lambda find: (find.quoting.document, find.quoting.spans)):
        if place and not _same_place(place[0], find):
            yield place
            place = []
        place.append(find)
    if place:
        yield place


def _same_place(first: Find, later: Find) -> bool:
    one, other = first.quoting.extent, later.quoting.extent
    shared = one.within(other).size
    return first.quoting.document == later.quoting.document and 2 * shared >= min(one.size, other.size)


def _candidates(place: Sequence[Find]) -> list[Find]:
    parallels = (Find(quoting=find.quoting, source=each.source) for find in place for each in find.alternatives)
    return [*place, *parallels]
