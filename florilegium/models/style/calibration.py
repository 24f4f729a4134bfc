"""From a distance to its precision threshold: how often pairs that are at least as near have one author."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from florilegium.models.style.logistic import chance_of, fit_logistic
from florilegium.models.style.pairwise import Matrix

_SUREST = 0.99
_STEPS = 400


class Trials(NamedTuple):
    """Ordered pairs of known authorship."""

    distances: Matrix
    first: NDArray[np.str_]
    second: NDArray[np.str_]
    """The authors."""

    @classmethod
    def within(cls, matrix: Matrix, authors: NDArray[np.str_], wanted: NDArray[np.bool_]) -> Self:
        rows, columns = np.nonzero(wanted)
        return cls(matrix[wanted], authors[rows], authors[columns])

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate(columns) for columns in zip(*parts, strict=True)))

    @property
    def same(self) -> NDArray[np.bool_]:
        return np.asarray(self.first == self.second)

    @property
    def weights(self) -> NDArray[np.float64]:
        """The prolific weigh more than the others, but not in proportion."""
        couples = list(zip(self.first.tolist(), self.second.tolist(), strict=True))
        sizes = Counter(couples)
        return np.power(np.fromiter(map(sizes.__getitem__, couples), np.float64, len(couples)), -0.5)

    @property
    def has_both_kinds(self) -> bool:
        return bool(0 < self.same.sum() < len(self.distances))


def across_works(works: NDArray[np.str_]) -> NDArray[np.bool_]:
    """The pairs that are a fair trial. Two samples of one work share their subject as well as their author."""
    return np.asarray(works[:, None] != works)


def all_pairs(count: int) -> NDArray[np.bool_]:
    return ~np.eye(count, dtype=bool)


def as_distances(scores: Matrix) -> Matrix:
    """Positive distances that fall as the scores rise, in the scores' own memory."""
    np.negative(np.maximum(scores, -80, out=scores), out=scores)
    return np.log1p(np.exp(scores, out=scores), out=scores)


@dataclass(frozen=True, eq=False)
class Curve:
    """At each of some rising distances, the precision and the recall of the pairs that are no farther."""

    distances: Matrix
    precisions: Matrix
    recalls: Matrix

    @classmethod
    def observed(cls, trials: Trials) -> Self:
        """The paper's precision threshold, for just these pairs."""
        steps = _steps(trials)
        right, wrong = (np.searchsorted(np.sort(trials.distances[kind]), steps, "right") for kind in _kinds(trials))
        return cls(steps, _best_beyond(right / (right + wrong)), (right / right[-1]).astype(np.float32))

    @classmethod
    def cautious(cls, trials: Trials, prior: float) -> Self:
        """The chance that a pair at just this distance has one author, if a share `prior` of all pairs has.

        Nearer pairs are likelier still, so this is a floor under the paper's precision. The margin is what lets it
        hold for new authors, and a fitted curve does not jump, as a count does, with one unlucky couple of authors.
        """
        weights, same = trials.weights, trials.same
        coefficients = fit_logistic(_odds_terms(trials.distances), same, weights, prior)
        coefficients[1] = min(coefficients[1], 0)
        steps = _steps(trials)
        recalls = np.bincount(np.searchsorted(steps, trials.distances[same]), weights[same], len(steps)).cumsum()
        precisions = np.minimum(chance_of(coefficients @ _odds_terms(steps)), _SUREST)
        return cls(steps, precisions.astype(np.float32), (recalls / recalls[-1]).astype(np.float32))

    def precision(self, distances: Matrix) -> Matrix:
        return self.precisions[np.searchsorted(self.distances[:-1], distances)]

    def farther(self, distances: Matrix) -> Matrix:
        """The share of pairs with one author that are about this far apart or farther."""
        return np.append(np.float32(1), 1 - self.recalls)[np.searchsorted(self.distances, distances)]


def _odds_terms(distances: Matrix) -> NDArray[np.float64]:
    """A one, and minus the score that the default preset's distance stands for."""
    return np.stack([np.ones(len(distances)), np.log(np.expm1(np.maximum(distances.astype(np.float64), 1e-30)))])


def _kinds(trials: Trials) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    return trials.same, ~trials.same


def _steps(trials: Trials) -> Matrix:
    shares = np.linspace(0, 1, _STEPS)
    return np.unique([np.quantile(trials.distances[kind], shares, method="nearest") for kind in _kinds(trials)])


def _best_beyond(precisions: NDArray[np.floating]) -> Matrix:
    """A nearer pair is never given less than a farther one, whatever a stray false positive did to the count."""
    return np.maximum.accumulate(precisions[..., ::-1], axis=-1)[..., ::-1].astype(np.float32)
