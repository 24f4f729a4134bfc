"""From counts to standard scores, the first step of the default preset."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from florilegium.models.style.features import Counts
from florilegium.models.style.pairwise import Matrix
from florilegium.schema.style import SAMPLE_WORDS

ATTENUATION = 0.25
"""Chance takes a larger share of a short sample's profile, which shrinks its likeness to any other by this power."""

_POWER = 0.25
"""Whether a feature occurs says more of the author than how often, which follows the subject."""
_VARIANCE_FLOOR = 0.02
_COMMON = 1.2
"""The mean of a feature that occurs about three times in a sample."""
_ORDINARY, _PLAINEST = -0.6, -1.5
"""The strangeness of ordinary prose, and the least that real Greek has."""


def shortness(lengths: Matrix) -> Matrix:
    """A column that says how many times each sample goes into a full one."""
    return np.asarray(np.minimum(SAMPLE_WORDS / lengths, 4)[:, None], np.float32)


def halved(counts: Counts, lengths: Matrix, seed: int) -> tuple[Counts, Matrix]:
    """The counts and lengths of samples half as long."""
    halves = counts.copy()
    halves.data = np.random.default_rng(seed).binomial(counts.data.astype(int), 0.5)
    return halves, np.asarray(lengths / 2, np.float32)


def _flattened(counts: Counts, lengths: Matrix) -> Matrix:
    rates = counts.astype(np.float32)
    rates.data = (rates.data * np.repeat(SAMPLE_WORDS / lengths, np.diff(rates.indptr))) ** _POWER
    return np.asarray(rates.toarray())


@dataclass(frozen=True, eq=False)
class Scaler:
    mean: Matrix
    halving: Matrix
    """How the mean moves when a sample is half as long. Without it, two short texts would look alike."""
    scale: Matrix

    @classmethod
    def fit(cls, counts: Counts, lengths: Matrix, weights: Matrix, seed: int) -> Self:
        half_mean = weights @ _flattened(*halved(counts, lengths, seed))
        rows = _flattened(counts, lengths)
        mean = weights @ rows
        rows -= mean
        return cls(mean, half_mean - mean, np.sqrt(weights @ np.square(rows, out=rows) + _VARIANCE_FLOOR))

    def scores(self, counts: Counts, lengths: Matrix) -> Matrix:
        rows = _flattened(counts, lengths)
        rows -= self.mean
        short = np.flatnonzero(lengths != SAMPLE_WORDS)
        rows[short] -= np.log2(shortness(lengths[short])) * self.halving
        rows /= self.scale
        return rows

    def strangeness(self, scores: Matrix, lengths: Matrix) -> Matrix:
        """A column that says, as a logarithm, how much farther than usual the commonest features are from their means.

        Any two texts in an unusual dialect or jargon look alike, so a strange text's profile is shrunk.
        """
        common = scores[:, self.mean > _COMMON]
        spread = (common**2).sum(axis=1, keepdims=True) / max(common.shape[1], 1) / np.sqrt(shortness(lengths))
        return np.asarray(np.maximum(np.log(0.01 + spread), _PLAINEST) - _ORDINARY)
