"""The likeliest sources of given words, however little they share with any."""

from dataclasses import dataclass

import numpy as np

from florilegium.engine.detection import features
from florilegium.engine.detection.candidates import Candidates
from florilegium.engine.detection.choice import Match, prefer_own_book
from florilegium.engine.detection.competitors import Competitors, pruned
from florilegium.engine.detection.context import of_other_finds, probability
from florilegium.engine.detection.corpus import Corpus, Floats, Integers, Mask
from florilegium.engine.detection.features import Features
from florilegium.engine.detection.finds import alignment_of, kind_of, passage_of
from florilegium.engine.detection.library import Library
from florilegium.engine.detection.lookup import Depth
from florilegium.engine.detection.pipeline import Detector
from florilegium.engine.detection.ranker import Evidence
from florilegium.engine.detection.weighted import Search, clear_among
from florilegium.schema.document import Document
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Find
from florilegium.schema.spans import Span

GIVEN = Depth(verses=50, commonest=np.iinfo(np.int32).max, dearest_step=2.0)
MISSPELT, MOST_RESPELT = 0.85, 4
"""A word that has this part of the letters of one in the sources may be a misprint of it."""
CONTEXT = 2000
"""The quotations within so many words tell which verses the author has in mind."""


def suggest(detector: Detector, document: Document, words: Passage, limit: int) -> list[Find]:
    """Finds for the words, best first, no two of which name the same verse.

    If the sources have nothing like the words, those that are spelt least differently are given, with a score of 0.
    """
    library = detector.library
    block = library.read((document, [words.extent.widened(CONTEXT, len(document.text))]))
    given = np.isin(block.offset, list(words.offsets()))
    if not given.any():
        return []
    places = np.flatnonzero(given)
    related = _respell(block, places, library, MISSPELT)
    if not related:
        _respell(block, places, library, 0)
    search = detector.prepare(block, library.open_to(document))
    span = Span(int(places[0]), int(places[-1]) + 1)
    options = Options.of(search, np.array([span]), given, GIVEN._replace(verses=max(GIVEN.verses, 2 * limit)))
    evidence = options.evidence
    if not len(evidence.found):
        return []
    chances = prefer_own_book(evidence, probability(evidence.odds(detector.ranker.given(options.features))))
    finds: list[Find] = []
    named: set[int] = set()
    for index in np.argsort(-chances, kind="stable").tolist():
        match = Match(evidence.found.pairs(index), related * float(chances[index]))
        verses = set(library.corpus.unit[slice(*match.source)].tolist())
        if len(finds) < limit and named.isdisjoint(verses):
            named |= verses
            finds.append(
                Find(
                    quoting=words,
                    source=passage_of(match.source, library.corpus),
                    score=round(match.probability, 3),
                    kind=kind_of(match, span, block, library.corpus),
                    alignment=alignment_of(match, block, library.corpus),
                )
            )
    return finds


def _respell(block: Corpus, places: Integers, library: Library, least: float) -> bool:
    """Give words that the sources lack the root of the one spelt most like each. Tell whether any word now has one."""
    forms = block.documents[0].text.words
    for place in places[library.count(block.words[places], "root") == 0][:MOST_RESPELT]:
        for like in library.vocabulary.spelt_most_like(forms[block.offset[place]], least):
            block.words["root"][place] = like["root"]
    return bool(library.count(block.words[places], "root").any())


@dataclass(frozen=True, eq=False)
class Options:
    """The candidates for some spans of a block, which are in order and apart."""

    evidence: Evidence
    spans: Integers
    clear: Candidates
    """The plain quotations anywhere in the block."""

    @classmethod
    def of(cls, search: Search, spans: Integers, given: Mask, depth: Depth = GIVEN) -> "Options":
        """Only the `given` words of the spans are aligned."""
        seeded = search.cut_at(spans.ravel(), search.seeded())
        clear = clear_among(seeded)
        inside = np.searchsorted(spans.ravel(), seeded.start, "right") % 2 == 1
        found = seeded.where(inside) + search.look_up(spans, clear, depth)
        found = found.only_pairs(given[found.quoting])
        return cls(Evidence(pruned(found, search.library, share=0), search), spans, clear)

    @property
    def features(self) -> Features:
        found, search, clear = self.evidence.found, self.evidence.search, self.clear
        span = np.searchsorted(self.spans[:, 0], found.start, "right") - 1
        shares = 1 / (1 + Competitors.of(clear).total(np.ones(len(clear))))
        own = (
            # How often the text has a word depends on how much of it is read, and pasted words have no text.
            {name: values for name, values in self.evidence.of_words.items() if not name.startswith("own ")}
            | features.of_enclosure(found, self.spans[span], search.weights, "given words")
            | of_other_finds(found, self.evidence.competitors, clear, shares, search.block, search.library)
        )
        for name in ("score", "share of given words", "verse popularity", "surprise"):
            own[f"{name}, less the best"] = _less_the_best(own[name].astype(np.float32), span)
        return own | {"pasted": (search.block.offset[self.spans[span] + (-1, 0)] < 0).all(axis=1)}


def _less_the_best(values: Floats, groups: Integers) -> Floats:
    best = np.full(groups.max() + 1, -np.inf, np.float32)
    np.maximum.at(best, groups, values)
    return np.asarray(values - best[groups])
