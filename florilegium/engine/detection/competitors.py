"""Candidates that compete for the same quoting words."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from florilegium.engine.detection.candidates import Candidates
from florilegium.engine.detection.corpus import Floats, Integers, Mask
from florilegium.engine.detection.kernel import kernel
from florilegium.engine.detection.library import Library

OTHER_EDITION = 0.93
"""Another edition replaces the default only if it still fits better at this part of its score."""


def overlapping(candidates: Candidates, cover: float = 0.5) -> tuple[Integers, Integers]:
    """Every ordered pair of candidates in which the second covers that part of the quoting words of the first."""
    order = np.argsort(candidates.start, kind="stable")
    start, stop = candidates.start[order], candidates.stop[order]
    later = np.searchsorted(start, stop) - np.arange(1, len(order) + 1)
    ones, others = np.empty((2, 2 * later.sum()), np.intp)
    count = _list_overlaps(start, stop, order, float(cover), ones, others)
    return ones[:count], others[:count]


@kernel
def _list_overlaps(
    start: Integers, stop: Integers, order: Integers, cover: float, ones: Integers, others: Integers
) -> int:
    count = 0
    for first in range(len(order)):
        for second in range(first + 1, len(order)):
            shared = min(stop[first], stop[second]) - start[second]
            if shared <= 0:
                break
            for one, other in ((first, second), (second, first)):
                if shared >= cover * (stop[one] - start[one]):
                    ones[count], others[count] = order[one], order[other]
                    count += 1
    return count


def pruned(candidates: Candidates, library: Library, share: float | Floats, cover: float = 0.5) -> Candidates:
    """Keep one alignment with each source passage in any edition, and none under `share` of a competitor's score."""
    one, other = overlapping(candidates, cover)
    document = library.corpus.document[candidates.source_start]
    work = library.works[document]
    score = candidates.score * np.where(work == document, 1, OTHER_EDITION)
    rank = np.argsort(np.argsort(-score, kind="stable"))
    one, other = one[better := rank[other] < rank[one]], other[better]
    start, stop = candidates.source_start, candidates.source_stop
    same_passage = (start[one] < stop[other]) & (start[other] < stop[one])
    same_passage |= (work[one] == work[other]) & (document[one] != document[other])
    beaten = np.flatnonzero(same_passage | (score[one] < np.broadcast_to(share, len(score))[one] * score[other]))
    beaten = beaten[np.argsort(rank[other[beaten]])]
    kept: Mask = np.ones(len(candidates), bool)
    _drop(one[beaten], other[beaten], kept)
    return candidates.where(kept)


@kernel
def _drop(losers: Integers, winners: Integers, kept: Mask) -> None:
    """The best winners come first, so that a candidate which is dropped drops no other."""
    for pair in range(len(losers)):
        if kept[winners[pair]]:
            kept[losers[pair]] = False


@dataclass(frozen=True, eq=False)
class Competitors:
    """Each candidate `one[i]` has the competitor `other[i]`."""

    size: int
    one: Integers
    other: Integers

    @classmethod
    def of(cls, candidates: Candidates) -> Self:
        return cls(len(candidates), *overlapping(candidates))

    def where(self, kept: Mask) -> Self:
        return type(self)(self.size, self.one[kept], self.other[kept])

    def best(self, values: Floats, default: float) -> Floats:
        best = np.full(self.size, default, values.dtype)
        np.maximum.at(best, self.one, values[self.other])
        return best

    def total(self, values: Floats) -> Floats:
        return np.asarray(np.bincount(self.one, values[self.other], self.size), float)
