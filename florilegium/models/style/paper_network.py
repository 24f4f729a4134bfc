"""The paper's encoder once it is trained: one linear map of relative frequencies, and three distances."""

from dataclasses import dataclass

import numpy as np

from florilegium.models.style.features import Counts
from florilegium.models.style.pairwise import Matrix, inner_products, manhattan_distances, unit_rows
from florilegium.schema.distance import Distance


def relative_frequencies(counts: Counts, lengths: Matrix) -> Matrix:
    return np.asarray(counts.toarray() / lengths[:, None], np.float32)


@dataclass(frozen=True, eq=False)
class PaperEncoder:
    mean: Matrix
    weight: Matrix
    bias: Matrix
    distance: Distance

    def embed(self, counts: Counts, lengths: Matrix) -> Matrix:
        """Of unit length, as in training."""
        return unit_rows((relative_frequencies(counts, lengths) - self.mean) @ self.weight.T + self.bias)

    def distances(self, left: Matrix, right: Matrix) -> Matrix:
        if self.distance is Distance.MANHATTAN:
            return manhattan_distances(left, right)
        if self.distance is Distance.L2:
            return np.sqrt(_squared_distances(left, right))
        # The variance of the difference over that of the anchor, so A to B is not B to A.
        left, right = left - left.mean(axis=1, keepdims=True), right - right.mean(axis=1, keepdims=True)
        return np.asarray(_squared_distances(left, right) / np.maximum((left**2).sum(axis=1), 1e-12)[:, None])

    def direction(self, embeddings: Matrix) -> Matrix:
        return embeddings

    def pulls(self, left: tuple[Counts, Matrix], right: tuple[Counts, Matrix]) -> Matrix:
        """Each feature's share of the cosine of two texts, given as their samples' counts and lengths."""
        ours, theirs = (relative_frequencies(*side).mean(axis=0) - self.mean for side in (left, right))
        here, there = ours @ self.weight.T + self.bias, theirs @ self.weight.T + self.bias
        shares = ours * (there @ self.weight) + theirs * (here @ self.weight)
        return np.asarray(shares / (2 * np.linalg.norm(here) * np.linalg.norm(there)))


def _squared_distances(left: Matrix, right: Matrix) -> Matrix:
    squares = (left**2).sum(axis=1)[:, None] + (right**2).sum(axis=1) - 2 * inner_products(left, right)
    return np.asarray(np.maximum(squares, 0))
