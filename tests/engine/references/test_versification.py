import pytest

from florilegium.engine.references.versification import verse_ids
from florilegium.schema.errors import UnresolvedError
from tests.engine.references.shelf import book, shelve, units, verses, words

PROVERBS = ["30.1", "31.1", "31.9", "25.1", "31a.10", "31a.11"]
BIBLE = shelve(
    book("EXO", verses({36: 38, 37: 21})),
    book("1KI", verses({20: 29, 21: 43})),
    book("EZR", verses({1: 2, 10: 2, 11: 2, 13: 37})),
    book("PSA", verses({9: 39, 22: 6, 23: 10, 50: 21, 114: 9, 115: 10, 151: 7})),
    book("PRO", PROVERBS),
    book("JOL", verses({2: 27, 3: 5})),
    book("MAL", verses({3: 24})),
    book("JER", ["23.6", "23.9", "23.7", "23.8", *verses({33: 24, 38: 40, 40: 13})]),
    book("DAN", verses({3: 97, 4: 37, 5: 30, 6: 29})),
    book("SIR", verses({24: 3})),
)


@pytest.mark.parametrize(
    ("reference", "numbering", "expected"),
    [
        ("Ps 23:1", None, "23.1"),
        ("Ps 23:1", "english", "22.1"),
        ("[KJV] Ps 23:1", None, "22.1"),
        ("LXX:Ps:23:1", "english", "23.1"),
        ("Ps 51:0-1", "english", "50.1 50.2 50.3"),
        ("Ps 51:3", "hebrew", "50.3"),
        ("Ps 10:1", "english", "9.22"),
        ("Ps 116:9-10", "hebrew", "114.9 115.1"),
        ("Ps 151:7", "english", "151.7"),
        ("Ps 22(23),1", None, "22.1"),
        ("Ps 23 (22), 1", "english", "22.1"),
        ("Jer 31:31", "english", "38.31"),
        ("Jer 33:13-15", "hebrew", "40.13"),
        ("Joel 2:27-28", "english", "2.27 3.1"),
        ("Mal 4:4", "english", "3.24"),
        ("1 Kgs 21:1", "english", "20.1"),
        ("1 Kgs 20:last", "english", "21.43"),
        ("Dan 3:24", "english", "3.91"),
        ("Dan 4:1", "hebrew", "4.4"),
        ("Dan 5:31", "english", "6.1"),
        ("Neh 1:1", None, "11.1"),
        ("Neh 4:1", "english", "13.33"),
        ("Ezra 10:1-2", "english", "10.1 10.2"),
        ("Sir 24:3", "hebrew", "24.3"),
        ("Jer 23:6-8", None, "23.6 23.7 23.8"),
        ("Prov 31:9-10", None, "31.9 31a.10"),
        ("Prov 31:10", "english", "31a.10"),
        ("Prov 31a:10", None, "31a.10"),
    ],
)
def test_numbers_map_to_the_septuagints(reference, numbering, expected):
    assert units(BIBLE, BIBLE.resolve(reference, numbering)) == expected


def test_words_are_counted_in_the_mapped_verse():
    assert words(BIBLE, "Ps 23:1 w3-2 w1", "english") == "22.1/3 22.2/1"


def test_a_displaced_verse_is_cited_by_its_usual_number():
    assert BIBLE.cite(BIBLE.resolve("Prov 31a:10")) == "Prov 31:10"


def test_a_lettered_chapter_stays_apart_from_one_without_verses():
    resolver = shelve(book("PRO", ["2", "2a.1", "2a.2"]))
    assert resolver.cite(resolver.resolve("Prov 2a:1")) == "Prov 2a:1"


def test_nehemiah_alone_is_the_second_half_of_2_esdras():
    assert BIBLE.resolve("Nehemiah") == BIBLE.resolve("2 Esd 11-13")


@pytest.mark.parametrize(
    ("reference", "numbering", "message"),
    [
        ("Jer 33:15", "english", "no text for it"),
        ("Exod 37:1", "hebrew", "arranges this differently"),
        ("Ps 23:7", "english", "chapter 23 ends at verse 6"),
        ("Ezra 11:1", "english", "ends at chapter 10"),
        ("Ps 22(25),1", None, "does not name one chapter"),
        ("1 Kgs 20(21),1", None, "does not name one chapter"),
        ("Ps 22:1", "coptic", "not a numbering"),
    ],
)
def test_a_verse_with_no_sure_counterpart_is_refused(reference, numbering, message):
    with pytest.raises(UnresolvedError, match=message):
        BIBLE.resolve(reference, numbering)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("PSA", None, "50.3"), ("PSA", "english", "51.1")),
        (("PSA", None, "115.2"), ("PSA", "vulgate", "115.11")),
        (("JER", None, "38.31"), ("JER", "vulgate", "31.31")),
        (("JER", "hebrew", "33.15"), ("JER", "vulgate", "33.15")),
        (("JON", None, "2.1"), ("JON", "vulgate", "2.1")),
        (("EZR", None, "11.1"), ("NEH", "vulgate", "1.1")),
        (("EZR", None, "11.1"), ("NEH", None, "1.1")),
        (("SUS", None, "42"), ("DAN", "vulgate", "13.42")),
        (("PRO", None, "31a.10"), ("PRO", "vulgate", "31.10")),
        (("MRK", None, "9.1"), ("MRK", "vulgate", "8.39")),
        (("MAT", None, "17.14 17.15"), ("MAT", "vulgate", "17.14")),
        (("ROM", None, "16.25"), ("ROM", None, "14.24")),
        (("TOB", None, "9.3ad4"), ("TOB", None, "9.3 9.4")),
        (("JUD", None, "3"), ("JUD", "vulgate", "1.3")),
    ],
)
def test_a_verse_has_one_identity_in_every_numbering(one, other):
    first, second = (verse_ids(code, numbering, labels.split()) for code, numbering, labels in (one, other))
    assert first == second != ()


@pytest.mark.parametrize(("code", "verse"), [("JER", "31.31"), ("SIR", "24.5"), ("EXO", "37.1"), ("EST", "14.1")])
def test_the_same_number_is_not_the_same_verse(code, verse):
    assert not set(verse_ids(code, None, [verse])) & set(verse_ids(code, "vulgate", [verse]))


def test_a_verse_that_holds_the_next_has_both_identities():
    assert verse_ids("ISA", None, ["43.17"], "urn:cts:pta:pta9999.pta052.pta-grc1") == ("ISA 43:17", "ISA 43:18")
    assert verse_ids("ISA", None, ["43.17"]) == ("ISA 43:17",)
