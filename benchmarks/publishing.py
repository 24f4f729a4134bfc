"""Measure `index` and `apparatus` in each format.

    python benchmarks/publishing.py DATA [--entries 20000] [--style french] [--formats docx tex] [--home FOLDER]

DATA holds `corpora/bible` and `bench/quotations/train/texts`. The quotations are drawn as in `review.py`: 4 to 20
words of those texts, and a verse of the Bible. Commands are timed whole, from the start of the process, and the
processor's time is the command's own, without the server's. The store is a new one, unless --home names one to keep.
"""

import argparse
import csv
from pathlib import Path
from tempfile import TemporaryDirectory

from review import command, drawn

import florilegium as fl
from florilegium.store.server.process import ManagedServer

FORMATS = ("txt", "html", "docx", "tex", "csv", "xlsx", "json")


def fill(store: fl.Store, data: Path, entries: int, folder: Path) -> None:
    fl.load(store, data / "corpora/bible", collection="bible")
    fl.load(store, data / "bench/quotations/train/texts", collection="fathers")
    if fl.quotations(store, "fathers"):
        return
    with (folder / "drawn.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("quoting", "source"), *drawn(store, entries)])
    fl.import_list(store, folder / "drawn.csv")
    fl.validate(store, fl.quotations(store, "fathers"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--entries", type=int, default=20_000)
    parser.add_argument("--style", default="french")
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=FORMATS)
    parser.add_argument("--home", type=Path)
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        server = ManagedServer(home := arguments.home or folder / "home")
        try:
            with fl.Store(server.start()) as store:
                fill(store, arguments.data, arguments.entries, folder)
            for job in ("index", "apparatus --no-text", "apparatus --text"):
                for format in arguments.formats:
                    if not (job.endswith("--text") and format in ("csv", "xlsx")):
                        options = "--in", "fathers", "--style", arguments.style, "-o", folder / f"out.{format}"
                        command(home, f"{job}, {format}", *job.split(), *options)
        finally:
            if not arguments.home:
                server.stop()


if __name__ == "__main__":
    main()
