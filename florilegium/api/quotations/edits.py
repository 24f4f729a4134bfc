"""Storing what the rows of a spreadsheet ask for: verdicts, notes, kinds, orders, joins and splits."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from florilegium.api.quotations.decisions import decide
from florilegium.api.quotations.entries import join, split
from florilegium.api.quotations.rows import Rows
from florilegium.api.quotations.sheets import SheetRow
from florilegium.engine.quotations.edits import Edit, merged, rulings_for
from florilegium.loaders.lists import has_only, read_list
from florilegium.schema.errors import ConflictError, InputError, RefusedError, UnresolvedError
from florilegium.schema.progress import Progress, silent
from florilegium.schema.quotation import Decision, Ruling
from florilegium.store.connection import Store
from florilegium.store.histories import histories
from florilegium.store.quotations import quotations_by_id
from florilegium.system.batches import batches

Edits = Mapping[str, Sequence[Edit]]
"""The rows for each quotation's id."""
_QUOTATIONS_A_TRANSACTION = 2_000


@dataclass
class Applied:
    decisions: list[Decision] = field(default_factory=list)
    regrouped: int = 0
    """Joins and splits."""
    refusals: dict[int, str] = field(default_factory=dict)
    """The cause for each line that was refused."""


@dataclass
class _Asked:
    rulings: list[Ruling] = field(default_factory=list)
    regroupings: dict[str, Edit] = field(default_factory=dict)
    refusals: dict[int, str] = field(default_factory=dict)


def apply_edits(store: Store, edits: Edits, by: str | None, progress: Progress) -> Applied:
    applied, regroupings = Applied(), dict[str, Edit]()
    for number, batch in enumerate(batches(edits, _QUOTATIONS_A_TRANSACTION)):
        progress("Recording verdicts", number * _QUOTATIONS_A_TRANSACTION, len(edits))
        while True:
            asked = _asked(store, edits, batch)
            # If a reviewer gets in between, nothing is written, and the batch is read again.
            with suppress(ConflictError):
                applied.decisions += decide(store, asked.rulings, by=by) if asked.rulings else []
                break
        applied.refusals |= asked.refusals
        regroupings |= asked.regroupings
    unfit = {edit.join for rows in edits.values() for edit in rows if edit.line in applied.refusals}
    for group in _groups(regroupings):
        try:
            _regroup(store, group, unfit, by)
            applied.regrouped += 1
        except (RefusedError, UnresolvedError) as error:
            applied.refusals |= {edit.line: str(error) for edit in group.values()}
    return applied


def _groups(regroupings: Mapping[str, Edit]) -> Iterable[dict[str, Edit]]:
    """The rows that have the same mark under `join`, and each other row alone."""
    groups: dict[tuple[str, str], dict[str, Edit]] = defaultdict(dict)
    for quotation_id, edit in regroupings.items():
        groups[edit.join, "" if edit.join else quotation_id][quotation_id] = edit
    return groups.values()


def _regroup(store: Store, group: Mapping[str, Edit], unfit: set[str], by: str | None) -> None:
    quotation_id, edit = next(iter(group.items()))
    if not edit.join:
        split(store, quotation_id, edit.split, by=by)
    elif any(each.split for each in group.values()):
        raise RefusedError("a row is either joined or split; clear one of the two cells")
    elif len(group) == 1 or edit.join in unfit:
        raise RefusedError(f"no other row that can be imported has {edit.join[:40]!r} under join; mark each alike")
    else:
        join(store, list(group), by=by)


def is_spent(store: Store, path: Path) -> bool:
    """Whether a file is an export in which there is nothing that the store lacks."""
    try:
        if not has_only(path, SheetRow._fields):
            return False
        listed = read_list(path)
    except InputError:
        return False
    if not all(row.cell("id") and "version" in row.cells for row in listed):
        return False
    rows = Rows(store, listed, None, None, silent)
    return not (rows.new or rows.problems) and _asked(store, rows.edits, rows.edits) == _Asked()


def _asked(store: Store, edits: Edits, ids: Collection[str]) -> _Asked:
    current = {each.quotation.id: each for each in histories(store, quotations_by_id(store, ids).values())}
    asked = _Asked()
    for quotation_id in ids:
        try:
            if (history := current.get(quotation_id)) is None:
                raise RefusedError("its suggestion was withdrawn during the import; import the file again")
            edit = merged(edits[quotation_id])
            asked.rulings += rulings_for(edit, history)
            if (edit.join or edit.split) and not history.quotation.retired:
                asked.regroupings[quotation_id] = edit
        except RefusedError as error:
            asked.refusals |= {edit.line: str(error) for edit in edits[quotation_id]}
    return asked
