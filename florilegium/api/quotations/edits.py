"""Taking verdicts and notes from a spreadsheet."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from florilegium.api.quotations import decisions as verdicts
from florilegium.api.texts.passages import resolver
from florilegium.engine.quotations.edits import Edit, merged, rulings_for
from florilegium.engine.quotations.known import choice
from florilegium.engine.references.resolver import Resolver
from florilegium.loaders.lists import ListRow, read_list
from florilegium.schema.errors import ConflictError, InputError, RefusedError, UnresolvedError
from florilegium.schema.progress import Progress
from florilegium.schema.quotation import Action, Decision, Quotation, Ruling, State
from florilegium.store import decisions
from florilegium.store.connection import Store
from florilegium.store.quotations import quotations_by_id

Edits = Mapping[str, Sequence[Edit]]
"""The rows for each quotation's id."""

_QUOTATIONS_A_TRANSACTION = 2_000
_WHOLE_NUMBER = re.compile(r"(\d{1,9})(?:[.,]0+)?")


def edit_in(row: ListRow) -> Edit:
    if row.record.fault:
        raise UnresolvedError(row.record.fault)
    if not (version := _WHOLE_NUMBER.fullmatch(row.version or "0")):
        raise UnresolvedError(f"{row.version[:40]!r} is not a version; leave that column as it was exported")
    return Edit(row.line, choice(State, "state", row.state), row.note, int(version[1]), row.source.reference)


def apply_edits(
    store: Store, edits: Edits, by: str | None, progress: Progress
) -> tuple[list[Decision], dict[int, str]]:
    """The decisions that the edits led to, and the cause for each line that was refused."""
    ids, done = list(edits), 0
    decided: list[Decision] = []
    refusals: dict[int, str] = {}
    while batch := ids[done : done + _QUOTATIONS_A_TRANSACTION]:
        progress("Recording verdicts", done, len(ids))
        rulings, refused = _weighed(store, edits, batch)
        # If a reviewer gets in between, nothing is written, and the batch is weighed again.
        with suppress(ConflictError):
            decided += verdicts.decide(store, rulings, by=by) if rulings else []
            refusals |= refused
            done += len(batch)
    return decided, refusals


def unimported_edits(store: Store, path: str | Path) -> int:
    """How many stored quotations have a verdict or a note in this file that is not in the store yet.

    A row that cannot be understood counts too, since it may be a mistyped verdict.
    """
    edits, unclear = defaultdict(list), set()
    with suppress(InputError):
        for row in (row for row in read_list(path) if row.id):
            try:
                edit = edit_in(row)
            except UnresolvedError:
                unclear.add(row.id)
                continue
            if edit.version or edit.note or edit.state in (State.VALID, State.INVALID):
                edits[row.id].append(edit)
    return len(unclear | {ruling.quotation for ruling in _weighed(store, edits, edits)[0]})


def _weighed(store: Store, edits: Edits, ids: Iterable[str]) -> tuple[list[Ruling], dict[int, str]]:
    references, current = resolver(store), quotations_by_id(store, ids := list(ids))
    histories = defaultdict(list)
    for decision in decisions.history(store, (each.id for each in current.values() if each.version)):
        histories[decision.quotation].append(decision)
    rulings, refusals = list[Ruling](), dict[int, str]()
    for quotation_id in ids:
        try:
            if (quotation := current.get(quotation_id)) is None:
                raise RefusedError("its suggestion was withdrawn during the import; import the file again")
            edit = merged(edits[quotation_id])
            asked = rulings_for(edit, quotation, histories[quotation_id])
            if any(ruling.action is not Action.NOTE for ruling in asked):
                _check_source(references, edit.source, quotation)
            rulings += asked
        except RefusedError as error:
            refusals |= {edit.line: str(error) for edit in edits[quotation_id]}
    return rulings, refusals


def _check_source(references: Resolver, reference: str, quotation: Quotation) -> None:
    """A verdict beside a source that the scholar typed over is no verdict on the stored one."""
    source = quotation.source
    try:
        named, work = references.resolve(reference), references.edition(source.document).work
    except UnresolvedError:
        return
    if references.edition(named.document).work == work:
        carried = references.carry(named, source.document)
        if source.lost or carried is None or carried.overlaps(source):
            return
    raise RefusedError(
        f"{reference} is not the source of {quotation.id}; clear the row's id to add it as another quotation"
    )
