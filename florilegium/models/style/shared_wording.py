"""Runs of words that a text has in common with other texts, which are quotation or formula and not its own style."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from florilegium.models.impostors.texts import ngram_hashes
from florilegium.models.style.wording import IS_A_COPY, spelt_alike
from florilegium.schema.document import Document, Edition

RUN = 8
"""Shorter runs recur by chance and by habit."""

Runs = NDArray[np.uint64]
"""For each word of a document, a hash of the run that begins there."""

_JOINED, _TOO_LATE = 0, 1
"""In place of a hash: the word is read as part of the one before, or too few words follow it."""
_FILTER_BITS = 24


def runs_of(document: Document) -> Runs:
    wording = spelt_alike(document, document.whole.spans)
    codes = np.fromiter((crc32(word.encode()) for word in wording.words.tolist()), np.uint32, len(wording))
    runs, hashes = np.full(len(document.text), _JOINED, np.uint64), ngram_hashes(codes, RUN)
    runs[wording.offsets] = _TOO_LATE
    runs[wording.offsets[: len(hashes)]] = hashes
    return runs


class Borrowed(NamedTuple):
    quoted: NDArray[np.intp]
    """The offsets of a document's words that it may have taken from another."""
    copies: frozenset[str]
    """The documents that hold nearly all of it, or of which it holds nearly all."""


def _may_quote(text: Edition, source: Edition) -> bool:
    if text.book and not source.book:
        return False
    return source.not_before is None or text.not_after is None or source.not_before <= text.not_after


def _covered(starts: NDArray[np.intp]) -> NDArray[np.intp]:
    return np.unique(starts[:, None] + np.arange(RUN))


def _matches(texts: Sequence[Runs], sources: Iterable[Runs]) -> Iterator[tuple[int, NDArray[np.intp], Runs]]:
    """For each source that shares any run: its number, the places in the texts laid end to end, and their hashes."""
    hashes = np.concatenate(texts)
    order = np.argsort(hashes)
    order = order[hashes[order] > _TOO_LATE]
    ranked, shift = hashes[order], np.uint64(64 - _FILTER_BITS)
    # Most of a source's runs fail this test, which is far quicker than a search.
    present = np.zeros(1 << _FILTER_BITS, bool)
    present[ranked >> shift] = True
    for number, source in enumerate(sources):
        wanted = np.unique(source[present[(source >> shift).view(np.int64)]])
        starts, stops = np.searchsorted(ranked, wanted), np.searchsorted(ranked, wanted, "right")
        if (lengths := stops - starts).any():
            places = np.sort(order[np.arange(lengths.sum()) + np.repeat(stops - lengths.cumsum(), lengths)])
            yield number, places, hashes[places]


def borrowed_words(
    texts: Sequence[Edition], sources: Sequence[Edition], runs: Callable[[Edition], Runs]
) -> list[Borrowed]:
    """What each text shares with the sources, unless a source is its own work, is later, or is a copy of it."""
    own = [runs(text) for text in texts]
    offsets = [np.flatnonzero(each != _JOINED) for each in own]
    bounds = np.cumsum([0, *map(len, offsets)])
    quoted, copies = [np.zeros(len(each), bool) for each in offsets], [set[str]() for _ in texts]
    joined = [each[kept] for each, kept in zip(own, offsets, strict=True)]
    for number, places, hashes in _matches(joined, map(runs, sources)) if texts else ():
        source, cuts = sources[number], np.searchsorted(places, bounds)
        for row in np.flatnonzero(np.diff(cuts)).tolist():
            if (text := texts[row]).work == source.work:
                continue
            found = slice(cuts[row], cuts[row + 1])
            words = _covered(places[found] - bounds[row])
            is_excerpt = len(words) > IS_A_COPY * len(offsets[row])
            holds_it = len(words) > source.words / 2 and _holds(hashes[found], runs(source))
            if is_excerpt or holds_it:
                copies[row].add(source.urn)
            by_another = source.author_id not in (None, text.author_id)
            if _may_quote(text, source) and not is_excerpt and (by_another or not holds_it):
                quoted[row][words] = True
    return [Borrowed(kept[marks], frozenset(urns)) for kept, marks, urns in zip(offsets, quoted, copies, strict=True)]


def _holds(hashes: Runs, source: Runs) -> bool:
    source = source[source != _JOINED]
    return len(_covered(np.flatnonzero(np.isin(source, hashes)))) > IS_A_COPY * len(source)
