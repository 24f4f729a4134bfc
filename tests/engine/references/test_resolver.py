from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from florilegium.engine.references.resolver import LONGEST_REFERENCE
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.spans import joined
from tests.editions import edition
from tests.engine.references.shelf import LIBRARY, QUIS_DIVES, book, numbered, shelve, units, with_scheme, words


@pytest.mark.parametrize(
    ("references", "expected"),
    [
        ("Lk 6:45|Luke 6.45|Lc 6, 45|lk6,45|NA:Lk:6:45|Lukas 6,45b|(cf. Luc. VI, 45).|Lk 6:45a-c|Lk 6,45 par.", "6.45"),
        ("Luke chapter 6, verse 45| Lk\u00a06 :\u00ad45 |Lk 06:045|NA:Lk:6:45:ab|urn:cts:test:bible.luk:6.45", "6.45"),
        ("Lk 6:45f|Lk 6,45f.|Lc 6, 45 s.|Lk 6:45–46|Lk 6, 45 — 46|urn:cts:test:bible.luk.grc1:6.45-6.46", "6.45 6.46"),
        ("Lk 6:47-last|Lk 6:47ff.|Lc 6, 47 sqq.|Lk 6 vv. 47-49", "6.47 6.48 6.49"),
        ("Lk 6:44,46|Lk 6,44.46|Lk 6.44, 46|(Luc. 6, 44. 46)|Lk 6:44-46 but 45|NA:Lk:6.44.46|Lk 6:46,44", "6.44 6.46"),
        ("Lk 6:49-7:1|Lk 6:49; 7:1|Lk 6,49. 7,1|Lk 6:last; 7,1", "6.49 7.1"),
        ("Lk 7|Lk last|Lk 7:1-3|Luke ch. 7", "7.1 7.2 7.3"),
        ("II Cor. 10, 3|2 Co 10,3|2Kor 10,3|Second Corinthians 10:3|ΙΙ Cor:10:3|2 Corinth 10:3", "10.3"),
        ("Jude 3|Jude 1:3|Jude 1,3|NA:Jud:3|Jude chapter 1 v. 3", "3"),
        ("Jude 3, 5|Jude 3.5|Jude 1:3,5|Jude 3; 5", "3 5"),
        ("Phlm 1|Phlm 1:1|Philemon 1.1", "1.1"),
        ("Esth 1:1f", "1.1f"),
        ("Esth 1:1|Esth 1:1a-s", "1.1a 1.1f 1.1s"),
        ("Esth 1:3|Esth 1:4|Esth 1:3ad4", "1.3ad4"),
        ("Stromata 4.23|Strom. IV 23|Clem. Strom. 4, 23|Clemens, Stromata iv.23|tlg0555.tlg004 4.last", "4.23"),
        ("Stromata chapter 23|Stromata book 4 chapter 23|Stromata, book 4, chapter 23", "4.23"),
        ("Quis dives praef.2.1|CPG 1379 pr.2.1|Quis div. salv. chapter praef paragraph 2 line 1", "praef.2.1"),
        ("Quis dives 17.1 lines 2 to 3 and 7 to 8|Quis dives 17.1.2-8 but 4-6", "17.1.2 17.1.3 17.1.7 17.1.8"),
    ],
)
def test_ways_to_write_the_same_units(references, expected):
    for reference in references.split("|"):
        assert units(LIBRARY, LIBRARY.resolve(reference)) == expected, reference


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        ("Quis Dives.17.1.4.8-5.2", "17.1.4/8 17.1.4/9 17.1.4/10 17.1.5/1 17.1.5/2"),
        ("Quis dives 17.1 line 4 words 3 to 8 but 4 and 7", "17.1.4/3 17.1.4/5 17.1.4/6 17.1.4/8"),
        ("Quis dives 17.1 line 4 but only words 2 to 3", "17.1.4/2 17.1.4/3"),
        ("Quis dives 17.1.4-5 but only word last", "17.1.4/10 17.1.5/10"),
        ("Quis dives last.last.last.last", "17.2.8/10"),
        ("[JB] Lk 6:45 w1-2", "6.45/1 6.45/2"),
        ("Lk 6:44 w3-45 w1", "6.44/3 6.45/1"),
        ("Lk 6:45 but w2", "6.45/1 6.45/3"),
        ("Lk 6:45 w1, 3", "6.45/1 6.45/3"),
        ("Jude 1 w2", "1/2"),
        ("urn:cts:test:bible.jud.grc1:1.3", "1/3"),
    ],
)
def test_words(reference, expected):
    assert words(LIBRARY, reference) == expected


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("Lk 6:99", "chapter 6 ends at verse 49"),
        ("Lk 6:48-50", "chapter 6 ends at verse 49"),
        ("Lk 6:49f", "chapter 6 ends at verse 49"),
        ("Lk 6:" + "9" * 5000, "chapter 6 ends at verse 49"),
        ("Lk 25:1", "Luke ends at chapter 7"),
        ("Gen 3:1", "Genesis ends at chapter 2 in the Septuagint"),
        ("Lk 6:0", "chapter 6 has no verse 0; it has 1-49"),
        ("Lk 6:45 w4", "verse 6.45 ends at word 3"),
        ("Lk 6:45 w0", "no word 0"),
        ("Lk 6.44.2", "write 6:44, 2 for another verse, or 6:44 w2 for a word"),
        ("Stromata 4.23.2", "write 4.23 for all of it, or 4.23 w2 for a word"),
        ("Stromata 4, 23, 2", "does not divide chapter 4.23"),
        ("Ibid. 6, 45", "points back to an earlier reference"),
        ("Lk 6:46-44", "runs backwards"),
        ("Lk 6:46-45", "runs backwards"),
        ("Lk 6:44 but 45", "not part of the passage"),
        ("Lk 6:44 but 44", "leaves out every word"),
        ("Lk 6(7),1", "only an Old Testament chapter"),
        ("Jud 2", r"Judges \(Judg\), Judith \(Jdt\) or Jude"),
        ("Lukke 6:45", "unknown work 'Lukke'; did you mean Luke?"),
        ("Mt 1:1", "Matthew is not loaded"),
        ("Quis dives line 4", "line 4 is ambiguous; write one of praef.1.4, praef.2.4, 17.1.4"),
        ("Quis dives p. 4", "has no page; cite it by chapter, paragraph, line or column"),
        ("Quis dives 17.1.4.8.1", "a word has no parts"),
        ("Lk 6:45; Gen 1:1", "names several works; give one at a time"),
        ("PG 9, 606", "no loaded edition marks column 606 of PG 9"),
        ("PL 9, 604", "no loaded edition marks column 604 of PL 9"),
        ("Quis dives PG 8, 604", "this edition marks PG 9, 603-605"),
        ("urn:cts:test:bible.luk.lat1:6.45", "the work is there as urn:cts:test:bible.luk.grc1"),
        ("urn:cts:test:bible:6.45", "several works"),
        ("Jude chapter 2", "Jude has only one chapter"),
        (" ", "empty"),
        ("Lk 6" + ".1" * 4000, "more levels than any text"),
        ("Lk 6:1" + ",1" * LONGEST_REFERENCE, "at most 10,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_nothing_is_clamped_or_guessed(reference, message):
    with pytest.raises(UnresolvedError, match=message):
        LIBRARY.resolve(reference)


@pytest.mark.parametrize("column", ["col. 604", "column 604", "PG 9, 604", "PG 9:604B", "PG 604"])
def test_migne_columns(column):
    assert LIBRARY.resolve(f"Quis dives {column}").spans == ((15, 30),)


def in_migne(name, starts, *runs):
    return with_scheme(numbered(name, "123", ("section",), title=name, migne=runs), "column", starts)


def test_a_volume_and_column_find_their_work():
    first = in_migne("severian.first.ed", {"437": 0, "438": 6}, "PG 56, 437-438")
    second = in_migne("severian.second.ed", {"438": 0, "439": 3}, "PG 56, 438-439")
    resolver = shelve(first, second, QUIS_DIVES)
    assert resolver.resolve("PG 9, 604B") == resolver.resolve("Quis dives col. 604")
    assert resolver.resolve("PG 56, 437") == Passage.between(first.urn, 0, 6)
    assert resolver.resolve("PG 56, 438-439") == second.whole
    assert resolver.resolve("severian.second PG 56, 438") == Passage.between(second.urn, 0, 3)
    with pytest.raises(UnresolvedError, match=r"several works share this column.*severian\.first.*severian\.second"):
        resolver.resolve("PG 56, 438")


def test_a_column_is_never_taken_from_another_volume():
    resolver = shelve(in_migne("cyril.john.ed", {"9": 0, "12": 3, "9_2": 6}, "PG 73, 9-12", "PG 74, 9"))
    assert words(resolver, "PG 73, 12") == "2/1 2/2 2/3"
    for reference, cause in {"cyril.john PG 74, 12": "marks PG 73, 9-12 and", "PG 74, 9": "col. 9_2"}.items():
        with pytest.raises(UnresolvedError, match=cause):
            resolver.resolve(reference)
    assert words(resolver, "cyril.john col. 9_2") == "3/1 3/2 3/3"


def test_levels_that_the_default_edition_lacks_are_those_of_the_only_edition_that_has_them():
    def unlined(version):
        return numbered(f"tlg0555.tlg006.{version}", ["17.1"], ("chapter", "section"), 500, title="Quis dives")

    full = unlined("full")
    resolver = shelve(full, QUIS_DIVES)
    assert resolver.resolve("Quis dives.17.1.4") == Passage.between(full.urn, 3, 4)
    for reference in ("Quis dives 17.1.4", "Quis Dives.17.1.4.8-5.2", "Quis dives 17.1 line 4", "Quis dives col. 604"):
        assert resolver.resolve(reference) == LIBRARY.resolve(reference)
    with pytest.raises(UnresolvedError, match="a word has no parts"):
        resolver.resolve("[full] Quis Dives.17.1.4.8-5.2")
    other = numbered("tlg0555.tlg006.other", ["17.1.4"], ("chapter", "paragraph", "line"))
    with pytest.raises(UnresolvedError, match=r"for another edition, begin with \[ed\] or \[other\]"):
        shelve(full, QUIS_DIVES, other).resolve("Quis dives 17.1 line 4")


def test_stephanus_pages_need_no_level_name():
    apology = numbered("plato.apology.ed", ["17", "18"], ("section",))
    resolver = shelve(with_scheme(apology, "stephanus", {"17a": 0, "17b": 1, "17c": 2, "18a": 3}))
    assert words(resolver, "Apology 17b-c") == "17/2 17/3"
    assert words(resolver, "Apology 18") == "18/1 18/2 18/3"


def test_a_cts_subreference_names_words_by_their_form():
    resolver = shelve(edition("a.b.c", {"1.1": "ὁ λόγος καὶ ὁ θεὸς καὶ"}))
    assert words(resolver, "urn:cts:test:a.b.c:1.1@ὁ[2]-1.1@θεός") == "ὁ θεὸς"
    with pytest.raises(UnresolvedError, match="has ὁ 2 times"):
        resolver.resolve("urn:cts:test:a.b.c:1.1@ὁ[3]")


def test_several_works_in_one_reference():
    passages = LIBRARY.resolve_all("Lk 6:45; 7:1; Gen 1:1; 2 Cor 10:3")
    assert [units(LIBRARY, passage) for passage in passages] == ["6.45 7.1", "1.1", "10.3"]


def test_carrying_verses_to_another_edition():
    first, second = book("DAN", ["1.1", "1.2", "1.3"]), book("DAN", ["1.2", "1.4"], "grc2")
    resolver = shelve(first, second, book("JUD", "123", levels=("verse",)), book("JUD", ["1.2"], "grc2"))
    assert resolver.carry(resolver.resolve("Dan 1:1 w2-2 w1"), second.urn) == resolver.resolve("[grc2] Dan 1:2")
    assert resolver.carry(resolver.resolve("Dan 1:3"), second.urn) is None
    flat, divided = resolver.resolve("Jude 2"), resolver.resolve("[grc2] Jude 2")
    assert (resolver.carry(flat, divided.document), resolver.carry(divided, flat.document)) == (divided, flat)
    with pytest.raises(UnresolvedError, match="not an edition of Jude"):
        resolver.carry(flat, second.urn)


def test_canonical_order():
    ordered = ["Gen 2:1", "Lk 6:9", "Lk 6:10", "Jude 1", "Quis dives praef", "Quis dives 17", "Stromata 1"]
    assert sorted(ordered[3:] + ordered[2::-1], key=lambda text: LIBRARY.sort_key(LIBRARY.resolve(text))) == ordered


NAMES = ["Lk ", "Jude ", "Gen ", "Esth ", "[English] Gen ", "Quis dives ", "urn:cts:test:bible.luk:", "LXX:", ""]
PIECES = [*'.,:;- ()[]"@§²٣', "1", "2", "6", "17", "0", "a", "f", "IV ", "last", " w", " line ", " but ", " but only "]


@settings(max_examples=1500)
@given(st.sampled_from(NAMES), st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=12))
def test_any_text_gives_words_of_the_edition_or_a_clear_error(name, rest):
    with suppress(UnresolvedError):
        for passage in LIBRARY.select(name + rest):
            assert passage.spans == joined(passage.spans) != ()
            assert passage.extent.start >= 0
            assert passage.extent.stop <= LIBRARY.edition(passage.document).words
