"""Running text that a reader gathers piece by piece, and where each piece falls among the words."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import accumulate

from florilegium.loaders.editorial import inline_references
from florilegium.schema.document import MarkedReference
from florilegium.schema.spans import Span
from florilegium.text.tokens import tokenise

_BETA_CODE_ACCENT = re.compile(r"[aehiouw][()]?[/\\=]|\b[aehiouw][()][a-z]", re.IGNORECASE)
_TOKEN = re.compile(r"\S+")
_SAMPLE = 20_000


def looks_like_beta_code(text: str) -> bool:
    """Whether the text is Greek in Latin letters, of which nearly every word bears an accent or a breathing."""
    sample = text[len(text) // 2 :][:_SAMPLE] if len(text) > _SAMPLE else text
    return 2 * len(_BETA_CODE_ACCENT.findall(sample)) > len(sample.split())


@lru_cache(maxsize=1 << 17)
def _from_beta_code(token: str) -> str:
    from betacode.conv import beta_to_uni

    return unicodedata.normalize("NFC", beta_to_uni(token))


def _in_greek_letters(pieces: list[str]) -> list[str]:
    converted = [_TOKEN.sub(lambda token: _from_beta_code(token[0]), piece) for piece in pieces]
    for number, following in enumerate(converted[1:]):
        # Markup inside a word does not make its sigma final.
        if converted[number].endswith("ς") and following[:1].isalpha():
            converted[number] = converted[number][:-1] + "σ"
    return converted


class Transcript:
    """The words of some pieces of text. A position is the number of pieces before a place."""

    def __init__(self, pieces: list[str], beta_code: bool = False) -> None:
        self.beta_code = beta_code
        pieces = _in_greek_letters(pieces) if beta_code else pieces
        self.bounds = [0, *accumulate(map(len, pieces))]
        """Where each piece starts in the string."""
        self.string, self._inline = inline_references("".join(pieces))
        self.text, starts, stops = tokenise(self.string)
        self.starts: list[int] = starts.tolist()
        self.stops: list[int] = stops.tolist()

    def offset(self, position: int) -> int:
        """The first word that starts at or after a position, so that a split word is cited where it starts."""
        return bisect_left(self.starts, self.bounds[position])

    def span(self, start: int, stop: int) -> Span:
        """The words that have any letter between two positions."""
        return Span(bisect_right(self.stops, self.bounds[start]), self.offset(stop))

    def line_starts(self) -> list[int]:
        """The first word of each of the file's lines."""
        return [bisect_left(self.starts, found.end()) for found in re.finditer("\n", self.string)]

    def inline_references(self) -> list[tuple[int, MarkedReference]]:
        """The references in parentheses, each with the offset of the word after it."""
        return [
            (offset := bisect_left(self.starts, reference.at), reference.marked(offset, self.starts))
            for reference in self._inline
        ]
