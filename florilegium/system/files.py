"""Writing a file whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from florilegium.schema.errors import InputError


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Give a draft to write, which takes the file's place only if the block ends well."""
    target = Path(path).expanduser().resolve()
    if target.exists() and not target.is_file():
        raise InputError(path, "is not a file; name the file to write")
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent, prefix=".draft-") as folder:
        yield (draft := Path(folder) / target.name)
        draft.replace(target)
