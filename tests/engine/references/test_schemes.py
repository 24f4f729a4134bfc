"""Classical and patristic works: their abbreviations, and the schemes by which they are cited."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from florilegium.schema.citation import CitationScheme
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.spans import Span
from tests.engine.references.shelf import CLEMENT, QUIS_DIVES, numbered, shelve, units, verses, with_scheme

PHAEDO = with_scheme(
    numbered("tlg0059.tlg004.ed", ["64", "65"], ("section",), 150, title="Phaedo", author="Plato", author_id="tlg0059"),
    "stephanus",
    {"64a": 0, "64b": 50, "64d": 100, "65a": 150, "65b": 200, "65c": 250},
)
MARKS = [(page, line) for page in ("1094a", "1094b") for line in ("1", "5", "10")]
ETHICS = numbered("tlg0086.tlg010.ed", ["1094a", "1094b"], ("bekker page",), 90, title="Ἠθικὰ Νικομάχεια")
BEKKER = [(("bekker", "line"), mark, Span(30 * index, 30 * index + 30)) for index, mark in enumerate(MARKS)]
ETHICS = replace(ETHICS, schemes=(*ETHICS.schemes, CitationScheme.from_leaves("bekker", BEKKER)))
ETHICS = with_scheme(ETHICS, "book", {"1": 0, "2": 120})
SECTIONS = [f"{chapter}.{section}.{part}" for chapter, section in ((1, 1), (1, 2), (1, 3), (2, 4)) for part in (1, 2)]
PROTREPTICUS = numbered(
    "tlg0555.tlg001.ed", SECTIONS, ("chapter", "section", "subsection"), title="Protrepticus", **CLEMENT
)
HISTORY = [f"{book}.{place}" for book in (1, 2, 3) for place in verses({1: 3, 2: 3, 3: 3})]
CONFESSIONS = numbered("local.confessions.ed", verses({8: 3}), ("book", "section"), author="Augustinus", author_id="a")
WORKS = (
    PHAEDO,
    ETHICS,
    PROTREPTICUS,
    QUIS_DIVES,
    numbered("tlg2018.tlg002.ed", HISTORY, ("book", "chapter", "section"), title="Historia ecclesiastica"),
    numbered("tlg4089.tlg003.ed", verses({1: 2}), ("book", "chapter"), title="Historia Theodoreti"),
    numbered("tlg1271.tlg001.ed", verses({5: 4}), ("chapter", "section"), title="Epistula I ad Corinthios"),
    numbered("tlg0645.tlg001.ed", ["1", "2", "46"], ("chapter",), title="Apologia"),
    numbered("tlg0014.tlg018.ed", ["4", "5"], ("section",), title="περὶ τοῦ Στεφάνου"),
    numbered("tlg0018.tlg031.ed", ["1", "2"], ("section",), title="Legatio ad Gaium"),
    numbered("tlg0533.tlg015.ed", verses({1: 9}), ("poem", "line"), title="Hymn to Zeus"),
    with_scheme(CONFESSIONS, "altchapter", {"11": 0, "12": 3}),
)
LIBRARY = shelve(*WORKS)


@pytest.mark.parametrize(
    ("references", "expected"),
    [
        ("Pl. Phd. 64a|Plat. Phaed. p. 64 A|Phédon, 64 a|Phd. 64a3-5|Plato, Phaedo 64 a 3 f.", "Phaedo 64a"),
        (
            "Pl. Phd. 64a-b|Phaedo 64AB|Phaedo 64a3-b2|Phaedo 64 A-64 B|Phaedo 64a, 64b|Phaedo 64a-c|Phaedo 64A sq.",
            "Phaedo 64a-b",
        ),
        ("Phaedo 64d3-65a|Phaedo 64d-5a", "Phaedo 64d-65a"),
        ("Arist. EN 1094a1|EN 1094 a 1-3|Arist., Eth. Nic. I 1, 1094a2f.|EN 1.1 (1094a3)", "Ἠθικὰ Νικομάχεια 1094a1-4"),
        ("Aristotle, Nicomachean Ethics 1094a7-b3|EN 1094a5–1094b4", "Ἠθικὰ Νικομάχεια 1094a5-b4"),
        ("EN 1094a12|EN 1094a11ff.", "Ἠθικὰ Νικομάχεια 1094a10ff"),
        ("EN 2|EN II 6|Aristotle, Nicomachean Ethics 2.1", "Ἠθικὰ Νικομάχεια 1094b5-10ff"),
        (
            "Eus. HE III 2, 1|Eus., h.e. 3,2,1|Eusèbe, HE III, 2.1|Euseb. H. E. iii. 2. 1|HE 3.2.1",
            "Historia ecclesiastica 3.2.1",
        ),
        (
            "Eus. HE lib. III, cap. 2|Eus. HE 3.2 (GCS 9, p. 290)|Eus. HE III 2, PG 20, 300",
            "Historia ecclesiastica 3.2",
        ),
        ("1 Clem. 5.4|1 Clement 5:4|I Clem. V, 4|1Klem 5,4", "Epistula I ad Corinthios 5.4"),
        ("Justin, Apol. 46|Just. 1 Apol. 46|Iust. Apol. I, 46", "Apologia 46"),
        ("Justin, Apol. 2", "Apologia 2"),
        ("Dem. 18.5|D. Or. 18, 5|Demosthenes, De corona 5", "περὶ τοῦ Στεφάνου 5"),
        ("Call. Jov. 8|Callimachus, Hymn to Zeus v. 8|Hymn to Zeus 1.8", "Hymn to Zeus 8"),
        ("Clem. Alex., Protr. 4, 2|Protr. 4.2|Protr. II 4, 2", "Protrepticus 2.4.2"),
        ("Protr. 1.2|Protr. chapter 1 section 2", "Protrepticus 1.2"),
        ("Aug. conf. 8, 12, 2|Aug. Conf. VIII 2", "Confessions 8.2"),
    ],
)
def test_ways_to_cite_the_same_place(references, expected):
    for reference in references.split("|"):
        assert LIBRARY.cite(LIBRARY.resolve(reference)) == expected, reference


@pytest.mark.parametrize(
    ("reference", "is_noted"),
    [("Phaedo 64a", False), ("Phaedo 64a3", True), ("Phaedo 64c", True), ("EN 1094a3", True), ("EN 1.1", True)],
)
def test_a_larger_unit_is_never_given_silently(reference, is_noted):
    assert bool(LIBRARY.read(reference).notes) is is_noted


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("Justin, Apol. 46.3", "write 46 for all of it, or 46 w3 for a word"),
        ("Justin, 2 Apol. 1", "Apologia secunda is not loaded"),
        ("Philo, Leg. 1", "Legum allegoriae is not loaded"),
        ("HE 1.2", r"Historia ecclesiastica \(tlg2018.tlg002\) or Historia Theodoreti"),
        ("Protr. 1, 2", "write 1.2 or 1.1.2"),
        ("Eus. HE 1,3.2", "write 1.3.2 or 1.3; 1.2"),
        ("Aug. Conf. 8.11.2", "does not divide|has no|ends at"),
        ("EN 1094a.1.7", "does not divide line"),
        ("EN 1094a40", "1094a ends a little after line 10"),
        ("Phaedo 66a", "has no Stephanus page 66a"),
    ],
)
def test_what_is_refused(reference, message):
    with pytest.raises(UnresolvedError, match=message):
        LIBRARY.resolve(reference)


def test_a_list_stays_with_its_author():
    apology = numbered("tlg0059.tlg002.ed", ["1", "2"], ("section",), title="Apology")
    resolver = shelve(*WORKS, apology)
    assert resolver.resolve_all("Pl. Phd. 64a; Apol. 2")[1].document == apology.urn


@pytest.mark.parametrize(
    "reference", ["PG 9, 604 B", "Migne, P.G. IX, col. 604", "PG 9.604.12", "Quis dives (PG 9, 604BC)"]
)
def test_migne_as_it_is_printed(reference):
    assert LIBRARY.resolve(reference).spans == ((15, 30),)


def test_a_shortened_range_of_columns():
    assert LIBRARY.resolve("PG 9, 603-4").spans == LIBRARY.resolve("PG 9, 603 D-4 A").spans == ((0, 30),)


def test_a_page_that_stands_twice_is_one_page():
    politics = numbered("tlg0086.tlg035.ed", ["1260b.1", "1260b_2.2", "1261a.2"], ("bekker page", "book"))
    resolver = shelve(politics)
    assert units(resolver, resolver.resolve("Arist. Pol. 1260b")) == "1260b.1 1260b_2.2"
    assert units(resolver, resolver.resolve("Arist. Pol. II")) == "1260b_2.2 1261a.2"


def test_a_chosen_scheme_is_printed():
    resolver = shelve(*WORKS, schemes={"tlg0059.tlg004": "section", "tlg0555.tlg006": "column"})
    assert resolver.schemes(PHAEDO.urn) == ("stephanus", "section")
    assert resolver.cite(resolver.resolve("Phaedo 64b"), "line") == "Phaedo 64"
    assert resolver.cite(resolver.resolve("Quis dives col. 604")) == "Quis dives salvetur PG 9, 604"


@given(st.sampled_from(WORKS), st.data())
def test_any_passage_reads_back_in_any_scheme(document, data):
    start = data.draw(st.integers(0, len(document.text) - 1))
    passage = Passage.between(document.urn, start, data.draw(st.integers(start + 1, len(document.text))))
    scheme = data.draw(st.sampled_from(LIBRARY.schemes(document.urn)))
    assert LIBRARY.resolve(LIBRARY.cite(passage, scheme=scheme)) == passage
    assert LIBRARY.resolve(LIBRARY.cite(passage, "line")) == LIBRARY.whole_units(passage, "line")
