import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from florilegium.api.texts.catalogue import alias, prefer
from florilegium.api.texts.passages import compile_reference, resolver, show, subgraph
from florilegium.queries.compiler import Query
from florilegium.schema.passage import Passage
from florilegium.schema.spans import Span, joined
from tests.conftest import EMPTY
from tests.engine.references.shelf import QUIS_DIVES, book, numbered
from tests.library import gospel

LUKE = gospel(book="LUK")


def test_show(store, put):
    put(LUKE)
    excerpt = show(store, "Lc 6, 44 w7-45 w2")
    assert (excerpt.reference, excerpt.units) == ("Luke 6:44 w7-45 w2", ("6.44", "6.45"))
    assert excerpt.words == ("καρποῦ", "γινώσκεται", "ὁ", "ἀγαθὸς")
    assert [line.text for line in excerpt.lines] == ["καρποῦ γινώσκεται", "ὁ ἀγαθὸς"]


def test_the_resolver_follows_the_catalogue(store, put):
    put(LUKE)
    first = resolver(store)
    assert resolver(store) is first
    other = book("LUK", ["6.45"])
    put(other)
    assert show(store, "Lk 6:45").document == LUKE.urn
    prefer(store, other.urn)
    alias(store, "Luke", "Third Gospel")
    assert show(store, "Third Gospel 6:45").document == other.urn


def test_the_subgraph_holds_the_words_of_the_slice(store, put):
    put(QUIS_DIVES)
    every_word = QUIS_DIVES.text.words.between()

    @settings(max_examples=25)
    @given(st.lists(st.integers(0, len(every_word)), min_size=2, max_size=4, unique=True).map(sorted))
    def check(bounds):
        spans = joined(map(Span, bounds[::2], bounds[1::2]))
        paths = subgraph(store, resolver(store).cite(Passage(document=QUIS_DIVES.urn, spans=spans)))
        assert [path.end_node["name"] for path in paths] == [
            word for span in spans for word in every_word[slice(*span)]
        ]
        assert {(path.start_node["urn"], len(path)) for path in paths} == {(QUIS_DIVES.urn, 4)}

    check()


def starts(plan):
    """The operators at the leaves of a plan, where its rows come from."""
    children = plan.get("children")
    return set().union(*map(starts, children)) if children else {plan["operatorType"].partition("@")[0]}


@pytest.mark.parametrize("emptied", [False, True])
def test_the_plan_starts_from_indexes_whatever_the_statistics(store, put, emptied):
    put(QUIS_DIVES)
    query = compile_reference(store, "Quis Dives.17.1.4.8-5.2")
    if emptied:
        store.write(EMPTY)
    store.driver.execute_query("CALL db.prepareForReplanning()")
    for statement in (query.statement, query.pasteable):
        plan = store.driver.execute_query(f"EXPLAIN {statement}", dict(query.parameters)).summary.plan
        assert starts(plan) - {"Argument"} == {"NodeUniqueIndexSeek"}


def test_any_text_stays_text_in_a_pasteable_query(store):
    @settings(max_examples=30)
    @given(st.lists(st.sampled_from(["\\", "u0022", '"', "'", "`", "$value", "\n", "//", "ἀ"])).map("".join))
    def check(text):
        assert store.read(Query(statement="RETURN $value", parameters={"value": [{"key": text}]}).pasteable)[0][0] == [
            {"key": text}
        ]

    check()


def test_the_command(store, put, run):
    put(LUKE, book("PSA", ["22.1"]), numbered("a.b.c", ["1"], ("line",), title="[bold]", file_lines=True))
    printed = json.loads(run("show", "Ps 23:1", "--numbering", "english", "--format", "json").out)
    assert (printed["document"], printed["units"]) == ("urn:cts:test:bible.psa.grc1", ["22.1"])
    assert printed["words"] == ["22.1/1", "22.1/2", "22.1/3"]
    assert "6.45  ὁ ἀγαθὸς ἄνθρωπος" in run("show", "Lk", "6:45").out
    assert all(text in run("show", "a.b 1").out for text in ("[bold]", "not of the printed edition"))
    paths = store.read(run("show", "Lk 6:45 w2-3", "--cypher").out)
    assert [row["path"].end_node["name"] for row in paths] == ["ἀγαθὸς", "ἄνθρωπος"]


@pytest.mark.parametrize("options", [(), ("--cypher",)])
def test_the_command_fails_in_one_line(put, run, options):
    put(LUKE)
    assert run("show", "Lk 6:99", *options, status=1).err == "Error: Lk 6:99: chapter 6 ends at verse 46\n"
