"""The guide's queries read what is typed as the resolver does, and both answer across Bibles."""

import runpy
from pathlib import Path

import pytest

from florilegium.api.admin.browser import query
from florilegium.api.texts.catalogue import alias, prefer
from florilegium.queries import cypher
from florilegium.queries.book_tables import book_tables
from florilegium.queries.pack import saved_queries
from florilegium.text.books import BOOKS, books_named
from tests.editions import edition
from tests.library import found, know


def bible(book, version, verses, **metadata):
    name = f"bible.{book.lower()}.{version}"
    return edition(name, verses, book=book, title=BOOKS[book].name, **metadata)


def latin(book, verses):
    return bible(book, "vulgate", verses, language="lat", numbering="vulgate")


def sermon(name, text, author):
    return edition(name, {"1": text}, ("section",), author=author, author_id=name.split(".")[0])


JOHN = bible(
    "JHN",
    "critical",
    {
        "5.3": "ἐν ταύταις κατέκειτο",
        "5.5": "ἦν δέ τις",
        "14.9": "λέγει αὐτῷ",
        "14.10": "οὐ πιστεύεις ὅτι",
        "15.1": "ἐγώ εἰμι",
    },
)
BYZANTINE = bible("JHN", "byzantine", {"5.3": "ἐν ταύταις", "5.4": "ἄγγελος γάρ", "5.5": "ἦν δέ", "14.9": "λέγει αὐτῷ"})
JEREMIAH = bible("JER", "greek", {"31.31": "διὰ τοῦτο ἐπὶ Μωαβ", "31.44": "ὁ φεύγων", "38.31": "ἰδοὺ ἡμέραι ἔρχονται"})
IEREMIAS = latin("JER", {"31.31": "ecce dies venient", "48.31": "ideo super Moab"})
SUSANNA = bible("SUS", "greek", {"1.22": "στενά μοι πάντοθεν"})
DANIEL = latin("DAN", {"1.1": "anno tertio", "13.22": "angustiae sunt mihi undique"})
ESDRAS = bible("EZR", "greek", {"1.1": "καὶ ἐν τῷ πρώτῳ", "11.1": "λόγοι Νεεμια"})
JUDE = bible("JUD", "greek", {"1.1": "Ἰούδας δοῦλος", "1.3": "ἀγαπητοί πᾶσαν"})
GREEK = sermon(
    "origen.homily.first", "ἰδοὺ ἡμέραι ἔρχονται καὶ ἄγγελος γάρ καὶ στενά μοι καὶ λέγει αὐτῷ ὁ φεύγων", "Origen"
)
REPRINT = sermon("origen.homily.second", "ἰδοὺ ἡμέραι ἔρχονται", "Origen")
LATIN = sermon("ambrose.sermon.first", "ecce dies venient et angustiae sunt et ideo super", "Ambrose")


@pytest.fixture
def library(store, put):
    put(JOHN, BYZANTINE, JEREMIAH, IEREMIAS, SUSANNA, DANIEL, ESDRAS, JUDE, GREEK, REPRINT, LATIN)
    links = [
        ("ἰδοὺ ἡμέραι ἔρχονται", GREEK, JEREMIAH),
        ("ἄγγελος γάρ", GREEK, BYZANTINE),
        ("στενά μοι", GREEK, SUSANNA),
        ("ὁ φεύγων", GREEK, JEREMIAH),
        ("ecce dies venient", LATIN, IEREMIAS),
        ("ideo super", LATIN, IEREMIAS),
        ("angustiae sunt", LATIN, DANIEL),
    ]
    know(store, *(found(phrase, quoting=quoting, source=source) for phrase, quoting, source in links))
    return store


def typed(store, name, **subject):
    return store.read(saved_queries()[name].typed(**subject))


def quoted(store, work, units):
    """The words that quote a place, on which the console and the guide must agree."""
    texts = [row["text"] for row in query(store, "who-quotes", f"{work} {units}")]
    assert [row["text"] for row in typed(store, "who-quotes", work=work, units=units)] == texts
    return set(texts)


def test_who_quotes_answers_across_languages_and_numberings(library):
    new_covenant = {"ἰδοὺ ἡμέραι ἔρχονται", "ecce dies venient"}
    assert quoted(library, "Jer", "38:31") == new_covenant
    assert quoted(library, "Jer", "31:31") == {"ideo super"}
    assert quoted(library, "Susanna", "22") == quoted(library, "Dan", "13:22") == {"στενά μοι", "angustiae sunt"}
    assert quoted(library, "Jn", "5:3-5") == quoted(library, "Jn", "5") == {"ἄγγελος γάρ"}
    assert {row["text"] for row in query(library, "who-quotes", "Jer 31:31", numbering="vulgate")} == new_covenant
    assert len(query(library, "quotation-graph", "Jer 38:31")) == 2
    prefer(library, IEREMIAS.urn)
    assert quoted(library, "Jer", "31:31") == quoted(library, "Jer", "31") == new_covenant
    assert typed(library, "who-quotes", work="Jer", units="31")[0]["about"] == "Jeremiah 31 (vulgate numbers)"


def test_most_quoted_counts_a_verse_once_and_one_edition_of_a_text(library):
    def counts(author):
        rows = [(row["work"], row["quotations"]) for row in query(library, "most-quoted", author)]
        assert [(row["work"], row["quotations"]) for row in typed(library, "most-quoted", authors=author)] == rows
        return dict(rows)

    both = [found("λέγει αὐτῷ", quoting=GREEK, source=source) for source in (JOHN, BYZANTINE)]
    for find in (*both, found("ἰδοὺ ἡμέραι", quoting=REPRINT, source=JEREMIAH)):
        know(library, find)
    # The same words, tied to the same verse of another edition.
    library.write(
        """MATCH (quoting:Fragment {text: 'λέγει αὐτῷ'})-[old:QUOTES]->(source) WITH * LIMIT 1
        CREATE (quoting)-[:QUOTES {id: 'again', state: 'suggested'}]->(:Fragment {
          document: $other, work: source.work, units: source.units, verses: source.verses})""",
        other="urn:cts:test:bible.jhn.third",
    )
    assert counts("origen") == {"John": 2, "Jeremiah": 2, "Susanna": 1}
    assert counts("Ambrose") == {"Jeremiah": 2, "Susanna": 1}
    prefer(library, REPRINT.urn)
    assert counts("origen") == {"Jeremiah": 1}


def test_the_guide_reads_a_place_as_people_type_it(library):
    def places(work, units, **more):
        return [row["place"] for row in typed(library, "text", work=work, units=units, **more)]

    alias(library, "John", "Fourth Gospel")
    for name in ("John", "Jn", "Joh.", "JHN", " jean ", "Ioh", "fourth gospel"):
        assert places(name, "14:9") == ["14.9"]
    for units in ("14.9-10", "14, 9–10", "14:9-14:10", "14", "14:9; 14:10", ["14.9", "14.10"]):
        assert places("Jn", units) == ["14.9", "14.10"]
    assert places("Jn", "14:10-15:1") == ["14.10", "15.1"]
    assert places("Jn", "5:4") == ["5.4"]
    assert places("Jn", "5", edition="byzantine") == ["5.3", "5.4", "5.5"]
    assert (places("Jude", "1"), places("Jude", "1:3")) == (["1.1"], ["1.3"])
    assert (places("Néhémie", "1:1"), places("Ezra", "1:1")) == (["11.1"], ["1.1"])
    assert places("Sermon", "1") == ["1"]


def test_the_guide_says_why_there_is_no_answer(library):
    def about(work, units):
        (row,) = typed(library, "who-quotes", work=work, units=units)
        assert row["id"] is None
        return row["about"]

    assert about("Jud", "3") == "“Jud” is ambiguous. Write Judges or Judith or Jude."
    assert about("Jhon", "14:9").startswith("No book or work is called “Jhon”")
    assert about("", "14:9").startswith("No book or work")
    assert about("Lk", "6:45").startswith("Luke is not loaded")
    assert about("Jn", "15:1") == "John 15:1 has no quotation in this store."
    for units in ("14:99", "14:10-9", "5:3-14, 9", "14:9, 10", "1 4", "14:9; 99", ""):
        assert about("Jn", units).startswith("John has no such place")
    assert about("Jer", "48:31").startswith("Jeremiah has no such place")
    assert typed(library, "most-quoted", authors="Nobody")[0]["about"].startswith("No author")
    assert typed(library, "style-neighbours", document="Nothing")[0]["about"].startswith("No title")


def test_the_tree_is_of_the_preferred_edition(library):
    def edition_shown():
        return {row["path"].start_node["urn"] for row in typed(library, "tree", work="Jn", units="5:3")}

    assert edition_shown() == {JOHN.urn}
    prefer(library, BYZANTINE.urn)
    assert edition_shown() == {BYZANTINE.urn}
    assert [row["path"][-1] for row in query(library, "tree", "Jn 5:3")] == ["ἐν", "ταύταις"]


def test_no_name_of_a_book_leads_to_another(store):
    names = sorted({name for code, book in BOOKS.items() for name in (code, *book.names)})
    statement = f"""UNWIND $names AS work WITH work, 0 AS units, 0 AS edition {cypher("subjects.work")} RETURN *"""
    read = {
        row["typed"]: "NEH" if row["in_esdras"] else row["work"]
        for row in store.read(statement, names=names, **book_tables())
    }
    meant = {name: books[0].code if len(books := books_named(name)) == 1 else None for name in names}
    assert {name for name in names if read[name] != meant[name]} == set()


def test_the_table_of_verses_is_current():
    script = runpy.run_path(Path(__file__).parents[2] / "scripts" / "write_verse_shifts.py")
    assert script["TABLE"].read_text(encoding="utf-8") == script["table"](), "run scripts/write_verse_shifts.py"
