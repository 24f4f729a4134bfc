"""The encoder of the default preset in model format 1, which is read and used but no longer trained."""

from dataclasses import dataclass

import numpy as np

from florilegium.models.style.calibration import as_distances
from florilegium.models.style.features import Counts
from florilegium.models.style.network import accord
from florilegium.models.style.pairwise import Matrix, inner_products, row_blocks, unit_rows
from florilegium.models.style.standardising import ATTENUATION, Scaler, shortness

_DISCOUNT = 0.35


@dataclass(frozen=True, eq=False)
class LinearEncoder:
    """An embedding is a profile, followed by a vote for each training author."""

    scaler: Scaler
    drifts: Matrix
    voters: Matrix
    weights: Matrix
    """Of a logistic regression on a one, the likeness and the accord of the votes."""

    def embed(self, counts: Counts, lengths: Matrix) -> Matrix:
        rows = self.scaler.scores(counts, lengths)
        rows -= rows @ self.drifts.T @ self.drifts
        profiles = unit_rows(rows) * shortness(lengths) ** ATTENUATION
        discounts = np.exp(-_DISCOUNT * self.scaler.strangeness(rows, lengths))
        return np.hstack([profiles * discounts, profiles @ self.voters.T])

    def _parts(self, embeddings: Matrix) -> list[Matrix]:
        return np.split(embeddings, [len(self.scaler.mean)], axis=1)

    def distances(self, left: Matrix, right: Matrix) -> Matrix:
        (ours, our_votes), (theirs, their_votes) = self._parts(left), self._parts(right)
        scores, (bias, of_likeness, of_accord) = inner_products(ours, theirs), self.weights
        for rows in row_blocks(len(left)):
            scores[rows] = bias + of_likeness * scores[rows] + of_accord * accord(our_votes[rows], their_votes)
        return as_distances(scores)

    def direction(self, embeddings: Matrix) -> Matrix:
        profiles, votes = self._parts(embeddings)
        return np.hstack([unit_rows(votes) / 2, unit_rows(profiles)])

    def pulls(self, left: tuple[Counts, Matrix], right: tuple[Counts, Matrix]) -> Matrix:
        ours, theirs = (self._parts(self.embed(*side))[0].mean(axis=0) for side in (left, right))
        return np.asarray(ours * theirs)
