"""The impostors method: how often two texts pick each other out from a pool (Koppel and Winter 2014)."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from florilegium.models.impostors.profiles import profiles
from florilegium.models.impostors.rounds import random_halves, similarities
from florilegium.models.impostors.texts import BLOCK, AuthoredText, sample_size, unrelated_to
from florilegium.schema.impostors import Method
from florilegium.schema.progress import Progress, silent
from florilegium.schema.style import FEWEST_WORDS

FEWEST_WORKS = 10
"""Against fewer impostors than this, strangers pass for one author too often for a score to be given."""

_SAMPLES_OF_A_WORK = 3


class Scores(NamedTuple):
    directed: NDArray[np.float64]
    """`[x, y]` is the share of rounds in which x is nearer to y than to all of y's impostors."""
    used: NDArray[np.bool_]
    """Which works of the background may stand in for some text and are strangers to all."""
    works: NDArray[np.int64]
    """`[x, y]` is the number of works that stood in for y when facing x. With too few, the score is NaN."""
    words: NDArray[np.int64]
    """The length of the samples with which each pair was scored."""

    @property
    def mutual(self) -> NDArray[np.float64]:
        return (self.directed + self.directed.T) / 2


def chance_of_winning(nearer: NDArray[np.intp], pool: int, drawn: int) -> NDArray[np.float64]:
    """The chance that a random draw from the pool misses all of the `nearer` impostors.

    This is the mean over every possible draw, so the score does not depend on the luck of one.
    """
    missed = np.arange(pool)
    return np.concatenate([[1], np.cumprod(np.maximum(pool - drawn - missed, 0) / (pool - missed))])[nearer]


def _size_for_the_pool(size: int, lengths: NDArray[np.int64], stand_ins: NDArray[np.bool_], method: Method) -> int:
    """The sample size, lowered until every text has enough impostors of that length, or all that it can have."""

    def supply(words: int) -> NDArray[np.int64]:
        samples = np.minimum(lengths // words, _SAMPLES_OF_A_WORK) * stand_ins
        counts = np.column_stack([samples.sum(axis=1), np.count_nonzero(samples, axis=1)])
        enough: NDArray[np.int64] = np.minimum(counts, [method.impostors, FEWEST_WORKS])
        return enough

    fullest = supply(FEWEST_WORDS)
    while size > FEWEST_WORDS and (supply(size) < fullest).any():
        size -= BLOCK
    return size


def _longer_bands(texts: Sequence[AuthoredText], method: Method) -> Iterator[NDArray[np.intp]]:
    """The texts half as long again as the shortest, then as the shortest of those, and so on while there is a pair."""
    lengths = np.array([sample_size([text], method) for text in texts])
    shortest = lengths.min()
    while len(band := np.flatnonzero(lengths > 1.5 * shortest)) > 1:
        yield band
        shortest = lengths[band].min()


def impostors_scores(
    texts: Sequence[AuthoredText],
    background: Sequence[AuthoredText],
    method: Method,
    suited: NDArray[np.bool_] | None = None,
    progress: Progress = silent,
) -> Scores:
    """Score every ordered pair of texts. `suited[y, i]` says whether `background[i]` may stand in for text y.

    Long texts are scored again among themselves, so that one short text does not shorten every sample.
    """
    unrelated = unrelated_to(texts, background)
    stand_ins = unrelated if suited is None else unrelated & suited
    scores = _score(texts, background, unrelated, stand_ins, method, progress)
    for band in _longer_bands(texts, method):
        again = _score([texts[each] for each in band], background, unrelated[band], stand_ins[band], method, progress)
        pairs, scored = np.ix_(band, band), ~np.isnan(again.mutual)
        scores.directed[pairs] = np.where(scored, again.directed, scores.directed[pairs])
        scores.words[pairs] = np.where(scored, again.words, scores.words[pairs])
    return scores


def _score(
    texts: Sequence[AuthoredText],
    background: Sequence[AuthoredText],
    unrelated: NDArray[np.bool_],
    stand_ins: NDArray[np.bool_],
    method: Method,
    progress: Progress,
) -> Scores:
    lengths = np.array([len(other) for other in background], dtype=np.int64)
    size = _size_for_the_pool(sample_size(texts, method), lengths, stand_ins, method)
    stand_ins = stand_ins & (lengths >= size)
    cuts = [other.samples(size, _SAMPLES_OF_A_WORK) for other in background]
    owners = np.repeat(np.arange(len(background)), [len(cut) for cut in cuts])
    vectors = profiles([*(text.sample(size) for text in texts), *chain.from_iterable(cuts)], method)

    works = unrelated.astype(np.int64) @ stand_ins.T
    directed = np.full(works.shape, np.nan)
    tables = similarities(vectors, range(len(texts)), random_halves(vectors.width, method), method.measure)
    for x, table in enumerate(tables):
        for y in np.flatnonzero(works[x] >= FEWEST_WORKS):
            rivals = table[len(texts) :][(stand_ins[y] & unrelated[x])[owners]]
            nearer = np.count_nonzero(rivals >= table[y], axis=0)
            directed[x, y] = chance_of_winning(nearer, len(rivals), method.impostors).mean()
        progress(f"Facing impostors with {size:,} words", x + 1, len(texts))
    return Scores(
        directed, np.asarray(stand_ins.any(axis=0) & unrelated.all(axis=0)), works, np.full(works.shape, size)
    )
