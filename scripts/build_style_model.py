"""Rebuild the shipped style model, and the filter of biblical runs that it reads texts through.

    python scripts/build_style_model.py DATA [--glaux FOLDER]

DATA holds `corpora/bible`, `corpora/glaux.tar.xz`, `corpora/late-greek.tar.xz`, `corpora/tei-samples` and
`bench/authorship`. It needs the ml extra. The seed is fixed, but any change in how the texts are read moves the
samples, and with them the figures a little. Measure the new file with `benchmarks/authorship.py`.
"""

import argparse
import csv
import tomllib
from collections.abc import Iterator
from pathlib import Path

from safetensors.numpy import save_file

from florilegium.loaders.reading import read
from florilegium.loaders.sources import discover
from florilegium.models.style.corpus import Corpus, Work
from florilegium.models.style.files import SHIPPED_MODEL, model_bytes
from florilegium.models.style.filters import objection
from florilegium.models.style.masking import without_addresses
from florilegium.models.style.scripture import SHIPPED_FILTER, build_filter
from florilegium.models.style.training import train_default
from florilegium.models.style.wording import own_words, spelt_alike

DESCRIPTION = "GLAUx (Alek Keersmaekers 2021), and late prose from First1KGreek and Perseus, CC BY-SA"
DOUBTED = tomllib.loads(Path(__file__).with_name("doubted_works.toml").read_text(encoding="utf-8"))
BASIL = "corpora/tei-samples/tlg2040.tlg002.perseus-grc1.xml"
KEPT_UNSEEN = {"0018", "0555", "2042", "2115"}
"""Philo and Clement of Alexandria, and Origen and Hippolytus, whom the patristic set has."""
MANY_HANDS = {"0627", "0527", "0031", "2371", "2768"}
"""The Hippocratic corpus, the Bible, and two compilations: the Paschal Chronicle and the history called Gelasius's."""
APOLLODORUS = {f"0014-{speech}" for speech in ("046", "047", "049", "050", "052", "053", "059")}
"""The speeches among Demosthenes's that are commonly given to one other hand."""
SERIES = {f"2022-{oration:03}": "Theological Orations" for oration in range(7, 12)}
SERIES |= {"0645-001": "Apologies", "0645-002": "Apologies"}


def table(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"))


def training_works(data: Path, glaux: Path) -> Iterator[Work]:
    """One edition of each work. None is measured by a benchmark, or is by an author whom a benchmark keeps unseen.

    The only doubted works are the `fit` rows of the attributions, each as an imitation of its supposed author.
    """
    bench = data / "bench/authorship"
    samples = table(bench / "dev/key.tsv") + table(bench / "test/key.tsv")
    attributions = table(bench / "attributions.tsv")
    imitations = {row["work"] for row in attributions if row["use"] == "fit"}
    doubted = {f"{author}-{work}" for author, works in DOUBTED.items() for work in works.split()}
    barred = ({row["work"] for row in samples + attributions} | doubted) - imitations
    left_out = {row["work"][:4] for row in samples if row["unseen_author"] == "1"} | KEPT_UNSEEN | MANY_HANDS
    for source in discover([glaux, data / "corpora/late-greek.tar.xz", data / BASIL]):
        number = "-".join(part.removeprefix("tlg") for part in source.stem.split(".")[:2])
        if number not in barred and number[:4] not in left_out:
            [document] = read(source).documents
            if not objection(about := document.metadata):
                barred.add(number)
                wording = without_addresses(document, own_words(document, document.whole.spans))
                if number in imitations:
                    hand = "Apollodorus" if number in APOLLODORUS else number
                    yield Work(about.work_ids[0], hand, wording, passes_for=str(about.author_id))
                else:
                    yield Work(about.work_ids[0], str(about.author_id), wording, series=SERIES.get(number, ""))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--glaux", type=Path, help="GLAUx unpacked, which is quicker to read")
    arguments = parser.parse_args()
    bible = (book for source in discover([arguments.data / "corpora/bible"]) for book in read(source).documents)
    save_file({"bits": build_filter(spelt_alike(book, book.whole.spans).words for book in bible)}, SHIPPED_FILTER)
    works = sorted(training_works(arguments.data, arguments.glaux or arguments.data / "corpora/glaux.tar.xz"))
    SHIPPED_MODEL.write_bytes(model_bytes(train_default(Corpus(works, DESCRIPTION))))


if __name__ == "__main__":
    main()
