from statistics import mean, stdev

import numpy as np
import pytest

from florilegium.models.style.delta import burrows_delta, cosine_delta


def test_the_deltas_are_those_of_their_definitions():
    frequencies = np.random.default_rng(0).uniform(0, 5, (4, 7)).astype(np.float32)
    scores = np.array([[(rate - mean(rates)) / stdev(rates) for rate in rates] for rates in frequencies.T.tolist()]).T
    assert burrows_delta(frequencies)[0, 2] == pytest.approx(mean(abs(scores[0] - scores[2])), 1e-5)
    cosine = scores[0] @ scores[2] / np.linalg.norm(scores[0]) / np.linalg.norm(scores[2])
    assert cosine_delta(frequencies)[0, 2] == pytest.approx(1 - cosine, 1e-5)


def test_a_word_that_does_not_vary_adds_no_distance():
    assert burrows_delta(np.ones((3, 2), np.float32)).max() == 0
