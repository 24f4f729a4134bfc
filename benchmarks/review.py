"""Measure a verdict, the import, export, sharing and merging of known references, and the HTML report in Chromium.

    python benchmarks/review.py DATA [--references 100000] [--chromium PATH] [--home FOLDER]

DATA holds `corpora/bible` and `bench/quotations/train/texts`. The references are drawn at random, with a fixed seed:
4 to 20 words of those texts, and a verse of the Bible. Commands are timed whole, from the start of the process. The
store is a new one, unless --home names one to keep. The last part needs playwright.
"""

import argparse
import csv
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from florilegium.api.quotations import decisions as verdicts
from florilegium.api.quotations.listing import CitedQuotation, quotations
from florilegium.api.quotations.review import Review
from florilegium.api.texts.loading import load
from florilegium.api.texts.passages import resolver
from florilegium.reports.quotations.exports import export
from florilegium.schema.passage import Passage
from florilegium.store.connection import Store, connect
from florilegium.store.server.process import ManagedServer

VERDICTS, REPORTED = 300, 20_000
FORGET = "MATCH (node:Fragment|Decision) WITH node LIMIT 10000 DETACH DELETE node RETURN count(*)"
QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def drawn(store: Store, count: int) -> Iterator[tuple[str, str]]:
    references, chance = resolver(store), random.Random(0)
    texts = references.select("collection:fathers")
    books = [references.document(book.document) for book in references.select("collection:bible")]
    verses = [(book.urn, *verse.span) for book in books for verse in book.citation.leaves]
    for text in chance.choices(texts, [text.size for text in texts], k=count):
        start = chance.randrange(text.size - 20)
        quoting = Passage.between(text.document, start, start + chance.randint(4, 20))
        yield references.cite(quoting), references.cite(Passage.between(*chance.choice(verses)))


def command(home: Path, name: str, *arguments: object) -> None:
    settings = {key: value for key, value in os.environ.items() if not key.startswith("NEO4J_")}
    line = [sys.executable, "-m", "florilegium", *map(str, arguments)]
    before = os.times()
    wall = seconds(
        lambda: subprocess.run(line, env=settings | {"FLORILEGIUM_HOME": str(home)}, check=True, capture_output=True)
    )
    print(
        f"{name}: {wall:.1f} s, of which the client computes for {os.times().children_user - before.children_user:.1f}"
    )


def latencies(name: str, steps: list[Callable[[], object]]) -> None:
    times = [1000 * seconds(step) for step in steps]
    print(
        f"{name}: median {statistics.median(times):.1f} ms, 95th percentile {statistics.quantiles(times, n=20)[-1]:.1f}"
    )


def time_verdicts(store: Store, chosen: list[CitedQuotation]) -> None:
    latencies("A verdict", [partial(verdicts.validate, store, each) for each in chosen])
    verdicts.undo(store, [each.id for each in chosen])
    review = Review(store, chosen)
    latencies("A verdict in review, with the next quotation read and refined", [review.accept] * len(chosen))


def time_merging(store: Store, home: Path, scratch: Path, listed: Path) -> None:
    """The store then stands for a colleague's: first with no quotations, and then with the same under its own ids."""

    def forget() -> None:
        while store.write(FORGET)[0][0]:
            pass

    command(home, "Validate them all as one step", "validate", "--in", "fathers", "--yes", "--by", "first")
    command(home, "Share them", "share", "--in", "fathers", "-o", shared := scratch / "shared.zip")
    forget()
    command(home, "Merge them into a store that has none (target 60 s)", "merge", shared)
    command(home, "Merge them again", "merge", shared)
    forget()
    command(home, "Import them again", "import", listed)
    command(home, "Reject those of the Psalms", "reject", "--against", "Ps", "--yes", "--by", "second")
    command(home, "Merge them into a store that has them all (target 60 s)", "merge", shared)


def time_report(page_file: Path, chromium: str | None) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM).new_page()
        steps = {
            "open": lambda: page.goto(page_file.as_uri()),
            "first search": lambda: page.fill("[name=search]", "θεος"),
            "next search": lambda: page.fill("[name=search]", "κυριος"),
            "clear": lambda: page.click("[type=reset]"),
            "sort by source": lambda: page.select_option("[name=order]", "source"),
            "choose a book": lambda: page.click("thead button[title=Psalms]"),
        }
        for name, step in steps.items():
            taken = seconds(step) + seconds(lambda: page.evaluate(NEXT_FRAME))
            print(f"Chromium, {name}: {taken:.2f} s, {page.inner_text('#count')}")


def measure(data: Path, home: Path, scratch: Path, count: int, chromium: str | None) -> None:
    with connect(home) as store:
        load(store, data / "corpora/bible", collection="bible")
        load(store, data / "bench/quotations/train/texts", collection="fathers")
        with (listed := scratch / "known.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("quoting", "source"), *drawn(store, count)])
        command(home, f"Import {count:,} references (target 60 s for 100,000)", "import", listed)
        for suffix in ("csv", "json", "xlsx"):
            command(
                home, f"Export as {suffix} (target 20 s)", "export", "--in", "fathers", "-o", scratch / f"all.{suffix}"
            )
        chosen = quotations(store, "collection:fathers")
        print(f"The store has {len(chosen):,} quotations. The target for a verdict is 10 ms.")
        undecided = [each for each in chosen if not each.state.is_verdict]
        time_verdicts(store, random.Random(0).sample(undecided, VERDICTS))
        reported, report = chosen[:: max(1, len(chosen) // REPORTED)][:REPORTED], scratch / "report.html"
        taken = seconds(lambda: export(store, reported, report))
        print(f"Write the report of {len(reported):,}: {taken:.1f} s, {report.stat().st_size / 1e6:.1f} MB")
        time_merging(store, home, scratch, listed)
    time_report(report, chromium)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--references", type=int, default=100_000)
    parser.add_argument("--chromium", help="the browser's program, if not playwright's own")
    parser.add_argument("--home", type=Path)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        home = options.home or Path(folder) / "home"
        try:
            measure(options.data, home, Path(folder), options.references, options.chromium)
        finally:
            if not options.home:
                ManagedServer(home).stop()


if __name__ == "__main__":
    main()
