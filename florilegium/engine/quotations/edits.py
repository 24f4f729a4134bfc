"""What a row of an edited spreadsheet asks for, given all that was decided since it was exported."""

from collections.abc import Sequence
from typing import NamedTuple

from florilegium.schema.errors import ConflictError, RefusedError
from florilegium.schema.quotation import Action, Decision, Quotation, Ruling, State

_VERDICTS = {State.VALID: Action.VALIDATE, State.INVALID: Action.REJECT}


class Edit(NamedTuple):
    """The cells of one row."""

    line: int
    state: State | None
    note: str
    version: int
    """The version that was exported."""
    source: str = ""
    """The source that stands beside the verdict."""


def merged(edits: Sequence[Edit]) -> Edit:
    """The rows for one quotation as one."""
    if len({edit.state for edit in edits if edit.state}) > 1:
        lines = " and ".join(str(edit.line) for edit in edits[:5])
        raise RefusedError(f"lines {lines} give one quotation different states; keep one of them")
    note = "\n".join(dict.fromkeys(edit.note for edit in edits if edit.note))
    return max(edits, key=lambda edit: edit.state is not None)._replace(note=note)


def rulings_for(edit: Edit, quotation: Quotation, history: Sequence[Decision]) -> list[Ruling]:
    """The rulings that bring a quotation to the row's state, and add its note if that is new.

    A state that the scholar left as it was exported asks for nothing, however old it is. Raises `ConflictError` if they
    changed it and someone has decided otherwise since.
    """
    # A version that the store has not reached belongs to another store's history.
    seen = edit.version if edit.version <= len(history) else 0
    exported = history[seen - 1].after if seen else quotation.origin.state
    actions: list[Action] = []
    if edit.state and _VERDICTS.get(edit.state) not in (_VERDICTS.get(quotation.state), _VERDICTS.get(exported)):
        if newer := [decision for decision in history[seen:] if decision.action is not Action.NOTE]:
            last = newer[-1]
            raise ConflictError(
                f"{quotation.id} is not made {edit.state}: it is {quotation.state}, and the sheet does not know of the "
                f"{last.action} by {last.by} on {last.at:%Y-%m-%d %H:%M} UTC; export it again"
            )
        actions += [Action.UNDO] * quotation.state.is_verdict
        actions += [_VERDICTS[edit.state]] if edit.state.is_verdict else []
    is_new = bool(edit.note) and all(_wording(decision.note or "") != _wording(edit.note) for decision in history)
    if is_new and not actions:
        actions.append(Action.NOTE)
    return [
        Ruling(
            quotation=quotation.id,
            action=action,
            version=quotation.version + step,
            note=edit.note if is_new and step == len(actions) - 1 else None,
        )
        for step, action in enumerate(actions)
    ]


def _wording(note: str) -> list[str]:
    """Without what spreadsheets change: line ends, outer spaces and a leading apostrophe."""
    return note.strip().lstrip("'").split()
