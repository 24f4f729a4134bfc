"""Samples as sparse tf-idf vectors of character or word n-grams."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from florilegium.models.impostors.texts import Sample, ngram_hashes
from florilegium.schema.impostors import Method, Unit


class Profiles(NamedTuple):
    """Compressed rows: sample `i` has `weights[bounds[i]:bounds[i + 1]]` for the `features` in the same places."""

    bounds: NDArray[np.int64]
    features: NDArray[np.int32]
    """Numbered from the commonest."""
    weights: NDArray[np.float32]
    width: int

    def dense(self, row: int) -> NDArray[np.float32]:
        places = slice(self.bounds[row], self.bounds[row + 1])
        vector = np.zeros(self.width, dtype=np.float32)
        vector[self.features[places]] = self.weights[places]
        return vector


def _counts(sample: Sample, method: Method) -> tuple[NDArray[np.uint64], NDArray[np.intp]]:
    symbols = sample.word_symbols() if method.unit is Unit.WORD else sample.character_symbols()
    return np.unique(np.concatenate([ngram_hashes(symbols, size) for size in method.sizes]), return_counts=True)


def profiles(samples: Sequence[Sample], method: Method) -> Profiles:
    """Frequencies per word of the commonest n-grams, weighted by their rarity among the samples."""
    grams, counts = zip(*(_counts(sample, method) for sample in samples), strict=True)
    _, kinds, spread = np.unique(np.concatenate(grams), return_inverse=True, return_counts=True)
    frequencies = np.concatenate([count / len(sample.indexes) for count, sample in zip(counts, samples, strict=True)])
    ranks = np.empty(len(spread), dtype=np.int32)
    ranks[np.argsort(-np.bincount(kinds, frequencies), kind="stable")] = np.arange(len(spread))
    features = ranks[kinds]
    kept = np.flatnonzero(features < method.features)
    weights = frequencies * np.log(len(samples) / spread)[kinds]
    bounds = np.searchsorted(kept, np.cumsum([0, *map(len, grams)]))
    return Profiles(bounds, features[kept], weights[kept].astype(np.float32), min(len(spread), method.features))
