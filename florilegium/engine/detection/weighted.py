"""The default search: all the sources by seeds, then the passages that are clearly quoted, then the marked words."""

from dataclasses import dataclass, replace

import numpy as np

from florilegium.engine.detection.candidates import Candidates
from florilegium.engine.detection.competitors import Competitors, pruned
from florilegium.engine.detection.corpus import Corpus, Floats, Integers, Mask, Trait, has
from florilegium.engine.detection.extension import Limits, extend, scores_of
from florilegium.engine.detection.library import RUN, Library
from florilegium.engine.detection.lookup import Depth, look_up
from florilegium.engine.detection.seeds import Index, Seeds
from florilegium.engine.detection.settings import Order
from florilegium.schema.spans import Span, joined

SHARE, MARKED_SHARE = 0.55, 0.35
"""The part of the best score on its words that a candidate needs, outside quotation marks and within them."""
WIDE = Limits(commonest=16, least_score=17.0, share=SHARE)
CLOSE = Limits(commonest=8, least_score=10.0, share=SHARE)
ECHO = Limits(commonest=8, least_score=6.0, share=SHARE, fewest_pairs=1)
MARKED = Depth(verses=8, commonest=3000, dearest_step=3.0)
CLEAR_SCORE = 24.0
NEIGHBOURHOOD = 30
"""Authors repeat their text and read on, so the closer look takes in this many source words on either side."""
POPULAR, NEARBY, QUOTED = 1.5, 2.0, 2.0
"""What a verse gains in a look-up by its log popularity, by standing near a clear quotation, and by being in one."""


@dataclass(frozen=True, eq=False)
class Search:
    """One block of a text, and the source words that it may quote."""

    block: Corpus
    weights: Floats
    library: Library
    allowed: Mask
    popularity: Floats

    def candidates(self) -> Candidates:
        words, source = self.block.words, self.library.corpus.words
        found = self.seeded()
        clear = clear_among(found)

        nearby = Index.of(Seeds.of(source, _around(clear, len(source)), run=2))
        found += self._extend(Seeds.of(words, np.arange(len(words)), run=2), nearby, CLOSE)

        quoted = Index.of(Seeds.of(source, np.unique(clear.source), run=1, partners=0))
        lone = np.flatnonzero((self.weights[:, 0] >= ECHO.least_score) & _set_apart(self.block))
        found += self._extend(Seeds.of(words, lone, run=1, partners=0), quoted, ECHO)

        if len(marked := self.block.marked_spans()):
            found += self.look_up(marked, clear, MARKED)
        return pruned(found, self.library, np.where(has(words, Trait.MARKED)[found.start], MARKED_SHARE, SHARE))

    def seeded(self) -> Candidates:
        """What a pair of rare terms, or a run of forms, leads to anywhere in the sources."""
        seeds = Seeds.of(self.block.words, np.arange(len(self.block)), RUN)
        return pruned(self._with_remainders(self._extend(seeds, self.library.index, WIDE)), self.library, SHARE)

    def look_up(self, spans: Integers, clear: Candidates, depth: Depth) -> Candidates:
        verses, sources = self.library.verses, self.library.corpus
        prior = POPULAR * self.popularity[:, 0].take(sources.unit[verses.starts])
        prior[verses.number[_around(clear, len(sources))]] += NEARBY
        prior[verses.number[clear.source]] += QUOTED
        return look_up(spans, self.block, self.weights, self.library, prior, self.allowed, depth)

    def cut_at(self, edges: Integers, found: Candidates) -> Candidates:
        """The candidates, each divided wherever it crosses one of some rising places of the block."""
        return self._parts(found, 1 + np.searchsorted(edges, found.quoting, "right"))

    def _with_remainders(self, found: Candidates) -> Candidates:
        """Add what a better candidate leaves of another, so that it is not lost when that one is pruned."""
        best = np.zeros(len(self.block), np.float32)
        scores = np.repeat(found.score, found.sizes)
        np.maximum.at(best, found.quoting, scores)
        free = best[found.quoting] <= scores
        cut = np.repeat(found.total(free) < found.sizes, found.sizes)
        parts = self._parts(found, free & cut)
        return found + parts.where(parts.score >= WIDE.least_score)

    def _parts(self, found: Candidates, zone: Integers | Mask) -> Candidates:
        """Cut the candidates wherever the zone of their pairs changes, and leave out what is in zone 0."""
        begins = zone != np.roll(zone, 1)
        begins[found.first] = True
        sizes = np.diff(np.flatnonzero(begins), append=len(zone)).astype(np.int32)
        parts = Candidates(found.quoting, found.source, sizes, sizes.astype(np.float32)).where(zone[begins] > 0)
        pairs, source = np.column_stack([parts.quoting, parts.source]), self.library.corpus.words
        return replace(parts, score=scores_of(self.block.words, self.weights, source, pairs, parts.sizes))

    def _extend(self, seeds: Seeds, index: Index, limits: Limits) -> Candidates:
        settings = self.library.settings
        limits = limits._replace(back=limits.back if settings.order is Order.FREE else 0, longest=settings.max_words)
        return extend(self.block.words, self.weights, seeds, self.library.corpus.words, index, self.allowed, limits)


def clear_among(found: Candidates) -> Candidates:
    """The candidates that align too well to be chance, and about as well as any other on their words."""
    return found.where((found.score >= CLEAR_SCORE) & (found.score >= 0.9 * Competitors.of(found).best(found.score, 0)))


def _around(found: Candidates, size: int) -> Integers:
    """The source places in or near any candidate."""
    bounds = np.column_stack([found.source_start - NEIGHBOURHOOD, found.source_stop + NEIGHBOURHOOD]).clip(0, size)
    return np.concatenate([np.arange(*span) for span in (Span(0, 0), *joined(map(Span._make, bounds.tolist())))])


def _set_apart(block: Corpus) -> Mask:
    """Words that might be quoted alone: between two marks of punctuation, or with one and a cue."""
    words, pause = block.words, block.words["pause"] > 0
    opened = pause | np.roll(has(words, Trait.STOP), 1)
    announced = np.roll(has(words, Trait.SPEECH | Trait.MENTION), 1)
    return np.asarray(opened & np.roll(pause, -1) | announced | has(words, Trait.CAPITAL))
