"""Grow seeds into alignments in which rare words weigh most, and words may be inflected, moved or left out."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from florilegium.engine.detection.candidates import Candidates
from florilegium.engine.detection.corpus import BLANK, COLON, PARENTHETIC, STOP, Floats, Integers, Mask, Words
from florilegium.engine.detection.kernel import kernel
from florilegium.engine.detection.seeds import Index, Seeds

QUOTING_GAP, SOURCE_GAP, SOURCE_BACK = 6, 12, 8
"""How far from the last pair the next may lie: ahead in the quoting text, and ahead or behind in the source."""
GAP_COST, QUOTING_WORD_COST, SOURCE_WORD_COST, BACK_COST = 0.5, 1.5, 0.2, 0.3
PAUSE_COSTS, SOURCE_PAUSE_COST = (0.0, 1.2, 8.0, 10.0), 1.5
"""A gap costs more across punctuation, where a quotation is likely to have ended."""
RUN_ON_COSTS, SEAM_COST = (0.0, 1.2, 4.0, 4.5), 2.5
"""The cost of running on over punctuation, and more if one text has a stop and the other has none."""
DROP = 10.0
"""Growth stops when the score has fallen so far below its best."""
WINDOW, OUT_OF_LINE = 6, 2.0
"""A seed is worth growing if the words so far on either side of it have enough in common. A moved one counts less."""
LONG, MOST_LONG = 24, 12
"""No seed is grown on words that so many long alignments cover, which bounds the work on repetitive text."""
SET_OFF = 2.0
"""An alignment needs so much less for each end that punctuation sets off."""
RECENT = 1 << 14
BEST_SO_FAR = np.dtype([("best", "f4"), ("partner", "i4"), ("long", "i4")])
"""For a quoting word: the best score so far over it, its source word in that alignment, and how many long ones."""


class Limits(NamedTuple):
    """What a search passes over."""

    commonest: int
    """Seeds with more places than this are passed over."""
    least_score: float
    share: float
    """The part of the best score on the same words that a competitor needs."""
    back: int = SOURCE_BACK
    """How far a word may move back; 0 keeps the order."""
    longest: int = 500
    fewest_pairs: int = 2


def extend(
    quoting: Words, weights: Floats, seeds: Seeds, source: Words, index: Index, allowed: Mask, limits: Limits
) -> Candidates:
    """Align the quoting words with the allowed source words, wherever they share a seed.

    `weights` has a row for each quoting word: its worth when it shares its form, its lemma, its term or only its root.
    """
    starts, stops = index.look_up(seeds.keys)
    useful = np.flatnonzero((stops > starts) & (stops - starts <= limits.commonest))
    hits = np.column_stack([seeds.places[useful], starts[useful], stops[useful]])
    room = 4 * len(quoting) + 2 * limits.longest
    while True:
        pairs, sizes, scores = np.empty((room, 2), np.int32), np.empty(room, np.int32), np.empty(room, np.float32)
        so_far = np.zeros(len(quoting), BEST_SO_FAR)
        seen = np.full(quoting["term"].max() + 2, -len(quoting), np.int32)
        scratch = so_far, seen, np.zeros((2, RECENT), np.int32), np.zeros((2 * limits.longest + 1, 2), np.int32)
        count = _search(quoting, weights, source, allowed, hits, index.places, limits, *scratch, pairs, sizes, scores)
        if count >= 0:
            used = sizes[:count].sum()
            return Candidates(pairs[:used, 0].copy(), pairs[:used, 1].copy(), sizes[:count], scores[:count])
        room *= 4


def scores_of(quoting: Words, weights: Floats, source: Words, pairs: Integers, sizes: Integers) -> Floats:
    """The scores of alignments that were made in some other way."""
    scores = np.empty(len(sizes), np.float32)
    _score_all(quoting, weights, source, pairs, sizes, scores)
    return scores


@kernel
def _score_all(
    quoting: Words, weights: Floats, source: Words, pairs: Integers, sizes: Integers, scores: Floats
) -> None:
    first = 0
    for index, size in enumerate(sizes):
        scores[index] = _best_run(quoting, weights, source, pairs, first, first + size - 1)[2]
        first += size


@kernel
def worth(quoting: Words, weights: Floats, source: Words, place: int, other: int) -> float:
    mine, theirs = quoting[place], source[other]
    level = 0 if mine.form == theirs.form else 1 if mine.lemma == theirs.lemma else 2 if mine.term == theirs.term else 3
    return float(weights[place, level])


@kernel
def step_cost(quoting: Words, source: Words, place: int, other: int, next_place: int, next_other: int) -> float:
    """What it costs to pass from one pair to a later one."""
    skipped, pause = 0, int(quoting[next_place].pause)
    for between in range(place + 1, next_place):
        skipped += not quoting[between].traits & PARENTHETIC
        pause = max(pause, int(quoting[between].pause))
    jump = next_other - other
    if jump < 0 and pause >= COLON:
        return np.inf  # Going back after a stop is quoting again, not moving a word.
    source_pause = 0
    for between in range(min(other, next_other) + 1, max(other, next_other) + 1):
        source_pause = max(source_pause, int(source[between].pause), COLON * int(source[between].opens))
    if jump == 1 and not skipped:
        return RUN_ON_COSTS[pause] + SEAM_COST * (abs(pause - source_pause) > 1 and min(pause, source_pause) == 0)
    cost = GAP_COST + QUOTING_WORD_COST * skipped + SOURCE_WORD_COST * (abs(jump) - 1) + BACK_COST * (jump < 0)
    return float(cost + PAUSE_COSTS[pause] + SOURCE_PAUSE_COST * (source_pause >= COLON))


@kernel
def _is_taken(chain: Integers, low: int, high: int, other: int) -> bool:
    for link in range(low, high + 1):  # noqa: SIM110 (numba cannot compile a generator here)
        if chain[link, 1] == other:
            return True
    return False


@kernel
def _grow(
    quoting: Words, weights: Floats, source: Words, chain: Integers, end: int, far_end: int, step: int, limits: Limits
) -> int:
    """Add pairs at one end of the chain, the cheapest first, and return the end at which it scored best."""
    total, best_total, best_end = 0.0, 0.0, end
    while total > best_total - DROP:
        place, other = chain[end, 0], chain[end, 1]
        low, high = (max(far_end, end - 12), end) if step > 0 else (end, min(far_end, end + 12))
        choice, choice_gain, choice_place, choice_other = -np.inf, 0.0, 0, 0
        for ahead in range(1, min(QUOTING_GAP + 1, limits.longest - abs(place - chain[far_end, 0]))):
            next_place = place + step * ahead
            word = quoting[next_place]
            if word.term == BLANK or choice > 1 - ahead:
                break
            for jump in range(-limits.back, SOURCE_GAP + 1):
                next_other = other + step * jump
                if source[next_other].term != word.term or _is_taken(chain, low, high, next_other):
                    continue
                # A stop word is everywhere, so it counts only in line with the last pair or the next.
                in_line = jump == ahead or quoting[next_place + step].term == source[next_other + step].term
                if word.traits & STOP and not in_line:
                    continue
                if step > 0:
                    cost = step_cost(quoting, source, place, other, next_place, next_other)
                else:
                    cost = step_cost(quoting, source, next_place, next_other, place, other)
                gain = worth(quoting, weights, source, next_place, next_other)
                merit = 0.2 * gain - cost - 0.5 * (ahead - 1)
                if merit > choice:
                    choice, choice_gain, choice_place, choice_other = merit, gain - cost, next_place, next_other
        if choice == -np.inf:
            break
        end += step
        chain[end, 0], chain[end, 1] = choice_place, choice_other
        total += choice_gain
        if total > best_total:
            best_total, best_end = total, end
    return best_end


@kernel
def _best_run(
    quoting: Words, weights: Floats, source: Words, chain: Integers, low: int, high: int
) -> tuple[int, int, float]:
    """The first and last link of the chain's best part, with its score: the seed itself may be a stray word."""
    first, total = low, 0.0
    best = (low, low, 0.0)
    for link in range(low, high + 1):
        if link > low:
            total -= step_cost(quoting, source, chain[link - 1, 0], chain[link - 1, 1], chain[link, 0], chain[link, 1])
        if total <= 0:
            first, total = link, 0.0
        total += worth(quoting, weights, source, chain[link, 0], chain[link, 1])
        if total > best[2]:
            best = (first, link, total)
    return best


@kernel
def _estimate(quoting: Words, weights: Floats, source: Words, seen: Integers, place: int, other: int) -> float:
    """A quick guess at a seed's score. `seen` has the last place of each term, up to the end of the seed's window."""
    total = 0.0
    for shift in range(-WINDOW, WINDOW + 1):
        word = source[other + shift]
        in_line = word.term == quoting[place + shift].term
        match = place + shift if in_line else seen[min(word.term, len(seen) - 1)]
        if match >= place - WINDOW and (in_line or not word.traits & STOP):
            total += weights[match, int(word.form != quoting[match].form)] - (0 if in_line else OUT_OF_LINE)
    return total


@kernel
def remember(recent: Integers, place: int, other: int) -> None:
    """Note a pair that needs no second look, in a small table that forgets old ones."""
    slot = (other + 30 * place) % RECENT
    recent[0, slot], recent[1, slot] = place, other


@kernel
def is_recent(recent: Integers, place: int, other: int) -> bool:
    slot = (other + 30 * place) % RECENT
    return bool(recent[0, slot] == place and recent[1, slot] == other)


@kernel
def _record(
    links: Integers, score: float, limits: Limits, so_far: NDArray[Any], recent: Integers, pairs: Integers
) -> None:
    for link in range(len(links)):
        place, other = links[link, 0], links[link, 1]
        pairs[link, 0], pairs[link, 1] = place, other
        remember(recent, place, other)
        if score > so_far[place].best:
            so_far[place].partner = other
    for place in range(links[0, 0], links[-1, 0] + 1):
        so_far[place].best = max(so_far[place].best, score)
        so_far[place].long += len(links) > min(LONG, limits.longest // 2)


@kernel
def _search(
    quoting: Words,
    weights: Floats,
    source: Words,
    allowed: Mask,
    hits: Integers,
    places: Integers,
    limits: Limits,
    so_far: NDArray[Any],
    seen: Integers,
    recent: Integers,
    chain: Integers,
    pairs: Integers,
    sizes: Integers,
    scores: Floats,
) -> int:
    """Fill `pairs`, `sizes` and `scores`, and return the number of candidates, or -1 if they do not fit."""
    count = used = read = 0
    middle = len(chain) // 2
    for hit in range(len(hits)):
        place = hits[hit, 0]
        while read <= place + WINDOW:
            seen[quoting[read].term] = read
            read += 1
        needed = max(limits.least_score, limits.share * min(so_far[place].best, 40.0))
        for posting in range(hits[hit, 1], hits[hit, 2]):
            other = places[posting]
            if so_far[place].long >= MOST_LONG or so_far[place].partner == other or is_recent(recent, place, other):
                continue
            remember(recent, place, other)
            if source[other].term != quoting[place].term:
                continue
            if _estimate(quoting, weights, source, seen, place, other) + SET_OFF < needed or not allowed[other]:
                continue
            chain[middle, 0], chain[middle, 1] = place, other
            high = _grow(quoting, weights, source, chain, middle, middle, 1, limits)
            low = _grow(quoting, weights, source, chain, middle, high, -1, limits)
            if chain[high, 0] - chain[low, 0] >= limits.longest - QUOTING_GAP:
                # What is too long for one candidate goes on where the last one ended.
                for link in range(low, high):
                    if so_far[chain[link, 0]].partner == chain[link, 1]:
                        low = link + 1
            low, high, score = _best_run(quoting, weights, source, chain, low, high)
            edges = (quoting[chain[low, 0]].pause > 0) + (quoting[chain[high, 0] + 1].pause > 0)
            if score + SET_OFF * edges < needed or high - low + 1 < limits.fewest_pairs:
                continue
            if used + high - low >= len(pairs):
                return -1
            _record(chain[low : high + 1], score, limits, so_far, recent, pairs[used:])
            used += high - low + 1
            sizes[count], scores[count] = high - low + 1, score
            count += 1
    return count
