from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from florilegium.engine.quotations.edits import Edit, rulings_for
from florilegium.schema.errors import ConflictError
from florilegium.schema.quotation import Action, Decision, Origin, Quotation, State


def after(actions):
    """A suggestion and its history after the legal ones of these actions."""
    quotation = Quotation.model_construct(id="q", state=State.SUGGESTED, origin=Origin.DETECTED, version=0)
    history = []
    for action in actions:
        if state := quotation.state_after(action):
            steps = {"number": len(history) + 1, "action": action, "before": quotation.state, "after": state}
            history.append(Decision(quotation="q", by="second", at=datetime.now(UTC), **steps))
            quotation = quotation.model_copy(update={"state": state, "version": len(history)})
    return quotation, history


ACTIONS = st.lists(st.sampled_from(Action), max_size=4)


@given(ACTIONS, ACTIONS, st.sampled_from([State.SUGGESTED, State.VALID, State.INVALID]))
def test_a_row_takes_effect_only_if_it_was_edited_and_nothing_was_decided_since(earlier, later, typed):
    exported, _ = after(earlier)
    current, history = after(earlier + later)
    edit = Edit(2, typed, "", exported.version)
    if typed in (exported.state, current.state):
        assert rulings_for(edit, current, history) == []
    elif any(each.action is not Action.NOTE for each in history[exported.version :]):
        with pytest.raises(ConflictError):
            rulings_for(edit, current, history)
    else:
        rulings = rulings_for(edit, current, history)
        final, _ = after(earlier + later + [ruling.action for ruling in rulings])
        assert final.state is typed
        assert [ruling.version for ruling in rulings] == list(range(current.version, final.version))
