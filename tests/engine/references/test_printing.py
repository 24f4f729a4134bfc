"""House styles."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from florilegium.schema.passage import Passage
from florilegium.schema.reference import CitationStyle
from florilegium.schema.settings import OwnStyle
from florilegium.schema.spans import Span, joined
from tests.engine.references.shelf import QUIS_DIVES, STROMATA, book, shelve, verses
from tests.engine.references.test_printed_forms import ILIAD, whole
from tests.engine.references.test_schemes import ETHICS, PROTREPTICUS
from tests.engine.references.test_verses import ISAIAH, LATIN

DOCUMENTS = (
    whole("EXO", {20: 26}),
    book("1KI", [*verses({2: 35}), "2.35a", *verses({17: 24})]),
    book("EZR", ["1.1", "1.2", "11.1", "11.2"]),
    whole("PSA", {9: 39, 22: 6, 50: 21, 118: 176}),
    book("ODA", verses({1: 3})),
    book("JER", verses({38: 40})),
    book("SUS", ["41", "42"], levels=("verse",)),
    book("DAN", ["7.13"], work_ids=("tlg0527.tlg057",)),
    whole("MAT", {17: 27}),
    whole("LUK", {6: 49, 7: 3}),
    book("JUD", "12345", levels=("verse",)),
    book("NEH", ["1.1", "1.2"], **LATIN),
    book("JER", verses({31: 40, 33: 26}), **LATIN),
    book("DAN", ["7.13", "13.41", "13.42"], **LATIN),
    ISAIAH,
    ILIAD,
    ETHICS,
    PROTREPTICUS,
    QUIS_DIVES,
    STROMATA,
)
PLAIN = shelve(*DOCUMENTS)
OWN = OwnStyle(
    based_on="german",
    abbreviations={"LUK": "Luk.", "ISA": "Es"},
    dash="–",
    short_ranges=True,
    after_chapter=".",
    numbering=("hebrew", "septuagint"),
)
STYLED = {style: shelve(*DOCUMENTS, style=style) for style in (*CitationStyle, OWN)}


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        ("english", "Luke 6:44, 46-48; 7:1|3 Kgdms 17:1|Stromata 4.23"),
        ("french", "Lc 6, 44.46-48 ; 7, 1|1 R 17, 1|Stromata 4, 23"),
        ("german", "Lk 6,44.46-48; 7,1|1 Kön 17,1|Stromata 4,23"),
        ("italian", "Lc 6,44.46-48; 7,1|1 Re 17,1|Stromata 4,23"),
        ("latin", "Luc. 6, 44. 46-48; 7, 1|III Reg. 17, 1|Stromata 4, 23"),
        (OWN, "Luk. 6.44, 46–48; 7.1|1 Kön 17.1|Stromata 4.23"),
    ],
)
def test_a_style_sets_the_names_and_the_marks(style, expected):
    passages = PLAIN.resolve_all("Luke 6:44, 46-48; 7:1; 1 Kgs 17:1; Stromata 4.23")
    assert "|".join(map(STYLED[style].cite, passages)) == expected


@pytest.mark.parametrize(
    ("numberings", "reference", "expected"),
    [
        ("septuagint hebrew", "Ps 50:3", "Ps 50 (51), 3"),
        ("septuagint english", "Ps 50:3", "Ps 50, 3 (51, 1)"),
        ("hebrew septuagint", "Ps 9:22", "Ps 10, 1 (9, 22)"),
        ("septuagint hebrew", "Luke 6:45", "Lc 6, 45"),
        ("english", "Ps 22", "Ps 23"),
        ("hebrew", "Isa 43:18", "Is 43, 17-18"),
        ("hebrew", "2 Esd 11:1", "Ne 1, 1"),
        ("hebrew", "3 Kgdms 2:35a", "[LXX] 1 R 2, 35a"),
        ("vulgate", "Sus 42", "Dn 13, 42"),
        ("vulgate", "Matt 17:15", "Mt 17, 14"),
        ("septuagint", "[Vulgate] Jer 31:31", "[clementine] Jr 38, 31"),
        ("septuagint", "[Vulgate] Jer 33:15", "[Vulgate] Jr 33, 15"),
    ],
)
def test_a_numbering_or_two(numberings, reference, expected):
    assert STYLED["french"].numbered(*numberings.split()).cite(PLAIN.resolve(reference), "verse") == expected


def test_a_publishers_names_and_ranges():
    printed = [STYLED[OWN].cite(passage) for passage in PLAIN.resolve_all("Ps 118:105-112; Isa 43:16")]
    assert printed == ["Ps 119 (118).105–12", "Es 43.16"]
    assert STYLED[OWN].plain.cite(STYLED[OWN].resolve("Ps 51.3")) == "Ps 50:3"
    assert (
        STYLED[OWN].resolve("Ps 50:3", exported=True)
        == STYLED[OWN].plain.resolve("Ps 50:3")
        == PLAIN.resolve("Ps 50:3")
    )


@pytest.mark.parametrize("numbering", ["septuagint", "vulgate"])
@pytest.mark.parametrize("reference", ["Jer 38:31", "Sus 42", "2 Esd 11:2"])
def test_one_verse_has_one_place_in_an_index(numbering, reference):
    resolver = PLAIN.numbered(numbering)
    greek, latin = (resolver.cited(version, "verse") for version in PLAIN.versions(PLAIN.resolve(reference)))
    assert (greek.book, greek.place, greek.key) == (latin.book, latin.place, latin.key)


def test_the_order_of_an_index():
    ordered = ["Exod 20:2", "Ps 22", "Ps 22:1-2", "Ps 22:1", "Luke 6:9", "Luke 6:10", "Stromata 1", "Stromata 1.1"]
    for resolver in (PLAIN, STYLED["latin"]):
        assert (
            sorted(ordered[3:] + ordered[2::-1], key=lambda text: resolver.cited(PLAIN.resolve(text), "verse").key)
            == ordered
        )


NUMBERED = [STYLED["french"].numbered(*each.split()) for each in ("vulgate english", "septuagint hebrew", "english")]


@settings(max_examples=400)
@given(st.sampled_from([*STYLED.values(), *NUMBERED]), st.sampled_from(DOCUMENTS), st.data())
def test_whatever_a_style_prints_reads_back_under_it(resolver, document, data):
    ends = st.lists(st.integers(0, min(800, len(document.text))), min_size=2, max_size=4, unique=True).map(sorted)
    bounds = data.draw(ends)
    passage = Passage(document=document.urn, spans=joined(map(Span, bounds[::2], bounds[1::2])))
    assert resolver.resolve(resolver.cite(passage)) == passage
    assert set(passage.offsets()) <= set(resolver.resolve(resolver.cite(passage, "verse")).offsets())
