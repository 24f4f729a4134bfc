"""Finding a passage again in another text of its document: from the whole old text, or else from its anchors."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import median_low

import numpy as np
from numpy.typing import NDArray

from florilegium.engine.quotations.revising import Correspondence, Words, phrases
from florilegium.schema.document import Document
from florilegium.schema.spans import Span, extent, joined, without
from florilegium.schema.text import Column, Text
from florilegium.text.wording import letters, resembles

CONTEXT = 8
"""The neighbours on each side by which words are known from a repeat of them. Stored anchors depend on it."""
_SLACK = 100
"""The most words that may have been put in among those of a passage, or between it and its neighbours."""
_NEIGHBOURS_IN_A_TEXT, _NEIGHBOURS_IN_AN_ANCHOR = 1 / 3, 2 / 3
"""The share of its neighbours that must still be there. An anchor cannot show a repeat, so it needs both sides."""


def anchor(text: Text, span: Span) -> str:
    """The span's words with their neighbours."""
    return " ".join(text.words.between(*span.widened(CONTEXT, len(text))))


class Locator:
    """Looks for old passages in one document. Each method gives their spans in it, or None if the words are gone."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._numbers: dict[str, int] = {}
        self._spellings: list[str] = []
        self._words = self._numbered(document.text.words)
        self._correspondences: dict[Document, tuple[Words, Correspondence]] = {}

    def from_text(self, old: Document, spans: Sequence[Span]) -> tuple[Span, ...] | None:
        if old not in self._correspondences:
            words = self._numbered(old.text.words)
            self._correspondences[old] = words, Correspondence(words, self._words, self._spellings)
        words, correspondence = self._correspondences[old]

        def place(span: Span) -> tuple[Span, ...] | None:
            cited = self._at_coordinates(old, span)
            if found := self._followed(words, span, correspondence):
                around = span.widened(CONTEXT, len(words))
                # A verse that is moved has new neighbours, but the rest of its own words go with it.
                in_its_units = around.within(extent(leaf.span for leaf in old.citation.leaves_in(span)))
                shares = (_neighbours(window, span, found, correspondence) for window in (around, in_its_units))
                if max(shares) > _NEIGHBOURS_IN_A_TEXT or (cited and cited.start == found[0].start):
                    return found
            is_free = cited and not correspondence.tied[cited.start : cited.stop].any()
            return (cited,) if cited and is_free and self._resembles(words, span, [cited]) else None

        return _all([place(span) for span in spans])

    def from_anchors(self, anchors: Sequence[str], spans: Sequence[Span]) -> tuple[Span, ...] | None:
        def place(written: str, span: Span) -> tuple[Span, ...] | None:
            window, origin = self._numbered(Column.of(written.split(" "))), max(0, span.start - CONTEXT)
            if self._stands_at(window, origin):
                return (span,)
            if (likeliest := self._likeliest_origin(window)) is None:
                return None
            quoted = span.shifted(-origin)
            if self._stands_at(window, likeliest):
                return (quoted.shifted(likeliest),)
            region = Span(likeliest, likeliest + len(window)).widened(CONTEXT, len(self._words))
            correspondence = Correspondence(window, self._words[region.start : region.stop], self._spellings)
            found = self._followed(window, quoted, correspondence, region.start)
            share = found and _neighbours(Span(0, len(window)), quoted, found, correspondence, region.start)
            return found if share and share > _NEIGHBOURS_IN_AN_ANCHOR else None

        return _all([place(written, span) for written, span in zip(anchors, spans, strict=True)])

    def occurrences(self, parts: Sequence[str]) -> Iterator[tuple[Span, ...]]:
        """Each place where these pieces of text stand, word for word, one soon after another."""
        text, offsets = self._letters
        first, *later = [wanted for part in parts if (wanted := letters(part))] or [""]

        def matches(wanted: str, start: int, stop: int) -> Iterator[Span]:
            while wanted and (start := text.find(wanted, start, stop)) >= 0:
                ends = np.searchsorted(offsets, [start, start + len(wanted)])
                if offsets[ends].tolist() == [start, start + len(wanted)]:
                    yield Span(*ends.tolist())
                start += 1

        for span in matches(first, 0, len(text)):
            spans = [span]
            for wanted in later:
                reach = offsets[min(spans[-1].stop + _SLACK, len(self._words))] + len(wanted)
                if (following := next(matches(wanted, offsets[spans[-1].stop], reach), None)) is None:
                    break
                spans.append(following)
            else:
                yield joined(spans)

    def _numbered(self, words: Column) -> Words:
        spellings = list(map(letters, words.values))
        for spelling in spellings:
            if self._numbers.setdefault(spelling, len(self._spellings)) == len(self._spellings):
                self._spellings.append(spelling)
        return np.array([self._numbers[spelling] for spelling in spellings], np.int64)[words.indexes]

    @cached_property
    def _letters(self) -> tuple[str, Words]:
        """All the document's letters, and where each word begins among them."""
        spellings = [self._spellings[word] for word in self._words.tolist()]
        return "".join(spellings), np.cumsum([0, *map(len, spellings)])

    @cached_property
    def _phrases(self) -> tuple[NDArray[np.uint64], Words]:
        hashes = phrases(self._words)
        places = np.argsort(hashes)
        return hashes[places], places

    def _stands_at(self, words: Words, start: int) -> bool:
        return start >= 0 and np.array_equal(self._words[start : start + len(words)], words)

    def _likeliest_origin(self, window: Words) -> int | None:
        """Where most phrases of the window would have it begin, unless another place fits as well."""
        (hashes, places), wanted = self._phrases, phrases(window)
        bounds = zip(np.searchsorted(hashes, wanted), np.searchsorted(hashes, wanted, "right"), strict=True)
        votes = [places[low:high] - offset for offset, (low, high) in enumerate(bounds) if high > low]
        if not votes:
            return None
        origins, counts = np.unique(np.concatenate(votes), return_counts=True)
        best = origins[counts == counts.max()]
        return int(best[0]) if best[-1] - best[0] <= CONTEXT else None

    def _followed(self, old: Words, span: Span, links: Correspondence, origin: int = 0) -> tuple[Span, ...] | None:
        """What the words of a span have become, without any that were put in among them."""
        kept = span.start + np.flatnonzero(links.starts[span.start : span.stop] >= 0)
        if not len(kept):
            return None
        starts, stops = origin + links.starts[kept], origin + links.stops[kept]
        shift = median_low((starts - kept).tolist())
        if 2 * len(kept) > span.size and self._stands_at(old[span.start : span.stop], span.start + shift):
            return (span.shifted(shift),)
        near = abs(starts - kept - shift) <= _SLACK
        found = joined(map(Span, starts[near].tolist(), stops[near].tolist()))
        return found if self._resembles(old, span, found) else None

    def _resembles(self, old: Words, span: Span, found: Sequence[Span]) -> bool:
        def spelt(words: Words, spans: Sequence[Span]) -> str:
            return "".join(self._spellings[word] for start, stop in spans for word in words[start:stop].tolist())

        return resembles(spelt(old, [span]), spelt(self._words, found))

    def _at_coordinates(self, old: Document, span: Span) -> Span | None:
        leaf = old.citation.leaf_at(span.start)
        if (new := self._document.citation.by_coordinates.get(leaf.coordinates)) is None:
            return None
        cited = span.shifted(new.start - leaf.start)
        return cited if cited.stop <= len(self._words) else None


def _neighbours(window: Span, span: Span, found: Sequence[Span], links: Correspondence, origin: int = 0) -> float:
    """The share of the other words of the window that stand near the span's new place."""
    others = [place for start, stop in without([window], [span]) for place in links.starts[start:stop].tolist()]
    start, stop = extent(found).shifted(-origin)
    return sum(max(0, start - _SLACK) <= place < stop + _SLACK for place in others) / max(1, len(others))


def _all(parts: Sequence[tuple[Span, ...] | None]) -> tuple[Span, ...] | None:
    return None if None in parts else joined(span for part in parts for span in part or ())
