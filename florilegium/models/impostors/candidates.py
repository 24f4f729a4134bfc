"""The many-candidates method: which of many authors, if any, wrote a text (Koppel, Schler and Argamon 2011)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from florilegium.models.impostors.profiles import profiles
from florilegium.models.impostors.rounds import random_halves, similarities
from florilegium.models.impostors.texts import AuthoredText, sample_size
from florilegium.schema.impostors import Method


def candidate_scores(text: AuthoredText, known: Sequence[AuthoredText], method: Method) -> NDArray[np.float64]:
    """The share of rounds in which each candidate's known text is the nearest. No one wins a tied round."""
    size = sample_size(known, method)
    samples = [text.sample(sample_size([text], method)), *(candidate.sample(size) for candidate in known)]
    vectors = profiles(samples, method)
    table = next(similarities(vectors, range(1), random_halves(vectors.width, method), method.measure))[1:]
    nearest = table == table.max(axis=0)
    scores: NDArray[np.float64] = (nearest & (nearest.sum(axis=0) == 1)).mean(axis=1)
    return scores
