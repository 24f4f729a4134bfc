"""Measure the answers of `authorship verify` and `authorship study`, through the store that the environment names.

    python benchmarks/authorship_verdicts.py DATA GLAUX [attributions] [fathers] [groups] [--use fit] [--model NAME]

DATA holds `corpora/pta` and `bench/authorship`, and GLAUX is `corpora/glaux.tar.xz` unpacked. The texts are loaded
into the store and left there, so give it a scratch FLORILEGIUM_HOME.
"""

import argparse
import csv
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

import florilegium as fl
from florilegium.schema.document import Edition
from florilegium.schema.style import Answer, Standing
from florilegium.store.connection import Store
from florilegium.store.library import editions

STEPS = ("attributions", "fathers", "groups")
FEWEST_WORDS, WORKS_ASKED = 1000, 6
GROUPS, SIZES = 200, (2, 3, 4, 5)


def table(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"))


def loaded(store: Store, paths: Iterable[Path], collection: str) -> dict[str, Edition]:
    """By the stem of each file."""
    urns = {each.urn for each in fl.load(store, list(paths), collection=collection).documents}
    return {Path(edition.file).stem: edition for edition in editions(store) if edition.urn in urns}


def report(label: str, found: Counter, order: Iterable[str]) -> None:
    print(f"{label} ({found.total()}): " + ", ".join(f"{each} {found[each]}" for each in order), flush=True)


def attributions(store: Store, bench: Path, glaux: Path, use: str, model: str) -> None:
    """Each work against its supposed author's works in `train.tsv`, whose other authors are the colleagues."""
    files = {file.stem: file for file in glaux.rglob("*.xml")}
    rows = [row for row in table(bench / "attributions.tsv") if row["use"] == use]
    known = loaded(store, (files[row["work"]] for row in table(bench / "train.tsv")), "train")
    asked = loaded(store, (files[row["work"]] for row in rows), "questioned")
    answers = defaultdict(Counter)
    for row in rows:
        works = [edition.urn for work, edition in known.items() if work[:4] == row["work"][:4]]
        verdict = fl.authorship_verify(store, asked[row["work"]].urn, works, model, "collection:train")
        answers[row["consensus"]][verdict.answer] += 1
        print(f"  {row['consensus']}, {row['title']}: {verdict.answer}, ratio {verdict.likelihood_ratio or 0:.3g}")
    for consensus, found in answers.items():
        report(consensus.capitalize(), found, Answer)


def fathers(store: Store, archive: Path, model: str) -> None:
    """Up to six works of each Father against the other works of each Father who has two."""
    authors = defaultdict(dict)
    for edition in loaded(store, [archive], "fathers").values():
        if edition.author and edition.attribution == "genuine" and edition.words >= FEWEST_WORDS:
            authors[edition.author][edition.work] = edition.urn
    answers = defaultdict(Counter)
    for writer, works in authors.items():
        for urn in list(works.values())[:: -(-len(works) // WORKS_ASKED)]:
            for claimant, theirs in authors.items():
                if len(known := [each for each in theirs.values() if each != urn]) > 1:
                    verdict = fl.authorship_verify(store, urn, known, model, "collection:fathers")
                    answers["The author's own" if writer == claimant else "Another's"][verdict.answer] += 1
    for whose, found in answers.items():
        report(whose, found, Answer)


def groups(store: Store, folder: Path, model: str) -> None:
    """Groups of nameless samples from different works: drawn at random, and drawn from one author."""
    rows, random = {row["work"]: row for row in table(folder / "key.tsv")}.values(), np.random.default_rng(0)
    samples = loaded(store, (folder / "texts" / f"{row['sample']}.txt" for row in rows), folder.name)
    author_of = {samples[row["sample"]].urn: row["author"] for row in rows}
    drawn = [random.choice(list(author_of), size, replace=False) for size in SIZES * (GROUPS // len(SIZES))]
    true = [
        random.choice(own, size, replace=False)
        for author in sorted(set(author_of.values()))
        for size in SIZES
        if len(own := [urn for urn in author_of if author_of[urn] == author]) >= size
    ]
    for label, chosen in (("Random groups", drawn), ("One author's groups", true)):
        with tempfile.TemporaryDirectory() as scratch:
            lines = (f"{number},{urn}\n" for number, group in enumerate(chosen) for urn in group)
            (file := Path(scratch) / "groups.csv").write_text("group,text\n" + "".join(lines), encoding="utf-8")
            some = fl.authorship_study(store, file, model).groups
        report(label, Counter(each.standing for each in some), Standing)
        report(f"{label}, by the raw figures", Counter(each.raw_standing for each in some), Standing)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("glaux", type=Path)
    parser.add_argument("steps", nargs="*", metavar="STEP", help=f"Any of {', '.join(STEPS)}. The default is all.")
    parser.add_argument("--use", choices=("fit", "test"), default="test", help="The rows of attributions.tsv")
    parser.add_argument("--set", default="dev", help="The samples from which groups are drawn")
    parser.add_argument("--model", default="default")
    arguments = parser.parse_args()
    if unknown := set(steps := arguments.steps or STEPS) - set(STEPS):
        parser.error(f"there is no step {min(unknown)}")
    bench = arguments.data / "bench/authorship"
    with fl.connect() as store:
        if "groups" in steps:
            groups(store, bench / arguments.set, arguments.model)
        if "attributions" in steps:
            attributions(store, bench, arguments.glaux, arguments.use, arguments.model)
        if "fathers" in steps:
            fathers(store, arguments.data / "corpora/pta", arguments.model)


if __name__ == "__main__":
    main()
