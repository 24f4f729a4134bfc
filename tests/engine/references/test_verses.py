import pytest

from florilegium.schema.errors import UnresolvedError
from florilegium.schema.passage import Passage
from tests.engine.references.shelf import book, shelve, units, verses

ISAIAH = book("ISA", ["43.16", "43.17", "43.19"], urn="urn:cts:pta:pta9999.pta052.pta-grc1")
LATIN = {"version": "clementine", "language": "lat", "numbering": "vulgate"}
BIBLES = shelve(
    book("EZR", ["1.1", "1.2", "11.1", "11.2"]),
    book("PSA", verses({22: 6, 115: 10})),
    book("SIR", verses({24: 6})),
    book("JER", verses({31: 44, 38: 40, 40: 13})),
    book("SUS", ["41", "42"], levels=("verse",)),
    book("DAN", ["7.13", "7.14"], "theodotion", work_ids=("tlg0527.tlg057", "tlg0527.tlg056")),
    book("DAN", ["7.13", "7.14"], "old", work_ids=("tlg0527.tlg056", "tlg0527.tlg057")),
    book("MRK", verses({8: 38, 9: 3})),
    book("EZR", ["1.1", "1.2"], **LATIN),
    book("NEH", ["1.1", "1.2"], **LATIN),
    book("PSA", verses({22: 6, 115: 10}), **LATIN),
    book("SIR", verses({24: 6}), **LATIN),
    book("JER", verses({31: 40, 33: 26}), **LATIN),
    book("DAN", ["7.13", "13.41", "13.42"], **LATIN),
    book("MRK", verses({8: 39, 9: 3}), **LATIN),
)


def found(passage):
    return f"{passage.document.partition('bible.')[2]} {units(BIBLES, passage)}"


def test_an_empty_verse_and_the_one_before_are_one_unit():
    resolver = shelve(ISAIAH)
    passage, notes = resolver.read("Isa 43:18")
    assert passage == resolver.resolve("Isa 43:17") == resolver.resolve("Isa 43:17f") == resolver.resolve("Is 43,18a")
    assert passage == resolver.resolve("Isa 43:18", "english")
    assert (resolver.cite(passage), resolver.cref(passage)) == ("Isa 43:17-18", "LXX:Is:43:17-18")
    assert (list(resolver.lines(passage)), len(notes)) == (["43.17-18"], 1)
    part = Passage.between(ISAIAH.urn, 4, 6)
    assert resolver.resolve(resolver.cite(part)) == part


def test_a_verse_that_another_edition_lacks_is_not_in_the_one_before():
    with pytest.raises(UnresolvedError, match="has no verse 18"):
        shelve(book("ISA", ["43.16", "43.17", "43.19"])).resolve("Isa 43:18")


def test_sirachs_prologue():
    resolver = shelve(book("SIR", ["p.1", "p.2", "1.1"]))
    assert units(resolver, resolver.resolve("Sir prol. 2")) == "p.2"


def test_a_bible_of_some_verses_is_cited_by_them():
    resolver = shelve(excerpt := book("ROM", ["10.14", "13.11", "13.13_14"]))
    assert resolver.cite(resolver.resolve("Rom 10")) == "Rom 10:14"
    assert resolver.cite(resolver.resolve("Rom 13:14")) == "Rom 13:13-14"
    assert resolver.cite(excerpt.whole) == "Rom 10:14; 13:11, 13-14"


@pytest.mark.parametrize(
    ("reference", "numbering", "expected"),
    [
        ("Jer 31:31", None, "jer.grc1 31.31"),
        ("Jer 31:31", "vulgate", "jer.grc1 38.31"),
        ("[Vulgate] Jer 31:31", None, "jer.clementine 31.31"),
        ("Jer 31:31 Vulg.", "english", "jer.clementine 31.31"),
        ("[clementine] Jer 31:31", None, "jer.clementine 31.31"),
        ("[clementine] Jer 38:31", "septuagint", "jer.clementine 31.31"),
        ("Jer 33:15", "hebrew", "jer.clementine 33.15"),
        ("Sir 24:5", "vulgate", "sir.clementine 24.5"),
        ("Marc. VIII, 39", "vulgate", "mrk.grc1 9.1"),
        ("Dan. XIII, 42", "vulgate", "sus.grc1 42"),
        ("[Vulgate] Sus 42", None, "dan.clementine 13.42"),
        ("Neh 1:1", None, "ezr.grc1 11.1"),
        ("II Esdr. I, 1", "vulgate", "ezr.grc1 11.1"),
        ("[Vulgate] 2 Esdr 1:1", None, "neh.clementine 1.1"),
        ("[Vulgate] Ps 115:11", None, "psa.clementine 115.2"),
        ("[Vulgate] Ps 115:2", None, "psa.clementine 115.2"),
        ("Ps 115:10", "vulgate", "psa.grc1 115.1"),
        ("[LXX] Dan 7:13", None, "dan.old 7.13"),
        ("LXX:Dn-LXX:7:13", None, "dan.old 7.13"),
        ("LXX:Dn:7:13", None, "dan.theodotion 7.13"),
        ("Dan 7:13 (Theod.)", None, "dan.theodotion 7.13"),
    ],
)
def test_each_edition_has_its_own_numbers(reference, numbering, expected):
    passage = BIBLES.resolve(reference, numbering)
    assert found(passage) == expected
    assert BIBLES.resolve(BIBLES.cite(passage)) == BIBLES.resolve(BIBLES.cref(passage) or reference) == passage


@pytest.mark.parametrize(
    ("greek", "latin"),
    [("Jer 38:31", "Jer 31:31"), ("Mark 9:1", "Mark 8:39"), ("Sus 42", "Dan 13:42"), ("2 Esd 11:1", "Neh 1:1")],
)
def test_a_verse_is_carried_between_bibles(greek, latin):
    one, other = BIBLES.resolve(greek), BIBLES.resolve(f"[Vulgate] {latin}")
    assert (BIBLES.carry(one, other.document), BIBLES.carry(other, one.document)) == (other, one)
    assert BIBLES.cite(other) == f"[Vulgate] {latin}"


def test_verses_that_cannot_be_matched_are_not_carried_by_their_number():
    assert BIBLES.carry(BIBLES.resolve("Sir 24:5"), "urn:cts:test:bible.sir.clementine") is None


def test_a_latin_verse_sorts_where_its_greek_one_does():
    ordered = ["Jer 31:31", "Jer 38:30", "[Vulgate] Jer 31:31", "Jer 38:32"]
    assert sorted(ordered[2:] + ordered[:2], key=lambda text: BIBLES.sort_key(BIBLES.resolve(text))) == ordered


@pytest.mark.parametrize(
    ("document", "cref"),
    [
        (book("RUT", ["1.16"]), "LXX:Rt:1:16"),
        (book("OBA", ["3"], levels=("verse",)), "LXX:Ob:1:3"),
        (book("LJE", ["5", "7"], levels=("verse",)), "LXX:EpistJer:1:5.7"),
        (book("SUS", ["12"], levels=("verse",), work_ids=("tlg0527.tlg054",)), "LXX:Sus-LXX:1:12"),
        (book("PHM", ["1.4"]), "NA:Phm:1:4"),
        (book("JUD", ["3"], levels=("verse",), **LATIN), "Vg:Jud:1:3"),
    ],
)
def test_the_ptas_names_are_written_and_read(document, cref):
    resolver = shelve(document)
    assert (resolver.cref(document.whole), resolver.resolve(cref)) == (cref, document.whole)
