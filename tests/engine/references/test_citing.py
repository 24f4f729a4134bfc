import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from florilegium.schema.passage import Passage
from florilegium.schema.spans import Span, joined
from tests.editions import edition
from tests.engine.references.shelf import LIBRARY, book, numbered, shelve, words

LABELS = [
    "1",
    "2",
    "3",
    "10",
    "2a",
    "2f",
    "a",
    "c",
    "IV",
    "p",
    "w",
    "praef",
    "last",
    "to",
    "w1",
    "line",
    "8-9",
    "1,2",
    'q"',
    "α",
]


@st.composite
def leaves(draw, depth=3):
    """The dotted coordinates of a tree of uneven depth with awkward labels."""
    found = []
    for label in draw(st.lists(st.sampled_from(LABELS), min_size=1, max_size=3, unique=True)):
        below = draw(leaves(depth - 1)) if depth > 1 and draw(st.booleans()) else []
        found += [f"{label}.{rest}" for rest in below] or [label]
    return found


@settings(max_examples=600)
@given(
    leaves(), st.sampled_from([None, None, "LUK", "JUD"]), st.sampled_from(["Homilia", "Homilia 2", "Lk"]), st.data()
)
def test_any_passage_prints_as_a_reference_to_the_same_words(units, code, title, data):
    document = numbered("a.b.c", units, ("chapter", "verse", "line"), size=2, title=title, book=code)
    rivals = [numbered(f"a.rival{n}.c", ["1"], title=name) for n, name in enumerate(["Homilia 1", "Homilia praefata"])]
    resolver = shelve(document, *rivals, book("LUK", ["1.1"] if len(units) % 2 else [f"1.{n}" for n in range(60)]))
    every_word = document.text.words.between()
    bounds = data.draw(st.lists(st.integers(0, len(every_word)), min_size=2, max_size=6, unique=True).map(sorted))
    spans = joined(map(Span, bounds[::2], bounds[1::2]))

    reference = resolver.cite(Passage(document=document.urn, spans=spans))

    assert resolver.resolve(reference).document == document.urn
    assert words(resolver, reference).split() == [word for start, stop in spans for word in every_word[start:stop]]


@pytest.mark.parametrize(
    "reference",
    [
        *(
            "Stromata",
            "Luke 6",
            "Luke 6:45",
            "Luke 6:44, 46-48",
            "Luke 6:49-7:1",
            "Luke 6:1; 7:2",
            "Luke 6:44 w3-45 w1",
        ),
        *("Jude 1; 3", "Phlm 1:4", "Quis dives salvetur 17.1.4.8-5.2", "Quis dives salvetur praef.2"),
    ],
)
def test_references_print_as_scholars_write_them(reference):
    assert LIBRARY.cite(LIBRARY.resolve(reference)) == reference


def test_granularity():
    passage = LIBRARY.resolve("Quis Dives.17.1.4.8-5.2")
    cited = [LIBRARY.cite(passage, granularity) for granularity in ("line", "verse", "work")]
    assert cited == ["Quis dives salvetur 17.1.4-5", "Quis dives salvetur 17.1", "Quis dives salvetur"]


def test_the_author_is_added_where_the_title_is_not_enough():
    apologies = [
        edition(f"{name}.apologia.ed", {"1.1": "α", "1.2": "β"}, author=name, author_id=name)
        for name in ("Plato", "Justin")
    ]
    assert shelve(*apologies).cite(Passage.between(apologies[1].urn, 0, 1)) == "Justin, Apologia 1.1"


@pytest.mark.parametrize(
    ("reference", "cref"),
    [("Gen 1:1 w2", "LXX:Gn:1:1"), ("Gen 1:1,3", "LXX:Gn:1:1.3"), ("Lk 6:44-45", "NA:Lk:6:44-45"), ("Strom. 1", None)],
)
def test_the_ptas_form(reference, cref):
    assert LIBRARY.cref(LIBRARY.resolve(reference)) == cref
