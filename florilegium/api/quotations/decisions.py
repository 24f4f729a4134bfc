"""Deciding on quotations. Every change is recorded with who made it, when, and from what state."""

import getpass
import os
from collections.abc import Iterable, Sequence

from florilegium.engine.quotations.history import oldest_first, words_of
from florilegium.engine.quotations.rulings import Step
from florilegium.schema.errors import RefusedError
from florilegium.schema.ids import STEP
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Action, Decision, Quotation, Reuse, Ruling
from florilegium.store import decisions, quotations
from florilegium.store.connection import Store
from florilegium.store.histories import histories
from florilegium.store.library import editions
from florilegium.system.bulk import in_bulk

Chosen = str | Quotation | Iterable[str | Quotation]
"""Quotations or their ids. Given a Quotation, a change is refused if it is no longer as it was read."""


def reviewer(by: str | None = None) -> str:
    """The name under which decisions are recorded: `by`, else `FLORILEGIUM_REVIEWER`, else the login name."""
    return (by or "").strip() or os.environ.get("FLORILEGIUM_REVIEWER") or getpass.getuser()


@in_bulk()
def decide(store: Store, rulings: Sequence[Ruling], *, by: str | None = None) -> list[Decision]:
    """Apply rulings in order, as one step: all of them, or none if any is illegal."""
    moves_words = any(ruling.action is Action.REBOUND for ruling in rulings)
    return decisions.decide(store, rulings, Step(reviewer(by)), editions(store) if moves_words else ())


def validate(store: Store, chosen: Chosen, *, by: str | None = None, note: str | None = None) -> list[Decision]:
    """Make suggested, refinable or disputed quotations valid. The decisions share a `step`, which `undo` takes."""
    return decide(store, rulings_on(chosen, Action.VALIDATE, note), by=by)


def reject(store: Store, chosen: Chosen, *, by: str | None = None, note: str | None = None) -> list[Decision]:
    """Make suggested, refinable or disputed quotations invalid. They are kept, and are never suggested again."""
    return decide(store, rulings_on(chosen, Action.REJECT, note), by=by)


def undo(
    store: Store, chosen: Chosen, *, verdict: bool = False, by: str | None = None, note: str | None = None
) -> list[Decision]:
    """Take back what was last done to quotations: a verdict, a change of kind or order, a join or a split.

    With `verdict`, take back the verdict, whatever was done after it. Given the id of a step, take back all that still
    stands of that step.
    """
    rulings = rulings_on(chosen, Action.UNDO, note, verdict_only=verdict)
    if len(rulings) == 1 and rulings[0].quotation.startswith(STEP):
        with in_bulk():
            return decisions.undo_step(store, rulings[0].quotation, Step(reviewer(by)), note)
    return decide(store, rulings, by=by)


def annotate(store: Store, chosen: Chosen, note: str, *, by: str | None = None) -> list[Decision]:
    """Add a note to the history of quotations in any state."""
    return decide(store, rulings_on(chosen, Action.NOTE, note), by=by)


def set_kind(
    store: Store, chosen: Chosen, kind: Reuse | str, *, by: str | None = None, note: str | None = None
) -> list[Decision]:
    """Say whether quotations are verbatim, altered or allusions. Their verdicts stay."""
    if kind not in list(Reuse):
        raise RefusedError(f"{kind!r} is not a kind. Write {', '.join(Reuse)}.")
    return decide(store, rulings_on(chosen, Action.KIND, note, value=str(kind)), by=by)


def rebound(
    store: Store,
    chosen: str | Quotation,
    *,
    quoting: Passage | None = None,
    source: Passage | None = None,
    by: str | None = None,
    note: str | None = None,
) -> Quotation:
    """Move the bounds of a quotation that has no verdict, or give it another source, and return it as it now is."""
    (ruling,) = rulings_on(chosen, Action.REBOUND, note, quoting=quoting, source=source)
    decide(store, [ruling], by=by)
    return quotations.quotation(store, ruling.quotation)


def history(store: Store, chosen: str | Quotation) -> list[Decision]:
    """The decisions on one quotation, oldest first."""
    (found,) = histories(store, [quotations.quotation(store, chosen.strip() if isinstance(chosen, str) else chosen.id)])
    return oldest_first(found.decisions)


def rulings_on(chosen: Chosen, action: Action, note: str | None = None, **fields: object) -> list[Ruling]:
    """The same ruling on each, once."""
    rulings = {}
    for item in [chosen] if isinstance(chosen, str | Quotation) else chosen:
        seen = {"quotation": item.strip()} if isinstance(item, str) else as_seen(item)
        ruling = Ruling.model_validate({"action": action, "note": note, **seen, **fields})
        rulings[ruling.quotation] = ruling
    return list(rulings.values())


def as_seen(quotation: Quotation) -> dict[str, object]:
    return {"quotation": quotation.id, "version": quotation.version, "words": words_of(quotation)}
