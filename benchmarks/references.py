"""How many of the editors' references resolve, and how fast references, `show` and `search` are.

    python benchmarks/references.py FOLDER...   # the editors' references in these files, the Bible among them
    python benchmarks/references.py             # the speed, in the store that the environment names

It changes nothing. For the speed, load the Bible first.
"""

import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from florilegium.api.texts.passages import resolver, show, subgraph
from florilegium.engine.references.resolver import Resolver
from florilegium.loaders.reading import read
from florilegium.loaders.sources import discover
from florilegium.schema.document import Document, Edition
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.store.connection import Store, connect
from florilegium.store.library import editions

BATCH = 100_000
COMMANDS = [
    ["show", "Lk 6:45"],
    ["show", "Ps 23:1", "--numbering", "english"],
    ["search", "ἐν ἀρχῇ ἦν"],
    ["search", "--lemma", "ἀγαπάω"],
    ["search", "καί"],
]


def seconds(job: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - start


def entry(document: Document) -> Edition:
    metadata = document.metadata
    unstored = {"collections": (), "revision": "", "fingerprint": "", "file": ""}
    work, levels = metadata.book or metadata.work_ids[0], document.citation.levels
    return Edition(**metadata.model_dump(), work=work, words=len(document.text), levels=levels, **unstored)


def resolves(references: Resolver, text: str) -> bool:
    try:
        return bool(references.resolve_all(text))
    except UnresolvedError:
        return False


def editors_references(paths: Iterable[Path]) -> None:
    corpora = {path: [each for source in discover([path]) for each in read(source).documents] for path in paths}
    documents = {document.urn: document for corpus in corpora.values() for document in corpus}
    references = Resolver(map(entry, documents.values()), documents.__getitem__)
    for path, corpus in corpora.items():
        if found := [resolves(references, marked.reference) for document in corpus for marked in document.marked]:
            print(
                f"{path}: {sum(found):,} of {len(found):,} editors' references resolve ({sum(found) / len(found):.1%})"
            )


def random_passages(store: Store) -> Iterable[Passage]:
    """Up to 25 words from a place in the Bible, each word as likely as another."""
    books, chance = [edition for edition in editions(store) if edition.book], random.Random(0)
    for book in chance.choices(books, [book.words for book in books], k=BATCH):
        start = chance.randrange(book.words)
        yield Passage.between(book.urn, start, min(book.words, start + chance.randint(1, 25)))


def speed(store: Store) -> None:
    references, passages, cited = resolver(store), list(random_passages(store)), list[str]()
    print(f"cite {BATCH:,} by verse: {seconds(cited.extend, (references.cite(p, 'verse') for p in passages)):.2f} s")
    print(f"resolve those {BATCH:,}: {seconds(list, map(references.resolve, cited)):.2f} s")
    for job in (show, subgraph):
        times = [seconds(job, store, references.cite(passage)) for passage in passages[:300]]
        print(f"{job.__name__} through Python, median of 300: {1000 * statistics.median(times):.1f} ms")


def run(arguments: list[str]) -> None:
    subprocess.run([sys.executable, "-m", "florilegium", *arguments], check=True, capture_output=True)


def main() -> None:
    with connect() as store:
        print(f"{len(editions(store)):,} documents, {sum(edition.words for edition in editions(store)):,} words")
        for arguments in COMMANDS:
            median = statistics.median(seconds(run, arguments) for _ in range(5))
            print(f"florilegium {' '.join(arguments)}, median of 5: {median:.2f} s")
        speed(store)


if __name__ == "__main__":
    editors_references(map(Path, sys.argv[1:])) if sys.argv[1:] else main()
