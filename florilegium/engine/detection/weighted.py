"""The default search: all the sources by seeds, then the passages that are clearly quoted, then phrase by phrase."""

from dataclasses import dataclass, replace

import numpy as np

from florilegium.engine.detection.candidates import Candidates
from florilegium.engine.detection.competitors import Competitors, pruned
from florilegium.engine.detection.corpus import Corpus, Floats, Integers, Mask, Trait, has
from florilegium.engine.detection.extension import Limits, extend, scores_of
from florilegium.engine.detection.library import RUN, Library
from florilegium.engine.detection.lookup import Depth, look_up
from florilegium.engine.detection.popularity import Popularity
from florilegium.engine.detection.seeds import Index, Seeds
from florilegium.engine.detection.settings import Order
from florilegium.schema.spans import Span, joined

SHARE, MARKED_SHARE = 0.55, 0.35
"""The part of the best score on its words that a candidate needs, outside quotation marks and within them."""
WIDE = Limits(commonest=16, least_score=17.0, share=SHARE)
CLOSE = Limits(commonest=8, least_score=10.0, share=SHARE)
ECHO = Limits(commonest=8, least_score=6.0, share=SHARE, fewest_pairs=1)
MARKED = Depth(verses=8, commonest=3000, least_match=0.0, dearest_step=3.0)
PHRASES = Depth(verses=2, commonest=1000, least_match=13.0, dearest_step=5.0, fewest_pairs=2)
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
    popularity: Popularity

    def candidates(self) -> Candidates:
        words, source = self.block.words, self.library.corpus.words
        found = self.seeded()
        clear = clear_among(found)

        nearby = Index.of(Seeds.of(source, _around(clear, len(source)), run=2))
        found += self._extend(Seeds.of(words, np.arange(len(words)), run=2), nearby, CLOSE)

        quoted = Index.of(Seeds.of(source, np.unique(clear.source), run=1, partners=0))
        lone = np.flatnonzero((self.weights[:, 0] >= ECHO.least_score) & _set_apart(self.block))
        found += self._extend(Seeds.of(words, lone, run=1, partners=0), quoted, ECHO)

        found += self.look_up(self.block.marked_spans(), clear, MARKED)
        found += self.look_up(_phrases(self.block, clear), clear, PHRASES)
        return pruned(found, self.library, np.where(has(words, Trait.MARKED)[found.start], MARKED_SHARE, SHARE))

    def seeded(self) -> Candidates:
        """What a pair of rare terms, or a run of forms, leads to anywhere in the sources."""
        seeds = Seeds.of(self.block.words, np.arange(len(self.block)), RUN)
        return pruned(self._extend(seeds, self.library.index, WIDE), self.library, SHARE)

    def look_up(self, spans: Integers, clear: Candidates, depth: Depth) -> Candidates:
        verses, sources = self.library.verses, self.library.corpus
        prior = POPULAR * self.popularity.verses[:, 0].take(sources.unit[verses.starts])
        prior[verses.number[_around(clear, len(sources))]] += NEARBY
        prior[verses.number[clear.source]] += QUOTED
        return look_up(spans, self.block, self.weights, self.library, prior, self.allowed, depth)

    def within(self, spans: Integers, found: Candidates) -> Candidates:
        """The parts of the candidates that lie in each of some spans, which are in order and apart."""
        zone = np.searchsorted(spans.ravel(), found.quoting, "right")
        begins = np.diff(zone, prepend=-1) != 0
        begins[found.first] = True
        sizes = np.diff(np.flatnonzero(begins), append=len(zone)).astype(np.int32)
        parts = Candidates(found.quoting, found.source, sizes, np.zeros(len(sizes), np.float32))
        parts = parts.where(zone[begins] % 2 == 1)
        pairs = np.column_stack([parts.quoting, parts.source])
        return replace(
            parts, score=scores_of(self.block.words, self.weights, self.library.corpus.words, pairs, parts.sizes)
        )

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


def _phrases(block: Corpus, clear: Candidates) -> Integers:
    """The runs of words between marks of punctuation that are not yet explained."""
    edges = np.flatnonzero(block.words["pause"] > 0)
    explained = np.zeros(len(block), bool)
    explained[clear.quoting] = True
    sums, sizes = np.add.reduceat(explained, edges, dtype=np.intp)[:-1], np.diff(edges)
    return np.column_stack([edges[:-1], edges[1:]])[(sizes > 1) & (2 * sums < sizes)]
