import json
from itertools import product

import pytest

from florilegium.api.quotations.decisions import reject
from florilegium.api.quotations.detection import detect
from florilegium.api.quotations.differences import differences
from florilegium.api.quotations.lexicon import add_nonquote, correct_lemma
from florilegium.api.quotations.listing import quotations
from florilegium.schema.errors import InputError, RefusedError
from tests.quoting import CLEMENT, LUKE, invented

FIGS = "οὐ γὰρ ἐξ ἀκανθῶν συλλέγουσιν"


@pytest.fixture(autouse=True)
def texts(put):
    put(LUKE, collection="bible")
    put(CLEMENT, invented("sermon", f"Ἄκουε τί φησιν· {FIGS} ὄλυνθον. Εἶδες τὴν ἀκρίβειαν;"), collection="fathers")


def test_finds_are_stored_once_and_a_verdict_stands(store):
    first = detect(store, "fathers", "bible")
    assert (first.found, first.added, first.documents) == (2, 2, 2)
    assert {each.id for each in quotations(store, states="suggested")} == set(first.ids)
    reject(store, [first.best[0].id])
    again = detect(store, "fathers", "bible")
    assert (again.ids, again.added, again.renewed, again.joined) == (first.ids, 0, 1, 1)
    assert again.best == first.best[1:]


def test_references_select_both_sides(store):
    (found,) = detect(store, ["Dives 17.2", "Sermon"], "Lk 6:45").best
    assert found.quoting.document == CLEMENT.urn


def test_a_nonquote_withdraws_its_find(store):
    detect(store, "Sermon", "bible")
    add_nonquote(store, FIGS)
    assert detect(store, "Sermon", "bible").withdrawn == 1
    assert quotations(store) == []


def test_lemma_tables_count_in_order_and_a_correction_outranks_them(store, tmp_path):
    fig, other = tmp_path / "fig.tsv", tmp_path / "other.csv"
    fig.write_text("Ὄλυνθον\tσῦκον\n", encoding="utf-8")
    other.write_text("Lemma,Form\nὄλυνθος,ὄλυνθον\n", encoding="utf-8-sig")

    def shared(*tables):
        return len(detect(store, "Sermon", "bible", lemma_tables=tables).best[0].alignment)

    assert (shared(), shared(fig, other), shared(other, fig)) == (5, 6, 5)
    correct_lemma(store, "ὄλυνθον", "σῦκον")
    assert shared(other) == 6


def test_a_row_without_a_lemma_is_named(store, tmp_path):
    (table := tmp_path / "lemmas.tsv").write_text("λόγου\tλόγος\nὄλυνθον\n", encoding="utf-8")
    with pytest.raises(InputError, match="line 2: 'ὄλυνθον' is not a form and a lemma"):
        detect(store, "Sermon", "bible", lemma_tables=[table])


def test_a_search_that_can_find_nothing_is_refused(store):
    with pytest.raises(RefusedError, match="the quoting work itself"):
        detect(store, "Sermon", "Sermon")


def test_the_command_shows_the_best_finds_and_takes_the_papers_options(run):
    shown = run("detect", "--in", "fathers", "--against", "bible").out
    assert "Luke 6:45" in shown
    assert "Found 2 quotations" in shown
    options = ("--preset", "paper", "--order", "kept", "--granularity", "unit", "--format", "json")
    result = json.loads(run("detect", "--in", "Sermon", "--against", "bible", *options).out)
    assert (result["settings"]["ngram"], result["settings"]["order"]) == (10, "kept")
    assert result["best"][0]["source_reference"] == "Luke 6:44"
    assert (
        "Allow at most 2" in run("detect", "--in", "Sermon", "--against", "bible", *options, "--ngram", 3, status=1).err
    )


def test_shared_scripture_is_named_and_not_stored_though_the_bible_is_not_searched(store, put, run):
    put(invented("homily", f"Τί οὖν λέγει; {FIGS} σῦκα. Ταῦτα μὲν ἱκανά."))
    result = detect(store, "Sermon", "Homily")
    assert (result.found, quotations(store), result.bible_missing) == (0, [], False)
    assert [each.scripture_reference for each in result.shared_scripture] == ["Luke 6:44"]
    assert "1 other passage is shared Scripture" in run("detect", "--in", "Sermon", "--against", "Homily").out


def test_an_excerpt_is_shown_with_its_differences(store, put, run):
    words = list(map("".join, product("βγδκλ", "αεου", "μπρ", ["ος"])))
    put(
        invented("original", " ".join(words)),
        invented("copy", " ".join([*words[:9], "ἄλλο", *words[10:20], *words[21:40], "δέ", *words[40:]])),
    )
    printed = " ".join(run("detect", "--in", "Copy", "--against", "Original").out.split())
    assert f"1.1 {words[9]}] ἄλλο | 1.1 {words[20]}] om. | 1.1 {words[39]}] add. δέ" in printed
    assert len(differences(store, quotations(store, "Copy")[0].id)) == 3
