"""How fast the readers are, in words a CPU-second, on each folder or archive in a folder of corpora.

A file that is refused adds its time, and no words.
"""

import argparse
import time
from contextlib import suppress
from pathlib import Path

from florilegium.loaders.archives import archive_stem
from florilegium.loaders.reading import read
from florilegium.loaders.sources import discover
from florilegium.schema.errors import InputError


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    print("| Corpus | Documents | Words | CPU seconds | Words a second |\n|---|---|---|---|---|")
    for corpus in sorted(parser.parse_args().corpora.iterdir()):
        if corpus.is_dir() or archive_stem(corpus):
            started = time.process_time()
            sizes = []
            for source in discover([corpus]):
                with suppress(InputError):
                    sizes += [len(document.text) for document in read(source).documents]
            seconds = time.process_time() - started
            print(f"| {corpus.name} | {len(sizes):,} | {sum(sizes):,} | {seconds:.1f} | {sum(sizes) / seconds:,.0f} |")


if __name__ == "__main__":
    main()
