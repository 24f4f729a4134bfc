"""Fit a ranker to examples, each shown as several editors might print it and with more or less known of its sources."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from florilegium.engine.detection.corpus import Corpus, Pause, Trait
from florilegium.engine.detection.fitting.counting import Tally, total
from florilegium.engine.detection.fitting.examples import Example, Status, labels_of
from florilegium.engine.detection.fitting.networks import Case, train
from florilegium.engine.detection.library import Library
from florilegium.engine.detection.marks import Marked, marked_words
from florilegium.engine.detection.network import Network
from florilegium.engine.detection.pipeline import blocks_of, gather
from florilegium.engine.detection.ranker import Evidence, Ranker
from florilegium.engine.detection.suggestion import Options
from florilegium.engine.detection.weighted import Search
from florilegium.schema.spans import Span, joined

MARKS_LOST, MARKS_ASTRAY, BOOKS_WITHHELD = 0.3, 0.04, 0.5
"""The parts of the quotations, of the author's own phrases and of the books that a careless variant changes."""
LONGEST_GIVEN = 100


class Printing(Enum):
    UNMARKED = auto()
    LOWER_CASE = auto()
    UNPUNCTUATED = auto()
    MARKED = auto()
    CARELESSLY_MARKED = auto()
    """Some quotations have no marks, and some marks enclose the author's own words."""


class Knowledge(Enum):
    """Whose favourite verses are known."""

    OTHER_WORKS = auto()
    OTHER_AUTHORS = auto()
    NOBODY = auto()
    """As when the source is not the Bible."""


class Variant(NamedTuple):
    printing: Printing
    knowledge: Knowledge
    whole_bible: bool = True


VARIANTS = (
    Variant(Printing.UNMARKED, Knowledge.OTHER_WORKS),
    Variant(Printing.MARKED, Knowledge.OTHER_AUTHORS),
    Variant(Printing.LOWER_CASE, Knowledge.OTHER_AUTHORS),
    Variant(Printing.LOWER_CASE, Knowledge.NOBODY),
    Variant(Printing.MARKED, Knowledge.OTHER_WORKS),
    Variant(Printing.UNMARKED, Knowledge.OTHER_AUTHORS),
    Variant(Printing.CARELESSLY_MARKED, Knowledge.OTHER_AUTHORS, whole_bible=False),
    Variant(Printing.UNPUNCTUATED, Knowledge.OTHER_AUTHORS),
    Variant(Printing.CARELESSLY_MARKED, Knowledge.NOBODY, whole_bible=False),
)


class TrainingSet(NamedTuple):
    examples: Sequence[Example]
    library: Library
    variants: int
    """In how many variants each block is shown."""
    weight: float
    """The set's share of the training."""


def fit(sets: Sequence[TrainingSet], tallies: Sequence[Tally]) -> Ranker:
    """`tallies` say what each of some works quotes. An example never sees its own."""
    return Ranker(*fit_detection(sets, tallies), fit_suggestion(sets, tallies), total(tallies))


def fit_detection(sets: Sequence[TrainingSet], tallies: Sequence[Tally]) -> tuple[Network, Network]:
    shown: list[Evidence] = []
    cases: list[Case] = []
    for each in sets:
        own = []
        for example, search, withheld in _searches(each, tallies, each.variants):
            evidence = gather(search)
            if len(evidence.found):
                labels = labels_of(evidence, example.known, example.exact, withheld)
                own.append(Case.of(evidence.alone, evidence.competitors, labels, 1))
                shown.append(Evidence(evidence.found, search))
        cases += (case._replace(weight=each.weight / len(own)) for case in own)
    alone = train(cases)
    for number, (evidence, case) in enumerate(zip(shown, cases, strict=True)):
        features = dict(zip(case.inputs, case.table.T.astype(np.float32), strict=True))
        cases[number] = Case.of(evidence.in_context(evidence.odds(alone(features)), features), *case[2:])
    return alone, train(cases)


def fit_suggestion(sets: Sequence[TrainingSet], tallies: Sequence[Tally]) -> Network:
    """A third of the blocks give their quotations as pasted words, and the others in their place."""
    cases: list[Case] = []
    for each in sets:
        own = []
        for number, (example, search, withheld) in enumerate(_searches(each, tallies, (each.variants + 1) // 2)):
            options = _options(example, search, pasted=number % 3 == 2)
            if options and len(options.evidence.found):
                labels = labels_of(options.evidence, example.known, example.exact, withheld)
                own.append(Case.of(options.features, options.evidence.competitors, labels, 1))
        cases += (case._replace(weight=each.weight / len(own)) for case in own)
    return train(cases)


def _options(example: Example, search: Search, pasted: bool) -> Options | None:
    """The candidates for the words that the editor gave a reference, or else put in quotation marks."""
    block = search.block
    if example.exact:
        spans = [each.span for each in example.known if each.is_reference and each.span.size <= LONGEST_GIVEN]
    else:
        spans = [span for span, paired in marked_words(example.document) if paired and span.size <= LONGEST_GIVEN]
        cited = [each.span for each in example.known if each.is_reference]
        spans = [span for span in spans if any(map(span.overlaps, cited))]
    seen = block.offset[block.offset >= 0]
    apart: list[Span] = []
    for span in sorted(spans):
        if (apart[-1].stop if apart else seen[0]) <= span.start and span.stop <= seen[-1]:
            apart.append(span)
    if not apart:
        return None
    if pasted:
        block = search.library.read((example.document, apart))
        search = replace(search, block=block, weights=search.library.weights(block))
    places = np.flatnonzero(block.offset >= 0)
    starts = places[np.searchsorted(block.offset[places], [span.start for span in apart])]
    return Options.of(search, np.column_stack([starts, starts + [span.size for span in apart]]), block.offset >= 0)


def _searches(
    training: TrainingSet, tallies: Sequence[Tally], variants: int
) -> Iterator[tuple[Example, Search, frozenset[str]]]:
    """Each block in the next few variants, with the books that are withheld from it."""
    library, random, turn = training.library, np.random.default_rng(0), 0
    books = np.array([document.metadata.book for document in library.corpus.documents])
    for example in training.examples:
        document = example.document
        counts = {
            Knowledge.OTHER_WORKS: total([tally for tally in tallies if tally.work != document.metadata.work_ids[0]]),
            Knowledge.OTHER_AUTHORS: total([tally for tally in tallies if tally.author != example.author]),
            Knowledge.NOBODY: {},
        }
        known = {
            key: library.bible_verses.popularity(own, document.metadata.comments_on) for key, own in counts.items()
        }
        text = library.read((document, document.whole.spans))
        printed = {printing: _printed(text, example, printing, random) for printing in Printing}
        withheld = frozenset(book for book in books.tolist() if random.random() < BOOKS_WITHHELD)
        whole = library.open_to(document)
        partial = whole & ~np.isin(books, list(withheld))[library.corpus.document]
        for span in blocks_of(len(text)):
            for _ in range(variants):
                printing, knowledge, whole_bible = VARIANTS[turn % len(VARIANTS)]
                turn += 1
                block = printed[printing].part(*span)
                search = Search(
                    block, library.weights(block), library, whole if whole_bible else partial, known[knowledge]
                )
                yield example, search, frozenset() if whole_bible else withheld


def _printed(text: Corpus, example: Example, printing: Printing, random: np.random.Generator) -> Corpus:
    words = text.words.copy()
    words["traits"] &= ~np.uint16(Trait.MARKED | Trait.FIRST_MARKED | Trait.UNPAIRED)
    if printing in (Printing.LOWER_CASE, Printing.UNPUNCTUATED, Printing.CARELESSLY_MARKED):
        words["traits"] &= ~np.uint16(Trait.CAPITAL)
    if printing is Printing.UNPUNCTUATED:
        words["pause"][text.offset >= 0] = Pause.NONE
    printed = replace(text, words=words)
    quoted = (each.span for each in example.known if each.status in (Status.QUOTATION, Status.IGNORED))
    marked = marked_words(example.document) or [Marked(span) for span in sorted(set(quoted)) if example.exact]
    if printing is Printing.MARKED:
        printed.mark(marked)
    elif printing is Printing.CARELESSLY_MARKED:
        edges = text.offset[(words["pause"] > 0) & (text.offset >= 0)].tolist()
        phrases = (Span(*edge) for edge in pairwise(edges) if random.random() < MARKS_ASTRAY)
        printed.mark([*map(Marked, joined(phrases)), *(each for each in marked if random.random() > MARKS_LOST)])
    return printed
