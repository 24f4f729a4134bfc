"""What a row of an edited spreadsheet asks for, given all that was decided since it was exported."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from florilegium.engine.quotations.duplicates import shared_words
from florilegium.engine.quotations.history import History, has_words, words_of
from florilegium.engine.quotations.rulings import standing_of
from florilegium.schema.errors import ConflictError, RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Action, Find, Quotation, Reuse, Ruling, State
from florilegium.text.cells import fitted

_VERDICTS = {State.VALID: Action.VALIDATE, State.INVALID: Action.REJECT}
_Fields = dict[str, object]


class Edit(NamedTuple):
    """The cells of one row."""

    line: int
    state: State | None
    note: str = ""
    version: int = 0
    """The version that was exported."""
    kind: Reuse | None = None
    rank: int | None = None
    by: str = ""
    edited: Collection[str] | None = None
    """The columns that the row's proof shows to be edited, if it has one."""
    words: tuple[str, str] = ("", "")
    """The wording of the two sides, as far as the row shows it."""
    named: Find | None = None
    """For a row with no id, the words that it names."""
    join: str = ""
    split: str = ""


def merged(edits: Sequence[Edit]) -> Edit:
    """The rows for one quotation as one."""
    first, *others = edits
    if not others:
        return first
    given: dict[str, Any] = {}
    for field, plural in (("state", "states"), ("kind", "kinds"), ("rank", "places in the order")):
        if len(values := {getattr(edit, field) for edit in edits} - {None}) > 1:
            lines = " and ".join(str(edit.line) for edit in edits[:5])
            raise RefusedError(f"lines {lines} give one quotation different {plural}; keep one of them")
        given[field] = next(iter(values), None)
    note = "\n".join(dict.fromkeys(edit.note for edit in edits if edit.note))
    given |= {field: max(getattr(edit, field) for edit in edits) for field in ("join", "split")}
    return max(edits, key=lambda edit: edit.state is not None)._replace(note=note, **given)


def rulings_for(edit: Edit, history: History) -> list[Ruling]:
    """The rulings that make a quotation as the row has it.

    A cell that the scholar left as it was exported asks for nothing, however old it is. Raises `RefusedError` if she
    changed it and someone has decided otherwise since, or if the quotation no longer has the words that she saw.
    """
    stored = history.quotation
    if superseded := history.standing(Action.SUPERSEDE) if stored.retired else []:
        history = history.as_of(superseded[0].number - 1)
    # A version that the store has not reached belongs to another store's history.
    exported = history.as_of(edit.version if edit.version <= len(history.decisions) else 0)
    verdict = _verdict(edit, exported, history)
    steps = [*_description(edit, exported, history), *verdict]
    if steps and stored.retired:
        raise ConflictError(
            f"{stored.id} is not changed: {standing_of(History(stored, tuple(superseded)))}; export it again"
        )
    if steps or ((edit.join or edit.split) and not stored.retired):
        _require_the_same_words(edit, stored)
    if _is_edited(edit, "by", edit.by, exported.reviewers) and edit.by not in history.reviewers:
        if not any(step["action"] in _VERDICTS.values() for step in verdict) and not edit.named:
            raise RefusedError("`by` names who gives a verdict, and this row gives no new one; put it back")
        steps = [step | {"by": edit.by} for step in steps]
    notes = [each.note for each in history.decisions if each.note]
    if edit.note and _wording(edit.note) not in map(_wording, [*notes, *map(fitted, notes)]):
        steps[-1:] = [(steps[-1] if steps else {"action": Action.NOTE}) | {"note": edit.note}]
    return [
        Ruling.model_validate({"quotation": stored.id, "version": stored.version + number, **fields})
        for number, fields in enumerate(steps)
    ]


def _is_edited(edit: Edit, column: str, typed: object, exported: object) -> bool:
    return column in edit.edited if edit.edited is not None else bool(typed) and typed != exported


def _verdict(edit: Edit, exported: History, history: History) -> list[_Fields]:
    def decided(state: State) -> State | None:
        return None if state in (State.SUGGESTED, State.REFINABLE) else state

    current, typed = history.quotation, edit.state
    if typed is None or decided(typed) in (decided(current.state), decided(exported.quotation.state)):
        return []
    if State.DISPUTED in (typed, current.state) and not typed.is_verdict:
        raise RefusedError("only a merge makes a quotation disputed, and only valid or invalid settles it")
    _require_no_later(set(Action) - {Action.NOTE, Action.KIND, Action.ORDER}, str(typed), exported, history)
    undo: list[_Fields] = [{"action": Action.UNDO, "verdict_only": True}] * current.state.is_verdict
    return undo + ([{"action": _VERDICTS[typed]}] if typed.is_verdict else [])


def _description(edit: Edit, exported: History, history: History) -> list[_Fields]:
    steps: list[_Fields] = []
    for action, column, field in ((Action.KIND, "kind", "kind"), (Action.ORDER, "source_order", "rank")):
        typed, was, now = (getattr(each, field) for each in (edit, exported.quotation, history.quotation))
        if _is_edited(edit, column, typed, was) and typed != now and (typed or action is Action.KIND):
            _require_no_later({action}, f"{typed or 'blank'} in its {column}", exported, history)
            steps.append({"action": action, "value": typed and str(typed)})
    return steps


def _require_no_later(actions: Collection[Action], asked: str, exported: History, history: History) -> None:
    if later := [each for each in history.decisions[len(exported.decisions) :] if each.action in actions]:
        last, current = later[-1], history.quotation
        raise ConflictError(
            f"{current.id} is not made {asked}: it is {current.state}, and the sheet does not know of the "
            f"{last.action} by {last.by} on {last.at:%Y-%m-%d %H:%M} UTC; export it again"
        )


def _require_the_same_words(edit: Edit, stored: Quotation) -> None:
    quoting, source = (seen or own for seen, own in zip(edit.words, words_of(stored), strict=True))
    if not has_words(stored, quoting, source):
        raise ConflictError(
            f"the bounds of {stored.id} have moved since the export, so it is not changed; export it again"
        )
    if edit.named and edit.state in _VERDICTS and not _names(edit.named, stored):
        raise RefusedError(f"the store has this quotation as {stored.id}, with other bounds; give your verdict on that")


def _names(row: Find, stored: Quotation) -> bool:
    """Whether the stored words are the row's, or a finer choice among them."""

    def holds(named: Passage, side: Passage) -> bool:
        return named.document != side.document or shared_words(side, named) == side.size

    same_work = row.source.document == stored.source.document or not stored.alternatives
    return same_work and holds(row.quoting, stored.quoting) and holds(row.source, stored.source)


def _wording(note: str) -> list[str]:
    """Without what spreadsheets change: line ends, outer spaces and a leading apostrophe."""
    return note.strip().lstrip("'").split()
