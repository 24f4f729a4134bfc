import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from florilegium.api.admin.integrity import check
from florilegium.api.quotations import decisions as verdicts
from florilegium.schema.errors import ConflictError, RefusedError, UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Action, Alternative, Ruling, State
from florilegium.store.quotations import quotation
from tests.library import GOSPEL, HOMILY, LORD, TREASURE, column, know, suggest, words


@pytest.fixture
def ids(store, put):
    """A suggested quotation and a refinable one."""
    put(GOSPEL, HOMILY)
    return *suggest(store, TREASURE).ids, *know(store, LORD).ids


@settings(max_examples=15)
@given(st.integers(0, 1), st.lists(st.sampled_from(["validate", "reject", "undo", "note"]), max_size=5))
def test_only_the_papers_changes_of_state_are_legal(store, ids, which, actions):
    id, start = ids[which], ["suggested", "refinable"][which]
    legal = {
        (start, "validate"): "valid",
        (start, "reject"): "invalid",
        ("valid", "undo"): start,
        ("invalid", "undo"): start,
    }
    for action in actions:
        before = quotation(store, id)
        expected = before.state if action == "note" else legal.get((before.state, action))
        if expected:
            verdicts.decide(store, [Ruling(quotation=id, action=action)])
        else:
            with pytest.raises(RefusedError):
                verdicts.decide(store, [Ruling(quotation=id, action=action)])
        after = quotation(store, id)
        assert (after.state, after.version) == (expected or before.state, before.version + bool(expected))


def test_the_history_is_in_the_console_and_in_cypher(store, ids, run):
    run("validate", ids[0], "--by", "first", "--note", "[bold]sure[/] '}) DELETE n //")
    run("undo", ids[0])
    run("reject", ids[0])
    run("annotate", ids[0], "a formula")
    assert "[bold]sure[/] '}) DELETE n //" in run("history", ids[0]).out
    assert [step["by"] for step in json.loads(run("history", ids[0], "--format", "json").out)] == ["first"] + 3 * [
        "reviewer"
    ]
    assert column(store, "MATCH (d:Decision {quotation: $id}) RETURN [d.from, d.to] ORDER BY d.at", id=ids[0]) == [
        ["suggested", "valid"],
        ["valid", "suggested"],
        ["suggested", "invalid"],
        ["invalid", "invalid"],
    ]
    assert "Undo that verdict first" in run("validate", ids[0], status=1).err


def test_one_unknown_id_changes_nothing(store, ids):
    with pytest.raises(UnresolvedError, match="nonesuch"):
        verdicts.validate(store, [*ids, "nonesuch"])
    assert [quotation(store, id).version for id in ids] == [0, 0]


def test_of_two_reviewers_at_once_one_wins_and_the_other_is_told(store, ids):
    together = Barrier(2)

    def rule(verdict, seen):
        together.wait()
        try:
            return verdict(store, seen, by=verdict.__name__)[0]
        except ConflictError as error:
            return error

    with ThreadPoolExecutor(2) as pool:
        for _ in range(40):
            results = pool.map(rule, (verdicts.validate, verdicts.reject), [quotation(store, ids[0])] * 2)
            won, told = sorted(results, key=lambda result: isinstance(result, ConflictError))
            assert isinstance(told, ConflictError)
            assert f"by {won.by}" in str(told)
            assert quotation(store, ids[0]).state is won.after
            verdicts.undo(store, ids[0])
    assert check(store) == []


def test_moving_a_bound_is_recorded_and_keeps_the_shared_words_inside_it(store, ids):
    moved = verdicts.rebound(store, ids[0], quoting=words(HOMILY, "ἄνθρωπος ἐκ τοῦ"))
    assert (moved.state, moved.quoting.text, moved.alignment) == (
        State.SUGGESTED,
        "ἄνθρωπος ἐκ τοῦ",
        TREASURE.alignment[1:4],
    )
    (step,) = verdicts.history(store, moved)
    assert step.action is Action.REBOUND
    assert "“ἀγαθὸς ἄνθρωπος ἐκ τοῦ ἀγαθοῦ θησαυροῦ”" in step.detail
    assert check(store) == []


def test_choosing_a_parallel_exchanges_it_with_the_source(store, ids):
    parallel = Alternative(source=words(GOSPEL, "ἐκ τοῦ ἰδίου"), score=0.1, alignment=((9, 3), (10, 4)))
    suggest(store, TREASURE.model_copy(update={"alternatives": (parallel,)}))
    chosen = verdicts.rebound(store, ids[0], source=parallel.source)
    assert (chosen.source.units, chosen.alignment) == (("6.44",), parallel.alignment)
    assert [each.source for each in chosen.alternatives] == [TREASURE.source]
    assert suggest(store, TREASURE).ids == (ids[0],)


def test_bounds_beyond_the_text_and_bounds_under_a_verdict_are_refused(store, ids):
    with pytest.raises(UnresolvedError, match="42 words"):
        verdicts.rebound(store, ids[0], source=Passage.between(GOSPEL.urn, 40, 50))
    verdicts.validate(store, ids[0])
    with pytest.raises(RefusedError, match="Undo"):
        verdicts.rebound(store, ids[0], source=LORD.source)
