import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from florilegium.api.texts.search import search
from florilegium.schema.errors import RefusedError
from florilegium.schema.lexicon import LemmaCorrection
from florilegium.schema.text import Column
from florilegium.store.lexicon import correct_lemma
from florilegium.text.keys import normal_form
from tests.editions import edition
from tests.library import HOMILY, TREASURE, gospel, suggest

LUKE = gospel(book="LUK")


@pytest.fixture(params=[0, 10**9], ids=["terms", "packed"])
def _either_route(request, monkeypatch):
    monkeypatch.setattr("florilegium.store.search.WORDS_SCANNED_PER_EDGE", request.param)


def matches(*arguments, **options):
    return [hit.match for hit in search(*arguments, **options).hits]


@pytest.mark.usefixtures("_either_route")
def test_phrases_agree_with_a_plain_scan(store, put):
    put(HOMILY, LUKE)
    suggest(store, TREASURE)
    texts = {document.urn: [normal_form(word) for word in document.text.words.between()] for document in (LUKE, HOMILY)}

    @settings(max_examples=20)
    @given(st.sampled_from(list(texts.values())), st.integers(0, 30), st.integers(1, 3))
    def check(text, start, length):
        phrase = text[start : start + length]
        expected = [
            (urn, at) for urn, all in texts.items() for at in range(len(all)) if all[at : at + length] == phrase
        ]
        hits = search(store, " ".join(phrase).upper()).hits
        assert [(hit.passage.document, hit.passage.extent.start) for hit in hits] == expected

    check()


@pytest.mark.usefixtures("_either_route")
def test_an_editions_own_lemmas_hold_for_its_words_alone(store, put):
    tagged = edition("a.tagged.ed", {"1.1": "λόγου κύριε λόγῳ ἠγάπησεν"})
    tagged = replace(tagged, text=replace(tagged.text, lemmas=Column.of(["λέγω", "λόγος", "", "ἀγαπάω"])))
    put(tagged, edition("a.plain.ed", {"1.1": "λόγου κύριε τοῦ λόγον"}))
    assert matches(store, "λογος", lemma=True, within="Tagged") == ["κύριε", "λόγῳ"]
    assert matches(store, "λογος", lemma=True, within="Plain") == ["λόγου", "λόγον"]
    assert matches(store, "αγαπαω", lemma=True) == ["ἠγάπησεν"]
    assert matches(store, "ὁ λόγος", lemma=True) == ["τοῦ λόγον"]
    correct_lemma(store, LemmaCorrection(form="κύριε", lemma="ἀγαπάω", by="reviewer", at=datetime.now(UTC)))
    assert matches(store, "αγαπαω", lemma=True) == ["κύριε", "ἠγάπησεν"]


def test_beginnings_selections_and_limits(store, put):
    put(HOMILY, LUKE)
    assert matches(store, "θησαυρ*") == ["θησαυροῦ", "θησαυροὺς", "θησαυροῦ"]
    assert matches(store, "εκ του", within=["Lk 6:45", "Lk 6:45-46"]) == ["ἐκ τοῦ"]
    assert matches(store, "εκ του", within="Lk 6:45 w1-4") == matches(store, "οὐδαμοῦ") == []
    first = search(store, "κυριε", limit=1, context=1)
    assert (first.total, first.counts) == (4, {LUKE.urn: 2, HOMILY.urn: 2})
    assert [(hit.reference, hit.before, hit.after) for hit in first.hits] == [("Luke 6:46 w5", "καλεῖτε ", " κύριε")]


@pytest.mark.parametrize("query", ["", "?!", "*", "λ*γος", "καὶ " * 201], ids=len)
def test_a_query_that_means_nothing_is_refused(store, query):
    with pytest.raises(RefusedError):
        search(store, query)


def test_the_command(put, run):
    put(HOMILY, LUKE)
    *lines, summary = run("search", "αγαθου", "θησαυρου").out.splitlines()
    assert len({line.index("ἀγαθοῦ θησαυροῦ") for line in lines}) == 1
    assert (lines[0].split()[:2], summary) == (["Luke", "6:45"], "2 matches in 2 documents.")
    assert json.loads(run("search", "ἀγαθός", "--lemma", "--in", "Preacher", "--format", "json").out)["total"] == 2


def test_movable_letters_and_elision_make_no_difference(store, put):
    text = "ἐστὶν ἐστι ἔστ’ ἐπὶ ἐπ’ ἐφ’ οὐ οὐκ οὐχ οὗ ὅτι ὅτε ὅτ’ οὐδὲ οὐδ’ οὐδὲν ἀλλ’ ἐγὼ ἀλλὰ ἐγὼ"
    put(edition("a.b.c", {"1.1": text}))
    groups = ["ἐστὶν ἐστι ἔστ’", "ἐπὶ ἐπ’ ἐφ’", "ὅτι", "ὅτε ὅτ’", "οὐδὲ οὐδ’", "οὐδὲν"]
    for group in map(str.split, groups):
        for word in group:
            assert matches(store, word) == group
    assert matches(store, "οὐκ") == ["οὐ", "οὐκ", "οὐχ"]
    assert matches(store, "αλλα εγω") == matches(store, "αλλ' εγω") == ["ἀλλ’ ἐγὼ", "ἀλλὰ ἐγὼ"]
