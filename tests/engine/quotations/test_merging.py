from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from florilegium.engine.quotations.duplicates import Stored
from florilegium.engine.quotations.merging import merge
from florilegium.schema.quotation import Action, Ruling, State
from tests.histories import decided, place_of, suggestion

IDS = (f"q{number}" for number in count())


def judged(by, action, quoting, source=None, kind=None):
    history = suggestion(next(IDS), quoting, source or quoting)
    kinds = [Ruling(quotation="q", action=Action.KIND, value=kind)] if kind else []
    return decided(history, *kinds, *([Ruling(quotation="q", action=action)] if action else []), by=by)


def merged(ours, theirs):
    return [each.history for each in merge(ours, theirs, place_of, {each.quotation.id for each in ours}).quotations]


def outcome(histories):
    return sorted(
        (each.quotation.quoting.spans, each.state, each.quotation.kind or "", sorted(one.id for one in each.decisions))
        for each in histories
    )


@st.composite
def stores(draw, by):
    """Quotations that do not overlap one another, as a detection leaves them, with any verdicts and kinds."""
    ends = sorted(draw(st.sets(st.integers(0, 40), max_size=8)))
    actions, kinds = (
        st.sampled_from([Action.VALIDATE, Action.REJECT, None]),
        st.sampled_from([None, "altered", "allusion"]),
    )
    return [judged(by, draw(actions), span, kind=draw(kinds)) for span in zip(ends[::2], ends[1::2], strict=False)]


@settings(max_examples=300)
@given(stores("anna"), stores("bruno"))
def test_merging_in_either_order_or_twice_gives_the_same_and_keeps_every_decision(hers, his):
    # Untouched suggestions are not shared, and each store keeps its own.
    hers, his = ([each for each in side if each.decisions] for side in (hers, his))
    once = merged(hers, his)
    assert outcome(once) == outcome(merged(his, hers)) == outcome(merged(once, his)) == outcome(merged(once, hers))
    assert outcome(merged(once, merged(his, hers))) == outcome(once)
    assert {one.id for each in once for one in each.decisions} == {
        one.id for each in hers + his for one in each.decisions
    }
    assert list(Stored([each.quotation for each in once], place_of).contradictions()) == []
    assert all(any(map(each.is_about, each.verdicts)) for each in once if each.state.is_verdict)


@given(stores("anna"), stores("bruno"))
def test_no_accepted_verse_leaves_the_index_without_a_dispute(hers, his):
    def verses(histories, *states):
        return {verse for each in histories if each.state in states for verse in each.quotation.source.units}

    assert verses(hers + his, State.VALID) <= verses(merged(hers, his), State.VALID, State.DISPUTED)


def test_one_rejection_disputes_both_parts_that_a_colleague_accepts():
    parts = [judged("anna", Action.VALIDATE, span) for span in ((0, 10), (10, 20))]
    result = merged(parts, [judged("bruno", Action.REJECT, (0, 20))])
    assert [each.reviewers for each in result] == ["anna: valid; bruno: invalid"] * 2


def test_different_kinds_are_a_disagreement_that_a_verdict_settles():
    hers, his = (judged(by, Action.VALIDATE, (0, 5), kind=kind) for by, kind in (("a", "altered"), ("b", "allusion")))
    (result,) = merged([hers], [his])
    assert (result.state, result.reviewers) == (State.DISPUTED, "a: altered; b: allusion")
    settled = decided(result, Ruling(quotation="q", action=Action.VALIDATE))
    assert [(each.state, each.quotation.kind) for each in merged([hers], [settled])] == [(State.VALID, "allusion")]


def test_one_quotation_that_each_gave_another_source_becomes_two():
    hers, his = (
        decided(suggestion("q", (0, 5), source), Ruling(quotation="q", action=Action.VALIDATE))
        for source in ((0, 5), (50, 55))
    )
    result = merged([hers], [his])
    assert [(each.state, each.quotation.source.units) for each in result] == [("valid", ("0",)), ("valid", ("5",))]
    assert len({each.quotation.id for each in result}) == 2
    assert outcome(merged(result, [his])) == outcome(result)


def test_a_rejection_of_wider_words_beside_her_own_verdict_is_no_dispute_with_herself():
    hers = [judged("anna", Action.REJECT, (0, 20)), judged("anna", Action.VALIDATE, (0, 5))]
    assert outcome(merged(hers, hers)) == outcome(hers)
