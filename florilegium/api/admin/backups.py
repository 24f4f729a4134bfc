"""Backing a store up, and restoring it."""

from pathlib import Path

from florilegium.api.quotations.linking import link_sources
from florilegium.schema.backup import Contents, Restored
from florilegium.schema.errors import RefusedError
from florilegium.schema.progress import Progress, silent
from florilegium.store.archive import opened_archive
from florilegium.store.backup import write_backup
from florilegium.store.connection import Store
from florilegium.store.merging import merge_quotations
from florilegium.store.restore import restore_catalogue
from florilegium.store.revisions import sweep
from florilegium.system.bulk import in_bulk
from florilegium.system.files import replacing


@in_bulk()
def backup(store: Store, path: str | Path, *, progress: Progress = silent) -> Contents:
    """Write the texts, the quotations with their histories, and users' corrections to a new file."""
    if Path(path).expanduser().exists():
        raise RefusedError(f"{path} exists, and may hold decisions that the store does not. Choose a new name.")
    with replacing(path) as draft:
        return write_backup(store, draft, progress)


@in_bulk()
def restore(store: Store, path: str | Path, *, progress: Progress = silent) -> Restored:
    """Add to the store all that a backup has and it lacks. Nothing newer is undone, so it is safe to run again.

    Where the two have different verdicts on one quotation, both are kept and it is disputed.
    """
    with opened_archive(Path(path).expanduser()) as archive:
        documents = restore_catalogue(store, archive, progress)
        restored = merge_quotations(store, archive, {}, progress)
    link_sources(store)
    sweep(store)
    return restored.model_copy(update={"documents": documents})
