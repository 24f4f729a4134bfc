"""Ask whether anonymous homilies are Severian of Gabala's.

    python examples/severian_homilies.py SEVERIAN HOMILY...

SEVERIAN is a folder of his works, and each HOMILY is a file or a folder. Any other authors in the store serve as
his colleagues, and answers are surer with several preachers of his time.
"""

import sys
from pathlib import Path

from florilegium import authorship_verify, connect, load


def main(severian: Path, *homilies: Path) -> None:
    with connect() as store:
        known, questioned = load(store, severian, collection="severian"), load(store, homilies, collection="homilies")
        for failure in (*known.failures, *questioned.failures):
            sys.exit(f"{failure.file}: {failure.message}")
        for homily in questioned.documents:
            verdict = authorship_verify(store, homily.urn, "collection:severian")
            impostors = f" The impostors score is {verdict.impostors.score:.2f}." if verdict.impostors else ""
            print(f"{homily.title} ({Path(homily.file).stem}): {verdict.answer}. {verdict.reason}{impostors}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
