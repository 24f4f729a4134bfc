"""Sending one's work on some texts to a colleague who has a store of his own, and merging his."""

from pathlib import Path

from florilegium.api.outputs import OutputFile
from florilegium.api.quotations.linking import link_sources
from florilegium.api.quotations.listing import Scope
from florilegium.api.texts.passages import resolver
from florilegium.schema.backup import Contents, Restored
from florilegium.schema.progress import Progress, silent
from florilegium.schema.quotation import Origin
from florilegium.schema.reference import Numbering
from florilegium.schema.selection import Selection
from florilegium.store.archive import opened_archive
from florilegium.store.backup import write_share
from florilegium.store.connection import Store
from florilegium.store.library import editions
from florilegium.store.merging import merge_quotations
from florilegium.store.quotations import all_quotations_in
from florilegium.store.restore import add_documents, other_names
from florilegium.system.bulk import in_bulk


@in_bulk()
def share(
    store: Store,
    within: Selection,
    output: str | Path,
    *,
    numbering: Numbering | str | None = None,
    force: bool = False,
    progress: Progress = silent,
) -> Contents:
    """Write a file for a colleague with the quotations in a selection that anyone has added or decided on.

    It has their histories and notes, and the texts that are selected whole. It has no other text, note or verdict.
    """
    file, seen = OutputFile(output, store, force), editions(store)
    scope = Scope(store, resolver(store), within, numbering)
    made = (each for urn in sorted(scope.urns) for each in all_quotations_in(store, urn))
    work = [each for each in made if (each.reviewed or each.origin is Origin.LIST) and scope.holds(each.quoting)]
    with file.opened() as opened:
        return write_share(store, opened, scope.whole & {each.urn for each in seen}, work, seen, progress)


@in_bulk()
def merge(store: Store, path: str | Path, *, progress: Progress = silent) -> Restored:
    """Take in a colleague's work, and those of its texts that the store lacks. Merging it again changes nothing.

    Verdicts that agree are joined. A quotation on which they differ is disputed, with both names, until it gets a
    new verdict.
    """
    with opened_archive(Path(path).expanduser()) as archive:
        names = other_names(store, archive)
        wanted = (edition for edition in archive.manifest.documents if edition.urn not in names)
        documents = add_documents(store, archive, wanted, progress)
        merged = merge_quotations(store, archive, names, progress)
    link_sources(store)
    return merged.model_copy(update={"documents": documents})
