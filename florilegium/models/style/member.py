"""What one seed gave: an encoder, its curves of precisions, and its regressions for likelihood ratios."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from florilegium.models.style.calibration import Curve
from florilegium.models.style.format_1 import LinearEncoder
from florilegium.models.style.network import StyleNetwork
from florilegium.models.style.pairwise import Matrix, row_blocks, unit_rows
from florilegium.models.style.paper_network import PaperEncoder
from florilegium.schema.style import Basis

LONG = 3
"""Two texts of at least this many samples are measured more surely, and have a curve of their own."""
INDEX_DIMENSIONS = 512
_PROFILE_DIMENSIONS = 4096

Encoder = StyleNetwork | PaperEncoder | LinearEncoder


def cautious_encoder(encoder: Encoder) -> Encoder:
    return replace(encoder, weights=encoder.cautious_weights) if isinstance(encoder, StyleNetwork) else encoder


class Length(Enum):
    SAMPLES = auto()
    WORKS = auto()


class Pooled(NamedTuple):
    """Texts, each as the mean embedding of so many samples."""

    means: Matrix
    counts: NDArray[np.intp]
    typicality: Matrix | None = None
    """Against a reference corpus that is not the model's own."""


def pooled(texts: Iterable[Matrix]) -> Pooled:
    means, counts = zip(*((text.mean(axis=0), len(text)) for text in texts), strict=True)
    return Pooled(np.stack(means), np.array(counts))


class Comparison(NamedTuple):
    """From each text (down) to each other."""

    distances: Matrix
    precisions: Matrix


@dataclass(frozen=True, eq=False)
class Member:
    encoder: Encoder
    curves: Mapping[Length, Curve]
    regressions: Mapping[Basis, Matrix]
    """The first row of each is the fit, and the others are fits to bootstrap samples of the authors."""

    @cached_property
    def cautious(self) -> Encoder:
        """The encoder whose distances the curves take."""
        return cautious_encoder(self.encoder)

    def compare(self, texts: Pooled) -> Comparison:
        """Every ordered pair. No pair's figures depend on the other texts."""
        means = texts.means if texts.typicality is None else np.column_stack([texts.means[:, :-1], texts.typicality])
        distances = cautious = self.encoder.distances(means, means)
        if self.cautious is not self.encoder:
            cautious = self.cautious.distances(means, means)
        if texts.typicality is not None:
            # Precisions were calibrated with the model's own reference, and an unsuitable one would inflate them.
            np.maximum(cautious, self.cautious.distances(texts.means, texts.means), out=cautious)
        precisions, long = np.empty_like(distances), texts.counts >= LONG
        for rows in row_blocks(len(distances)):
            precisions[rows] = self.curve(1).precision(cautious[rows])
            both = long[rows, None] & long
            precisions[rows][both] = self.curve(LONG).precision(cautious[rows][both])
        return Comparison(distances, precisions)

    def compare_samples(self, embeddings: Matrix) -> Comparison:
        return self.compare(Pooled(embeddings, np.ones(len(embeddings), np.intp)))

    def curve(self, samples: int) -> Curve:
        """For a pair of which the shorter text has so many samples."""
        return self.curves[Length.WORKS if samples >= LONG and Length.WORKS in self.curves else Length.SAMPLES]

    def index_vectors(self, embeddings: Matrix) -> Matrix:
        """Short vectors whose cosine follows the distance."""
        return _folded(self.encoder.direction(embeddings), INDEX_DIMENSIONS)

    def short_profiles(self, embeddings: Matrix) -> Matrix:
        """Short vectors whose cosine is about the plain likeness, by which an author's colleagues are chosen."""
        if isinstance(self.encoder, StyleNetwork):
            return _folded(self.encoder.parts(embeddings).profiles, _PROFILE_DIMENSIONS)
        return self.index_vectors(embeddings)


def _folded(rows: Matrix, dimensions: int) -> Matrix:
    """Folded over with fixed random signs, which keeps their cosines, and at unit length."""
    folds = -(-rows.shape[1] // dimensions)
    padded = np.pad(rows, ((0, 0), (0, folds * dimensions - rows.shape[1])))
    return unit_rows(np.einsum("sfd,fd->sd", padded.reshape(len(padded), folds, -1), _signs(folds, dimensions)))


@cache
def _signs(folds: int, dimensions: int) -> Matrix:
    # The legacy generator's stream is frozen, so stored vectors outlive an upgrade of numpy.
    return np.random.RandomState(0).choice(np.array([-1, 1], np.float32), (folds, dimensions))
