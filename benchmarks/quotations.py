"""Measure quotation detection and `suggest` on gold sets.

    python benchmarks/quotations.py DATA accuracy [SET...]
    python benchmarks/quotations.py DATA suggest [SET...]
    python benchmarks/quotations.py DATA paper [SET...]
    python benchmarks/quotations.py DATA speed

README.md says what DATA holds, and which sets there are. With none named, the development sets are measured.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import numpy as np
from build_gold_sets import DEVELOPMENT
from gold_sets import examples_of, folder_of, score, sources_of, texts_of, verses_named, whole

from florilegium.engine.detection import suggestion
from florilegium.engine.detection.fitting.examples import Status
from florilegium.engine.detection.pipeline import Detector
from florilegium.engine.detection.settings import Settings
from florilegium.schema.passage import Passage

BANDS = (0, 0.5, 0.7, 0.9, 1.01)


def finds_of(detector, texts):
    return [find for found in detector.search(whole(texts)) for find in found]


def report(title, examples, finds, sources):
    print(f"{title}:", ", ".join(f"{name} {value:.3f}" for name, value in score(examples, finds, sources).items()))
    for low, high in pairwise(BANDS):
        if band := [find for find in finds if low <= find.score < high]:
            mean, right = np.mean([find.score for find in band]), score(examples, band, sources)["precision"]
            print(f"    scored from {low:.1f}: {len(band):6,} finds, mean score {mean:.2f}, right {right:.3f}")


def report_suggestions(title, folds, sources):
    """Give `suggest` the words of each reference. `folds` are detectors, each with the examples to try it on."""
    by_urn, rows = {source.urn: source for source in sources}, []
    for detector, examples in folds:
        for text, known in ((each.document, known) for each in examples for known in each.known if known.is_reference):
            finds = suggestion.suggest(detector, text, Passage(document=text.urn, spans=(known.span,)), 5)
            hits = [bool(known.verses & verses_named(find, by_urn)) for find in finds]
            rows.append((known.status is Status.ALLUSION, any(hits[:1]), any(hits), finds[0].score if finds else 0))
    allusion, first, among_five, scores = np.array(rows).T
    for kind, own in (("references", allusion >= 0), ("allusions", allusion > 0)):
        if own.any():
            print(f"{title}, {own.sum():,} {kind}: first {first[own].mean():.3f}, in five {among_five[own].mean():.3f}")
    for low, high in pairwise(BANDS):
        if (band := (low <= scores) & (scores < high)).any():
            print(
                f"    from {low:.1f}: {band.sum():5,}, mean {scores[band].mean():.2f}, right {first[band].mean():.3f}"
            )


def accuracy(data, name, preset="default"):
    sources = sources_of(data, name)
    finds = finds_of(Detector(whole(sources), Settings.of(preset)), texts_of(data, name))
    report(name, examples_of(data, name), finds, sources)


def paper(data, name):
    accuracy(data, name, "paper")


def suggest(data, name):
    sources = sources_of(data, name)
    report_suggestions(name, [(Detector(whole(sources)), examples_of(data, name))], sources)


TIME_SUGGEST = """
import statistics, time, florilegium as fl
with fl.connect() as store:
    seconds = []
    for each in fl.quotations(store, "homilies")[::20]:
        started = time.perf_counter()
        fl.suggest(store, each.quoting_reference, "bible")
        seconds.append(time.perf_counter() - started)
print(f"suggest: {seconds[0]:.2f} s at first, and then a median of {1000 * statistics.median(seconds):.0f} ms")
"""


def speed(data):
    """Time `detect` and `suggest` on the homilies of `train` and `test`, with a server of their own."""
    with tempfile.TemporaryDirectory() as home:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
        environment["FLORILEGIUM_HOME"] = home

        def run(*arguments):
            started = time.perf_counter()
            line = [Path(sys.executable).with_name("florilegium"), *arguments]
            subprocess.run(line, env=environment, check=True, capture_output=True)
            return time.perf_counter() - started

        try:
            seconds = run("load", data / "corpora/bible", "--collection", "bible")
            seconds += run(
                "load", *(folder_of(data, name) / "texts" for name in ("train", "test")), "--collection", "homilies"
            )
            run("detect", "--in", "Luke 1", "--against", "Matthew 1")  # Compiles the kernels if need be.
            first, again = (run("detect", "--in", "homilies", "--against", "bible") for _ in range(2))
            print(f"detect: {first:.2f} s, and {again:.2f} s with nothing new to write")
            print(f"from files and no store to stored finds: {seconds + first:.1f} s")
            subprocess.run([sys.executable, "-c", TIME_SUGGEST], env=environment, check=True)
        finally:
            run("db", "stop")


JOBS = {job.__name__: job for job in (accuracy, suggest, paper)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", metavar="DATA", type=Path)
    parser.add_argument("job", choices=(*JOBS, "speed"))
    parser.add_argument("sets", metavar="SET", nargs="*", default=list(DEVELOPMENT))
    options = parser.parse_args()
    if options.job == "speed":
        speed(options.data.resolve())
    else:
        for set_name in options.sets:
            JOBS[options.job](options.data.resolve(), set_name)
