import pytest

from florilegium.api.quotations import decisions as verdicts
from florilegium.api.quotations.entries import add
from florilegium.api.quotations.importing import import_list, import_markup
from florilegium.api.quotations.listing import quotations
from florilegium.api.quotations.refinement import refine
from florilegium.api.texts.settings import set_style
from florilegium.engine.quotations.duplicates import Stored
from florilegium.reports.quotations.exports import export
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Find, State
from florilegium.store.fragments import Shelf
from florilegium.store.library import editions
from tests.bibles import ANGUSTIAE, CRITICAL_LUKE, LATIN_DANIEL, LATIN_LUKE, STRAITS, SUSANNA, THESAURUS, latin_sermon
from tests.conftest import EMPTY
from tests.sermons import PSALMS, STAFF, TREASURE, quote, sermon


@pytest.fixture
def susanna(store, put):
    put(SUSANNA, LATIN_DANIEL, collection="bible")
    put(sermon(quote(STRAITS, "Sus 22")), latin_sermon(quote(ANGUSTIAE, "[Vulgate] Dan 13:22")))
    import_markup(store, "texts")


@pytest.mark.parametrize("verse", ["Sus 22", "Susanna", "[Vulgate] Dan 13:22", "[Vulgate] Dan 13"])
def test_a_verse_is_quoted_in_both_languages_though_its_book_differs(store, susanna, verse):
    assert {each.source.document for each in quotations(store, against=verse)} == {SUSANNA.urn, LATIN_DANIEL.urn}
    assert quotations(store, against=["Sus 21", "[Vulgate] Dan 7:13"]) == []


def test_a_verdict_holds_for_the_verse_in_the_other_bible(store, susanna):
    [greek] = quotations(store, "Sermo A")
    verdicts.reject(store, [greek])
    shelf = Shelf(editions(store))
    shelf.fetch(store, [LATIN_DANIEL.urn])
    rejected = Stored(quotations(store, "Sermo A", states=State.INVALID), shelf.place_of)
    same, other = (Passage.between(LATIN_DANIEL.urn, *words) for words in ((2, 6), (0, 2)))
    assert [each.id for each in rejected.same_as(Find(quoting=greek.quoting.passage, source=same))] == [greek.id]
    assert rejected.same_as(Find(quoting=greek.quoting.passage, source=other)) == []


@pytest.fixture
def hebrew_numbers(tmp_path):
    (file := tmp_path / "house.toml").write_text('based_on = "german"\nnumbering = "hebrew"\n', encoding="utf-8")
    return file


def test_her_numbering_does_not_renumber_an_editors_references(store, put, hebrew_numbers):
    put(PSALMS, sermon(quote(STAFF, "Ps 23:4")))
    set_style(store, hebrew_numbers)
    import_markup(store, "Sermo A")
    assert [each.source.units for each in quotations(store)] == [("23.4",)]


def test_a_sheet_in_her_style_means_the_same_to_a_colleague(store, put, hebrew_numbers, tmp_path):
    put(PSALMS, sermon(STAFF))
    set_style(store, hebrew_numbers)
    verdicts.validate(store, add(store, "Sermo A 1 w12-21", "Ps 23,4"))
    [hers] = quotations(store)
    assert (hers.source_reference, hers.source.units) == ("Ps 23,4", ("22.4",))
    export(store, [hers], tmp_path / "sheet.csv")
    store.write(EMPTY)
    put(PSALMS, sermon(STAFF))
    assert import_list(store, tmp_path / "sheet.csv").problems == ()
    assert [(each.source.passage, each.state) for each in quotations(store)] == [(hers.source.passage, State.VALID)]


def test_a_latin_father_is_taken_to_quote_the_latin_bible(store, put, tmp_path):
    put(CRITICAL_LUKE, LATIN_LUKE, collection="bible")
    put(latin_sermon(quote(THESAURUS, "Luc. VI, 45"), *[THESAURUS] * 3), sermon(TREASURE))
    import_markup(store, "Sermo B")
    add(store, "Sermo B 2", "Lk 6:45")
    (listed := tmp_path / "list.csv").write_text(
        "quoting,source\nSermo B 3,Lk 6:45\nSermo A 1,Lk 6:45", encoding="utf-8"
    )
    import_list(store, listed)
    add(store, "Sermo B 4", "[test-grc1] Lk 6:45")
    assert [each.source.document for each in quotations(store, "Sermo B")] == [*[LATIN_LUKE.urn] * 3, CRITICAL_LUKE.urn]
    assert [each.source.document for each in quotations(store, "Sermo A")] == [CRITICAL_LUKE.urn]


def test_a_latin_reference_is_narrowed_to_its_words(store, put):
    put(CRITICAL_LUKE, LATIN_LUKE, latin_sermon(f"Dicit enim: {THESAURUS}. Quid ergo faciemus, fratres?"))
    add(store, "Sermo B 1", "Luc. VI, 45")
    assert [each.quoting_text for each in refine(store, "Sermo B").proposals] == [f"{THESAURUS}."]
