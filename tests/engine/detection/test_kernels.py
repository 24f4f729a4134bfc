"""Each compiled loop against a slow and obvious version."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from florilegium.engine.detection import context, extension
from florilegium.engine.detection.candidates import Candidates
from florilegium.engine.detection.competitors import overlapping
from florilegium.engine.detection.corpus import PADDING, WORD
from florilegium.engine.detection.ranker import fitted_ranker
from florilegium.engine.detection.seeds import Index, Seeds

SPANS = st.lists(st.tuples(st.integers(0, 30), st.integers(1, 9)), max_size=15)


def padded(terms):
    words = np.zeros(len(terms) + 2 * PADDING, WORD)
    for field in ("term", "lemma", "form", "root"):
        words[field][PADDING:-PADDING] = terms
    return words


@given(st.lists(st.integers(0, 2**31 - 1) | st.integers(0, 5), max_size=40))
def test_the_index_holds_every_place_of_a_key(keys):
    keys = np.array(keys, np.int32)
    index = Index.of(Seeds(keys, np.arange(len(keys), dtype=np.int32)))
    for key, start, stop in zip(keys, *index.look_up(keys), strict=True):
        assert [place for place in index.places[start:stop] if keys[place] == key] == list(np.flatnonzero(keys == key))


def test_seeds_are_equal_just_when_their_words_are():
    words = padded(np.random.default_rng(0).integers(100_000, 100_009, 300))
    places = np.arange(PADDING, PADDING + 290)
    terms = words["term"].tolist()
    slow = [
        seed
        for place in places
        for seed in (
            tuple(terms[place : place + 3]),
            *(frozenset((terms[place], other)) for other in terms[place + 1 : place + 4]),
        )
    ]
    keys = Seeds.of(words, places, run=3).keys.tolist()
    assert len(set(zip(keys, slow, strict=True))) == len(set(keys)) == len(set(slow))


@given(SPANS)
def test_competitors_are_those_that_cover_half(spans):
    places = np.array([(start, start + size - 1) for start, size in spans], np.int32).ravel()
    found = Candidates(places, places, np.full(len(spans), 2, np.int32), np.zeros(len(spans), np.float32))
    words = [set(range(start, start + size)) for start, size in spans]
    slow = {
        (i, j)
        for i, j in product(range(len(spans)), repeat=2)
        if i != j and 2 * len(words[i] & words[j]) >= len(words[i])
    }
    assert set(zip(*overlapping(found), strict=True)) == slow


@given(st.lists(st.booleans(), min_size=20, max_size=20), st.lists(st.booleans(), min_size=20, max_size=20))
def test_extension_aligns_all_that_two_copies_with_small_gaps_share(in_quoting, in_source):
    """Every third word is in both copies, and all words are rare, so the best alignment is known."""
    mine, theirs = (
        [term for term in range(1, 21) if term % 3 == 1 or kept[term - 1]] for kept in (in_quoting, in_source)
    )
    quoting, source = padded(mine), padded(theirs)
    weights = np.repeat(12 * (quoting["term"][:, None] > 0), 3, axis=1).astype(np.float32)
    index, seeds = Index.of(Seeds.of(source, np.arange(len(source)), 1)), Seeds.of(quoting, np.arange(len(quoting)), 1)
    found = extension.extend(
        quoting, weights, seeds, source, index, np.ones(len(source), bool), extension.Limits(9, 5.0, 0.5, 8, 99)
    )
    slow = [(PADDING + mine.index(term), PADDING + theirs.index(term)) for term in mine if term in theirs]
    gaps = [gap for gap in np.diff(slow, axis=0) - 1 if gap.any()]
    cost = sum(extension.GAP_COST + gap @ (extension.QUOTING_WORD_COST, extension.SOURCE_WORD_COST) for gap in gaps)
    assert found.pairs(found.score.argmax()) == slow
    assert found.score.max() == pytest.approx(12 * len(slow) - cost)


def test_the_network_agrees_with_a_matrix_product():
    network, random = fitted_ranker("grc").in_context, np.random.default_rng(0)
    features = {name: random.normal(size=9) * random.integers(2, size=9) for name in network.inputs}
    values = np.column_stack(list(features.values())).clip(*network.ranges.T)
    for weights in network.layers:
        sums = values @ weights[:-1] + weights[-1]
        values = sums.clip(0)
    assert network(features) == pytest.approx(sums[:, 0], abs=1e-3)


def test_another_find_counts_by_its_relation_and_distance():
    candidate = np.array([[100, 105, 1000, 1005, 50, 50]])
    sources = [(1002, 1009, 50), (1010, 1015, 50), (1030, 1035, 52), (1200, 1205, 60), (9000, 9005, 400)]
    others = np.array(
        [(130, 135, start, stop, verse, verse) for start, stop, verse in sources] + [(102, 108, 1000, 1005, 50, 50)]
    )
    chances, support = np.linspace(0.5, 1, 6), np.zeros((1, 5, 6), np.float32)
    context._sum_support(candidate, others, chances, np.full(6, 30, np.float32), np.array([[0, 6]]), support)
    assert not support[0, :, 0].any()
    assert support[0, :, 1] == pytest.approx(chances[:5] / 2)
    assert support[0, :, 3] == pytest.approx(chances[:5] * context.FAR / (context.FAR + 25))
