from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from florilegium.engine.quotations.edits import Edit, rulings_for
from florilegium.schema.errors import ConflictError, RefusedError
from florilegium.schema.quotation import Action, Ruling, State
from tests.histories import decided, suggestion


def after(history, actions):
    """The history after the legal ones of these actions."""
    for action in actions:
        with suppress(RefusedError):
            history = decided(history, Ruling(quotation="q", action=action, verdict_only=True))
    return history


ACTIONS = st.lists(st.sampled_from([Action.VALIDATE, Action.REJECT, Action.UNDO, Action.NOTE]), max_size=4)


@given(ACTIONS, ACTIONS, st.sampled_from([State.SUGGESTED, State.VALID, State.INVALID]))
def test_a_row_takes_effect_only_if_it_was_edited_and_nothing_was_decided_since(earlier, later, typed):
    exported = after(suggestion(), earlier)
    current, version = after(exported, later), exported.quotation.version
    edit = Edit(2, typed, "", version)
    if typed in (exported.state, current.state):
        assert rulings_for(edit, current) == []
    elif any(each.action is not Action.NOTE for each in current.decisions[version:]):
        with pytest.raises(ConflictError):
            rulings_for(edit, current)
    else:
        assert decided(current, *rulings_for(edit, current)).quotation.state is typed
