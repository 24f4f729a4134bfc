"""The default search: all the sources first, then a closer look around the passages that the text clearly quotes."""

import numpy as np

from florilegium.engine.detection.candidates import Candidates
from florilegium.engine.detection.corpus import Corpus, Floats, Integers, Mask, Trait, has
from florilegium.engine.detection.extension import Effort, extend
from florilegium.engine.detection.library import RUN, Library
from florilegium.engine.detection.rivals import Rivals, weeded
from florilegium.engine.detection.seeds import Index, Seeds
from florilegium.engine.detection.settings import Order
from florilegium.schema.spans import Span, joined

SHARE = 0.6
WIDE = Effort(commonest=16, least_score=17.0, share=SHARE)
CLOSE = Effort(commonest=8, least_score=10.0, share=SHARE)
ECHO = Effort(commonest=8, least_score=6.0, share=SHARE, fewest_pairs=1)
CLEAR_SCORE = 24.0
NEIGHBOURHOOD = 30
"""Authors repeat their text and read on, so the closer look takes in this many source words on either side."""


def search(block: Corpus, weights: Floats, library: Library, allowed: Mask) -> Candidates:
    settings, words, source = library.settings, block.words, library.corpus.words

    def look(seeds: Seeds, index: Index, effort: Effort) -> Candidates:
        effort = effort._replace(back=effort.back if settings.order is Order.FREE else 0, longest=settings.max_words)
        return extend(words, weights, seeds, source, index, allowed, effort)

    everywhere = np.arange(len(block))
    found = weeded(look(Seeds.of(words, everywhere, RUN), library.index, WIDE), library, SHARE)
    clear = found.where((found.score >= CLEAR_SCORE) & (found.score >= 0.9 * Rivals.of(found).best(found.score, 0)))

    nearby = Index.of(Seeds.of(source, _around(clear, len(source)), run=2))
    found += look(Seeds.of(words, everywhere, run=2), nearby, CLOSE)

    quoted = Index.of(Seeds.of(source, np.unique(clear.source), run=1, partners=0))
    lone = np.flatnonzero((weights[:, 0] >= ECHO.least_score) & _set_apart(block))
    found += look(Seeds.of(words, lone, run=1, partners=0), quoted, ECHO)
    return weeded(found, library, SHARE)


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
