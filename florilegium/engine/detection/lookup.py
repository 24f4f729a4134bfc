"""Candidates for given words: the verses that share most with them, in any order, each aligned as well as it can be."""

from typing import NamedTuple

import numpy as np

from florilegium.engine.detection.candidates import Candidates
from florilegium.engine.detection.corpus import BLANK, STOP, Corpus, Floats, Integers, Mask, Words
from florilegium.engine.detection.extension import step_cost, worth
from florilegium.engine.detection.kernel import kernel
from florilegium.engine.detection.library import Library
from florilegium.engine.detection.settings import Order

LONGEST = 48
"""More words than this are looked up in several parts."""
MOST_PAIRS = 256
"""How many pairs of like words an alignment chooses among."""


class Depth(NamedTuple):
    """How far a look-up goes."""

    verses: int
    """How many verses are aligned."""
    commonest: int
    """A key with more places than this is passed over."""
    dearest_step: float
    """The most that a gap or a move between two pairs costs."""


def look_up(
    spans: Integers, block: Corpus, weights: Floats, library: Library, prior: Floats, allowed: Mask, depth: Depth
) -> Candidates:
    """`spans` has a start and a stop on each row. `prior` is added to each verse's score before the best are chosen."""
    verses, spans = library.verses, _in_parts(spans)
    prior = np.where(allowed[verses.starts], prior, -np.inf).astype(np.float32)
    best = np.full((len(spans), depth.verses), -1, np.int32)
    _retrieve(spans, *verses.look_up(block.words), verses.postings, verses.scale, prior, depth, best)
    row, rank = np.nonzero(best >= 0)
    tasks = np.column_stack([spans[row], verses.bounds[best[row, rank]]])
    pairs = np.empty(((tasks[:, 1] - tasks[:, 0]).sum(), 2), np.int32)
    sizes, scores = np.zeros(len(tasks), np.int32), np.zeros(len(tasks), np.float32)
    free = library.settings.order is Order.FREE
    _align_all(block.words, weights, library.corpus.words, tasks, depth, free, pairs, sizes, scores)
    used = sizes.sum()
    return Candidates(pairs[:used, 0].copy(), pairs[:used, 1].copy(), sizes[sizes > 0], scores[sizes > 0])


def _in_parts(spans: Integers) -> Integers:
    sizes = spans[:, 1] - spans[:, 0]
    parts = -(-sizes // LONGEST)
    row = np.repeat(np.arange(len(spans)), parts)
    number = np.arange(len(row)) - (np.cumsum(parts) - parts)[row]
    return np.column_stack([spans[row, 0] + (number + end) * sizes[row] // parts[row] for end in (0, 1)])


@kernel
def _retrieve(
    spans: Integers,
    starts: Integers,
    stops: Integers,
    gains: Floats,
    postings: Integers,
    scale: Floats,
    prior: Floats,
    depth: Depth,
    best: Integers,
) -> None:
    """Fill each row of `best` with the verses that score most for that span."""
    totals, touched = np.zeros(len(scale), np.float32), np.empty(len(scale) + 1, np.int32)
    leading = np.empty(depth.verses, np.float32)
    for row in range(len(spans)):
        count = 0
        for place in range(spans[row, 0], spans[row, 1]):
            for key in range(starts.shape[1]):
                start, stop = starts[place, key], stops[place, key]
                # The last key takes in the word before, which the first word has not.
                skipped = stop - start > depth.commonest or (place == spans[row, 0] and key == starts.shape[1] - 1)
                for earlier in range(spans[row, 0], place):
                    skipped |= starts[earlier, key] == start and stops[earlier, key] == stop
                if skipped:
                    continue
                last, gain = -1, gains[place, key]
                for posting in range(start, stop):
                    verse = postings[posting]
                    touched[count] = verse
                    count += totals[verse] == 0
                    totals[verse] += gain * (verse != last)
                    last = verse
        leading[:] = 0
        for verse in touched[:count]:
            score = totals[verse] * scale[verse] + prior[verse]
            totals[verse] = 0
            rank = depth.verses - 1
            if score > leading[rank]:
                while rank and score > leading[rank - 1]:
                    leading[rank], best[row, rank] = leading[rank - 1], best[row, rank - 1]
                    rank -= 1
                leading[rank], best[row, rank] = score, verse


@kernel
def _align_all(
    quoting: Words,
    weights: Floats,
    source: Words,
    tasks: Integers,
    depth: Depth,
    free_order: bool,
    pairs: Integers,
    sizes: Integers,
    scores: Floats,
) -> None:
    """Find the best chain of like words for each task, which is a span of either text."""
    # Each link has its two places, the link before it and the length of its chain.
    links, totals = np.empty((MOST_PAIRS, 4), np.int32), np.empty(MOST_PAIRS, np.float32)
    used = 0
    for task in range(len(tasks)):
        best = _best_chain(quoting, weights, source, tasks[task], depth, free_order, STOP, links, totals)
        if best < 0:
            best = _best_chain(quoting, weights, source, tasks[task], depth, free_order, 0, links, totals)
        if best >= 0:
            sizes[task], scores[task] = links[best, 3], totals[best]
            while best >= 0:
                pair = used + links[best, 3] - 1
                pairs[pair, 0], pairs[pair, 1] = links[best, 0], links[best, 1]
                best = links[best, 2]
            used += sizes[task]


@kernel
def _best_chain(
    quoting: Words,
    weights: Floats,
    source: Words,
    task: Integers,
    depth: Depth,
    free_order: bool,
    weak: int,
    links: Integers,
    totals: Floats,
) -> int:
    """Its last link, or -1. A word with the `weak` traits is paired only where a neighbour of it is too."""
    count, best = 0, -1
    for place in range(task[0], task[1]):
        word, before = quoting[place], count
        for other in range(task[2], task[3]):
            if (source[other].root != word.root and source[other].term != word.term) or count == MOST_PAIRS:
                continue
            in_line = quoting[place - 1].term == source[other - 1].term
            in_line |= quoting[place + 1].term == source[other + 1].term
            if word.term == BLANK or (word.traits & weak and not in_line):
                continue
            gain, previous = 0.0, -1
            for link in range(before - 1, -1, -1):
                if totals[link] <= gain or not (free_order or links[link, 1] < other):
                    continue
                cost = step_cost(quoting, source, links[link, 0], links[link, 1], place, other)
                total = totals[link] - min(cost, depth.dearest_step)
                if total > gain and not _has_source_word(links, link, other):
                    gain, previous = total, link
            links[count, 0], links[count, 1], links[count, 2] = place, other, previous
            links[count, 3] = 1 if previous < 0 else links[previous, 3] + 1
            totals[count] = gain + worth(quoting, weights, source, place, other)
            if best < 0 or totals[count] > totals[best]:
                best = count
            count += 1
    return best


@kernel
def _has_source_word(links: Integers, link: int, other: int) -> bool:
    while link >= 0 and links[link, 1] != other:
        link = links[link, 2]
    return link >= 0
