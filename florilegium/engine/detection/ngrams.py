"""The search of Gesche et al. 2017, section 4.1.2: every pair of n-grams that has enough terms in common."""

import numpy as np

from florilegium.engine.detection.candidates import Candidates
from florilegium.engine.detection.competitors import pruned
from florilegium.engine.detection.corpus import BLANK, Corpus, Floats, Integers, Mask, Trait, has
from florilegium.engine.detection.distance import ROUNDING, Measure, boundaries, common, room, similarity_of
from florilegium.engine.detection.extension import RECENT, is_recent, remember, scores_of
from florilegium.engine.detection.kernel import kernel
from florilegium.engine.detection.library import Library
from florilegium.engine.detection.settings import Sources

MOST_PLACES = 3000
MOST_SOURCES = {Sources.SINGLE: 4, Sources.MULTIPLE: 20}
"""The degraded mode of 4.3: a word tries only so many places of its term, and follows up only the best so many."""
NEVER_RAREST = np.iinfo(np.int32).max


def search(block: Corpus, weights: Floats, library: Library, allowed: Mask) -> Candidates:
    mine, theirs = np.ascontiguousarray(block.words["term"]), library.terms
    terms = max(mine.max(), len(library.vocabulary)) + 1
    measure = Measure.of(library.settings, library.similar, terms)
    starts, stops = library.index.look_up(mine)
    # A match is found from the rarest of its words that is not a nonquote, so a common word is seldom looked up.
    commonness = np.where(has(block.words, Trait.NONQUOTE), NEVER_RAREST, stops - starts)
    anchors = np.flatnonzero((mine != BLANK) & (commonness < NEVER_RAREST))
    hits = np.column_stack([anchors, starts[anchors], np.minimum(stops, starts + MOST_PLACES)[anchors]])
    space = 8 * len(mine) + measure.longest
    while True:
        pairs, sizes = np.empty((space, 2), np.int32), np.empty(space, np.int32)
        best = np.empty((MOST_SOURCES[library.settings.sources], 3))
        scratch = np.zeros(terms, np.int32), np.zeros(len(mine), np.int32), np.zeros((2, RECENT), np.int32), best
        count = _search(mine, theirs, commonness, allowed, hits, library.index.places, measure, *scratch, pairs, sizes)
        if count >= 0:
            break
        space *= 4
    pairs, sizes = pairs[: sizes[:count].sum()], sizes[:count]
    scores = scores_of(block.words, weights, library.corpus.words, pairs, sizes)
    return pruned(Candidates(pairs[:, 0], pairs[:, 1], sizes, scores), library, share=0, cover=1)


@kernel
def _stamp_neighbours(mine: Integers, commonness: Integers, place: int, measure: Measure, stamps: Integers) -> int:
    """Stamp the terms that could join a word's match, and count the words that have them."""
    count, similar = 0, len(measure.similarities) > 0
    for near in range(place + 1 - room(mine, place, -1, measure.size), place + room(mine, place, 1, measure.size)):
        if similar or commonness[near] >= commonness[place]:
            stamps[mine[near]] = place
            count += 1
    return count


@kernel
def _best_ngrams(mine: Integers, theirs: Integers, place: int, other: int, measure: Measure) -> tuple[float, int, int]:
    """The most that n-grams around two equal words have in common, and their starts.

    An n-gram loses nothing by starting at its first shared word, so no other start is tried.
    """
    size, rows, similarities = measure.size, measure.rows, measure.similarities
    first, last = place + 1 - room(mine, place, -1, size), place + room(mine, place, 1, size)
    source_first, source_last = other + 1 - room(theirs, other, -1, size), other + room(theirs, other, 1, size)
    shared = source_shared = 0
    for one in range(first, last):
        for near in range(source_first, source_last):
            if similarity_of(mine[one], theirs[near], rows, similarities):
                shared |= (one <= place) << max(0, place - one)
                source_shared |= (near <= other) << max(0, other - near)
    best = (0.0, place, other)
    for start in range(first, place + 1):
        if best[0] >= size or not shared >> (place - start) & 1:
            continue
        for source_start in range(source_first, other + 1):
            if source_shared >> (other - source_start) & 1:
                stop, source_stop = min(start + size, last), min(source_start + size, source_last)
                value = common(mine[start:stop], theirs[source_start:source_stop], measure)
                if value > best[0]:
                    best = (value, start, source_start)
    return best


@kernel
def _best_places(
    mine: Integers,
    theirs: Integers,
    allowed: Mask,
    place: int,
    places: Integers,
    measure: Measure,
    stamps: Integers,
    recent: Integers,
    best: Floats,
) -> None:
    """Fill `best` with rows of `_best_ngrams` for one quoting word, or with rows that have 0 in common."""
    size, rows, similar = measure.size, measure.rows, len(measure.similarities) > 0
    for row in range(len(best)):
        best[row, 0] = 0
    worst, needed = 0, size - measure.differences - ROUNDING
    for other in places:
        bound = 0
        for near in range(max(0, other - size + 1), min(other + size, len(theirs))):
            bound += stamps[theirs[near]] == place or (similar and rows[theirs[near]] >= 0)
        if bound < needed or not allowed[other] or is_recent(recent, place, other):
            continue
        if theirs[other] != mine[place]:
            continue
        value, start, source_start = _best_ngrams(mine, theirs, place, other, measure)
        if value >= needed:
            best[worst, 0], best[worst, 1], best[worst, 2] = value, start, source_start
            for row in range(len(best)):
                worst = row if best[row, 0] < best[worst, 0] else worst
            needed = max(needed, best[worst, 0] + ROUNDING)
            if needed > size:
                return


@kernel
def _search(
    mine: Integers,
    theirs: Integers,
    commonness: Integers,
    allowed: Mask,
    hits: Integers,
    places: Integers,
    measure: Measure,
    stamps: Integers,
    crowd: Integers,
    recent: Integers,
    best: Floats,
    pairs: Integers,
    sizes: Integers,
) -> int:
    """Fill `pairs` and `sizes`, and return the number of candidates, or -1 if they do not fit."""
    count = used = 0
    for hit in range(len(hits)):
        place, needed = hits[hit, 0], measure.size - measure.differences
        if crowd[place] >= len(best) or _stamp_neighbours(mine, commonness, place, measure, stamps) < needed:
            continue
        _best_places(mine, theirs, allowed, place, places[hits[hit, 1] : hits[hit, 2]], measure, stamps, recent, best)
        for row in range(len(best)):
            if not best[row, 0]:
                continue
            start, stop, source_start, source_stop = boundaries(
                mine, theirs, int(best[row, 1]), int(best[row, 2]), measure
            )
            if used + stop - start > len(pairs):
                return -1
            # Only shared words are kept, which cuts the differing ones from both ends.
            common(mine[start:stop], theirs[source_start:source_stop], measure)
            sizes[count] = 0
            for one in range(start, stop):
                if measure.partners[one - start] >= 0:
                    other = source_start + measure.partners[one - start]
                    pairs[used, 0], pairs[used, 1] = one, other
                    remember(recent, one, other)
                    used += 1
                    sizes[count] += 1
            for one in range(start, stop):
                crowd[one] += sizes[count] >= min(3 * measure.size, measure.longest)
            count += 1
    return count
