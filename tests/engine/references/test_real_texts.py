"""References against Rahlfs's Septuagint and the SBL New Testament."""

import csv
import re
from collections import Counter

import pytest

from florilegium.engine.references.versification import verse_map
from florilegium.loaders.reading import read
from florilegium.loaders.sources import discover
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.reference import Numbering
from florilegium.text.books import BOOK_ORDERS
from florilegium.text.keys import normal_form
from tests.engine.references.shelf import shelve, units, words


@pytest.fixture(scope="module")
def bible(shared):
    sources = discover([shared / "corpora" / "bible"])
    return shelve(*(document for source in sources for document in read(source).documents))


def test_every_listed_case(bible, shared):
    with (shared / "cases" / "references.tsv").open(encoding="utf-8") as file:
        _, *cases = csv.reader(file, delimiter="\t")
    assert cases
    for reference, numbering, expected in cases:
        if expected.startswith("error: "):
            with pytest.raises(UnresolvedError) as error:
                bible.resolve(reference, numbering)
            said = set(re.findall(r"\w+", str(error.value)))
            assert set(re.findall(r"\w+", expected)) - said <= {"error", "lists", "and", "suggests"}, reference
            continue
        passage = bible.resolve(reference, numbering)
        verses, _, remark = expected.partition(" (")
        assert f"{passage.document.split('.')[1]} {units(bible, passage)}" == verses, reference
        if remark:
            assert words(bible, reference) == "Ἐν ἀρχῇ ἦν ὁ λόγος"


@pytest.mark.parametrize(
    ("reference", "word"),
    [
        *[("Exod 20:13", "φονεύσεις"), ("Exod 39:30", "πέταλον"), ("Exod 39:10", "σάρδιον"), ("Num 1:24", "Γαδ")],
        *[("Num 6:27", "ἐπιθήσουσιν"), ("Num 10:34", "νεφέλη"), ("Num 26:15", "Γαδ"), ("Num 26:19", "Ιουδα")],
        *[("Num 26:28", "Ιωσηφ"), ("Num 26:44", "Ασηρ"), ("Josh 8:30", "Γαιβαλ"), ("Josh 24:29", "ἀπέθανεν")],
        *[("Gen 35:21", "Γαδερ"), ("1 Kgs 3:1", "Φαραω"), ("1 Kgs 7:2", "Λιβάνου"), ("1 Kgs 7:21", "Ιαχουμ")],
        *[("1 Kgs 7:46", "Ιορδάνου"), ("1 Kgs 11:5", "Ἀστάρτῃ"), ("1 Kgs 21:1", "Ναβουθαι"), ("Neh 7:68", "ἵπποι")],
        *[("Neh 7:69", "κάμηλοι"), ("Esth 1:1", "Ἰνδικῆς"), ("Ps 51:1", "Ἐλέησόν"), ("Ps 110:1", "δεξιῶν")],
        *[("Prov 31:10", "ἀνδρείαν"), ("Prov 16:7", "ἐχθροὶ"), ("Prov 20:20", "λαμπτήρ"), ("Isa 9:6", "παιδίον")],
        *[("Isa 64:1", "ἀνοίξῃς"), ("Jer 31:15", "Ραχηλ"), ("Jer 31:35", "ἥλιον"), ("Jer 49:1", "Αμμων")],
        *[("Ezek 7:4", "φείσεται"), ("Dan 3:25", "τέσσαρας"), ("Dan 5:31", "Δαρεῖος"), ("Mal 4:5", "Ηλιαν")],
    ],
)
def test_an_english_number_leads_to_the_verse_with_its_words(bible, reference, word):
    assert normal_form(word) in map(normal_form, words(bible, reference, "english").split())


def test_verses_of_the_greek_are_reached_once_or_for_a_known_reason(bible):
    """Both a verse reached twice and one never reached are signs of a wrong map."""
    unreached, shared = set(), set()
    for code in set(BOOK_ORDERS["Hebrew"]) - {"NEH"}:
        maps = [verse_map(book, Numbering.HEBREW) for book in ([code, "NEH"] if code == "EZR" else [code])]
        reached = Counter(id[1:3] for found in maps for ids in found.values() for id in ids if id[3] == "septuagint")
        leaves = bible.document(bible.default_edition(code).urn).citation.leaves
        present = {(("1", *leaf.coordinates)[-2].removesuffix("a"), leaf.label) for leaf in leaves}
        unreached |= {f"{code} {verse[0]}" for verse in present - reached.keys() if verse[1].isdecimal()}
        shared |= {f"{code} {':'.join(verse)}" for verse in present if reached[verse] > 1}
    additions = {"1KI 5", "1KI 7", "EZR 17", "PRO 16", "JER 25", "JER 32", "DAN 3"}
    assert unreached == additions | {"EXO 37", "EXO 38", "EXO 39"}
    merged = {"GEN 31:48", "GEN 35:16", "EXO 36:8", "NUM 6:23", "NUM 26:1", "1KI 5:1", "1KI 8:53a", "1KI 11:1"}
    assert shared == merged
