"""Logistic regression on a few terms, by Newton's method."""

import numpy as np
from numpy.typing import NDArray

_STEPS = 12


def chance_of(log_odds: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.exp(-np.logaddexp(0, -log_odds))


def fit_logistic(
    terms: NDArray[np.floating],
    truth: NDArray[np.bool_],
    weights: NDArray[np.floating],
    prior: float,
    penalty: float = 1e-6,
) -> NDArray[np.float64]:
    """A coefficient for each row of `terms`, whose columns are cases. The true cases get `prior` of all the weight."""
    shares = weights * np.where(truth, prior / weights[truth].sum(), (1 - prior) / weights[~truth].sum())
    terms = terms.astype(np.float64)
    ridge = penalty * np.eye(len(terms))
    coefficients = np.zeros(len(terms))
    for _ in range(_STEPS):
        chances = chance_of(coefficients @ terms)
        curvature = (terms * (shares * chances * (1 - chances))) @ terms.T + ridge
        coefficients += np.linalg.solve(curvature, terms @ (shares * (truth - chances)) - ridge @ coefficients)
    return coefficients
