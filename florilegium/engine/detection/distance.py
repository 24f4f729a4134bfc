"""How far apart two runs of terms are, and where a match ends (Gesche et al. 2017, sections 4.1.2 and 4.3)."""

from typing import NamedTuple, Self

import numpy as np

from florilegium.engine.detection.corpus import BLANK, Floats, Integers
from florilegium.engine.detection.kernel import kernel
from florilegium.engine.detection.settings import Order, Settings, Tolerance
from florilegium.engine.detection.spectra import Similarities

ROUNDING = 1e-4


class Measure(NamedTuple):
    """The rules of comparison, with room to work in. One thread uses it at a time."""

    size: int
    differences: int
    proportional: bool
    ordered: bool
    longest: int
    rows: Integers
    similarities: Floats
    table: Floats
    partners: Integers
    """After `common`: for each quoting word in turn, its partner among the source words, or -1."""

    @classmethod
    def of(cls, settings: Settings, similar: Similarities, terms: int) -> Self:
        ordered, longest = settings.order is Order.KEPT, settings.max_words
        return cls(
            size=settings.ngram or 1,
            differences=settings.allowed_differences,
            proportional=settings.tolerance is Tolerance.PROPORTIONAL,
            ordered=ordered,
            longest=longest,
            rows=similar.rows(terms),
            similarities=similar.matrix,
            table=np.zeros((longest + 1 if ordered else 1, longest + 1), np.float32),
            partners=np.zeros(longest, np.int32),
        )


@kernel
def similarity_of(one: int, other: int, rows: Integers, similarities: Floats) -> float:
    if one == other:
        return 1.0
    return similarities[rows[one], rows[other]] if len(similarities) and min(rows[one], rows[other]) >= 0 else 0.0


@kernel
def common(mine: Integers, theirs: Integers, measure: Measure) -> float:
    """How many terms two runs share. A merely similar term counts as its similarity."""
    return _common_in_order(mine, theirs, measure) if measure.ordered else _common_in_any_order(mine, theirs, measure)


@kernel
def _common_in_any_order(mine: Integers, theirs: Integers, measure: Measure) -> float:
    partners, taken, rows, similarities = measure.partners, measure.table[0], measure.rows, measure.similarities
    for other in range(len(theirs)):
        taken[other] = 0
    total, expected = 0.0, 0
    for one in range(len(mine)):
        partners[one] = -1
        for other in range(len(theirs)):
            nearer = partners[one] < 0 or abs(other - expected) <= abs(partners[one] - expected)
            if mine[one] == theirs[other] and not taken[other] and nearer:
                partners[one] = other
        if partners[one] >= 0:
            taken[partners[one]], total, expected = 1, total + 1, partners[one] + 1
    if not len(similarities):
        return total
    for one in range(len(mine)):
        if partners[one] < 0:
            best = 0.0
            for other in range(len(theirs)):
                value = similarity_of(mine[one], theirs[other], rows, similarities)
                if value > best and not taken[other]:
                    best, partners[one] = value, other
            if best > 0:
                taken[partners[one]] = 1
                total += best
    return total


@kernel
def _common_in_order(mine: Integers, theirs: Integers, measure: Measure) -> float:
    """The heaviest common subsequence."""
    partners, table, rows, similarities = measure.partners, measure.table, measure.rows, measure.similarities
    for one in range(len(mine)):
        partners[one] = -1
        for other in range(len(theirs)):
            paired = table[one, other] + similarity_of(mine[one], theirs[other], rows, similarities)
            table[one + 1, other + 1] = max(paired, table[one, other + 1], table[one + 1, other])
    one, other = len(mine), len(theirs)
    while one and other:
        if table[one, other] == table[one - 1, other]:
            one -= 1
        elif table[one, other] == table[one, other - 1]:
            other -= 1
        else:
            one, other = one - 1, other - 1
            partners[one] = other
    return float(table[len(mine), len(theirs)])


@kernel
def room(terms: Integers, place: int, step: int, most: int) -> int:
    """How many words there are, up to `most`, from a place on to the end of its text in one direction."""
    count = 0
    while count < most and terms[place + step * count] != BLANK:
        count += 1
    return count


@kernel
def tolerates(mine: Integers, theirs: Integers, measure: Measure) -> bool:
    length = max(len(mine), len(theirs))
    allowed = measure.differences * (max(1.0, length / measure.size) if measure.proportional else 1.0)
    return length - common(mine, theirs, measure) <= allowed + ROUNDING


@kernel
def boundaries(
    mine: Integers, theirs: Integers, start: int, source_start: int, measure: Measure
) -> tuple[int, int, int, int]:
    """Widen a matching pair of n-grams at each end in turn, by steps that double while they hold, and then halve."""
    stop = start + room(mine, start, 1, measure.size)
    source_stop = source_start + room(theirs, source_start, 1, measure.size)
    step = 1
    while step:
        held = False
        for side in (1, -1):
            most = min(step, measure.longest - max(stop - start, source_stop - source_start))
            ends = (stop, source_stop) if side > 0 else (start - 1, source_start - 1)
            more, source_more = room(mine, ends[0], side, most), room(theirs, ends[1], side, most)
            if side > 0:
                wider = (start, stop + more, source_start, source_stop + source_more)
            else:
                wider = (start - more, stop, source_start - source_more, source_stop)
            if (more or source_more) and tolerates(mine[wider[0] : wider[1]], theirs[wider[2] : wider[3]], measure):
                start, stop, source_start, source_stop = wider
                held = True
        step = min(2 * step, measure.longest) if held else step // 2
    return start, stop, source_start, source_stop
