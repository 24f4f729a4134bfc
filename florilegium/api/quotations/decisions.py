"""Deciding on quotations. Every change is recorded with who made it, when, and from what state."""

import getpass
import os
from collections.abc import Iterable, Sequence

from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Action, Decision, Quotation, Ruling
from florilegium.store import decisions, quotations
from florilegium.store.connection import Store
from florilegium.store.library import editions

Chosen = str | Quotation | Iterable[str | Quotation]
"""Quotations or their ids. Given a Quotation, a change is refused if someone has decided on it since it was read."""


def reviewer(by: str | None = None) -> str:
    """The name under which decisions are recorded: `by`, else `FLORILEGIUM_REVIEWER`, else the login name."""
    return (by or "").strip() or os.environ.get("FLORILEGIUM_REVIEWER") or getpass.getuser()


def decide(store: Store, rulings: Sequence[Ruling], *, by: str | None = None) -> list[Decision]:
    """Apply rulings in order: all of them, or none if any is illegal."""
    moves_words = any(ruling.action is Action.REBOUND for ruling in rulings)
    return decisions.decide(store, rulings, reviewer(by), editions(store) if moves_words else ())


def validate(store: Store, chosen: Chosen, *, by: str | None = None, note: str | None = None) -> list[Decision]:
    """Make suggested or refinable quotations valid."""
    return decide(store, _rulings(chosen, Action.VALIDATE, note), by=by)


def reject(store: Store, chosen: Chosen, *, by: str | None = None, note: str | None = None) -> list[Decision]:
    """Make suggested or refinable quotations invalid. They are kept, so that they are never suggested again."""
    return decide(store, _rulings(chosen, Action.REJECT, note), by=by)


def undo(store: Store, chosen: Chosen, *, by: str | None = None, note: str | None = None) -> list[Decision]:
    """Return valid or invalid quotations to the state that they came from."""
    return decide(store, _rulings(chosen, Action.UNDO, note), by=by)


def annotate(store: Store, chosen: Chosen, note: str, *, by: str | None = None) -> list[Decision]:
    """Add a note to the history of quotations in any state."""
    return decide(store, _rulings(chosen, Action.NOTE, note), by=by)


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
    (ruling,) = _rulings(chosen, Action.REBOUND, note)
    decide(store, [ruling.model_copy(update={"quoting": quoting, "source": source})], by=by)
    return quotations.quotation(store, ruling.quotation)


def history(store: Store, chosen: str | Quotation) -> list[Decision]:
    """The decisions on one quotation, oldest first."""
    return decisions.history(store, [quotations.quotation(store, chosen if isinstance(chosen, str) else chosen.id).id])


def _rulings(chosen: Chosen, action: Action, note: str | None) -> list[Ruling]:
    items = [chosen] if isinstance(chosen, str | Quotation) else chosen
    versions = dict((item.strip(), None) if isinstance(item, str) else (item.id, item.version) for item in items)
    return [Ruling(quotation=id, action=action, note=note, version=version) for id, version in versions.items()]
