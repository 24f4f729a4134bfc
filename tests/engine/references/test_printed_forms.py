"""References as books and articles print them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from florilegium.schema.errors import UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.reference import CitationStyle
from florilegium.text.books import BOOKS
from tests.engine.references.shelf import book, numbered, shelve, units, verses, words


def whole(code, chapters, **metadata):
    """A book with enough verses, in a last chapter, not to count as an excerpt."""
    return book(code, verses({**chapters, max(chapters) + 1: BOOKS[code].verses // 2}), **metadata)


HOMER = {"author": "Homer", "author_id": "tlg0012", "levels": ("book", "line")}
ILIAD = numbered("tlg0012.tlg001.ed", verses({n: 210 if n == 2 else 9 for n in range(1, 25)}), title="Ἰλιάς", **HOMER)
BIBLE = (
    whole("EXO", {20: 26}),
    whole("1SA", {2: 36, 17: 9}),
    whole("1KI", {2: 46, 17: 24}),
    whole("PSA", {21: 32, 22: 6, 50: 21, 109: 7, 118: 176}),
    whole("JOL", {1: 20, 2: 27, 3: 5}),
    whole("MAL", {2: 17}),
    whole("ISA", {20: 6, 43: 28, 53: 12}),
    whole("MAT", {5: 12, 6: 9}),
    whole("JHN", {1: 18, 2: 9, 3: 18}),
    book("2JN", verses({1: 13})),
    book("JUD", [str(verse) for verse in range(1, 26)], levels=("verse",)),
)
LIBRARY = shelve(*BIBLE, ILIAD)


def cited(resolver, reference, numbering=None):
    return " | ".join(map(resolver.plain.cite, resolver.resolve_all(reference, numbering)))


@pytest.mark.parametrize(
    ("references", "expected"),
    [
        (
            "Joan. II, 4|Io. II, 4|Gv 2,4|Juan 2,4|St. John ii. 4|(cf. JEAN., II. 4)|[Ioh. 2, 4]|cfr. Joh 2,4 par.",
            "John 2:4",
        ),
        ("II Joan. 4|2 Gv 4|2nd John 4|IIJoan. I, 4|John II 1:4", "2 John 1:4"),
        ("Matth. 5. 3. 4|Matth. V, 3, 4|Mt 5, 3, 4|Matt. v. 3, 4|Mt 5,3 e 4|Mt 5, 3 sv.|Mt 5,3 sg.", "Matt 5:3-4"),
        ("Matth. cap. V, v. 3 et 4|Mt 5, 3 à 4|Matth. V, 3 et seq.|Matt.5.3-Matt.5.4|Mt 5,3 u. 4", "Matt 5:3-4"),
        ("Mt 5, 3 et suiv.|Mt 5,3 sgg.|Matth. V, 3 seqq.|Mt 5,3 y ss.|Matt. 5:3 and following", "Matt 5:3-12"),
        ("Matth. V, 3-6, 8|Mt 5, 3-4, 5, 6, 8|Mt 5, 3-6. 8|Matth. V, 3-6; 8", "Matt 5:3-6, 8"),
        ("Mt 5, 3-6, 8|Matth. V, 3-VI, 8|Mt 5,3–6,8", "Matt 5:3-6:8"),
        ("Matth. V, 3, et VI, 8|Matt. v. 3; vi. 8|Mt 5, 3 ; 6, 8|MT., V, 3: VI, 8", "Matt 5:3; 6:8"),
        ("Ps 118:105-12|Psal. CXVIII, 105–112", "Ps 118:105-112"),
        ("Ps. l. 3|Ps 51:3 MT|Ps 51:1 (NRSV)|Ps 50,3LXX|LXX Ps 50:3|Ps 50, 3 (LXX)|Psal. L, 3, sec. LXX", "Ps 50:3"),
        ("Ps 51:1 (50:3 LXX)|Ps 50,3 (51,3 MT)|Ps 50,3(51,3)|Ps 51:1 [50:3]|Ps 51 (LXX 50):3|ψ 50,3", "Ps 50:3"),
        ("Ps. cx. 1 (cix. 1 LXX)|Ps 110:1 = LXX 109:1|Psal. CIX (CX), 1", "Ps 109:1"),
        ("Jude v. 6|Gd 6|Iudae I, 6|NA:Jud:1:6", "Jude 6"),
        ("III Reg. XVII, 1|Reg. III 17, 1|1 R 17, 1|III R., XVII, 1", "3 Kgdms 17:1"),
        ("I R., II, 30|IR., II, 30|I Reg. II, 30", "1 Kgdms 2:30"),
        ("Mt 5, 3 ; Jn 1, 1|Matth. V, 3, et Joan. I, 1|Mt 5,3 // Joh 1,1|Mt 5:3 (cf. Jn 1:1)", "Matt 5:3 | John 1:1"),
        ("Mt 5, 3. Joh 1, 1|Matt 5:3 and John 1:1|mt 5:3; jn 1:1|Mt 5,3, cf. Joh 1,1", "Matt 5:3 | John 1:1"),
        (
            "Hom. Il. 2.204-5|Il. II 204-5|Il. Β 204 f.|Il. B 204, 205|Β 204-205|Homère, Iliade, ii. 204 sq.",
            "Ἰλιάς 2.204-205",
        ),
        ("Es 53,7|És 53,7|Es. LIII, 7", "Isa 53:7"),
        ("Gv 1,14; Es 20,2", "John 1:14 | Exod 20:2"),
        ("Jl 1,1|Gl 1,1", "Joel 1:1"),
        ("Ps 21/22,1|PsLXX 21,1|Ps 21,1a.c|Ps 22:1 (Psalm 21:1 LXX)", "Ps 21:1"),
        ("Mt 5, 3 ; cf. 6, 8", "Matt 5:3; 6:8"),
        ("Hom. Il. 1.1; Il. 1.2", "Ἰλιάς 1.1 | Ἰλιάς 1.2"),
    ],
)
def test_ways_to_print_the_same_place(references, expected):
    for reference in references.split("|"):
        assert cited(LIBRARY, reference) == expected, reference


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("Es 20,2", r"write Exodus \(Exod\) or Isaiah \(Isa\), or give your citation style"),
        ("Mt 5,3; Es 20,2", "Exodus .* or Isaiah"),
        ("1 Re 17,1", "1 Kingdoms .* or 3 Kingdoms"),
        ("Il. 1.1", "Joel .* or Homer, Iliad"),
        ("Joh. II 1, 4", "John .* or 2 John"),
        ("Jn 1, 3-4, 9", "write 1:3-4:9 or 1:3-4,9"),
        ("Es 99,1", "as Exodus, .*; as Isaiah, "),
        ("Ps 23:1 (24:1 LXX)", "not one place in two numberings"),
        ("Ps 22:7", "ends at verse 6 in the Septuagint"),
        ("Hom. Od. 1.1", "Homer, Odyssey is not loaded"),
        ("Ps. Iust. 3", "unknown work"),
        ("Hom. Il. 1.1.3", "write 1.1, 3 for another line, or 1.1 w3 for a word"),
    ],
)
def test_two_readings_or_none(reference, message):
    with pytest.raises(UnresolvedError, match=message):
        LIBRARY.resolve_all(reference)


@pytest.mark.parametrize(
    ("style", "reference", "expected"),
    [
        ("italian", "Es 20,2", "Exod 20:2"),
        ("french", "Es 20,2", "Isa 20:2"),
        ("spanish", "1 Re 17,1", "3 Kgdms 17:1"),
        ("latin", "1 Re 17,1", "1 Kgdms 17:1"),
        ("english", "Il. 1.1", "Ἰλιάς 1.1"),
        ("german", "Gv 1,1", "John 1:1"),
    ],
)
def test_a_style_settles_a_name(style, reference, expected):
    assert cited(shelve(*BIBLE, ILIAD, style=style), reference) == expected


def test_a_work_competes_with_a_book_only_when_it_is_loaded():
    assert cited(shelve(*BIBLE), "Il 1,1") == "Joel 1:1"
    assert cited(shelve(ILIAD), "Il. 1.1") == "Ἰλιάς 1.1"


def test_an_excerpt_cannot_rule_its_book_out():
    with pytest.raises(UnresolvedError, match="ambiguous"):
        shelve(book("EXO", ["1.1"]), whole("ISA", {20: 6})).resolve("Es 20,2")


def test_a_verse_that_only_other_bibles_have_is_read_in_their_numbering_with_a_note():
    passage, notes = LIBRARY.read("Joel 2:28")
    assert (units(LIBRARY, passage), len(notes)) == ("3.1", 1)
    for reference, numbering in (("[LXX] Joel 2:28", None), ("Joel 2:28", "septuagint")):
        with pytest.raises(UnresolvedError, match="ends at verse 27"):
            LIBRARY.resolve(reference, numbering)


def test_a_number_below_the_last_level_is_a_word_only_where_it_can_be_nothing_else():
    for reference in ("Matt 5:3 w2", "Matt.5.3.2", "urn:cts:test:bible.mat:5.3.2"):
        assert words(LIBRARY, reference) == "5.3/2"
    assert LIBRARY.resolve("Ἰλιάς 1.1.2-3", exported=True) == LIBRARY.resolve("Ἰλιάς 1.1 w2-3")


STYLED = [shelve(*BIBLE, ILIAD, style=style) for style in CitationStyle]


@given(st.sampled_from([*BIBLE, ILIAD]), st.data())
def test_what_is_printed_reads_back_in_every_style(document, data):
    start = data.draw(st.integers(0, len(document.text) - 1))
    passage = Passage.between(document.urn, start, data.draw(st.integers(start + 1, len(document.text))))
    assert {resolver.resolve(LIBRARY.cite(passage)) for resolver in STYLED} == {passage}
