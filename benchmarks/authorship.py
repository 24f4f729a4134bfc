"""Measure the style models on pairs of samples: accuracy, honesty of the precisions, agreement over seeds, speed.

    python benchmarks/authorship.py DATA [shipped] [trained] [paper] [speed] [--glaux FOLDER] [--sets dev ...]

DATA holds `corpora/glaux.tar.xz` and `bench/authorship`. No store is needed.
"""

import argparse
import csv
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from florilegium.loaders.reading import read
from florilegium.loaders.sources import discover
from florilegium.models.style.calibration import Trials, across_works
from florilegium.models.style.corpus import Corpus, Work, draw_samples
from florilegium.models.style.features import lengths_of
from florilegium.models.style.files import SHIPPED_MODEL, read_model
from florilegium.models.style.masking import without_addresses
from florilegium.models.style.measures import auroc, fleiss_kappa
from florilegium.models.style.model import Model
from florilegium.models.style.paper import train_paper
from florilegium.models.style.paper_network import relative_frequencies
from florilegium.models.style.shared_wording import borrowed_words, runs_of
from florilegium.models.style.training import train_default
from florilegium.models.style.verdict import SURE
from florilegium.models.style.wording import Wording, own_words, printed_words
from florilegium.models.tagging import load_tagger
from florilegium.schema.distance import Distance
from florilegium.schema.document import Document, Edition
from florilegium.schema.style import Mining, Network

STEPS = ("shipped", "trained", "paper", "speed")
SEEDS = range(10)
PHILO = "Philo Judaeus"
"""No model is trained on him, though the table lists him."""


class Labelled(NamedTuple):
    rows: list[dict[str, str]]
    documents: list[Document]

    def column(self, name: str) -> np.ndarray:
        return np.array([row[name] for row in self.rows])


def labelled(table: Path, column: str, texts: Path) -> Labelled:
    with table.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    wanted = {row[column] for row in rows}
    documents = {source.stem: read(source).documents[0] for source in discover([texts]) if source.stem in wanted}
    return Labelled(rows, [documents[row[column]] for row in rows])


def wordings(texts: Labelled, paper: bool) -> list[Wording]:
    if paper:
        tagger = load_tagger()
        return [printed_words(each, each.whole.spans, tagger) for each in texts.documents]
    return [without_addresses(each, own_words(each, each.whole.spans)) for each in texts.documents]


def unshared(samples: Labelled, texts: list[Wording]) -> list[Wording]:
    """Without the wording that two samples share, as in a store that holds just these."""
    stored = {"levels": (), "collections": (), "revision": "", "fingerprint": "", "file": ""}
    by_urn = {each.urn: each for each in samples.documents}
    editions = [
        Edition(**dict(each.metadata), work=urn, words=len(each.text), **stored) for urn, each in by_urn.items()
    ]
    found = borrowed_words(editions, editions, lambda edition: runs_of(by_urn[edition.urn]))
    return [text[~np.isin(text.offsets, each.quoted)] for text, each in zip(texts, found, strict=True)]


def corpus(train: Labelled, paper: bool) -> Corpus:
    works = zip(train.rows, wordings(train, paper), strict=True)
    return Corpus(
        [Work(row["work"], row["author"], text) for row, text in works if row["author"] != PHILO], "train.tsv"
    )


@contextmanager
def timed(label: str) -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    print(f"{label}: {time.perf_counter() - wall:.1f} s, {time.process_time() - cpu:.1f} s of CPU", flush=True)


def percent(flags: np.ndarray) -> str:
    return f"{flags.mean():.1%}" if len(flags) else "none"


def report(label: str, model: Model, sets: dict[str, Labelled]) -> None:
    """Over the ordered pairs from different works, each alone."""
    for name, samples in sets.items():
        texts = wordings(samples, paper=model.card.network is not None)
        texts = unshared(samples, texts) if model.reading.masked else texts
        measured, fair = model.measure(texts), across_works(samples.column("work"))
        sound = np.array([not model.caveat(text, "grc") for text in texts])
        judged = np.outer(sound, sound)
        runs = [member.compare_samples(member.encoder.embed(*measured)) for member in model.members]
        distances, authors, unseen = runs[0].distances, samples.column("author"), samples.column("unseen_author") == "1"
        trials = Trials.within(distances, authors, fair)
        strangers = Trials.within(distances, authors, fair & np.outer(unseen, unseen))
        claimed = (judged & (runs[0].precisions >= SURE))[fair]
        kappas = {
            level: fleiss_kappa(np.array([(judged & (run.precisions >= level))[fair] for run in runs]))
            for level in (SURE, 0.95)
        }
        first = np.isin(np.arange(len(texts)), np.unique(samples.column("work"), return_index=True)[1])
        print(
            f"{label}, {name}: AUROC {auroc(trials):.3f}, among unseen authors {auroc(strangers):.3f}; "
            f"at {SURE}, {claimed.sum()} pairs, right {percent(trials.same[claimed])} "
            f"(with one sample a work {percent(trials.same[claimed & np.outer(first, first)[fair]])}), "
            f"recall {percent(claimed[trials.same])}; {(~sound).sum()} samples not judged"
            + "".join(f"; kappa at {level} {kappa:.2f}" for level, kappa in kappas.items() if kappa is not None),
            flush=True,
        )


def paper(train: Labelled, sets: dict[str, Labelled]) -> None:
    from florilegium.models.style.paper_training import Examples, fit_network

    works = corpus(train, paper=True)
    model = train_paper(works, Network(), SEEDS)
    report("Paper, SNR", model, sets)
    variants = {
        "its code's mining": Network(mining=Mining.CODE),
        "Manhattan": Network(distance=Distance.MANHATTAN),
        "L2": Network(distance=Distance.L2),
    }
    for label, network in variants.items():
        report(f"Paper, {label}", train_paper(works, network), sets)

    drawn = draw_samples(works.works, Network(), 0)
    everything = Examples(
        relative_frequencies(model.vocabulary.count(drawn.samples), lengths_of(drawn.samples)), drawn.authors
    )
    dev = Examples(everything.frequencies[::10], everything.authors[::10])
    with timed(f"The paper's 100 epochs on {len(drawn.samples)} samples"):
        fit_network(everything, dev, Network(most_epochs=100), 0)


def speed(model: Model, train: Labelled, counts: Sequence[int] = (500, 5000)) -> None:
    windows = [
        window for text in wordings(train, paper=False) for window in text.windows(range(0, len(text) - 1000, 150))
    ]
    for count in counts:
        with timed(f"Counting and embedding {len(windows[:count])} samples"):
            embeddings = np.vstack(list(model.embed([window] for window in windows[:count])))
        with timed("Their distances and precisions"):
            model.members[0].compare_samples(embeddings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("steps", nargs="*", metavar="STEP", help=f"Any of {', '.join(STEPS)}. The default is all.")
    parser.add_argument("--glaux", type=Path, help="GLAUx unpacked, which is quicker to read")
    parser.add_argument("--sets", nargs="+", default=["dev", "test", "patristic"])
    arguments = parser.parse_args()
    if unknown := set(steps := arguments.steps or STEPS) - set(STEPS):
        parser.error(f"there is no step {min(unknown)}")
    bench = arguments.data / "bench/authorship"
    sets = {name: labelled(bench / name / "key.tsv", "sample", bench / name / "texts") for name in arguments.sets}
    if "shipped" in steps:
        report("Shipped", read_model(SHIPPED_MODEL), sets)
    if set(steps) == {"shipped"}:
        return
    train = labelled(bench / "train.tsv", "work", arguments.glaux or arguments.data / "corpora/glaux.tar.xz")
    if "trained" in steps:
        with timed("Training the default preset with three seeds"):
            model = train_default(corpus(train, paper=False), SEEDS[:3])
        report("Default on train.tsv", model, sets)
    if "paper" in steps:
        paper(train, sets)
    if "speed" in steps:
        speed(read_model(SHIPPED_MODEL), train)


if __name__ == "__main__":
    main()
