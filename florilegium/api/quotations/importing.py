"""Bringing in known quotations: from the editors' markup, from lists, and one by one."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from florilegium.api.quotations.decisions import reviewer
from florilegium.api.quotations.edits import apply_edits, edit_in
from florilegium.api.quotations.listing import CitedQuotation, quotation
from florilegium.api.texts.passages import resolver
from florilegium.engine.quotations.edits import Edit
from florilegium.engine.quotations.known import choice, from_start, known, placed
from florilegium.engine.references.resolver import Resolver
from florilegium.loaders.lists import ListRow, Side, read_list
from florilegium.loaders.tables import AS_TEXT
from florilegium.schema.errors import InputError, RefusedError, UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress, silent
from florilegium.schema.quotation import Action, Find, Origin, Reuse, Ruling, State
from florilegium.schema.reference import Numbering
from florilegium.schema.value import Value
from florilegium.store import decisions
from florilegium.store.connection import Store
from florilegium.store.finds import save_known
from florilegium.store.library import documents, editions
from florilegium.store.quotations import quotations_by_id
from florilegium.system.bulk import in_bulk

_ROWS_A_STEP = 2_000


class Problem(Value):
    """A row or a reference that was not imported."""

    file: str
    line: int | None
    cause: str

    def __str__(self) -> str:
        return str(InputError(self.file, self.cause, self.line))


class ImportReport(Value):
    """What an import did."""

    added: int = 0
    """New refinable quotations. A suggestion that an editor confirms becomes one."""
    present: int = 0
    """Those that the store had already."""
    verdicts: int = 0
    """Quotations whose state changed."""
    notes: int = 0
    withdrawn: int = 0
    """Rows left as `suggested` whose suggestion the store does not have. They are passed over."""
    problems: tuple[Problem, ...] = ()


@in_bulk()
def import_markup(
    store: Store, within: str, *, numbering: Numbering | str | None = None, progress: Progress = silent
) -> ImportReport:
    """Store the references that the editors marked in a selection as refinable quotations.

    Those that do not resolve are reported, and the rest are stored. Importing them again adds nothing.
    """
    seen, references = editions(store), resolver(store)
    selected = references.select(within)
    finds: list[Find] = []
    problems = []
    texts = documents(store, dict.fromkeys(passage.document for passage in selected))
    for done, document in enumerate(texts):
        progress("Resolving references", done, len(texts))
        for marked in document.marked:
            quoting = Passage(document=document.urn, spans=(marked.span,))
            if any(map(quoting.overlaps, selected)):
                try:
                    sources = references.resolve_all(marked.reference, numbering)
                    finds += known(quoting, sources, Reuse.ALLUSION if marked.allusion else None)
                except (UnresolvedError, RefusedError) as error:
                    file = references.edition(document.urn).file
                    problems.append(Problem(file=file, line=marked.line, cause=str(error)))
    saved = save_known(store, finds, Origin.EDITION, seen=seen, progress=progress)
    return ImportReport(added=saved.added, present=saved.joined, problems=tuple(problems))


@in_bulk()
def import_list(
    store: Store,
    path: str | Path,
    *,
    work: str | None = None,
    numbering: Numbering | str | None = None,
    by: str | None = None,
    progress: Progress = silent,
) -> ImportReport:
    """Import a CSV or XLSX list of known quotations, or an export whose states and notes were edited.

    `work` is the quoting work of rows that name none. A row never overrides a decision that is newer than the sheet.
    Rows that cannot be used are reported, and the rest are imported. Importing a file again changes nothing.
    """
    rows = read_list(path)
    seen, references = editions(store), resolver(store)
    stored = quotations_by_id(store, {row.id for row in rows if row.id})
    causes: dict[int, str] = {}
    edits: dict[str, list[Edit]] = defaultdict(list)
    new: list[tuple[Edit, Find]] = []
    withdrawn = present = 0
    for done, row in enumerate(rows):
        if done % _ROWS_A_STEP == 0:
            progress("Resolving references", done, len(rows))
        try:
            if row.id in stored:
                edit = edit_in(row)
                edits[row.id].append(edit)
                present += 1
                continue
            # The version of a row from elsewhere counts another store's decisions.
            edit = edit_in(row._replace(version=""))._replace(source="")
            if row.id and edit.state is State.SUGGESTED and not edit.note:
                withdrawn += 1
            else:
                new += [(edit, find) for find in _finds(references, row, work, numbering)]
        except (UnresolvedError, RefusedError) as error:
            causes[row.line] = str(error)
    saved = save_known(store, [find for _, find in new], Origin.LIST, seen=seen, progress=progress)
    for quotation_id, (edit, _) in zip(saved.ids, new, strict=True):
        if edit.note or (edit.state and edit.state.is_verdict):
            edits[quotation_id].append(edit)
    decided, refusals = apply_edits(store, edits, by, progress)
    causes |= refusals
    return ImportReport(
        added=saved.added,
        present=present + saved.joined,
        verdicts=len({each.quotation for each in decided if each.action is not Action.NOTE}),
        notes=sum(bool(each.note) for each in decided),
        withdrawn=withdrawn,
        problems=tuple(Problem(file=str(path), line=line, cause=causes[line]) for line in sorted(causes)),
    )


def add(
    store: Store,
    quoting: str | Passage,
    source: str | Passage,
    *,
    kind: Reuse | None = None,
    valid: bool = False,
    note: str | None = None,
    numbering: Numbering | str | None = None,
    by: str | None = None,
) -> CitedQuotation:
    """Add a quotation by reference: refinable, or `valid` with exactly these words.

    If the store has one that overlaps it in both texts, that one is taken, and no second is made.
    """
    seen, references = editions(store), resolver(store)
    ours, theirs = (
        references.resolve(side, numbering) if isinstance(side, str) else side for side in (quoting, source)
    )
    (quotation_id,) = save_known(store, known(ours, [theirs], kind), Origin.USER, seen=seen).ids
    added = quotation(store, quotation_id)
    rulings = []
    if valid and (added.quoting.passage, added.source.passage) != (ours, theirs):
        rulings.append(Ruling(quotation=added.id, action=Action.REBOUND, quoting=ours, source=theirs))
    if valid and added.state is not State.VALID:
        rulings.append(Ruling(quotation=added.id, action=Action.VALIDATE, note=note))
    elif note:
        rulings.append(Ruling(quotation=added.id, action=Action.NOTE, note=note))
    if not rulings:
        return added
    decisions.decide(store, rulings, reviewer(by), seen)
    return quotation(store, added.id)


def _finds(references: Resolver, row: ListRow, work: str | None, default: str | None) -> list[Find]:
    if row.id and not any((*row.quoting, *row.source)):
        raise UnresolvedError(f"no quotation has the id {row.id[:40]!r}; leave that column as it was exported")
    numbering = choice(Numbering, "numbering", row.numbering) or default or Numbering.SEPTUAGINT
    side = row.quoting._replace(document=row.quoting.document or work or "")
    quoting, *others = _placed(references, row.readings(side), numbering)
    if others:
        raise UnresolvedError(f"{side.reference[:80]} names several works; give each quoting passage its own row")
    sources = _placed(references, row.readings(row.source), numbering)
    if not side.end and (quoting.size == 1 or not side.reference):
        quoting = from_start(references, quoting, sources)
    return known(quoting, sources, choice(Reuse, "kind", row.kind))


def _placed(references: Resolver, readings: list[Side], numbering: str) -> list[Passage]:
    """The words that one side names, if only one of the ways to read it names any."""
    meanings: dict[tuple[Passage, ...], Side] = {}
    for side in readings if len(readings) > 1 else ():
        with suppress(UnresolvedError):
            meanings.setdefault(tuple(placed(references, *side, numbering)), side)
    if len(meanings) > 1:
        one, other, *_ = meanings.values()
        short, long = next(cells for cells in zip(one, other, strict=True) if cells[0] != cells[1])
        raise UnresolvedError(f"the spreadsheet holds a place as a number, so it may be {short} or {long}; {AS_TEXT}")
    return list(next(iter(meanings))) if meanings else placed(references, *readings[0], numbering)
