"""Measure quotation detection on the gold sets, or refit its ranker.

    python benchmarks/quotations.py DATA [accuracy|development|speed|command|cross-validate|refit]...

DATA holds corpora, bench/quotations and bench/score_quotations.py.
"""

import argparse
import csv
import os
import runpy
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from functools import cache
from itertools import pairwise
from pathlib import Path

from development_sets import DEVELOPMENT, build

from florilegium.engine.detection.pipeline import Detector
from florilegium.engine.detection.settings import Preset, Settings
from florilegium.engine.detection.tables import FITTED
from florilegium.loaders.reading import read
from florilegium.loaders.sources import discover
from florilegium.schema.spans import Span
from florilegium.system.bulk import in_bulk
from florilegium.text.tokens import words_in

SETS = ("train", "test", "commentary", "philo")
TORAH = ("GEN", "EXO", "LEV", "NUM", "DEU")
COLUMNS = ("quoting_document", "quoting_start", "quoting_end", "source_document", "source_start", "source_end")
BANDS = (0, 0.5, 0.7, 0.9, 1.01)
FOLDS = 5
UNLABELLED = ("pta/**/pta*.pta*.xml", *(f"tei-samples/tlg{author}.*perseus*" for author in ("0555", "1725", "2018")))
"""The Greek fathers whose finds give each verse its popularity."""
LEFT_OUT = ("pta0001", "pta0003.pta018", "pta0003.pta019", "pta0003.pta020", "pta0036", "pta0100")
"""Severian and Eusebius on the Psalms, which are measured; a non-commercial edition; documents that others quote."""


@cache
def documents(folder):
    return [document for source in discover([folder]) for document in read(source).documents]


def whole(texts):
    return [(document, document.whole.spans) for document in texts]


@cache
def development_folder(shared):
    folder = tempfile.TemporaryDirectory()
    build(shared, Path(folder.name))
    return folder


def folder_of(shared, name):
    return Path(development_folder(shared).name) / name if name in DEVELOPMENT else shared / "bench/quotations" / name


def texts_of(shared, name):
    return documents(folder_of(shared, name) / "texts")


def bible(shared, name="train"):
    """The sources of a set. Each book's first edition, which for Daniel is Theodotion's, is its default."""
    books = documents(shared / "corpora/bible")
    return whole(book for book in books if not name.endswith("philo") or book.metadata.book in TORAH)


def finds_of(detector, texts):
    return [find for found in detector.search(whole(texts)) for find in found]


def score(shared, name, finds):
    """What score_quotations.py makes of the finds."""
    by_urn = {document.urn: document for document in (*texts_of(shared, name), *documents(shared / "corpora/bible"))}

    def cells(passage):
        position = by_urn[passage.document].citation.position
        return passage.document, position(passage.extent.start), position(passage.extent.stop - 1)

    with tempfile.NamedTemporaryFile("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([COLUMNS, *((*cells(find.quoting), *cells(find.source)) for find in finds)])
        file.flush()
        scorer = runpy.run_path(str(shared / "bench/score_quotations.py"))["score"]
        return scorer(folder_of(shared, name) / "gold.tsv", Path(file.name))


def report(shared, name, finds, title):
    print(f"{title:28}", *(f"{measure}={value:.3f}" for measure, value in score(shared, name, finds).items()))
    for low, high in pairwise(BANDS):
        if band := [find for find in finds if low <= find.score < high]:
            mean, right = sum(find.score for find in band) / len(band), score(shared, name, band)["precision"]
            print(f"    scored from {low:.1f}: {len(band):6,} finds, mean score {mean:.2f}, right {right:.3f}")


def accuracy(shared):
    for name in SETS:
        finds = finds_of(Detector(bible(shared, name)), texts_of(shared, name))
        report(shared, name, finds, f"{name} (fitted on it)" if name == "train" else name)
    paper = Detector(bible(shared), Settings.of(Preset.PAPER))
    report(shared, "test", finds_of(paper, texts_of(shared, "test")), "test, preset paper")


def development(shared):
    for name in DEVELOPMENT:
        report(shared, name, finds_of(Detector(bible(shared, name)), texts_of(shared, name)), name)


@in_bulk()
def speed(shared):
    """With the garbage collector set as `detect` sets it."""
    sources, texts = bible(shared), texts_of(shared, "train") + texts_of(shared, "test")
    words = sum(len(text.text) for text in texts)
    started = time.perf_counter()
    detector = Detector(sources)
    print(f"lemmatising and indexing the Bible: {time.perf_counter() - started:.2f} s")
    for title in ("first search, which looks up lemmas and loads the kernels", "second search", "third search"):
        started, used = time.perf_counter(), time.process_time()
        finds_of(detector, texts)
        seconds, used = time.perf_counter() - started, time.process_time() - used
        print(f"{title}: {words:,} words in {seconds:.2f} s ({used:.2f} s of CPU), {words / seconds:,.0f} words/s")


def command(shared):
    """Time `florilegium detect` on a server of its own."""
    with tempfile.TemporaryDirectory() as home:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}

        def run(*arguments):
            started = time.perf_counter()
            line = [Path(sys.executable).with_name("florilegium"), *arguments]
            subprocess.run(line, env=environment | {"FLORILEGIUM_HOME": home}, check=True, capture_output=True)
            return time.perf_counter() - started

        try:
            run("load", shared / "corpora/bible", "--collection", "bible")
            run(
                "load", *(shared / "bench/quotations" / name / "texts" for name in SETS[:2]), "--collection", "homilies"
            )
            run("detect", "--in", "Luke 1", "--against", "Matthew 1")  # Compiles the kernels if need be.
            for title in ("writing every find", "again, with nothing new to write"):
                print(f"detect, {title}: {run('detect', '--in', 'homilies', '--against', 'bible'):.2f} s")
        finally:
            run("db", "stop")


def examples(shared):
    from florilegium.engine.detection.fitting import Example

    codes = {book.urn.split(".")[1]: book.metadata.book for book in documents(shared / "corpora/bible")}
    by_urn, known = {text.urn: text for text in texts_of(shared, "train")}, defaultdict(list)
    with (shared / "bench/quotations/train/gold.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            sections = by_urn[row["document"]].citation.by_coordinates
            places = [row[end].split(".") for end in ("start", "end")]
            start, stop = (sections[section,].start + int(word) for section, word in places)
            verses = [verse.split(":") for verse in row["verses"].split() if row["kind"] != "ignore"]
            known[row["document"]].append((Span(start - 1, stop), frozenset((codes[work], at) for work, at in verses)))
    return [Example(text, known[urn]) for urn, text in by_urn.items()]


def unlabelled(shared):
    """The longest edition of each work."""
    measured = (*LEFT_OUT, *(stem.rpartition(".")[0] for stems in DEVELOPMENT.values() for stem in stems))
    paths = sorted(path for pattern in UNLABELLED for path in (shared / "corpora").glob(pattern))
    texts = [text for path in paths if not path.name.startswith(measured) for text in documents(path)]
    return list({text.metadata.work_ids[0]: text for text in sorted(texts, key=lambda text: len(text.text))}.values())


def quoted(shared, known, library):
    """What the unlabelled texts quote, as found by a ranker that knows only the references of some examples."""
    from florilegium.engine.detection.fitting import fit, quoted_in

    finds = Detector(bible(shared), ranker=fit(known, library, {})).search(whole(unlabelled(shared)))
    return quoted_in(finds, {book.urn: book for book, _ in bible(shared)})


def cross_validate(shared):
    """Score each homily of train with a ranker that was fitted without it."""
    from florilegium.engine.detection.fitting import fit

    known, finds = examples(shared), []
    library = Detector(bible(shared)).library
    for fold in range(FOLDS):
        others = [example for number, example in enumerate(known) if number % FOLDS != fold]
        ranker = fit(others, library, quoted(shared, others, library))
        finds += finds_of(Detector(bible(shared), ranker=ranker), [example.document for example in known[fold::FOLDS]])
    report(shared, "train", finds, "train, cross-validated")


def refit(shared):
    from florilegium.engine.detection.fitting import fit, save_common_words, save_ranker
    from florilegium.engine.detection.library import Library
    from florilegium.engine.detection.settings import Feedback

    greek = (word for text in texts_of(shared, "train") for word in text.text.words.between())
    save_common_words(greek, "grc", FITTED / "words.grc.json")
    texts = (path.read_text("utf-8") for path in sorted((shared / "corpora/apuleius/impostors").glob("*.txt")))
    # Some of these files have a tagger's labels among their words.
    latin = (word for text in texts if " adj " not in text for word in words_in(text))
    save_common_words(latin, "lat", FITTED / "words.lat.json")
    known, library = examples(shared), Library(bible(shared), Settings(), Feedback())
    save_ranker(fit(known, library, quoted(shared, known, library)), FITTED / "ranker.json")


JOBS = {job.__name__.replace("_", "-"): job for job in (accuracy, development, speed, command, cross_validate, refit)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", metavar="DATA", type=Path)
    parser.add_argument("jobs", nargs="*", help="the default is speed, accuracy and command")
    options = parser.parse_args()
    if unknown := set(options.jobs) - JOBS.keys():
        parser.error(f"no job is called {', '.join(unknown)}")
    for job in options.jobs or ("speed", "accuracy", "command"):
        JOBS[job](options.shared.resolve())
