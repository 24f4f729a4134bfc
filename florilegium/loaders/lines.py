"""The lines of a text file and the paragraphs of a Word file, which are read alike."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple


class ListNumber(NamedTuple):
    """The number that Word's automatic numbering gives a paragraph."""

    depth: int
    labels: tuple[str, ...]
    """Several where it is shown with those above it, as `2.1` is."""
    level: str | None = None


@dataclass(slots=True)
class Line:
    """A line that is not blank. Its places are offsets of characters, which blanking leaves as they are."""

    number: int
    text: str
    after_blank: bool = False
    rank: int | None = None
    """The outline level of a heading in Word, from 0."""
    listed: ListNumber | None = None
    italics: list[tuple[int, int]] = field(default_factory=list)
    notes: list[tuple[int, str]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.text = self.text.replace("\N{NO-BREAK SPACE}", " ").replace("\N{NARROW NO-BREAK SPACE}", " ")

    def blank(self, start: int = 0, stop: int | None = None) -> None:
        stop = len(self.text) if stop is None else stop
        self.text = f"{self.text[:start]}{' ' * (stop - start)}{self.text[stop:]}"

    def divided(self) -> Iterator["Line"]:
        """The lines that the breaks in a paragraph make. The first keeps its number in a list."""
        start = 0
        for text in self.text.split("\n"):
            stop = start + len(text)
            italics = [(max(a, start) - start, min(b, stop) - start) for a, b in self.italics if a < stop and b > start]
            notes = [(at - start, note) for at, note in self.notes if start <= at <= stop]
            if text.strip() or notes or (self.listed and not start):
                yield Line(
                    self.number,
                    text,
                    self.after_blank and not start,
                    None,
                    None if start else self.listed,
                    italics,
                    notes,
                )
            start = stop + 1


def lines_of(text: str) -> list[Line]:
    lines, blank = [], True
    for number, written in enumerate(text.split("\n"), 1):
        if written and not written.isspace():
            lines.append(Line(number, written, blank or written.startswith("\f")))
        blank = not written or written.isspace()
    return lines
