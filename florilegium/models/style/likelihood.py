"""The likelihood ratio of a text's being by the author of some works, as against a colleague or an imitator.

A ridge regression learns to tell the author's works from the colleagues'. A logistic regression, fitted in
cross-validation, then weighs the text's score against those of the works and the colleagues, each held out in turn.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from florilegium.models.style.network import StyleNetwork, convictions, pair_terms
from florilegium.models.style.pairwise import Matrix
from florilegium.schema.style import Basis

FEWEST_COLLEAGUES, MOST_COLLEAGUES = 2, 10
MOST_WORKS = 24
LARGEST_RATIO = 1000
"""Calibration has too few cases to bear out a greater ratio, either way."""

_RIDGE = 0.15
_BASES = {
    (False, False): Basis.PAIR,
    (False, True): Basis.PAIR_AMONG_COLLEAGUES,
    (True, False): Basis.AUTHOR,
    (True, True): Basis.AUTHOR_AMONG_COLLEAGUES,
}


class Case(NamedTuple):
    """A text against an author's works."""

    basis: Basis
    terms: Matrix

    @classmethod
    def of(cls, network: StyleNetwork, text: Matrix, works: Matrix, colleagues: Matrix) -> Self:
        """From the mean embeddings of the text, of each work and of each colleague."""
        colleagues = colleagues if len(colleagues) >= FEWEST_COLLEAGUES else colleagues[:0]
        asked, author = network.parts(text[None]), network.parts(works.mean(axis=0, keepdims=True))
        profiles = network.parts(np.vstack([works, colleagues])).profiles
        targets = np.arange(len(profiles)) < len(works)
        inverse = np.linalg.inv(profiles @ profiles.T + _RIDGE * np.eye(len(profiles)))
        duals = inverse @ targets
        held_out = targets - duals / inverse.diagonal()
        terms = [
            *(term.item() for term in pair_terms(asked, author)),
            convictions(asked.votes).max(initial=0),
            duals @ (profiles @ asked.profiles[0]),
            held_out[targets].mean() if len(works) > 1 else 0,
            held_out[~targets].max(initial=0),
            len(works) ** -0.5 if len(works) > 1 else 0,
        ]
        return cls(_BASES[len(works) > 1, len(colleagues) > 0], np.array(terms, np.float32))

    def ratio(self, regressions: Mapping[Basis, Matrix], fit: int = 0) -> float:
        fits, bound = regressions[self.basis], np.log(LARGEST_RATIO)
        return float(np.exp(np.clip(fits[fit % len(fits)] @ self.terms.astype(np.float64), -bound, bound)))


def resampled_ratios(
    network: StyleNetwork, regressions: Mapping[Basis, Matrix], text: Matrix, works: Matrix, colleagues: Matrix
) -> Iterator[float]:
    """The ratio under each bootstrap fit, each time with the text's samples redrawn and one of the works left out."""
    random = np.random.default_rng(0)
    for fit in range(1, min(map(len, regressions.values()))):
        kept = np.delete(works, fit % len(works), axis=0) if len(works) > 2 else works
        yield Case.of(network, random.choice(text, len(text)).mean(axis=0), kept, colleagues).ratio(regressions, fit)


def interval(ratio: float, resampled: Sequence[float]) -> tuple[float, float]:
    """The middle 90% of the resampled ratios, widened if need be to hold the ratio itself."""
    low, high = np.quantile(resampled, [0.05, 0.95]).tolist()
    return min(low, ratio), max(high, ratio)
