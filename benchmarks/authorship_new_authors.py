"""Measure the default preset where it is weakest: among authors of one kind, none of whom it has seen.

    python benchmarks/authorship_new_authors.py DATA [kinds] [fathers] [--glaux FOLDER]

`kinds` trains on `train.tsv` without one kind of writing at a time, and measures on that kind. Settings are chosen by
it. `fathers` puts each work of the Patristic Text Archive to each of its authors, under the shipped model.
DATA holds `corpora` and `bench/authorship`. No store is needed.
"""

import argparse
import csv
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from florilegium.api.authorship.verify import LIKELY, SURE, answer_of
from florilegium.loaders.reading import read
from florilegium.loaders.sources import discover
from florilegium.models.style.calibration import Trials, across_works
from florilegium.models.style.corpus import Corpus, Work
from florilegium.models.style.files import SHIPPED_MODEL, read_model
from florilegium.models.style.filters import objection
from florilegium.models.style.measures import auroc
from florilegium.models.style.model import Model
from florilegium.models.style.training import train_default
from florilegium.models.style.wording import own_words, spread
from florilegium.schema.style import Answer

DOUBTED = tomllib.loads((Path(__file__).parents[1] / "scripts/doubted_works.toml").read_text(encoding="utf-8"))
KINDS = {
    "Christians and Philo": "0018 0555 1205 1216 1271 1350 1443 1622 1725 1766 2063 2959",
    "Attic orators": "0010 0014 0017 0027 0030 0034 0540",
    "Rhetoricians": "0081 0560 0592 0606 0613 2027 2178",
    "Sophists and novelists": "0062 0284 0545 0561 0638 0641 2003",
    "Classical philosophers": "0032 0059 0086 0093",
    "Imperial treatises": "0007 0018 0057 0555 0557 0648 0732 1205 2959",
    "Exact sciences": "0358 0361 0552 0556 0559 1181 1799 2137",
    "Drama": "0006 0011 0019 0085",
}
"""By the TLG numbers of their authors."""
LEANING = "leaning to one author"
OUTCOMES = (Answer.SAME, LEANING, Answer.UNDECIDED, Answer.DIFFERENT)
CLEMENT = "tlg0555.tlg00[146].perseus*"
SAMPLES_A_WORK, SAMPLES_AN_AUTHOR = 5, 24


def table(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"))


def glaux_works(data: Path, glaux: Path, trained_on: set[str]) -> Iterator[Work]:
    """None is of the test set or by an author whom it keeps unseen."""
    test = {row["work"] for row in table(data / "bench/authorship/test/key.tsv")}
    barred = test | {f"{author}-{work}" for author, works in DOUBTED.items() for work in works.split()}
    for source in discover([glaux, *sorted((data / "corpora/tei-samples").glob(CLEMENT))]):
        author = source.stem.removeprefix("tlg")[:4]
        if source.stem in trained_on or (source.stem not in barred and author in " ".join(KINDS.values()).split()):
            [document] = read(source).documents
            yield Work(source.stem, author, own_words(document, document.whole.spans))


def pairs_line(model: Model, works: Sequence[Work]) -> str:
    """Samples of the works, as `authorship score` measures them together and two at a time."""
    taken: Counter[str] = Counter()
    rows = []
    for work in (works[number] for number in np.random.default_rng(0).permutation(len(works))):
        if taken[work.author] < SAMPLES_AN_AUTHOR:
            samples = spread(model.samples(work.wording), SAMPLES_A_WORK)
            taken[work.author] += len(samples)
            rows += [(sample, work.key, work.author) for sample in samples]
    texts, keys, authors = zip(*rows, strict=True)
    [embeddings], fair, figures = model.embed([texts]), across_works(np.array(keys)), []
    for label, together in (("in company", True), ("alone", False)):
        distances, precisions, _ = model.members[0].compare_samples(
            embeddings, company=np.full(len(texts), together, np.float32)
        )
        trials, claimed = Trials.within(distances, np.array(authors), fair), precisions[fair] >= SURE
        right = f"{trials.same[claimed].sum()} of {claimed.sum()} claims right, of {trials.same.sum()} true pairs"
        figures.append(f"{label} AUROC {auroc(trials):.3f}, {right}")
    return f"{len(texts)} samples; " + "; ".join(figures)


def verdicts(model: Model, works: Sequence[Work], rivals: bool) -> Counter[tuple[str, bool, str]]:
    """Each work against each author's other works. Its own author is never a rival, as if no one knew of them."""
    embedded = list(model.embed(spread(model.samples(work.wording), 12) for work in works))
    oeuvres = defaultdict(list)
    for work, embeddings in zip(works, embedded, strict=True):
        oeuvres[work.author].append(embeddings)
    centres = {author: np.vstack(own).mean(axis=0, keepdims=True) for author, own in oeuvres.items()}
    found: Counter[tuple[str, bool, str]] = Counter()
    for work, text in zip(works, embedded, strict=True):
        for author, own in oeuvres.items():
            if len(known := [each for each in own if each is not text]) > 1:
                others = [centre for name, centre in centres.items() if rivals and name not in (author, work.author)]
                [weighing] = model.members[0].weigh([text], known, others)
                answer = answer_of(weighing)
                leans = answer is Answer.UNDECIDED and weighing.precisions.min() >= LIKELY
                found[author, author == work.author, LEANING if leans else answer] += 1
    return found


def verdicts_line(found: Mapping[tuple[str, bool, str], int], authors: Iterable[str] = ()) -> str:
    def tally(genuine: bool) -> str:
        counts = (sum(found.get((author, genuine, answer), 0) for author in claimants) for answer in OUTCOMES)
        return ", ".join(f"{count} {answer}" for count, answer in zip(counts, OUTCOMES, strict=True))

    claimants = set(authors) or {author for author, _, _ in found}
    return f"own works: {tally(True)}; others' works: {tally(False)}"


def kinds(data: Path, glaux: Path) -> None:
    trained_on = {row["work"] for row in table(data / "bench/authorship/train.tsv")}
    works = list(glaux_works(data, glaux, trained_on))
    found: dict[bool, Counter[tuple[str, bool, str]]] = {True: Counter(), False: Counter()}
    for kind, authors in KINDS.items():
        model = train_default(Corpus([w for w in works if w.key in trained_on and w.author not in authors.split()], ""))
        sound = [
            work
            for work in works
            if work.author in authors.split()
            and work.key[5:] not in DOUBTED.get(work.author, "").split()
            and not model.caveat(work.wording, "grc")
        ]
        print(f"{kind}: {pairs_line(model, sound)}", flush=True)
        few = [work for author in authors.split() for work in spread([w for w in sound if w.author == author], 12)]
        for rivals, total in found.items():
            total += verdicts(model, few, rivals)
    print(f"All kinds, with rivals, {verdicts_line(found[True])}\nWithout, {verdicts_line(found[False])}")


def fathers(data: Path) -> None:
    model, longest = read_model(SHIPPED_MODEL), dict[str, Work]()
    for source in discover([data / "corpora/pta"]):
        [document] = read(source).documents
        work = Work(
            document.metadata.work_ids[0], str(document.metadata.author), own_words(document, document.whole.spans)
        )
        if not objection(document.metadata) and not model.caveat(work.wording, "grc"):
            longest[work.key] = max(longest.get(work.key, work), work, key=lambda each: len(each.wording))
    for rivals in (True, False):
        found = verdicts(model, list(longest.values()), rivals)
        print(f"The Fathers, {'with' if rivals else 'without'} rivals, {verdicts_line(found)}")
        for author in sorted({author for author, _, _ in found}):
            print(f"  Put to {author}, {verdicts_line(found, [author])}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("steps", nargs="*", metavar="STEP", help="kinds or fathers. The default is both.")
    parser.add_argument("--glaux", type=Path, help="GLAUx unpacked, which is quicker to read")
    arguments = parser.parse_args()
    if unknown := set(steps := arguments.steps or ("kinds", "fathers")) - {"kinds", "fathers"}:
        parser.error(f"there is no step {min(unknown)}")
    if "kinds" in steps:
        kinds(arguments.data, arguments.glaux or arguments.data / "corpora/glaux.tar.xz")
    if "fathers" in steps:
        fathers(arguments.data)


if __name__ == "__main__":
    main()
