"""A document's wording, packed as integers into its own vocabulary (Gesche et al. 2017, section 4.3)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Self

import numpy as np
from numpy.typing import NDArray

from florilegium.schema.spans import Span

GAP = " … "


@dataclass(frozen=True, eq=False)
class Column:
    """A sequence of strings that holds each distinct one once."""

    values: tuple[str, ...]
    indexes: NDArray[np.int32]

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        numbers: dict[str, int] = defaultdict(count().__next__)
        indexes = np.fromiter(map(numbers.__getitem__, strings), np.int32)
        return cls(tuple(numbers), indexes)

    def __len__(self) -> int:
        return len(self.indexes)

    def __getitem__(self, offset: int) -> str:
        return self.values[int(self.indexes[offset])]

    def between(self, start: int = 0, stop: int | None = None) -> list[str]:
        return [self.values[index] for index in self.indexes[start:stop].tolist()]


@dataclass(frozen=True, eq=False)
class Text:
    """The words exactly as the edition spells them, and the punctuation and spaces around them.

    `gaps[i]` stands before `words[i]`, and one more gap closes the text. Whitespace in a gap is a single space.
    `lemmas` and `tags` are the edition's own, one a word and empty where it gives none.
    """

    words: Column
    gaps: Column
    lemmas: Column | None = None
    tags: Column | None = None

    def __post_init__(self) -> None:
        if len(self.gaps) != len(self.words) + 1:
            raise ValueError(f"{len(self.words)} words need {len(self.words) + 1} gaps, not {len(self.gaps)}")

    @classmethod
    def plain(cls, words: Sequence[str]) -> Self:
        """Words with nothing but spaces between them."""
        return cls(Column.of(words), Column.of(["", *[" "] * (len(words) - 1), ""]))

    def __len__(self) -> int:
        return len(self.words)

    def pieces(self, span: Span) -> list[str]:
        """Gaps and words in turn, so that word `span.start + i` is piece `2 * i + 1`.

        The outer gaps keep only the punctuation that touches the span.
        """
        pieces = [""] * (2 * span.size + 1)
        pieces[::2] = self.gaps.between(span.start, span.stop + 1)
        pieces[1::2] = self.words.between(*span)
        pieces[0] = pieces[0].rpartition(" ")[2] if " " in pieces[0] or span.start == 0 else ""
        pieces[-1] = pieces[-1].partition(" ")[0]
        return pieces

    def quote(self, spans: Iterable[Span]) -> str:
        """The running text of the spans, with an ellipsis between one and the next."""
        return GAP.join("".join(self.pieces(span)) for span in spans)
