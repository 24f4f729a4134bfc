"""An index or an apparatus as a run of headings and paragraphs, which Word, LaTeX and HTML each set in their way."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")


class Part(NamedTuple):
    """The heading of a testament, or of the other works."""

    title: str


class Heading(NamedTuple):
    """The name of a book or work, which the running head repeats."""

    title: str


class IndexLine(NamedTuple):
    passage: str
    works: Sequence[tuple[str, str]]
    """Each quoting work, unless the index is of one, with its places."""


class Note(NamedTuple):
    """An entry of an apparatus."""

    place: str
    lemma: str
    sources: str


class Anchor(NamedTuple):
    """Where the words of a note start or end."""

    number: int
    note: Note
    is_end: bool


class Paragraph(NamedTuple):
    place: str
    language: str
    pieces: Sequence[str | Anchor]

    @property
    def text(self) -> str:
        return "".join(piece for piece in self.pieces if isinstance(piece, str))

    @property
    def notes(self) -> list[Note]:
        """Those whose words end here, in the order of their marks."""
        return [piece.note for piece in self.pieces if isinstance(piece, Anchor) and piece.is_end]


Block = Part | Heading | IndexLine | Note | Paragraph


class Layout(NamedTuple):
    title: str
    legend: list[str]
    language: str
    """The code of the language of the title and legend, such as `fr-FR`."""
    blocks: Sequence[Block]

    @property
    def has_text(self) -> bool:
        """A text is set in one column, and a list in two."""
        return any(isinstance(block, Paragraph) for block in self.blocks)


def printable(text: str) -> str:
    """With a space for each control character, which neither XML nor TeX takes as text."""
    return _UNPRINTABLE.sub(" ", text)
