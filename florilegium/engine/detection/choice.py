"""From scored candidates to matches: one source for each passage, its parallels kept, and neighbours merged."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from florilegium.engine.detection.corpus import PADDING, Floats, Integers, Mask
from florilegium.engine.detection.kernel import kernel
from florilegium.engine.detection.ranker import Evidence
from florilegium.engine.detection.settings import THRESHOLD, Sources
from florilegium.schema.spans import Span

PARALLEL = 0.75
"""The part of a find's alignment score that makes a competitor a parallel."""
MOST_ALTERNATIVES = 5
ENOUGH = 4
"""A candidate that better ones overlap is still a find if it keeps most of its pairs, or this many."""
AS_WELL = 0.9
"""The part of a competitor's score with which a candidate aligns as well as it does."""
JOINTLY = 0.75
"""The probability that a candidate needs together with its parallels."""


@dataclass
class Match:
    """A chosen candidate, in the places of its block and of the sources."""

    pairs: list[tuple[int, int]]
    probability: float
    alternatives: list["Match"] = field(default_factory=list)

    @property
    def quoting(self) -> Span:
        return Span(self.pairs[0][0], self.pairs[-1][0] + 1)

    @property
    def source(self) -> Span:
        places = [place for _, place in self.pairs]
        return Span(min(places), max(places) + 1)


def prefer_own_book(evidence: Evidence, probability: Floats) -> Floats:
    """Among parallels, give the best probability to the book that the text comments on (Gesche et al., section 6)."""
    book, sources, found = (
        evidence.search.block.documents[0].metadata.comments_on,
        evidence.search.library.corpus,
        evidence.found,
    )
    if book is None:
        return probability
    own = np.array([document.metadata.book == book for document in sources.documents])[
        sources.document[found.source_start]
    ]
    one, other = evidence.competitors.one, evidence.competitors.other
    beats = own[one] & ~own[other] & (found.score[one] >= AS_WELL * found.score[other])
    one, other = one[beats], other[beats]
    changed = probability.copy()
    np.maximum.at(changed, one, probability[other])
    np.minimum.at(changed, other, 0.99 * probability[one])
    return changed


def choose(evidence: Evidence, probability: Floats) -> list[Match]:
    """The candidates that are likely enough, the best first where several claim the same words."""
    found, settings = evidence.found, evidence.search.library.settings
    # The paper keeps the candidate with the most common terms (4.4).
    merit = probability if settings.ngram is None else found.sizes + probability / 2
    order = np.argsort(-merit, kind="stable")
    likely = probability >= settings.threshold
    if settings.threshold <= THRESHOLD:
        # Words that stand alike in four psalms are surely a quotation, though no one of the four is likely.
        equals = evidence.competitors.where(
            found.score[evidence.competitors.other] >= PARALLEL * found.score[evidence.competitors.one]
        )
        likely |= (probability + equals.total(probability) >= JOINTLY) & (probability >= equals.best(probability, 0))
    order = order[likely[order]]
    if settings.sources is Sources.MULTIPLE:
        return [Match(found.pairs(index), float(probability[index])) for index in order.tolist()]

    chosen, kept = np.zeros(len(found), bool), np.zeros(len(found.quoting), bool)
    enough = ENOUGH if settings.ngram is None else settings.ngram - settings.allowed_differences
    needed = (
        np.minimum(0.6 * found.sizes + 0.1, enough) if settings.ngram is None else np.full(len(found), float(enough))
    )
    _claim(
        order, found.first, found.sizes, needed, found.quoting, np.zeros(len(evidence.search.block), bool), chosen, kept
    )
    winners, trimmed = np.flatnonzero(chosen).tolist(), found.only_pairs(kept)
    matches = {index: Match(trimmed.pairs(rank), float(probability[index])) for rank, index in enumerate(winners)}

    one, other = evidence.competitors.one, evidence.competitors.other
    parallel = chosen[one] & ~chosen[other] & (found.score[other] >= PARALLEL * found.score[one])
    one, other = one[parallel], other[parallel]
    order = np.argsort(-merit[other], kind="stable")
    for winner, competitor in zip(one[order].tolist(), other[order].tolist(), strict=True):
        if len(alternatives := matches[winner].alternatives) < MOST_ALTERNATIVES:
            alternatives.append(
                Match(found.pairs(competitor), float(min(probability[competitor], probability[winner])))
            )
    return list(matches.values())


@kernel
def _claim(
    order: Integers,
    first: Integers,
    sizes: Integers,
    needed: Floats,
    places: Integers,
    taken: Mask,
    chosen: Mask,
    kept: Mask,
) -> None:
    """Choose in turn each candidate whose longest run of free words has enough pairs, and keep those pairs."""
    for index in order:
        start = best_start = best_stop = first[index]
        for pair in range(first[index], first[index] + sizes[index]):
            if taken[places[pair]]:
                start = pair + 1
                continue
            for between in range(places[pair - 1] if pair > start else places[pair], places[pair]):
                if taken[between]:
                    start = pair
            if pair + 1 - start > best_stop - best_start:
                best_start, best_stop = start, pair + 1
        if best_stop - best_start >= needed[index]:
            chosen[index] = True
            for pair in range(best_start, best_stop):
                kept[pair] = True
            for place in range(places[best_start], places[best_stop - 1] + 1):
                taken[place] = True


def merge(matches: list[Match], evidence: Evidence) -> list[Match]:
    """Join matches that have few words between them in both texts (4.1.3), and put them in text order."""
    settings, sources = evidence.search.library.settings, evidence.search.library.corpus
    merged: list[Match] = []
    open_in: dict[int, list[Match]] = defaultdict(list)
    for match in sorted(matches, key=lambda match: match.pairs[0]):
        document = int(sources.document[match.pairs[0][1]])
        recent = open_in[document] = [
            earlier
            for earlier in open_in[document]
            if words_between(earlier.quoting, match.quoting, evidence.search.block.offset) <= settings.merge_within
        ]
        for earlier in recent:
            near = words_between(earlier.source, match.source, sources.offset) <= settings.merge_within
            # A preacher who says his text twice quotes it twice. The paper makes no such exception.
            repeated = settings.ngram is None and earlier.source.overlaps(match.source)
            if near and not repeated and match.quoting.stop - earlier.quoting.start <= settings.max_words:
                if len(match.pairs) > len(earlier.pairs):
                    earlier.alternatives = match.alternatives
                earlier.pairs = sorted((dict(match.pairs) | dict(earlier.pairs)).items())
                earlier.probability = max(earlier.probability, match.probability)
                break
        else:
            recent.append(match)
            merged.append(match)
    return merged


def words_between(one: Span, other: Span, offsets: Integers) -> float:
    """Skipped stop words count, and two parts of a selection never meet. An overlap gives less than 0."""
    first, stop = one.within(other)
    last = stop - 1
    return np.inf if (offsets[last:first:PADDING] < 0).any() else int(offsets[first] - offsets[last]) - 1
