"""Which words of a revised text are those of the old one.

Phrases that stand once in each text tie the two together, also where a section has moved (Heckel 1978). The ties then
grow over their equal neighbours. Each new word answers to one old word at most, so words that were deleted cannot be
taken for the author's repeat of them.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq

from florilegium.schema.spans import Span
from florilegium.text.wording import resembles

Words = NDArray[np.int64]
"""A text as the numbers of its words, which are equal where their letters are."""

PHRASE = 4
_EMENDED_WORDS = 2
"""So many words between two tied ones, replaced by as many others, are an emendation however unlike they are."""
_MOST_COMPARISONS = 1 << 28
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def phrases(words: Words) -> NDArray[np.uint64]:
    """A hash of the phrase that begins at each word."""
    hashes = np.zeros(max(0, len(words) - PHRASE + 1), np.uint64)
    for place in range(PHRASE):
        hashes = (hashes + words[place : place + len(hashes)].astype(np.uint64)) * _MIXER
    return hashes


class Correspondence:
    """For each word of the old text, the span that it has become. Its start is -1 if the word is gone."""

    def __init__(self, old: Words, new: Words, spellings: Sequence[str]) -> None:
        self._old, self._new, self._spellings = old, new, spellings
        self.starts, self.stops = np.full(len(old), -1), np.full(len(old), -1)
        self.tied = np.zeros(len(new), bool)
        """The new words that surely answer to an old one."""
        for run, start in _common_runs(old, new):
            free = np.flatnonzero((self.starts[run.start : run.stop] < 0) & ~self.tied[start : start + run.size])
            self._tie(run.start + free, start + free)
        for gap in self._gaps():
            self._grow(gap)
        for gap in self._gaps():
            opposite = self._opposite(gap)
            if opposite.size > 0 and not self.tied[opposite.start : opposite.stop].any():
                self._compare(gap, opposite)

    def _tie(self, old: NDArray[np.intp], new: NDArray[np.intp]) -> None:
        self.starts[old], self.stops[old], self.tied[new] = new, new + 1, True

    def _gaps(self) -> list[Span]:
        edges = np.flatnonzero(np.diff(self.starts < 0, prepend=False, append=False)).tolist()
        return list(map(Span, edges[::2], edges[1::2]))

    def _opposite(self, gap: Span) -> Span:
        """What stands in the new text between the neighbours of some old words."""
        start = self.stops[gap.start - 1] if gap.start else 0
        return Span(int(start), int(self.starts[gap.stop]) if gap.stop < len(self._old) else len(self._new))

    def _grow(self, gap: Span) -> None:
        opposite, steps = self._opposite(gap), np.arange(gap.size)
        for old, new in (
            (gap.start + steps, opposite.start + steps),
            (gap.stop - 1 - steps, opposite.stop - 1 - steps),
        ):
            inside = (new >= 0) & (new < len(self._new))
            old, new = old[inside], new[inside]
            fits = (self._old[old] == self._new[new]) & (self.starts[old] < 0) & ~self.tied[new]
            equal = np.logical_and.accumulate(fits)
            self._tie(old[equal], new[equal])

    def _compare(self, gap: Span, opposite: Span) -> None:
        """Within a stretch that was rewritten, pair the words that stayed and those that were corrected."""
        if gap.size * opposite.size > _MOST_COMPARISONS:
            return
        old, new = self._old[gap.start : gap.stop].tolist(), self._new[opposite.start : opposite.stop].tolist()
        ours, theirs = gap.start, opposite.start
        for block in LCSseq.editops(old, new).as_matching_blocks():
            start, other = gap.start + block.a, opposite.start + block.b
            self._correct(Span(ours, start), Span(theirs, other))
            ours, theirs = start + block.size, other + block.size
            self._pair(Span(start, ours), other)

    def _correct(self, old: Span, new: Span) -> None:
        if not (old.size and new.size):
            return
        before, after = (
            "".join(self._spellings[word] for word in words[span.start : span.stop].tolist())
            for words, span in ((self._old, old), (self._new, new))
        )
        if old.size == new.size and (old.size <= _EMENDED_WORDS or resembles(before, after)):
            self._pair(old, new.start)
        elif min(old.size, new.size) <= _EMENDED_WORDS and resembles(before, after):
            # Words were divided otherwise.
            self.starts[old.start : old.stop], self.stops[old.start : old.stop] = new

    def _pair(self, old: Span, start: int) -> None:
        places = np.arange(start, start + old.size)
        self.starts[old.start : old.stop], self.stops[old.start : old.stop] = places, places + 1


def _common_runs(old: Words, new: Words) -> Iterator[tuple[Span, int]]:
    """The runs of phrases that stand once in each text, the longest first, each with its start in the new one."""
    (our_phrases, our_places), (their_phrases, their_places) = _unique(phrases(old)), _unique(phrases(new))
    _, ours, theirs = np.intersect1d(our_phrases, their_phrases, assume_unique=True, return_indices=True)
    order = np.argsort(our_places[ours])
    starts, others = our_places[ours][order], their_places[theirs][order]
    firsts = np.flatnonzero((np.diff(starts, prepend=-2) != 1) | (np.diff(others, prepend=-2) != 1))
    sizes = np.diff(firsts, append=len(starts)) + PHRASE - 1
    for run in np.argsort(-sizes, kind="stable").tolist():
        start = int(starts[firsts[run]])
        yield Span(start, start + int(sizes[run])), int(others[firsts[run]])


def _unique(hashes: NDArray[np.uint64]) -> tuple[NDArray[np.uint64], NDArray[np.intp]]:
    values, places, counts = np.unique(hashes, return_index=True, return_counts=True)
    return values[counts == 1], places[counts == 1]
