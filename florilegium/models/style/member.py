"""What one seed gave: an encoder, and a curve of precisions for each basis that it could be calibrated on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from florilegium.models.style.calibration import Curve
from florilegium.models.style.company import SMALLEST_COMPANY
from florilegium.models.style.encoder import ProfileEncoder
from florilegium.models.style.oeuvre import Case
from florilegium.models.style.pairwise import Matrix, row_blocks, unit_rows
from florilegium.models.style.siamese import SiameseEncoder
from florilegium.schema.style import Basis

POOLED = 3
"""Texts of at least this many samples are measured more surely, and have a curve of their own."""
INDEX_DIMENSIONS = 512


def pooled(texts: Iterable[Matrix]) -> tuple[Matrix, NDArray[np.intp]]:
    """The mean embedding of each text's samples, and their number."""
    means, counts = zip(*((text.mean(axis=0), len(text)) for text in texts), strict=True)
    return np.stack(means), np.array(counts)


class Comparison(NamedTuple):
    """From each text (down) to each other."""

    distances: Matrix
    precisions: Matrix
    in_company: bool


class Weighing(NamedTuple):
    basis: Basis
    distances: Matrix
    precisions: Matrix
    farther: Matrix
    """Each from the text to the works, and back. The last is the share of one author's cases that are as far apart."""
    case: Case | None


@dataclass(frozen=True, eq=False)
class Member:
    encoder: ProfileEncoder | SiameseEncoder
    curves: Mapping[Basis, Curve]

    def compare(self, texts: Iterable[Matrix], company: Matrix) -> Comparison:
        """Every ordered pair of texts, each given as its samples.

        `company` has each text's weight. If these add up to too few, each pair is measured alone.
        """
        encoder, curve = self.encoder, self.curves.get(Basis.COMPANY)
        if isinstance(encoder, ProfileEncoder) and curve and company.sum() >= SMALLEST_COMPANY:
            distances = encoder.distances_among(texts, company)
            return Comparison(distances, _precisions(curve, distances), in_company=True)
        means, counts = pooled(texts)
        distances = encoder.distances(means, means)
        precisions = _precisions(self.curves[Basis.SAMPLES], distances)
        long = np.ix_(counts >= POOLED, counts >= POOLED)
        precisions[long] = self.curves[self._alone(POOLED)].precision(distances[long])
        return Comparison(distances, precisions, in_company=False)

    def compare_samples(self, embeddings: Matrix, company: Matrix | None = None) -> Comparison:
        return self.compare(embeddings[:, None], np.ones(len(embeddings), np.float32) if company is None else company)

    def weigh(self, texts: Iterable[Matrix], works: Sequence[Matrix], others: Sequence[Matrix] = ()) -> list[Weighing]:
        """Each text against one author's works and, if those are several, other authors. All are given as samples."""
        encoder, (means, counts) = self.encoder, pooled(texts)
        if isinstance(encoder, ProfileEncoder) and len(works) > 1 and Basis.OEUVRE in self.curves:
            profiles = encoder.profiler.profiles
            rivals = profiles(pooled(others)[0] if others and Basis.RIVALS in self.curves else means[:0]).vectors
            oeuvre = profiles(*pooled(works))
            cases = (Case.of(profiles(mean[None]), oeuvre, rivals) for mean in means)
            return [self._weighing(case.basis, [encoder.distance_of(case, case.basis)] * 2, case) for case in cases]
        centre, [size] = pooled([np.vstack(works)])
        ways = np.hstack([encoder.distances(means, centre), encoder.distances(centre, means).T])
        return [self._weighing(self._alone(min(count, size)), both) for count, both in zip(counts, ways, strict=True)]

    def _weighing(self, basis: Basis, both_ways: Sequence[float], case: Case | None = None) -> Weighing:
        curve, distances = self.curves[basis], np.array(both_ways, np.float32)
        return Weighing(basis, distances, curve.precision(distances), curve.farther(distances).clip(0), case)

    def _alone(self, samples: int) -> Basis:
        return Basis.WORKS if samples >= POOLED and Basis.WORKS in self.curves else Basis.SAMPLES

    def index_vectors(self, embeddings: Matrix) -> Matrix:
        """Short vectors for an index: the encoder's directions, folded over with fixed random signs."""
        directions = self.encoder.direction(embeddings)
        folds = -(-directions.shape[1] // INDEX_DIMENSIONS)
        padded = np.pad(directions, ((0, 0), (0, folds * INDEX_DIMENSIONS - directions.shape[1])))
        return unit_rows(np.einsum("sfd,fd->sd", padded.reshape(len(padded), folds, -1), _signs(folds)))


def _precisions(curve: Curve, distances: Matrix) -> Matrix:
    precisions = np.empty_like(distances)
    for rows in row_blocks(len(distances)):
        precisions[rows] = curve.precision(distances[rows])
    return precisions


@cache
def _signs(folds: int) -> Matrix:
    # The legacy generator's stream is frozen, so stored vectors outlive an upgrade of numpy.
    return np.random.RandomState(0).choice(np.array([-1, 1], np.float32), (folds, INDEX_DIMENSIONS))
