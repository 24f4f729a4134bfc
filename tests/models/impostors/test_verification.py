from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from florilegium.models.impostors.texts import BLOCK, AuthoredText, copies
from florilegium.models.impostors.verification import chance_of_winning, impostors_scores
from florilegium.schema.impostors import APULEIUS_METHOD, DEFAULT_METHOD, Measure, Method
from florilegium.schema.text import Column
from tests.writers import writing


def authored(words, *ties):
    return AuthoredText(Column.of(words), frozenset(ties))


def work(author, number=0, size=600):
    return authored(writing(author, number, size), f"author {author}")


POOL = [work(author) for author in range(10, 40)]


@given(st.integers(1, 8), st.integers(1, 9), st.integers(0, 8))
def test_the_chance_of_winning_is_the_mean_over_all_draws(pool, drawn, nearer):
    nearer = min(nearer, pool)
    wins = [min(draw) >= nearer for draw in combinations(range(pool), min(drawn, pool))]
    assert chance_of_winning(np.array([nearer]), pool, drawn) == pytest.approx([np.mean(wins)])


@given(st.integers(0, 3000), st.integers(1, 20), st.integers(1, 4))
def test_samples_are_equal_and_share_no_word(length, runs, most):
    size = runs * BLOCK
    samples = authored(map(str, range(length))).samples(size, most)
    words = [index for sample in samples for index in sample.indexes.tolist()]
    assert len(samples) == min(most, length // size)
    assert len(words) == len(set(words)) == size * len(samples)


@pytest.mark.parametrize("method", [DEFAULT_METHOD, APULEIUS_METHOD, Method(measure=Measure.COSINE)])
def test_one_author_scores_high_and_two_score_low(method):
    scores = impostors_scores([work(1), work(1, 1), work(2)], POOL, method).mutual
    assert scores[0, 1] > 0.9
    assert max(scores[0, 2], scores[1, 2]) < method.threshold


def test_neither_the_authors_own_works_nor_copies_are_impostors():
    texts = [work(1), work(2)]
    kin = [work(1, 5), work(2, 5), authored(writing(1, 0, 600)), authored(writing(2, 0, 600) + writing(3, 0, 5000))]
    scores = impostors_scores(texts, POOL + kin, DEFAULT_METHOD)
    assert scores.used.tolist() == [True] * len(POOL) + [False] * len(kin)
    assert scores.works[0, 1] == scores.works[1, 0] == len(POOL)


def test_a_copy_is_known_through_its_variants():
    words = writing(1, 0, 1000)
    variant = ["ἄλλο" if place % 8 == 0 else word for place, word in enumerate(words)]
    others = [authored(variant), authored(words[300:600]), work(1, 1, 1000), authored([])]
    assert copies([authored(words)], others).tolist() == [[True, True, False, False]]


def test_samples_shrink_to_the_length_of_the_impostors():
    assert impostors_scores([work(1, 0, 3000), work(2, 0, 3000)], POOL, DEFAULT_METHOD).words[0, 1] == 600


def test_a_short_text_does_not_shorten_the_samples_of_long_ones():
    pool = [work(author, 0, 2000) for author in range(10, 40)]
    texts = [work(1, 0, 2000), work(2, 0, 500), work(3, 0, 2000)]
    scores = impostors_scores(texts, pool, DEFAULT_METHOD)
    assert (scores.words[0, 1], scores.words[0, 2]) == (500, 2000)
    assert scores.directed[0, 2] == impostors_scores(texts[::2], pool, DEFAULT_METHOD).directed[0, 1]


@pytest.mark.parametrize("pool", [[], POOL[:9]])
def test_too_few_impostors_give_no_score(pool):
    assert np.isnan(impostors_scores([work(1), work(2)], pool, DEFAULT_METHOD).directed).all()
