"""How many of the editors' references resolve, and how fast references, `show` and `search` are.

    python benchmarks/references.py

It reads the store that the environment names and changes nothing. Load the Bible and the corpora to measure first.
"""

import random
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable

from florilegium.api.texts.passages import resolver, show, subgraph
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.store.connection import Store, connect
from florilegium.store.library import documents_of, editions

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


def editors_references(store: Store) -> None:
    references, marked, resolved = resolver(store), Counter[str](), Counter[str]()
    for document in documents_of(store, editions(store)):
        collections = references.edition(document.urn).collections
        for reference in document.marked:
            marked.update(collections)
            try:
                references.resolve_all(reference.reference)
            except UnresolvedError:
                continue
            resolved.update(collections)
    for name, total in sorted(marked.items()):
        print(f"{name}: {resolved[name]:,} of {total:,} editors' references resolve ({resolved[name] / total:.1%})")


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
        editors_references(store)
        speed(store)


if __name__ == "__main__":
    main()
