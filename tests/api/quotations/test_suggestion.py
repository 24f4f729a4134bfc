import json
from dataclasses import replace

import pytest

from florilegium.api.quotations.decisions import reject
from florilegium.api.quotations.detection import detect
from florilegium.api.quotations.lexicon import correct_lemma
from florilegium.api.quotations.listing import quotations
from florilegium.api.quotations.suggestion import suggest
from florilegium.api.quotations.unsourced import unsourced
from florilegium.schema.errors import RefusedError, UnresolvedError
from florilegium.schema.passage import Passage
from tests.quoting import CLEMENT, LUKE, invented

FIGS, OWN = "οὐ γὰρ ἐξ ἀκανθῶν συλλέγουσιν σῦκα", "γνῶθι σαυτόν"
SERMON = invented("sermon", f"Ἄκουε τί φησιν· «{FIGS}». Οἱ δὲ Ἕλληνες· «{OWN}». Εἶδες τὴν ἀκρίβειαν;")


@pytest.fixture(autouse=True)
def texts(put):
    put(LUKE, collection="bible")
    put(CLEMENT, SERMON, collection="fathers")


def test_a_reference_a_passage_and_pasted_words_name_the_same_verse(store):
    for words in ("Dives 17.2.2", Passage.between(CLEMENT.urn, 11, 21), "ἐκ τοῦ ἀγαθοῦ θησαυροῦ τῆς καρδίας"):
        best, *others = suggest(store, words, "bible")
        assert (best.source_reference, best.source_document) == ("Luke 6:45", LUKE.urn)
        assert all(best.score > each.score for each in others)
    assert (best.source_start, best.source_end, best.kind) == ("6.45.4", "6.45.9", "verbatim")
    assert [ours for ours, _ in best.alignment] == [0, 1, 2, 3, 4, 5]
    assert quotations(store) == []


@pytest.mark.parametrize(
    "typed", ["Dives 17.9", "Divs 17.2", "Divs", "Lk 99:1", "Lk vii.xlv", "Λουκᾶν 99,1", "urn:cts:x"]
)
def test_a_mistyped_reference_is_not_taken_for_words(store, typed):
    with pytest.raises(UnresolvedError):
        suggest(store, typed, "bible")


@pytest.mark.parametrize(
    ("words", "limit", "message"),
    [(" ", 5, "no words"), (FIGS, 0, "cannot be 0"), ("fiat lux", 5, "language"), ("σῦκα " * 2001, 5, "2,001 words")],
)
def test_what_cannot_be_answered_is_refused(store, words, limit, message):
    with pytest.raises(RefusedError, match=message):
        suggest(store, words, "bible", limit)


def test_a_new_text_and_a_corrected_lemma_count_at_once(store, put):
    assert "σῦκα" not in [each.source_text for each in suggest(store, "ὄλυνθον", "bible")]
    correct_lemma(store, "ὄλυνθον", "σῦκον")
    assert suggest(store, "ὄλυνθον", "bible")[0].source_text == "σῦκα"
    put(delphi := invented("delphi", OWN), collection="bible")
    assert suggest(store, OWN, "bible")[0].source == delphi.whole


def test_marked_words_are_listed_until_they_have_a_source(store):
    def left():
        return [each.quoting_text for each in unsourced(store, "Sermon")]

    assert left() == [f"«{FIGS}».", f"«{OWN}»."]
    assert unsourced(store, "Sermon")[0].suggestions[0].source_reference == "Luke 6:44"
    found = detect(store, "Sermon", "bible")
    assert left() == [f"«{OWN}»."]
    reject(store, found.ids)
    assert len(left()) == 2
    assert unsourced(store, "Dives") == []


def test_marked_words_are_listed_where_nothing_can_be_their_source(store, put):
    latin = invented("tractate", "Audi: fiat lux.", language="lat")
    put(replace(latin, text=invented("tractate", "Audi: «fiat lux».").text))
    assert [(each.quoting.size, each.suggestions) for each in unsourced(store, "Tractate")] == [(2, ())]


def test_the_commands_mark_the_shared_words_and_give_json(run):
    assert "⟪θησαυροῦ τῆς καρδίας⟫" in run("suggest", "θησαυρὸς τῆς καρδίας", "--against", "bible").out
    (best,) = json.loads(run("suggest", "Dives 17.2.2", "--against", "NT", "--limit", 1, "--format", "json").out)
    assert (best["source_document"], best["source_start"][:4]) == (LUKE.urn, "6.45")
    listed = run("unsourced", "--in", "Sermon").out
    assert all(words in listed for words in ("2 passages", "Luke 6:44", OWN))
    assert "None of these is likely" in run("suggest", "ὀμφαλοψυχία", "--against", "bible").out
