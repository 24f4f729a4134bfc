"""Measure taggers on held-out works, and rebuild the shipped one.

    python benchmarks/tagging.py DATA [--tagger NAME]... [--fine-tune BASE] [--rebuild]

DATA holds `corpora/glaux.tar.xz`, `corpora/ud-ptnk`, `corpora/morphgnt` and `bench/authorship`.
"""

import argparse
import csv
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from florilegium.loaders.reading import read
from florilegium.loaders.sources import Source, discover
from florilegium.models.tagging import FAST, SHIPPED_WEIGHTS, Tagger, load_tagger
from florilegium.models.tagging.annotated import Annotated, accuracy
from florilegium.schema.spans import Span
from florilegium.text.keys import normal_form

CREDIT = "GLAUx (Alek Keersmaekers 2021), CC BY-SA 4.0"
OPEN_LICENCES = ("CC BY ", "CC BY-SA ", "CC-BY-SA ")
# Genesis, Ruth and James are the texts of the two other treebanks.
ANNOTATED_ELSEWHERE = {"0527-001", "0527-010", "0031-020"}


def works_of(data: Path, split: str) -> set[str]:
    with (data / "bench/authorship" / split / "key.tsv").open(encoding="utf-8") as key:
        return {row["work"] for row in csv.DictReader(key, delimiter="\t")}


def annotated(sources: Iterable[Source], open_only: bool = False) -> Iterator[Annotated]:
    for source in sources:
        for document in read(source).documents:
            if not open_only or (document.metadata.licence or "").startswith(OPEN_LICENCES):
                yield Annotated.of(document.text, Span(0, len(document.text)))


def training_texts(data: Path, glaux: Path, most_of_a_work: int) -> list[Annotated]:
    """The opening of each work, so that the longest do not crowd out the rest."""
    held_out = works_of(data, "dev") | works_of(data, "test") | ANNOTATED_ELSEWHERE
    sources = (source for source in discover([glaux]) if source.stem not in held_out)
    texts = annotated(sources, open_only=True)
    return sorted(Annotated(words[:most_of_a_work], tags[:most_of_a_work]) for words, tags in texts)


def held_out_sets(data: Path, glaux: Path) -> dict[str, list[Annotated]]:
    test, sets = works_of(data, "test"), defaultdict(list)
    for source in discover([glaux]):
        if source.stem in test:
            kind = "automatic" if b'analysis="auto"' in source.data() else "treebanked"
            sets[f"GLAUx, {kind}"] += annotated([source])
    sets["UD PTNK"] += annotated(discover([data / "corpora/ud-ptnk/grc_ptnk-ud-test.conllu"]))
    sets["MorphGNT"] += annotated(discover([data / "corpora/morphgnt"]))
    return sets


class CommonestTag:
    """The baseline: each form's commonest tag in training, and a noun for a new form."""

    def __init__(self, texts: list[Annotated]) -> None:
        counts = Counter((normal_form(word), tag) for text in texts for word, tag in zip(*text, strict=True) if tag)
        self.tags = dict(pair for pair, _ in reversed(counts.most_common()))

    def tag(self, words: list[str]) -> list[str]:
        return [self.tags.get(normal_form(word), "NOUN") for word in words]


def report(name: str, tagger: Tagger, sets: dict[str, list[Annotated]]) -> None:
    for title, texts in sorted(sets.items()):
        start = time.perf_counter()
        result = accuracy(tagger, texts)
        speed = result.words / (time.perf_counter() - start)
        print(
            f"{name}, {title}: {result.accuracy:.1%} of {result.words:,} words in {len(texts)} works, "
            f"{speed:,.0f} words/s",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--glaux", type=Path, help="GLAUx unpacked, in place of the archive")
    parser.add_argument("--tagger", action="append", help="a tagger to measure; the fast one if none is named")
    parser.add_argument("--rebuild", action="store_true", help="train the fast tagger and replace the shipped weights")
    parser.add_argument("--fine-tune", metavar="BASE", help="fine-tune this encoder, and measure it")
    parser.add_argument("--words", type=int, default=10_000, help="the most training words from one work")
    parser.add_argument("--epochs", type=int, default=3, help="of fine-tuning")
    parser.add_argument("--rate", type=float, default=5e-5, help="of fine-tuning")
    options = parser.parse_args()
    glaux = options.glaux or options.data / "corpora/glaux.tar.xz"
    sets = held_out_sets(options.data, glaux)

    if options.rebuild or options.fine_tune:
        texts = training_texts(options.data, glaux, options.words)
        size = f"{sum(len(text.words) for text in texts):,} words of {len(texts)} works"
        print(f"Training on {size}")
        report("commonest tag", CommonestTag(texts), sets)
    if options.rebuild:
        from florilegium.models.tagging.fitting import fit_fast

        SHIPPED_WEIGHTS.write_bytes(fit_fast(texts, f"{size} in {CREDIT}").to_bytes())
    if options.fine_tune:
        from florilegium.models.tagging.tuning import fine_tune

        report(options.fine_tune, fine_tune(texts, options.fine_tune, epochs=options.epochs, rate=options.rate), sets)
    for name in options.tagger or [FAST]:
        report(name, load_tagger(name), sets)


if __name__ == "__main__":
    main()
