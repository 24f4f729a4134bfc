"""Bringing in known quotations: from the editors' markup and from lists."""

from pathlib import Path

from florilegium.api.quotations.edits import apply_edits
from florilegium.api.quotations.rows import Rows
from florilegium.api.texts.passages import resolver
from florilegium.engine.quotations.known import known
from florilegium.engine.quotations.sources import Source
from florilegium.loaders.lists import read_list
from florilegium.schema.errors import InputError, RefusedError, UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress, silent
from florilegium.schema.quotation import Action, Find, Origin, Reuse
from florilegium.schema.reference import Numbering
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.finds import save_known
from florilegium.store.library import documents, editions
from florilegium.system.bulk import in_bulk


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
    described: int = 0
    """Quotations that got another kind, or another place among the sources of their words."""
    regrouped: int = 0
    """Joins and splits."""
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
        editors = references.plain.for_sources_of(document.urn)
        for marked in document.marked:
            quoting = Passage(document=document.urn, spans=(marked.span,))
            if any(map(quoting.overlaps, selected)):
                try:
                    sources = list(map(Source, editors.resolve_all(marked.reference, numbering)))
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
    encoding: str | None = None,
    by: str | None = None,
    progress: Progress = silent,
) -> ImportReport:
    """Import a CSV or XLSX list of known quotations, or an export that was edited.

    `work` is the quoting work of rows that name none. A row never overrides a decision that is newer than the sheet.
    Rows that cannot be used are reported, and the rest are imported. Importing a file again changes nothing.
    """
    rows = Rows(store, read_list(path, encoding), work, numbering, progress)
    present = sum(map(len, rows.edits.values()))
    saved = save_known(store, [find for _, find in rows.new], Origin.LIST, seen=rows.seen, progress=progress)
    for quotation_id, (edit, _) in zip(saved.ids, rows.new, strict=True):
        if any((edit.state, edit.note, edit.kind, edit.rank, edit.join, edit.split)):
            rows.edits[quotation_id].append(edit)
    applied = apply_edits(store, rows.edits, by, progress)
    causes = rows.problems | applied.refusals

    def changed(*actions: Action) -> int:
        return len({each.quotation for each in applied.decisions if each.action in actions})

    return ImportReport(
        added=saved.added,
        present=present + saved.joined,
        verdicts=changed(Action.VALIDATE, Action.REJECT, Action.UNDO),
        notes=sum(bool(each.note) for each in applied.decisions),
        described=changed(Action.KIND, Action.ORDER),
        regrouped=applied.regrouped,
        withdrawn=rows.withdrawn,
        problems=tuple(Problem(file=str(path), line=line, cause=causes[line]) for line in sorted(causes)),
    )
