"""An edition's divisions as it gives them, and the citation scheme that is made of them."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from florilegium.schema.citation import CitationScheme, Coordinates, Unit

OPENING = "0"
"""The label of words that stand before the first numbered unit."""

Place = tuple[tuple[str, str], ...]
"""The level and label of each division that holds a word, the outermost first."""

_NOT_IN_LABEL = re.compile(r"[^\w]+")
_LISTED = 10


@dataclass(slots=True)
class Division:
    """A chapter, verse or line. Its label may be empty or repeated, and its children may leave words uncovered."""

    level: str
    label: str
    start: int
    stop: int = 0
    line: int | None = None
    children: list["Division"] = field(default_factory=list)


def leaves(divisions: Sequence[Division]) -> Iterator[Division]:
    for division in divisions:
        if division.children:
            yield from leaves(division.children)
        else:
            yield division


def relocate(divisions: Sequence[Division], offset_of: Callable[[int], int]) -> None:
    """Turn the positions that a reader noted as it went into word offsets."""
    for division in divisions:
        division.start, division.stop = offset_of(division.start), offset_of(division.stop)
        relocate(division.children, offset_of)


class Mark(NamedTuple):
    """A number that stands before a word, where a milestone, a page or a section begins."""

    offset: int
    label: str
    line: int | None = None
    edition: str = ""
    """The book whose numbering it is, where it says."""


def number_of(label: str) -> int | None:
    return int(label) if label.isdecimal() and len(label) < 10 else None


def _opening_label(marks: Sequence[Mark], first: int, stop: int) -> str:
    """The label of the words before mark `first`, where a division starts with no mark of its own."""
    following = marks[first] if first < len(marks) else None
    if following and following.offset < stop and following.label == "1":
        return OPENING
    if first:
        before = marks[first - 1].label
        number = number_of(before)
        runs_on = following and number is not None and number_of(following.label) == number + 1
        never_restarts = (
            following is None and [mark.label for mark in marks].count(before) == 1 and marks[0].label == "1"
        )
        if number is None or runs_on or never_restarts:
            return before
    return "1"


def parts(level: str, marks: Sequence[Mark], start: int, stop: int) -> list[Division]:
    """The divisions that the marks make of these words."""
    first, last = (bisect_left(marks, offset, key=lambda mark: mark.offset) for offset in (start, stop))
    inside = list(marks[first:last])
    if start < stop and (not inside or inside[0].offset > start):
        inside.insert(0, Mark(start, _opening_label(marks, first, stop)))
    stops = [*(mark.offset for mark in inside[1:]), stop]
    return [Division(level, mark.label, mark.offset, end, mark.line) for mark, end in zip(inside, stops, strict=False)]


class Outline:
    """Gathers divisions from a file that says, word by word or row by row, where it is."""

    def __init__(self) -> None:
        self._top: list[Division] = []
        self._open: list[Division] = []
        self._place: Place = ()

    def move_to(self, place: Place, position: int, line: int | None = None) -> None:
        shared = 0
        while shared < min(len(place), len(self._place)) and place[shared] == self._place[shared]:
            shared += 1
        for division in self._open[shared:]:
            division.stop = position
        del self._open[shared:]
        for level, label in place[shared:]:
            division = Division(level, label, position, line=line)
            (self._open[-1].children if self._open else self._top).append(division)
            self._open.append(division)
        self._place = place

    def close(self, position: int) -> list[Division]:
        self.move_to((), position)
        return self._top


def _written(division: Division, parent: Coordinates) -> str:
    """Its own label as a reference can name it."""
    if division.label.isalnum():
        return division.label
    return _NOT_IN_LABEL.sub("_", division.label.strip().removeprefix(".".join(parent) + ".")).strip("_")


def _labels(siblings: Sequence[Division], parent: Coordinates) -> list[str]:
    """A missing label counts on from the one before, but never takes the number that the edition gives to another."""
    labels = [_written(division, parent) for division in siblings]
    if all(labels):
        return labels
    given = set(labels)
    first = next((index for index, label in enumerate(labels) if label), 0)
    # The lines before the first numbered one are counted back from it.
    is_counted_back = siblings[0].level == "line" and labels[first].isdecimal() and len(labels[first]) < 10
    number = max(0, int(labels[first]) - first - 1) if is_counted_back else 0
    for index, label in enumerate(labels):
        if not label:
            number += str(number + 1) not in given
            labels[index] = str(number)
        elif label.isdecimal() and len(label) < 10:
            number = int(label)
    return labels


class _SchemeBuilder:
    def __init__(self) -> None:
        self.units: list[Unit] = []
        self.repeats: list[str] = []
        self.surplus: list[str] = []

    def add(self, siblings: Sequence[Division], parent: Coordinates, start: int, stop: int) -> None:
        """Add the units that cover these words, with one of its own for each run that no sibling holds."""
        labelled = [
            pair for pair in zip(siblings, _labels(siblings, parent), strict=True) if pair[0].stop > pair[0].start
        ]
        if not labelled:
            return
        taken = {label for _, label in labelled}
        uses: dict[str, int] = {}

        def spare(label: str) -> str:
            candidate = label
            while candidate in taken:
                uses[label] = uses.get(label, 1) + 1
                candidate = f"{label}_{uses[label]}"
            taken.add(candidate)
            return candidate

        seen = set()
        previous = "1" if labelled[0][1] == "2" else OPENING
        for division, label in labelled:
            if division.start > start:
                self.units.append(Unit(division.level, (*parent, spare(previous)), start, division.start))
            coordinates = (*parent, spare(label) if label in seen else label)
            if label in seen and division.label:
                where = f" (line {division.line})" if division.line else ""
                self.repeats.append(f"{'.'.join((*parent, label))}{where} as {'.'.join(coordinates)}")
            elif label in seen and division.level == "line":
                self.surplus.append(".".join(coordinates))
            seen.add(label)
            self.units.append(Unit(division.level, coordinates, division.start, division.stop))
            if division.children:
                self.add(division.children, coordinates, division.start, division.stop)
            previous, start = label, division.stop
        if stop > start:
            self.units.append(Unit(labelled[-1][0].level, (*parent, spare(previous)), start, stop))


def build_scheme(name: str, divisions: Sequence[Division], start: int, stop: int) -> tuple[CitationScheme, list[str]]:
    """A scheme in which each of these words has one place, and a note of any repeated labels."""
    builder = _SchemeBuilder()
    builder.add(divisions, (), start, stop)
    scheme = CitationScheme(name, tuple(builder.units) or (Unit("section", ("1",), start, stop),))
    notes = []
    if builder.repeats:
        notes.append(f"duplicate numbers are kept apart: cite {listed(builder.repeats)}")
    if builder.surplus:
        notes.append(
            "it has more lines than its numbers leave room for, so the count of those that have none may be out, "
            f"before {listed(builder.surplus)}"
        )
    return scheme, notes


def listed(places: Sequence[str]) -> str:
    """The first few, for a note."""
    more = f" and {len(places) - _LISTED} more" if len(places) > _LISTED else ""
    return ", ".join(places[:_LISTED]) + more
