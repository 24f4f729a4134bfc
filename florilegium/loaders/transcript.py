"""Running text that a reader gathers piece by piece, and where each piece falls among the words."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from florilegium.loaders.editorial import without_insertions
from florilegium.loaders.omissions import Omissions
from florilegium.schema.document import MarkedReference
from florilegium.schema.spans import Span, SpanIndex, joined
from florilegium.text.tokens import tokenise

ESTIMATED_WORDS = 12
"""The length taken for a quotation of which the editors mark only the place."""

_OPENING_MARKS = {"“": "„", "”": "“„", "«": "»", "»": "«", "’": "‘", '"': '"„“', "›": "‹"}
_QUOTATION_LENGTH = 2000
# The library would take the mark of elision after a vowel for a sign of its length.
_ELISION = re.compile("(?<=[aiuAIU])'(?![A-Za-z/=()\\\\])")
_BETA_CODE_ACCENT = re.compile(r"[aehiouw][()]?[/\\=]|\b[aehiouw][()][a-z]", re.IGNORECASE)
_TOKEN = re.compile(r"\S+")
_SAMPLE = 20_000


class Note(NamedTuple):
    """A reference that stands in a note."""

    wording: str
    position: int
    line: int | None


def looks_like_beta_code(text: str) -> bool:
    """Whether the text is Greek in Latin letters, of which nearly every word bears an accent or a breathing."""
    sample = text[len(text) // 2 :][:_SAMPLE] if len(text) > _SAMPLE else text
    return 2 * len(_BETA_CODE_ACCENT.findall(sample)) > len(sample.split())


@lru_cache(maxsize=1 << 17)
def _from_beta_code(token: str) -> str:
    from betacode.conv import beta_to_uni

    return unicodedata.normalize("NFC", beta_to_uni(_ELISION.sub("’", token)))


def _in_greek_letters(pieces: list[str]) -> list[str]:
    converted = [_TOKEN.sub(lambda token: _from_beta_code(token[0]), piece) for piece in pieces]
    for number, following in enumerate(converted[1:]):
        # Markup inside a word does not make its sigma final.
        if converted[number].endswith("ς") and following[:1].isalpha():
            converted[number] = converted[number][:-1] + "σ"
    return converted


def _opening_mark(text: str, end: int) -> int | None:
    """The mark that opens the quotation which closes here."""
    start = max(0, end - _QUOTATION_LENGTH)
    before = text[start:end].rstrip().rstrip(",.;·\u0387").rstrip()
    found = max((before.rfind(mark, 0, -1) for mark in _OPENING_MARKS.get(before[-1:], "")), default=-1)
    return None if found < 0 or before[-1] in before[found + 1 : -1].replace("’", "") else start + found


class Transcript:
    """The words of some pieces of text. A position is the number of pieces before a place."""

    def __init__(self, pieces: list[str], beta_code: bool, omissions: Omissions) -> None:
        self.beta_code = beta_code
        pieces = _in_greek_letters(pieces) if beta_code else pieces
        self.bounds = [0, *accumulate(map(len, pieces))]
        """Where each piece starts in the string."""
        self.string, self._inline = without_insertions("".join(pieces), omissions)
        self._tokenise()

    def _tokenise(self) -> None:
        self.text, starts, stops = tokenise(self.string)
        self.starts: Sequence[int] = starts.copy().data
        self.stops: Sequence[int] = stops.copy().data

    def remove(self, spans: Sequence[Span]) -> None:
        """Take out these words, and the references among them."""
        ends = (_TOKEN.match(self.string, self.stops[stop - 1] - 1) for _, stop in spans)
        stretches = joined(
            Span(self.starts[start], min([end.end(), *self.starts[stop : stop + 1]]))
            for (start, stop), end in zip(spans, ends, strict=True)
            if end
        )
        kept = zip([0, *(stop for _, stop in stretches)], [*(start for start, _ in stretches), None], strict=True)
        blanks = [" " * stretch.size for stretch in stretches]
        self.string = "".join(
            self.string[start:stop] + blank for (start, stop), blank in zip(kept, [*blanks, ""], strict=True)
        )
        index = SpanIndex(stretches)
        self._inline = [each for each in self._inline if not index.on(Span(each.at, each.at + 1))]
        self._tokenise()

    def offset(self, position: int) -> int:
        """The first word that starts at or after a position, so that a split word is cited where it starts."""
        return bisect_left(self.starts, self.bounds[position])

    def span(self, start: int, stop: int) -> Span:
        """The words that have any letter between two positions."""
        return Span(bisect_right(self.stops, self.bounds[start]), self.offset(stop))

    def line_starts(self) -> list[int]:
        """The first word of each of the file's lines."""
        return [bisect_left(self.starts, found.end()) for found in re.finditer("\n", self.string)]

    def italics(self, runs: Iterable[tuple[int, int]]) -> tuple[Span, ...]:
        """The words of these runs of italics, if they stand for quotation marks: not if most of the text has them."""
        spans = joined(self.span(*run) for run in runs)
        return spans if 3 * sum(span.size for span in spans) < 2 * len(self.text) else ()

    def references(self, notes: Iterable[Note] = (), italics: Sequence[Span] = ()) -> list[tuple[int, MarkedReference]]:
        """The references in brackets and in notes, each with the offset of the word after it.

        One is of the words in quotation marks or in italics just before it, or else of an estimate.
        """
        placed = [(at, wording, None) for wording, at in self._inline]
        references: list[tuple[int, MarkedReference]] = []
        previous = offset = 0
        for at, wording, line in sorted(
            [*placed, *((self.bounds[note.position], note.wording, note.line) for note in notes)],
            key=lambda each: each[0],
        ):
            if (following := bisect_left(self.starts, at)) > offset:
                previous, offset = offset, following
            last = bisect_left(italics, (offset,)) - 1
            if (opening := _opening_mark(self.string, at)) is not None:
                span, bounded = Span(bisect_left(self.starts, opening), offset), True
            elif last >= 0 and italics[last].stop >= offset:
                span, bounded = Span(max(italics[last].start, previous), offset), True
            else:
                span, bounded = (
                    Span(max(previous if offset > previous + 1 else 0, offset - ESTIMATED_WORDS), offset),
                    False,
                )
            references.append((offset, MarkedReference(span, wording, bounded=bounded, line=line)))
        return references
