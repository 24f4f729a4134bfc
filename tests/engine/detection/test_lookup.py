"""The look-up of verses against slow and obvious versions."""

from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from florilegium.engine.detection.extension import step_cost, worth
from florilegium.engine.detection.lookup import Depth, _retrieve, look_up
from florilegium.engine.detection.pipeline import Detector
from florilegium.engine.detection.surroundings import COMMON, _sum_shared
from tests.quoting import LUKE, invented, whole

LIBRARY = Detector(whole(LUKE)).library
CONTENT = ["δένδρον", "καρποῦ", "ἀκανθῶν", "σῦκα", "βάτου", "σταφυλὴν", "θησαυροῦ", "στόμα", "καλεῖτε", "περισσεύματος"]
PHRASES = st.lists(st.sampled_from(CONTENT), min_size=1, max_size=6, unique=True)


def block_of(words):
    block = LIBRARY.read(*whole(invented("sermon", " ".join(words))))
    return block, np.flatnonzero(block.offset >= 0)


@settings(max_examples=30)
@given(PHRASES)
def test_verses_are_ranked_by_the_keys_that_they_share(words):
    (block, places), verses = block_of(words), LIBRARY.verses
    starts, stops, gains = verses.look_up(block.words)
    slow = np.zeros(len(verses))
    for place, key in product(places, range(4)):
        if (place, key) != (places[0], 3):
            slow[list(set(verses.postings[starts[place, key] : stops[place, key]]))] += gains[place, key]
    best, spans, prior = (
        np.full((1, 2), -1, np.int32),
        np.array([[places[0], places[-1] + 1]]),
        np.zeros(len(verses), "f"),
    )
    _retrieve(spans, starts, stops, gains, verses.postings, verses.scale, prior, Depth(2, 99, 2.0), best)
    scores = slow * verses.scale
    assert list(scores[best[best >= 0]]) == pytest.approx(sorted(scores[scores > 0], reverse=True)[:2])


@settings(max_examples=30)
@given(PHRASES)
def test_the_alignment_is_the_best_of_all_chains(words):
    (block, places), source = block_of(words), LIBRARY.corpus
    weights, everywhere = LIBRARY.weights(block), np.ones(len(source), bool)
    spans, prior = np.array([[places[0], places[-1] + 1]]), np.zeros(len(LIBRARY.verses))
    found = look_up(spans, block, weights, LIBRARY, prior, everywhere, Depth(3, 99, 9.0))
    for start, score in zip(found.source_start, found.score, strict=True):
        verse = np.flatnonzero((source.unit == source.unit[start]) & (source.offset >= 0))
        like = [(a, b) for a, b in product(places, verse) if block.words["root"][a] == source.words["root"][b]]
        chains = (
            [pair for pair, kept in zip(like, picks, strict=True) if kept]
            for picks in product((0, 1), repeat=len(like))
        )
        assert score == pytest.approx(
            max(
                sum(worth(block.words, weights, source.words, *pair) for pair in chain)
                - sum(min(9, step_cost(block.words, source.words, *one, *other)) for one, other in pairwise(chain))
                for chain in chains
            )
        )


def test_a_nearby_word_counts_once_by_its_distance_and_by_where_the_source_has_it():
    mine, theirs = np.zeros(80, np.int32), np.zeros(200, np.int32)
    mine[[10, 12, 13, 20, 40, 70]] = 1, 2, 2, 3, 4, 5
    theirs[[100, 102, 130, 104, 105, 106]] = 1, 2, 3, 4, 5, 1
    shared, gains = np.zeros((1, 2, 3), np.float32), (COMMON * mine).astype(np.float32)
    _sum_shared(np.array([[10, 11, 100, 101, 98, 110]]), mine, gains, theirs, np.zeros(6, np.int32), shared)
    assert (shared[0] / COMMON).tolist() == [[2, 0, 4], [0, 3, 0]]
