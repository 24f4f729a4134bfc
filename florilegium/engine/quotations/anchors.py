"""Finding a fragment's words again in a corrected edition, from the words themselves and their neighbours."""

from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np
from rapidfuzz.distance import Indel

from florilegium.schema.document import Document
from florilegium.schema.spans import Span, joined
from florilegium.schema.text import Text
from florilegium.text.keys import normal_form

CONTEXT = 8
"""Words kept on each side. Stored anchors depend on it."""

_SEEDS = 4 * CONTEXT
_PLACES_A_SEED = 5
_SLACK = 25
_LEAST_SIMILARITY = 0.65


def anchor(text: Text, span: Span) -> str:
    """The span's words with their neighbours."""
    return " ".join(text.words.between(*span.widened(CONTEXT, len(text))))


class Locator:
    """Looks for anchors in one document."""

    def __init__(self, document: Document) -> None:
        self._citation = document.citation
        self._language = document.metadata.language
        forms = [normal_form(form, self._language) for form in document.text.words.values]
        self._numbers = {form: number for number, form in enumerate(forms)}
        indexes = document.text.words.indexes
        self._words = [forms[index] for index in indexes.tolist()]
        numbers = np.array([self._numbers[form] for form in forms], dtype=np.int64)[indexes]
        pairs = numbers[:-1] * len(forms) + numbers[1:]
        self._pair_base = len(forms)
        self._pair_offsets = np.argsort(pairs, kind="stable")
        self._pairs = pairs[self._pair_offsets]

    def locate(self, anchors: Sequence[str], spans: Sequence[Span], position: str) -> tuple[Span, ...] | None:
        """Where the words that stood at `spans`, from the dotted `position` on, stand now. None if any are gone."""
        *coordinates, number = position.split(".")
        leaf = self._citation.by_coordinates.get(tuple(coordinates))
        shift = leaf.start + int(number) - 1 - spans[0].start if leaf else 0
        found = []
        for words, span in zip(anchors, spans, strict=True):
            window = [normal_form(word, self._language) for word in words.split(" ")]
            lead = min(span.start, CONTEXT)
            place = self._find(window, Span(lead, lead + span.size), span.start + shift)
            if place is None:
                return None
            found.append(place)
        return joined(found)

    def _find(self, window: list[str], quoted: Span, expected: int) -> Span | None:
        origins = self._origins(window, expected - quoted.start)
        for origin in origins:
            if origin >= 0 and self._words[origin : origin + len(window)] == window:
                return Span(origin + quoted.start, origin + quoted.stop)
        matched = max((self._match(window, origin) for origin in origins), key=len)
        found = _bounds(matched, quoted)
        old = " ".join(window[quoted.start : quoted.stop])
        neighbours = sum(not quoted.start <= index < quoted.stop for index in matched)
        # The same words in other company are another passage, since authors repeat themselves.
        if found and 3 * neighbours > len(window) - quoted.size and self._resembles(found, old):
            return found
        # A whole verse may be moved, and is then known by its coordinates.
        cited = Span(expected, expected + quoted.size)
        return cited if self._resembles(cited, old) else None

    def _resembles(self, span: Span, old: str) -> bool:
        inside = 0 <= span.start < span.stop <= len(self._words)
        new = " ".join(self._words[span.start : span.stop])
        return inside and Indel.normalized_similarity(old, new) >= _LEAST_SIMILARITY

    def _origins(self, window: list[str], expected: int) -> list[int]:
        """Where the window might begin, going by its rarest pairs of words. The nearest come first."""
        numbers = np.array([self._numbers.get(word, -1) for word in window], dtype=np.int64)
        pairs = np.where((numbers[:-1] < 0) | (numbers[1:] < 0), -1, numbers[:-1] * self._pair_base + numbers[1:])
        lows, highs = np.searchsorted(self._pairs, pairs), np.searchsorted(self._pairs, pairs, "right")
        present = np.flatnonzero(highs > lows)
        origins = {expected}
        for index in present[np.argsort((highs - lows)[present], kind="stable")][:_SEEDS]:
            places = self._pair_offsets[lows[index] : highs[index]] - index
            origins.update(places[np.argsort(abs(places - expected))][:_PLACES_A_SEED].tolist())
        return sorted(origins, key=lambda origin: abs(origin - expected))

    def _match(self, window: list[str], origin: int) -> dict[int, int]:
        """The offset in the document of each word of the window that is found near the origin."""
        start = max(0, origin - _SLACK)
        region = self._words[start : max(0, origin + len(window) + _SLACK)]
        blocks = SequenceMatcher(None, window, region).get_matching_blocks()
        return {block.a + step: start + block.b + step for block in blocks for step in range(block.size)}


def _bounds(matched: dict[int, int], quoted: Span) -> Span | None:
    """The new place of the quoted words. An end word that was corrected is placed by the neighbour beyond it."""
    inside = [index for index in matched if quoted.start <= index < quoted.stop]
    before, after = matched.get(quoted.start - 1), matched.get(quoted.stop)
    if not inside:
        return None if before is None or after is None else Span(before + 1, after)
    leading, trailing = inside[0] - quoted.start, quoted.stop - 1 - inside[-1]
    start, stop = matched[inside[0]], matched[inside[-1]] + 1
    # Twice as many, because a correction may split a word in two.
    return Span(
        start - leading if before is None else max(before + 1, start - 2 * leading),
        stop + trailing if after is None else min(after, stop + 2 * trailing),
    )
