"""Backing a store up, and restoring it."""

from pathlib import Path

from florilegium.schema.backup import Contents
from florilegium.schema.errors import RefusedError
from florilegium.schema.progress import Progress, silent
from florilegium.store.backup import write_backup
from florilegium.store.connection import Store
from florilegium.store.restore import read_backup
from florilegium.store.revisions import sweep
from florilegium.system.files import replacing


def backup(store: Store, path: str | Path, *, progress: Progress = silent) -> Contents:
    """Write the texts, the quotations with their histories, and users' corrections to a new file."""
    if Path(path).expanduser().exists():
        raise RefusedError(f"{path} exists, and may hold decisions that the store does not. Choose a new name.")
    with replacing(path) as draft:
        return write_backup(store, draft, progress)


def restore(store: Store, path: str | Path, *, progress: Progress = silent) -> Contents:
    """Add to the store all that a backup has and it lacks. Nothing newer is undone, so it is safe to run again."""
    added = read_backup(store, Path(path).expanduser(), progress)
    sweep(store)
    return added
