"""Measure `refine` on gold bounds that were made coarse on purpose, or refit its weights.

    python benchmarks/refinement.py DATA [--refit] [--sets NAME...] [--every N]

README.md says what DATA holds.
"""

import argparse
import csv
import json
import time
from pathlib import Path

import numpy as np
from gold_sets import documents, folder_of, texts_of
from scipy.optimize import minimize

from florilegium.engine.refinement.ends import WEIGHTS, choices
from florilegium.engine.refinement.proposal import candidates, refine
from florilegium.schema.passage import Passage
from florilegium.schema.spans import Span, joined

SETS = ("train", "test", "commentary", "philo")
LINE, PARAGRAPH = 10, 100
SHARPNESS, PENALTY = 6, 0.5


def whole(span, size):
    return Span(span.start // size * size, -(-span.stop // size) * size)


COARSENINGS = {
    "whole lines": lambda span, verse: whole(span, LINE),
    "whole paragraphs": lambda span, verse: whole(span, PARAGRAPH),
    "start: first line": lambda span, verse: whole(Span(span.start, span.start + 1), LINE),
    "start: first word": lambda span, verse: Span(span.start, span.start + 1),
    "start, as imported": lambda span, verse: Span(span.start, span.start + verse.size),
    "end: last 12 words": lambda span, verse: Span(max(0, span.stop - 12), span.stop),
    "exact already": lambda span, verse: span,
}


def gold(shared, name):
    """Each reference as its text, its exact span, its book and the verses named in that book."""
    texts = {text.urn: text for text in texts_of(shared, name)}
    books = {book.urn.split(".")[1]: book for book in reversed(documents(shared / "corpora/bible"))}
    with (folder_of(shared, name) / "gold.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["kind"] != "ignore":
                text, named = texts[row["document"]], [verse.split(":") for verse in row["verses"].split()]
                places = (row[end].split(".") for end in ("start", "end"))
                start, stop = (text.citation.by_coordinates[section,].start + int(word) for section, word in places)
                book = books[named[0][0]]
                units = (
                    book.citation.by_coordinates.get(tuple(at.split("."))) for work, at in named if work == named[0][0]
                )
                if verses := sorted(unit.span for unit in units if unit):
                    yield text, Span(start - 1, stop), book, verses


def coarsened(reference, coarsening):
    """The arguments of `refine`. A reference that gives only the start names only the first verse too."""
    text, span, book, verses = reference
    start, stop = COARSENINGS[coarsening](span, verses[0])
    cited = Passage(document=book.urn, spans=joined(verses[:1] if coarsening.startswith("start") else verses))
    return text, Passage.between(text.urn, start, min(stop, len(text.text))), book, cited


def word_f1(passages, spans):
    """Each passage is scored against its own reference alone, and the words are pooled."""
    pairs = [(set(passage.offsets()), set(range(*span))) for passage, span in zip(passages, spans, strict=True)]
    return (
        2 * sum(len(ours & theirs) for ours, theirs in pairs) / sum(len(ours) + len(theirs) for ours, theirs in pairs)
    )


def measure(name, references):
    spans = [span for _, span, _, _ in references]
    for coarsening in COARSENINGS:
        cases, started = [coarsened(reference, coarsening) for reference in references], time.process_time()
        proposals = [refine(*case) for case in cases]
        milliseconds = 1000 * (time.process_time() - started) / len(cases)
        before = [given for _, given, _, _ in cases]
        after = [found.quoting if found else given for found, given in zip(proposals, before, strict=True)]
        exact = np.mean([passage.extent == span for passage, span in zip(after, spans, strict=True)])
        print(
            f"{name:10} {len(cases):5,} {coarsening:20} word F1 {word_f1(before, spans):.3f} -> "
            f"{word_f1(after, spans):.3f}, both ends exact {exact:.3f}, "
            f"no proposal {proposals.count(None) / len(cases):.3f}, {milliseconds:.1f} ms each"
        )


def refit(references):
    """Make likely the bounds that are nearly right. The references take the coarsenings in turn."""
    tables, gains = [], []
    for number, reference in enumerate(references):
        case, gold_span = coarsened(reference, list(COARSENINGS)[number % len(COARSENINGS)]), reference[1]
        if options := [choices(match, *case) for match in candidates(*case)]:
            starts, stops = (np.concatenate([option[side] for option in options]) for side in (0, 1))
            shared = np.maximum(np.minimum(stops, gold_span.stop) - np.maximum(starts, gold_span.start), 0)
            names = list(options[0].features)
            gains.append((2 * shared / (stops - starts + gold_span.size)) ** SHARPNESS + 1e-3 / len(starts))
            tables.append(np.hstack([np.array(list(option.features.values()), float) for option in options]).T)
    table, gain, sizes = np.vstack(tables), np.concatenate(gains), np.array([len(each) for each in gains])
    firsts = np.cumsum(sizes) - sizes

    def loss(weights):
        scores = table @ weights
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, firsts), sizes))
        total, gained = np.add.reduceat(odds, firsts), np.add.reduceat(odds * gain, firsts)
        slope = odds / np.repeat(total, sizes) - odds * gain / np.repeat(gained, sizes)
        return np.log(total / gained).sum() + PENALTY * weights @ weights, slope @ table + 2 * PENALTY * weights

    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="BFGS").x
    WEIGHTS.write_text(json.dumps(dict(zip(names, fitted.round(2).tolist(), strict=True)), indent=0) + "\n", "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", metavar="DATA", type=Path)
    parser.add_argument("--refit", action="store_true", help="fit the weights to train first")
    parser.add_argument("--sets", nargs="*", choices=SETS, default=SETS)
    parser.add_argument("--every", type=int, default=1, help="measure only every Nth reference")
    options = parser.parse_args()
    if options.refit:
        refit(list(gold(options.shared, "train")))
    for name in options.sets:
        measure(name, list(gold(options.shared, name))[:: options.every])
