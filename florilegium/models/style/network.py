"""The default preset's Siamese network once it is trained, which runs in numpy.

Both texts of a pair go through the same layers. An embedding is a row of six parts, and a long text's is the mean of
its samples', so that nothing in it depends on any other text.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from florilegium.models.style.calibration import as_distances
from florilegium.models.style.features import Counts
from florilegium.models.style.pairwise import Matrix, inner_products, row_blocks, unit_rows
from florilegium.models.style.standardising import ATTENUATION, Scaler, shortness

NEAREST_AUTHORS = 5
"""So many authors of the reference corpus stand for a text's kind."""
TERMS_OF_CAUTION = 2
"""The last of `pair_terms` say how unusual the texts are. They bear on a precision, and not on the distance."""

_STRANGERS_VOTE, _SURE_VOTE = 0.25, 0.4
_DISCOUNT = 0.45
"""A profile shrinks by this power of its strangeness."""


class Embeddings(NamedTuple):
    """The parts of some embeddings."""

    profiles: Matrix
    """A weighted standard score for each feature. The likeness of two texts is the inner product of these."""
    bearings: Matrix
    """The likeness to each training author, scaled to unit length."""
    votes: Matrix
    """About 1 for a training author who wrote the text, and about 0 for the others."""
    strangeness: Matrix
    rarity: Matrix
    """The logarithm of the mean square of the weighted scores, which grows with the use of rare features."""
    typicality: Matrix
    """The mean likeness to the nearest authors of the reference corpus, which is what the text owes to its kind."""


def typicality(likenesses: Matrix) -> Matrix:
    """From each sample's likeness (down) to each author of a reference corpus."""
    return np.asarray(np.sort(likenesses, axis=1)[:, -NEAREST_AUTHORS:].mean(axis=1))


def convictions(votes: Matrix, bar: float = _STRANGERS_VOTE) -> Matrix:
    """What each vote has beyond those that a stranger of the same genre gets."""
    return np.asarray(np.maximum(votes - bar, 0))


def accord(left: Matrix, right: Matrix, bar: float = _STRANGERS_VOTE) -> Matrix:
    """From two sets of votes, how surely each pair is taken for one and the same training author."""
    return np.asarray(np.sqrt(convictions(left, bar) @ convictions(right, bar).T))


def pair_terms(ours: Embeddings, theirs: Embeddings) -> list[Matrix]:
    """What the last layer weighs, each as a matrix from our texts (down) to theirs."""
    our_best, their_best = (convictions(side.votes).max(axis=1, initial=0) for side in (ours, theirs))
    likeness = inner_products(ours.profiles, theirs.profiles)
    return [
        np.ones_like(likeness),
        likeness,
        ours.bearings @ theirs.bearings.T,
        ours.typicality[:, None] + theirs.typicality,
        accord(ours.votes, theirs.votes),
        accord(ours.votes, theirs.votes, _SURE_VOTE),
        our_best[:, None] + their_best,
        ours.rarity[:, None] + theirs.rarity,
        ours.strangeness[:, None] + theirs.strangeness,
    ]


@dataclass(frozen=True, eq=False)
class StyleNetwork:
    scaler: Scaler
    nuisance: Matrix
    """The directions in which one author's works differ, each as long as the damping that it gets."""
    gains: Matrix
    """The weight of each feature."""
    rarity_halving: Matrix
    """How the rarity moves when a sample is half as long."""
    centroids: Matrix
    """The mean profile of each training author. They are also the model's own reference corpus."""
    voters: Matrix
    """A ridge regression for each training author who is known from three works or more."""
    weights: Matrix
    """Of the logistic regression on `pair_terms` that gives distances, fitted where the reference suits the texts."""
    cautious_weights: Matrix
    """Of that from which precisions are read. It is fitted on new kinds of writing too, and distrusts unusual texts."""

    def embed(self, counts: Counts, lengths: Matrix) -> Matrix:
        rows = self.scaler.scores(counts, lengths)
        rows -= rows @ self.nuisance.T @ self.nuisance
        strangeness = self.scaler.strangeness(rows, lengths)
        rows *= self.gains
        short, squares = shortness(lengths), np.einsum("ij,ij->i", rows, rows)[:, None] + 1e-12
        rarity = np.log(squares / rows.shape[1]) - np.log2(short) * self.rarity_halving
        rows *= short**ATTENUATION / np.sqrt(squares)
        votes = rows @ self.voters.T
        rows *= np.exp(-_DISCOUNT * strangeness)
        likenesses = rows @ self.centroids.T
        return np.column_stack([rows, unit_rows(likenesses), votes, strangeness, rarity, typicality(likenesses)])

    def parts(self, embeddings: Matrix) -> Embeddings:
        votes = embeddings.shape[1] - 3 - len(self.voters)
        profiles, bearings, rest = np.split(embeddings, [votes - len(self.centroids), votes], axis=1)
        return Embeddings(profiles, bearings, rest[:, :-3], *rest[:, -3:].T)

    def distances(self, left: Matrix, right: Matrix) -> Matrix:
        distances, theirs = np.empty((len(left), len(right)), np.float32), self.parts(right)
        for rows in row_blocks(len(left)):
            terms = pair_terms(self.parts(left[rows]), theirs)
            distances[rows] = as_distances(np.tensordot(self.weights, terms, 1))
        return distances

    def compact(self, embeddings: Matrix) -> Matrix:
        """The embeddings with far shorter profiles that have the same inner products among themselves."""
        profiles = self.parts(embeddings).profiles
        gram = inner_products(profiles, profiles).astype(np.float64) + 1e-5 * np.eye(len(profiles))
        return np.hstack([np.linalg.cholesky(gram), embeddings[:, profiles.shape[1] :]], dtype=np.float32)

    def direction(self, embeddings: Matrix) -> Matrix:
        """Vectors whose cosine follows the distance. The bearings are few, so they survive being folded."""
        texts = self.parts(embeddings)
        return np.hstack([unit_rows(texts.bearings) / 2, unit_rows(texts.profiles)])

    def pulls(self, left: tuple[Counts, Matrix], right: tuple[Counts, Matrix]) -> Matrix:
        """Each feature's share of the likeness of two texts, given as their samples' counts and lengths."""
        ours, theirs = (self.parts(self.embed(*side)).profiles.mean(axis=0) for side in (left, right))
        return np.asarray(ours * theirs)
