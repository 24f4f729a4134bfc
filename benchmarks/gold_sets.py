"""Reading the gold sets of quotations, and scoring finds against them. README.md describes their layout."""

import csv
import tempfile
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
from build_gold_sets import EDITIONS, build

from florilegium.engine.detection.fitting.examples import Example, Known, Status
from florilegium.loaders.reading import read
from florilegium.loaders.sources import discover
from florilegium.schema.spans import Span, SpanIndex

PENTATEUCH = ("GEN", "EXO", "LEV", "NUM", "DEU")


@cache
def documents(path):
    return [document for source in discover([path]) for document in read(source).documents]


def whole(texts):
    return [(document, document.whole.spans) for document in texts]


@cache
def _scratch():
    return tempfile.TemporaryDirectory()


@cache
def folder_of(data, name):
    """A set that DATA lacks is built from its corpora, if it is one that can be."""
    if (given := data / "bench/quotations" / name).is_dir():
        return given
    if name not in EDITIONS:
        raise SystemExit(f"{given} is missing.")
    build(data, Path(_scratch().name), [name])
    return Path(_scratch().name) / name


def texts_of(data, name):
    return documents(folder_of(data, name) / "texts")


def sources_of(data, name):
    """Each book's first edition, which for Daniel is Theodotion's, is its default."""
    if name == "homer":
        return documents(data / "corpora/homer")
    if name.startswith("latin"):
        return documents(data / "bench/quotations/vulgate")
    return [
        book for book in documents(data / "corpora/bible") if "philo" not in name or book.metadata.book in PENTATEUCH
    ]


def _name_of(source):
    return source.metadata.book or source.urn.split(".")[1]


def author_of(text):
    return text.urn.rpartition(":")[2].partition(".")[0]


@cache
def examples_of(data, name):
    names = {source.urn.split(".")[1]: _name_of(source) for source in sources_of(data, name.replace("philo", ""))}
    texts, known = {text.urn: text for text in texts_of(data, name)}, defaultdict(list)
    with (folder_of(data, name) / "gold.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            sections = texts[row["document"]].citation.by_coordinates
            places = (row[end].split(".") for end in ("start", "end"))
            first, last = (sections[section,].start + int(word) for section, word in places)
            cited = (verse.partition(":") for verse in row["verses"].split())
            verses = frozenset(f"{names[work]} {at}".strip() for work, _, at in cited)
            known[row["document"]].append(Known(Span(first - 1, last), Status(row["kind"]), verses))
    exact = not name.startswith("apparatus")
    return [Example(text, author_of(text), known[urn], exact) for urn, text in texts.items()]


def verses_named(find, sources):
    """The verses of a find, or none if they are far more than its words could quote."""
    source = sources[find.source.document]
    verses = source.citation.leaves_in(find.source.extent)
    return (
        {f"{_name_of(source)} {verse.dotted}" for verse in verses}
        if len(verses) <= 3 + find.quoting.size // 4
        else set()
    )


def score(examples, finds, sources):
    """A find is right if it overlaps a reference in both texts (Gesche et al. 2017, section 5.1.1).

    Further finds on a reference count neither way. Nor do those that match an optional row, or lie mostly in words
    that the editors marked and gave no source. Word F1 scores each quoting word.
    """
    by_urn, by_text = {source.urn: source for source in sources}, defaultdict(list)
    for find in finds:
        by_text[find.quoting.document].append(find)
    right = wrong = right_words = claimed_words = cited_words = 0
    outcomes = {Status.QUOTATION: [], Status.ALLUSION: []}
    for example in examples:
        cited, ignored, claimed, correct = np.zeros((4, len(example.document.text)), bool)
        for each in example.known:
            cited[slice(*each.span)] |= each.is_reference
            ignored[slice(*each.span)] |= each.status is Status.IGNORED
        ignored &= ~cited
        index, matched = SpanIndex([each.span for each in example.known]), set()
        for find in by_text[example.document.urn]:
            span, verses = find.quoting.extent, verses_named(find, by_urn)
            verses |= {verse.partition(" ")[0] for verse in verses}
            met = {number for number in index.on(span) if verses & example.known[number].verses}
            hits = {number for number in met if example.known[number].is_reference}
            if hits or not (met or 2 * ignored[slice(*span)].sum() > span.size):
                right, wrong = right + bool(hits - matched), wrong + (not hits)
                matched |= hits
                claimed[slice(*span)] = True
                for number in hits:
                    correct[slice(*span.within(example.known[number].span))] = True
        for number, each in enumerate(example.known):
            outcomes.get(each.status, []).append(number in matched)
        right_words, cited_words = right_words + correct.sum(), cited_words + cited.sum()
        claimed_words += (claimed & ~ignored).sum()
    precision, recall = right / max(1, right + wrong), np.mean(outcomes[Status.QUOTATION] + outcomes[Status.ALLUSION])
    return {
        "precision": precision,
        "recall": recall,
        "f1": right and 2 * precision * recall / (precision + recall),
        "allusions found": np.mean(outcomes[Status.ALLUSION] or [0]),
        "word f1": 2 * right_words / (claimed_words + cited_words),
    }
