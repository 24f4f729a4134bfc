"""Burrows's Delta and Cosine Delta, on the relative frequencies of the most frequent words."""

import numpy as np

from florilegium.models.style.pairwise import Matrix, manhattan_distances, unit_rows


def _standard_scores(frequencies: Matrix) -> Matrix:
    """Against the texts' own means and sample standard deviations. A word that does not vary scores 0."""
    deviations = frequencies.std(axis=0, ddof=1)
    return np.asarray((frequencies - frequencies.mean(axis=0)) / np.where(deviations > 0, deviations, 1), np.float32)


def burrows_delta(frequencies: Matrix) -> Matrix:
    scores = _standard_scores(frequencies)
    return manhattan_distances(scores, scores) / np.float32(scores.shape[1])


def cosine_delta(frequencies: Matrix) -> Matrix:
    directions = unit_rows(_standard_scores(frequencies))
    return np.asarray(np.maximum(1 - directions @ directions.T, 0))
