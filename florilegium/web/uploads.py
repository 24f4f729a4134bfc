"""Files that are dropped on the page. They are kept, since a marked TEI copy is made from the original."""

import hashlib
import io
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

from werkzeug.datastructures import FileStorage

from florilegium.loaders.archives import archive_stem
from florilegium.schema.errors import RefusedError
from florilegium.system.files import home_folder, write_whole

_KEPT = re.compile(r"[0-9a-f]{16}\.(?:zip|tar)")


def keep(files: Sequence[FileStorage]) -> list[str]:
    """Save each file under a name that comes from its content. Its own name is only a label in an archive."""
    if not (named := [file for file in files if file.filename]):
        raise RefusedError("Choose a file.")
    return [_keep(PureWindowsPath(file.filename or "").name, file.read()) for file in named]


def _keep(label: str, content: bytes) -> str:
    name = hashlib.sha256(label.encode() + content).hexdigest()[:16]
    if archive_stem(Path(label)) is None:
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            archive.writestr(zipfile.ZipInfo(label), content)
        content, label = packed.getvalue(), ".zip"
    name += ".zip" if label.lower().endswith(".zip") else ".tar"
    write_whole(path_of(name), content)
    return name


def path_of(name: str) -> Path:
    if not _KEPT.fullmatch(name):
        raise RefusedError("No such file was dropped here. Choose it again.")
    return home_folder() / "uploads" / name
