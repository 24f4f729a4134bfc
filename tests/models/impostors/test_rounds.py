from collections import Counter
from math import log

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from florilegium.models.impostors.profiles import profiles
from florilegium.models.impostors.rounds import (
    numba_overlaps,
    random_halves,
    scipy_overlaps,
    similarities,
    torch_overlaps,
)
from florilegium.models.impostors.texts import AuthoredText
from florilegium.schema.impostors import Measure, Method, Unit
from florilegium.schema.text import Column
from tests.writers import writing

TEXTS = [writing(author, 0, 100) for author in range(5)]
SAMPLES = [AuthoredText(Column.of(words)).sample(100) for words in TEXTS]


def plain_similarity(first, second, measure):
    if measure is Measure.MINMAX:
        shared, whole = np.minimum(first, second).sum(), np.maximum(first, second).sum()
    else:
        shared, whole = first @ second, np.linalg.norm(first) * np.linalg.norm(second)
    return shared / whole if whole else 0


@pytest.mark.parametrize(("unit", "sizes"), [(Unit.CHARACTER, (4,)), (Unit.WORD, (1, 2))])
def test_profiles_are_tf_idf(unit, sizes):
    runs = [tuple(words) if unit is Unit.WORD else " ".join(words) for words in TEXTS]
    counts = [Counter(run[at : at + size] for size in sizes for at in range(len(run) - size + 1)) for run in runs]
    grams = list(set().union(*counts))
    rarity = [log(len(counts) / sum(gram in count for count in counts)) for gram in grams]
    expected = np.array([[count[gram] / 100 for gram in grams] for count in counts]) * rarity
    found = profiles(SAMPLES, Method(unit=unit, sizes=sizes))
    dense = np.array([found.dense(row) for row in range(len(SAMPLES))])
    assert found.width == len(grams)
    assert dense @ dense.T == pytest.approx(expected @ expected.T, rel=1e-4)


def test_only_the_commonest_features_are_kept():
    every, few = (profiles(SAMPLES, Method(features=features)) for features in (100_000, 50))
    assert few.dense(3).tolist() == every.dense(3)[:50].tolist()


@settings(max_examples=20)
@given(st.sampled_from(Measure), st.integers(10, 2000), st.integers(1, 20), st.integers(0, 99))
def test_each_round_agrees_with_the_formula_on_its_half(measure, features, rounds, seed):
    method = Method(features=features, rounds=rounds, seed=seed)
    vectors = profiles(SAMPLES, method)
    masks = random_halves(vectors.width, method)
    assert masks.sum(axis=0).tolist() == [(vectors.width + 1) // 2] * rounds
    for row, table in enumerate(similarities(vectors, range(2), masks, measure)):
        expected = [
            [plain_similarity(vectors.dense(row) * half, vectors.dense(other) * half, measure) for half in masks.T]
            for other in range(len(SAMPLES))
        ]
        assert table == pytest.approx(np.array(expected), abs=1e-5)


@pytest.mark.parametrize("measure", Measure)
@pytest.mark.parametrize("kernel", [scipy_overlaps, torch_overlaps])
def test_the_kernels_agree(measure, kernel):
    if kernel is torch_overlaps:
        pytest.importorskip("torch")
    vectors = profiles(SAMPLES, Method())
    masks = random_halves(vectors.width, Method())
    expected = numba_overlaps(vectors, masks, measure)(vectors.dense(1))
    assert expected.min() > 0
    assert kernel(vectors, masks, measure)(vectors.dense(1)) == pytest.approx(expected, rel=1e-4)
