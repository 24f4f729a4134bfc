"""Texts whose quotations are known, and what they say of each candidate."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from florilegium.engine.detection.corpus import Integers
from florilegium.engine.detection.ranker import Evidence
from florilegium.engine.detection.weighted import CLEAR_SCORE
from florilegium.schema.document import Document
from florilegium.schema.spans import Span

WRONG, RIGHT, UNJUDGED = 0, 1, -1


class Status(StrEnum):
    QUOTATION = "quotation"
    ALLUSION = "allusion"
    OPTIONAL = "optional"
    """Plainly quoted, but the editor gives no reference."""
    IGNORED = "ignore"
    """Marked as a quotation of something unknown."""


class Known(NamedTuple):
    span: Span
    status: Status
    verses: frozenset[str]
    """Such as `GEN 1.1`, or `GEN` for any verse of it."""

    @property
    def is_reference(self) -> bool:
        return self.status in (Status.QUOTATION, Status.ALLUSION)


@dataclass(frozen=True, eq=False)
class Example:
    document: Document
    author: str
    known: Sequence[Known]
    exact: bool = True
    """False where a reference gives only the neighbourhood of its words, as a printed apparatus does."""


def labels_of(evidence: Evidence, known: Iterable[Known], exact: bool, withheld: frozenset[str]) -> Integers:
    """A candidate is right if it overlaps a reference in both texts. `withheld` are books that were not searched."""
    found, search = evidence.found, evidence.search
    sources, names = search.library.corpus, search.library.bible_verses.names
    start, stop = search.block.offset[found.start], search.block.offset[found.stop - 1] + 1
    naming: dict[str, list[int]] = defaultdict(list)
    units = zip(sources.unit[found.source_start].tolist(), sources.unit[found.source_stop - 1].tolist(), strict=True)
    for index, (first, last) in enumerate(units):
        for name in (names[first].partition(" ")[0], *names[first : last + 1]):
            naming[name].append(index)

    right, doubtful, optional = np.zeros((3, len(found)), bool)
    seen = Span(start.min(), stop.max())
    for each in (each for each in known if each.span.overlaps(seen)):
        on_words = (start < each.span.stop) & (stop > each.span.start)
        named = np.array([index for verse in each.verses for index in naming.get(verse, ())], np.intp)
        named = named[on_words[named]]
        if each.status is Status.IGNORED:
            optional |= on_words
        elif each.status is Status.OPTIONAL:
            optional[named] = True
        elif not withheld.isdisjoint(verse.partition(" ")[0] for verse in each.verses):
            doubtful |= on_words & (found.score >= CLEAR_SCORE)
        elif len(named):
            # Chance may put a word or two of the verse anywhere in a neighbourhood, so only the best there is sure.
            doubtful[named] = True
            right[named[exact | (found.score[named] >= 0.9 * found.score[named].max())]] = True
    # Where the editor chose one of several parallels, the others are wrong.
    doubtful |= optional & (evidence.competitors.total(right * 1.0) == 0)
    return np.select([right, doubtful], [RIGHT, UNJUDGED], WRONG).astype(np.int8)
