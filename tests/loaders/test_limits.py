import subprocess
import sys
import tarfile
import zipfile

import pytest

from florilegium.loaders.limits import FILE_BYTES, MEBIBYTE
from tests.sources import part, section, tei

CAPPED = """
import resource, sys
from florilegium.loaders.reading import read
from florilegium.loaders.sources import discover
from florilegium.schema.errors import InputError
import openpyxl, psutil
resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + (200 << 20),) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
for source in discover(sys.argv[1:]):
    try:
        print(source.stem, "read", *(len(document.text) for document in read(source).documents))
    except InputError as error:
        print(source.stem, error.cause)
"""
LAUGHS = "".join(f'<!ENTITY a{n} "{f"&a{n - 1};" * 10}">' for n in range(1, 12))
LONG = 100_000


def write_oversized(folder):
    with (folder / "large.txt").open("wb") as file:
        file.truncate(FILE_BYTES + 1)
    with zipfile.ZipFile(folder / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", b" " * (40 * MEBIBYTE))
    (folder / "sheet.xlsx").write_bytes((folder / "bomb.zip").read_bytes())
    member = tarfile.TarInfo("a.txt")
    member.size = 7 << 30
    (folder / "claim.tar").write_bytes(member.tobuf() + bytes(1024))
    return {
        "large": "larger than 256 MiB",
        "bomb": "over 200 times",
        "sheet": "unpacks to far more",
        "claim": "over 200 times",
    }


def nested(depth):
    return part(1, nested(depth - 1)) if depth else "λόγος"


REFUSED = {
    "deep.xml": (section("<hi>" * LONG + "λόγος" + "</hi>" * LONG), "more than 100 deep"),
    "deeper.xml": (tei(nested(250)), "more than 100 deep"),
    "levels.xml": (tei(nested(90)), "more than 16 levels"),
    "laughs.xml": (f'<!DOCTYPE TEI [<!ENTITY a0 "λόγος ">{LAUGHS}]>' + section("&a11;"), "expand to many times"),
    "words.xml": (
        f'<!DOCTYPE treebank [<!ENTITY a0 "α">{LAUGHS}]><treebank><word form="&a11;"/></treebank>',
        "entities",
    ),
    "wide.csv": ("α," * LONG, "more than 256 columns"),
    "empty.csv": ("," * 30_000_000, "more than 256 columns"),
}
# Runs of one character, which would take minutes if any pattern went back over them.
RUNS = {
    f"run{number}.{suffix}": (
        form(f"λόγος {sign * LONG} λόγος"),
        "over 1,000 characters" if sign in ("α", "α- ", "(A") else "read",
    )
    for number, sign in enumerate([" ", "(", "[", "‘", "-", "α", "α- ", "(A", "\n", "\t", "1"])
    for suffix, form in (("txt", str), ("xml", section))
}


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with RLIMIT_AS")
def test_hostile_files_end_at_once_under_a_cap_on_memory_and_time(tmp_path):
    expected = write_oversized(tmp_path)
    for name, (content, outcome) in (REFUSED | RUNS).items():
        (tmp_path / name.replace(".", f"{name[-3:]}.")).write_text(content, encoding="utf-8")
        expected[name.replace(".", "")] = outcome
    ended = subprocess.run([sys.executable, "-c", CAPPED, tmp_path], capture_output=True, text=True, check=False)
    assert ended.returncode == 0, ended
    outcomes = dict(line.split(" ", 1) for line in ended.stdout.splitlines())
    assert {name: outcomes[name] for name in expected if expected[name] not in outcomes[name]} == {}
