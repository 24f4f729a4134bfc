"""Fit the shipped ranker and tables of quotation detection again, or cross-validate the fitting.

    python benchmarks/fit_detection.py DATA [refit|cross-validate]

It needs the `ml` extra and the training sets that README.md lists.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from gold_sets import author_of, examples_of, sources_of, whole
from quotations import finds_of, report, report_suggestions

from florilegium.engine.detection.fitting.counting import tally
from florilegium.engine.detection.fitting.substitutions import substitutions
from florilegium.engine.detection.fitting.training import TrainingSet, fit
from florilegium.engine.detection.pipeline import Detector
from florilegium.engine.detection.tables import FITTED, common_words, substitutes
from florilegium.loaders.reading import read
from florilegium.loaders.sources import discover
from florilegium.text.keys import accented_form

TRAINING = {
    "grc": {"train": (9, 0.6), "apparatus-train": (6, 0.3), "latin-train": (1, 0.1)},
    "lat": {"latin-train": (4, 0.9), "train": (2, 0.1)},
}
"""For the ranker of each language: in how many variants each set is shown, and its share of the training."""
SETS = list(TRAINING["grc"])
LANGUAGES = {"grc": "train", "lat": "latin-train"}
FOLDS = 3
COMMON_WORDS = 10_000
UNLABELLED = {
    "pta": "pta0003.pta017 pta0004 pta0005 pta0007 pta0012 pta0013 pta0022.pta001 pta0022.pta002 pta0022.pta011 "
    "pta0022.pta012 pta0022.pta017 pta0023 pta0030 pta0037 pta0038 pta0039 pta0040",
    "tei-samples": "tlg0555.tlg001 tlg0555.tlg004. tlg0555.tlg006 tlg1443 tlg2018 tlg2040 tlg2042.tlg013",
    "late-greek.tar.xz": "tlg0645 tlg0646 tlg1205 tlg1447 tlg1725 tlg1766 tlg2021 tlg2022 "
    "tlg2057 tlg2058 tlg2733 tlg2768",
}
"""The Greek Fathers whose finds say how much each verse is quoted. None of these works is in a gold set."""


def unlabelled(data):
    """The longest edition of each work."""
    texts = [
        text
        for place, names in UNLABELLED.items()
        for source in discover([data / "corpora" / place])
        if Path(source.name).name.startswith(tuple(names.split()))
        for text in read(source).documents
        if text.metadata.language == "grc"
    ]
    return list({text.metadata.work_ids[0]: text for text in sorted(texts, key=lambda text: len(text.text))}.values())


def searched(data):
    """Each labelled and unlabelled text with what the installed ranker finds in it, and what is known of it."""
    known = {each.document: each.known for name in SETS for each in examples_of(data, name)}
    known |= dict.fromkeys(unlabelled(data), ())
    found = []
    for language, name in LANGUAGES.items():
        texts = [text for text in known if text.metadata.language == language]
        finds = Detector(whole(sources_of(data, name))).search(whole(texts))
        found += ((text, own, known[text]) for text, own in zip(texts, finds, strict=True))
    return found


def fitted(data, found, language, left_out=()):
    books = {book.urn: book for name in LANGUAGES.values() for book in sources_of(data, name)}
    tallies = [
        tally(text, author_of(text), finds, books, known) for text, finds, known in found if text not in left_out
    ]
    sets = [
        TrainingSet(
            [each for each in examples_of(data, name) if each.document not in left_out],
            Detector(whole(sources_of(data, name))).library,
            *options,
        )
        for name, options in TRAINING[language].items()
    ]
    return fit(sets, tallies)


def write_table(name, table):
    (FITTED / name).write_text(json.dumps(table, ensure_ascii=False, indent=0) + "\n", encoding="utf-8")


def refit(data):
    found = searched(data)
    for language, name in LANGUAGES.items():
        own, bible = [each for each in found if each[0].metadata.language == language], sources_of(data, name)
        counts = Counter(accented_form(word, language) for text, *_ in own for word in text.text.words.between())
        words = counts.total()
        write_table(
            f"words.{language}.json", {word: round(1e6 * n / words) for word, n in counts.most_common(COMMON_WORDS)}
        )
        # The Bible's own parallels, each pair of them once.
        finds = [
            each for each in finds_of(Detector(whole(bible)), bible) if each.quoting.document < each.source.document
        ]
        finds += (find for _, some, _ in own for find in some)
        texts = {text.urn: text for text in (*bible, *(text for text, *_ in own))}
        write_table(f"substitutes.{language}.json", substitutions(finds, texts, language))
    common_words.cache_clear()
    substitutes.cache_clear()
    for language in LANGUAGES:
        fitted(data, found, language).save(FITTED / f"ranker.{language}.safetensors")


def cross_validate(data):
    """Score each work of the Greek training sets with a ranker and counts that were fitted without it."""
    found = searched(data)
    rankers = [
        fitted(data, found, "grc", {each.document for name in SETS for each in examples_of(data, name)[fold::FOLDS]})
        for fold in range(FOLDS)
    ]
    for name in ("marked-train", "train", "apparatus-train"):
        examples, sources = examples_of(data, name), sources_of(data, name)
        folds = [(Detector(whole(sources), ranker=each), examples[fold::FOLDS]) for fold, each in enumerate(rankers)]
        finds = [find for detector, some in folds for find in finds_of(detector, [each.document for each in some])]
        report(f"{name}, cross-validated", examples, finds, sources)
        if name == "train":
            report_suggestions(f"{name}, cross-validated", folds, sources)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", metavar="DATA", type=Path)
    parser.add_argument("job", choices=("refit", "cross-validate"))
    options = parser.parse_args()
    (refit if options.job == "refit" else cross_validate)(options.data.resolve())
