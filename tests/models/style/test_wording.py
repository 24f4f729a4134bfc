import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from florilegium.models.style.corpus import paper_samples, random_samples
from florilegium.models.style.filters import objection, papers_objection
from florilegium.models.style.scripture import scriptural
from florilegium.models.style.wording import covering_samples, own_words, spelt_alike
from florilegium.schema.spans import Span
from tests.styles import JOHN, new_testament, prose, wording, written
from tests.writers import writing

SENTENCE = "οὐδὲ γὰρ ἔστιν ἐφ’ ἡμῖν τοῦθ’ οὕτως γίγνεσθαι ἀλλ’ οὐκέτι ἔλεγεν ἐξ ἀρχῆς τῷ λόγῳ πᾶσιν"


def read(text):
    document = prose("a.b.c", text.split())
    return spelt_alike(document, document.whole.spans).words.tolist()


@pytest.mark.parametrize(
    "other",
    [
        "οὐ δὲ γάρ ἐστι ἐπὶ ἡμῖν τοῦτο οὕτω γίνεσθαι ἀλλὰ οὐκ ἔτι ἔλεγε ἐκ ἀρχῆς τῶι λόγωι πᾶσι",
        "ΟΥΔΕ ΓΑΡ ΕϹΤΙΝ ΕΦ' ΗΜΙΝ ΤΟΥΘ' ΟΥΤΩϹ ΓΙΓΝΕϹΘΑΙ ΑΛΛ' ΟΥΚΕΤΙ ΕΛΕΓΕΝ ΕΞ ΑΡΧΗϹ ΤΩΙ ΛΟΓΩΙ ΠΑϹΙΝ",
        unicodedata.normalize("NFD", SENTENCE),
    ],
)
def test_editors_spellings_are_one(other):
    assert read(other) == read(SENTENCE)


def test_different_words_stay_different():
    assert len(set(read("οὐδέν οὐδέ ἕν μέν με λέγομεν"))) == 6


def test_known_quotations_and_biblical_runs_are_left_out():
    words = writing(0, 0, 100) + new_testament(JOHN)[:20] + writing(0, 1, 100)
    document = prose("a.b.c", words)
    kept = own_words(document, document.whole.spans, [Span(10, 15)])
    assert set(range(220)) - set(kept.offsets) == {*range(10, 15), *range(100, 120)}


def test_the_bible_is_no_quotation_of_itself():
    document = prose("a.b.c", new_testament(JOHN)[:500])
    assert len(own_words(document, document.whole.spans)) > 490


def test_few_other_words_pass_for_scripture():
    assert scriptural(writing(3, 0, 20_000)).mean() < 0.02


@given(st.integers(0, 12_000), st.integers(1, 10))
def test_samples_are_whole_and_apart(size, most):
    text, random = wording(["a"] * size), np.random.default_rng(size)
    drawn = random_samples(text, most, random)
    offsets = [offset for sample in drawn for offset in sample.offsets]
    assert len(set(offsets)) == len(offsets) == (size if 800 <= size < 1000 else 1000 * min(most, size // 1000))
    covered = [offset for sample in covering_samples(text) for offset in sample.offsets]
    assert len(set(covered)) == len(covered) >= max(size - 500, size * 2 / 3)
    assert all(min(size, 750) <= len(sample) <= 1000 for sample in covering_samples(text))


@pytest.mark.parametrize(("size", "count"), [(999, 0), (1500, 1), (2000, 1), (3999, 2), (30_000, 5)])
def test_the_papers_samples_avoid_both_ends(size, count):
    samples = paper_samples(wording(["a"] * size), np.random.default_rng(0))
    margin = min(500, (size - 1000) // 2)
    assert len(samples) == count
    assert all(margin <= sample.span.start and sample.span.stop <= size - margin for sample in samples)


@pytest.mark.parametrize(
    ("metadata", "default", "paper"),
    [
        ({}, False, False),
        ({"author": "Dio Chrysostomus"}, False, False),
        ({"author": None, "author_id": None}, True, True),
        ({"attribution": "doubtful"}, True, True),
        ({"attribution": "spurious"}, True, True),
        ({"author": "Joannes Chrysostomus"}, False, True),
        ({"title": "Fragmenta in Psalmos"}, False, True),
        ({"title": "Sermo (recensio B)"}, False, True),
        ({"genre": "Lyric poetry"}, False, True),
    ],
)
def test_each_presets_filters(metadata, default, paper):
    work = written(0, 0, 10, **metadata).metadata
    assert (bool(objection(work)), bool(papers_objection(work))) == (default, paper)
