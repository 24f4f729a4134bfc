"""A floor under the accuracy, on texts that are installed with Florilegium.

The references, which are model-labelled, are parallels between the Gospels and those of the sample of Clement.
"""

import pytest

from florilegium.engine.detection.pasted import pasted_document
from florilegium.engine.detection.pipeline import Detector
from florilegium.engine.detection.suggestion import suggest
from florilegium.loaders.reading import read
from florilegium.loaders.samples import demo_paths
from florilegium.loaders.sources import discover
from tests.quoting import verses_of, whole

PARALLELS = """
    3.7=3.7 3.8=3.8 3.9=3.10 3.17=3.12 4.4=4.4 4.10=4.6 6.41=7.3 6.42=7.5 6.45=12.35 7.8=8.9 7.22=11.5
    7.27=11.10 7.32=11.17 9.58=8.20 10.2=9.37 10.13=11.21 10.21=11.25 11.9=7.7 11.23=12.30 11.31=12.42
    12.7=10.30 12.27=6.28 12.34=6.21 13.21=13.33 13.34=23.37 16.13=6.24 6.20=5.3 6.31=7.12 6.39=15.14
    11.33=5.15 12.58=5.25 14.11=23.12 14.27=10.38 15.4=18.12 16.17=5.18 17.37=24.28 6.29=5.39 12.53=10.35
"""
DOUBLE_TRADITION = dict(pair.split("=") for pair in PARALLELS.split())
"""Verses of Luke, each with its parallel in Matthew. The last dozen are much reworded."""


@pytest.fixture(scope="module")
def texts():
    paths = [path for path in demo_paths() if any(name in path.name for name in ("-Mt-", "-Lk-", "quis"))]
    return {text.metadata.book: text for source in discover(paths) for text in read(source).documents}


@pytest.fixture(scope="module")
def matthew(texts):
    return Detector(whole(texts["MAT"]))


def test_lukes_parallels_are_found_and_his_own_stories_are_left_alone(texts, matthew):
    (finds,) = matthew.search(whole(texts["LUK"]))
    pairs = {
        (ours.dotted, theirs)
        for find in finds
        for ours in texts["LUK"].citation.leaves_in(find.quoting.extent)
        for theirs in verses_of(find, texts["MAT"])
    }
    assert len(pairs & DOUBLE_TRADITION.items()) >= 30
    own = [("2", 1, 52), ("10", 30, 42), ("15", 11, 32), ("16", 19, 31), ("24", 13, 35)]
    peculiar = {f"{chapter}.{verse}" for chapter, first, last in own for verse in range(first, last + 1)}
    assert len(peculiar & {ours for ours, _ in pairs}) <= 12


def test_their_verse_is_suggested_first(texts, matthew):
    luke, first = texts["LUK"], 0
    for ours, theirs in DOUBLE_TRADITION.items():
        words = pasted_document(luke.text.quote([luke.citation.by_coordinates[tuple(ours.split("."))].span]))
        first += theirs in verses_of(suggest(matthew, words, words.whole, 1)[0], texts["MAT"])
    assert first >= 34


def test_clements_quotations_are_found_and_nothing_else(texts):
    (finds,) = Detector(whole(texts["LUK"])).search(whole(texts[None]))
    assert {verse for find in finds for verse in verses_of(find, texts["LUK"])} - {"12.34"} == {"6.45"}
