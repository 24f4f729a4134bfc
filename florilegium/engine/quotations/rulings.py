"""Which rulings are legal, and the decisions that record them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from florilegium.engine.quotations.history import REGROUPING, History, has_words, oldest_first, words_of
from florilegium.schema.errors import ConflictError, RefusedError
from florilegium.schema.ids import DECISION, STEP, new_id
from florilegium.schema.quotation import Action, Decision, Ruling, State

LONGEST_NOTE = 100_000
"""In letters."""
UNDOABLE = (Action.VALIDATE, Action.REJECT, Action.KIND, Action.ORDER, Action.DISMISS, *REGROUPING)
_VERBS = {Action.KIND: "change the kind of", Action.REBOUND: "move the bounds of", Action.SUPERSEDE: "join or split"}


@dataclass(frozen=True)
class Step:
    """What one reviewer does with one command or one key."""

    by: str
    id: str = field(default_factory=lambda: new_id(STEP))

    def record(
        self, history: History, ruling: Ruling, *, undone: Sequence[Decision] = (), detail: str | None = None
    ) -> History:
        """The history with the decision that a legal ruling makes."""
        old, action = history.quotation, ruling.action
        was = {Action.KIND: old.kind and old.kind.value, Action.ORDER: str(old.rank)}.get(action)
        if action in (Action.KIND, Action.ORDER):
            detail = f"from {was or 'none'} to {ruling.value or 'none'}"
        elif not all(each.action.is_verdict for each in undone):
            detail = "takes back the " + " and the ".join(dict.fromkeys(each.action for each in undone))
        # A colleague's clock may be ahead, and a decision must be later than those that it knows of.
        at = max([datetime.now(UTC), *(each.at + timedelta(microseconds=1) for each in history.decisions)])
        quoting_text, source_text = words_of(old)
        decision = Decision(
            quotation=old.id,
            number=old.version + 1,
            action=action,
            before=old.state,
            after=old.state,
            by=ruling.by or self.by,
            at=at,
            note=ruling.note,
            detail=detail,
            id=new_id(DECISION),
            step=self.id,
            takes_back=tuple(each.id for each in undone or _overruled(history, action)),
            value=ruling.value,
            was=was,
            quoting_text=quoting_text,
            source_text=source_text,
        )
        new = history.outcome([*history.decisions, decision]).quotation
        return History(new, (*history.decisions, decision.model_copy(update={"after": new.state})))


def _overruled(history: History, action: Action) -> list[Decision]:
    if action.is_verdict:
        # It settles a disagreement on the kind too, in favour of the kind that is shown.
        kinds = [each for each in history.standing(Action.KIND) if each.value != history.quotation.kind]
        return history.verdicts + kinds
    if action is Action.SUPERSEDE:
        return history.verdicts
    return history.standing(action) if action in (Action.KIND, Action.ORDER) else []


def check(history: History, ruling: Ruling) -> None:
    """Refuse a ruling that is illegal, or that was made in view of something else than what is stored."""
    old, action = history.quotation, ruling.action
    if ruling.version not in (None, old.version):
        raise ConflictError(f"Someone else decided on {old.id} first: {standing_of(history)}. Look at it again.")
    if ruling.words and not has_words(old, *ruling.words):
        raise ConflictError(f"The words of {old.id} have changed since you saw it. Look at it again.")
    if len(ruling.note or "") > LONGEST_NOTE:
        raise RefusedError(f"A note has at most {LONGEST_NOTE:,} letters. Divide it.")
    if remedy := _objection(history, ruling):
        raise RefusedError(f"Cannot {_VERBS.get(action, action)} {old.id}: {standing_of(history)}. {remedy}")


def _objection(history: History, ruling: Ruling) -> str | None:
    old, action = history.quotation, ruling.action
    if action is Action.NOTE:
        return None
    if action is Action.UNDO:
        if last_step(history, ruling.verdict_only):
            return None
        return "Settle it with a verdict." if old.state is State.DISPUTED else "It has no verdict."
    if old.retired:
        return "Decide on the quotations that took its place."
    if action is Action.SUPERSEDE and (old.lost or old.state in (State.INVALID, State.DISPUTED)):
        return "Only a quotation that has its words, and that no one rejects, can be joined or split."
    if old.state.is_verdict and (action.is_verdict or action is Action.REBOUND):
        return "Undo that verdict first."
    return None


def last_step(history: History, verdict_only: bool = False) -> list[Decision]:
    """The decisions that `undo` takes back. Verdicts that agree go together, and a disagreement is not undone."""
    standing = [each for each in history.standing(*UNDOABLE) if each not in history.disagreement]
    if verdict_only:
        return [each for each in standing if each.action.is_verdict]
    if not standing:
        return []
    together = [each for each in standing if each.step == standing[-1].step]
    if any(each.action in REGROUPING for each in together):
        return together
    return history.verdicts if standing[-1].action.is_verdict else standing[-1:]


def of_step(history: History, step: str) -> list[Decision]:
    """The standing decisions of a step, unless someone else's verdict stands beside its own."""
    own = [each for each in history.standing(*UNDOABLE) if each.step == step]
    others = [each for each in history.verdicts if each.step != step]
    return [] if others and any(each.action.is_verdict for each in own) else own


def standing_of(history: History) -> str:
    """Such as `it is valid (validate by anna, 2027-01-04 10:21 UTC)`."""
    old = history.quotation
    if not history.decisions:
        return f"it is {old.state}, and no one has decided on it"
    if old.state is State.DISPUTED:
        return f"it is disputed ({history.reviewers})"
    last = oldest_first(history.decisions)[-1]
    superseded = history.standing(Action.SUPERSEDE)
    state = (superseded[-1].detail if superseded else "no longer in use") if old.retired else old.state
    return f"it is {state} ({last.action} by {last.by}, {last.at:%Y-%m-%d %H:%M} UTC)"
