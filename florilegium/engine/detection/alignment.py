"""The best word alignment of two given passages, with no search and no index of sources."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from florilegium.engine.detection.choice import Match
from florilegium.engine.detection.corpus import BLANK, Corpus, Floats, Trait, Vocabulary, Words, has
from florilegium.engine.detection.extension import Limits, extend
from florilegium.engine.detection.finds import alignment_of, kind_of, passage_of
from florilegium.engine.detection.library import DISCOUNTS, LEVELS, PROSE_WORDS
from florilegium.engine.detection.seeds import Index, Seeds
from florilegium.engine.detection.settings import Processing
from florilegium.engine.detection.tables import common_words
from florilegium.schema.document import Document
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Alignment, Reuse
from florilegium.schema.spans import Span
from florilegium.schema.value import Value

LIMITS = Limits(commonest=200, least_score=4.0, share=0.25, longest=2000, fewest_pairs=1)
PART_SCORE, PART_GAP = 10.0, 8
"""A further part joins the best one if it scores this much and is this near in the quoting text."""


class Aligned(Value):
    """The words that two passages share. Each passage runs from its first shared word to its last."""

    quoting: Passage
    source: Passage
    alignment: Alignment
    kind: Reuse
    strength: float
    """The rarity of the shared words in nats, less the cost of gaps. Under 10 is often chance; over 25 seldom is."""


def align(
    quoting: Document, quoting_spans: Sequence[Span], source: Document, source_spans: Sequence[Span]
) -> Aligned | None:
    """Align two passages, from a word to a whole book. None means that they share no word that counts."""
    if not (best := _best_match(quoting, quoting_spans, source, source_spans)):
        return None
    match, strength, mine, theirs = best
    return Aligned(
        quoting=passage_of(match.quoting, mine),
        source=passage_of(match.source, theirs),
        alignment=alignment_of(match, mine, theirs),
        kind=kind_of(match, match.quoting, mine, theirs),
        strength=round(strength, 1),
    )


def kind_between(
    quoting: Document, quoting_spans: Sequence[Span], source: Document, source_spans: Sequence[Span]
) -> Reuse:
    """The kind of a quotation whose bounds are known, so that its words count even where they match nothing."""
    if not (best := _best_match(quoting, quoting_spans, source, source_spans)):
        return Reuse.ALLUSION
    match, _, mine, theirs = best
    return kind_of(match, Span(0, len(mine)), mine, theirs)


def _best_match(
    quoting: Document, quoting_spans: Sequence[Span], source: Document, source_spans: Sequence[Span]
) -> tuple[Match, float, Corpus, Corpus] | None:
    """The match, its strength, and the two passages in whose places it is given."""
    vocabulary, shares = _language(quoting.metadata.language)
    mine, theirs = Corpus.of([(quoting, quoting_spans)], vocabulary), Corpus.of([(source, source_spans)], vocabulary)
    # A word matches itself even where another accent gave it another lemma.
    terms = dict(zip(theirs.words["form"].tolist(), theirs.words["term"].tolist(), strict=True))
    mine.words["term"] = [terms.get(form, term) for term, form in mine.words[["term", "form"]].tolist()]
    rarity = np.column_stack([-np.log(shares[level].take(mine.words[level], mode="clip")) for level in LEVELS])
    weights = (np.maximum(rarity - DISCOUNTS, 0.3) * (mine.offset >= 0)[:, None]).astype(np.float32)
    index, allowed = Index.of(_seeds(theirs.words)), np.ones(len(theirs), bool)
    found = extend(mine.words, weights, _seeds(mine.words), theirs.words, index, allowed, LIMITS)
    if not len(found):
        return None

    best, *others = np.argsort(-found.score, kind="stable").tolist()
    match, strength = Match(found.pairs(best), 1.0), float(found.score[best])
    parts = [index for index in others if found.score[index] >= PART_SCORE]
    for index in sorted(parts, key=lambda index: abs(found.start[index] - found.start[best])):
        pairs, span = found.pairs(index), match.quoting
        if span.gap_to(Span(found.start[index], found.stop[index])) <= PART_GAP and all(
            {pair[side] for pair in match.pairs}.isdisjoint(pair[side] for pair in pairs) for side in (0, 1)
        ):
            match.pairs = sorted(match.pairs + pairs)
            strength += float(found.score[index])
    return match, strength, mine, theirs


def _seeds(words: Words) -> Seeds:
    places = np.flatnonzero((words["term"] != BLANK) & ~has(words, Trait.STOP)).astype(np.int32)
    return Seeds(words["term"][places], places)


@cache
def _language(language: str) -> tuple[Vocabulary, dict[str, Floats]]:
    """A vocabulary, and the share in prose of each form, lemma and term."""
    vocabulary, prose = Vocabulary(language, Processing.STEMMING, {}), common_words(language)
    words, shares = vocabulary.encode(list(prose)), np.array(list(prose.values())) / 1e6
    return vocabulary, {
        level: np.bincount(words[level], shares, len(vocabulary) + 1) + 1 / PROSE_WORDS for level in LEVELS
    }
