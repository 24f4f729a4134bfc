"""Finding a reference's words in a citation scheme, from the top level down."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from florilegium.engine.references.pages import PAGINATIONS
from florilegium.engine.references.parsing import level_name
from florilegium.schema.citation import CitationScheme, Coordinates, Unit
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.reference import WORD, Coordinate, Interval, Point, Position, Reference
from florilegium.schema.spans import Span, joined, without
from florilegium.schema.text import Text
from florilegium.text.books import Book
from florilegium.text.keys import accented_form
from florilegium.text.numerals import roman_value

_FOLLOWING = re.compile(r"(\d+) *(?:(f|s|sq)|ff|ss|sqq)")
_LETTERED = re.compile(r"(\d+)([a-e]+|[A-E])")
_PART_OF_VERSE = re.compile("[a-e]+")
_RUN = re.compile(r"(\d{1,6})(?:(?:ad|[-–])(\d{1,6})|ff)")
_WITH_LETTER = re.compile(r"(\d{1,6})[A-Za-z]")
_NUMBER = re.compile(r"\d{1,9}")
_PREFACES = ("pr", "praef", "pref", "prol", "prooem")
_LABELS_SHOWN = 12
_FEWEST_WORDS_A_LINE = 3
"""Bounds the lines after a page's last mark, of which the edition does not say how many there are."""


class NoSuchUnitError(UnresolvedError):
    """The reference is well formed, but the edition has no chapter, verse or line of that number."""


class PastTheEndError(NoSuchUnitError):
    """The number is higher than that of the last chapter, verse or line."""


class NoSuchLevelError(UnresolvedError):
    """The edition is not divided in the way that the reference supposes: it has no lines, say, or no columns."""


class Run(NamedTuple):
    """The numbers of the verses or lines that one unit holds."""

    first: int
    last: int | None
    """None where it runs on to the end of the page."""


@dataclass(frozen=True)
class Matcher:
    """Matches references against one citation scheme of one work."""

    name: str
    """What errors call the work."""
    scheme: CitationScheme
    text: Text | None = None
    book: Book | None = None
    """Given to read as Bibles are cited: 45a is in verse 45, and the only chapter of a book may be left out."""
    widens: bool = False
    """Whether a number below the last level, such as a line of a page, stands for the unit that holds it."""
    dotted_words: bool = False
    """Whether such a number is a word whenever it follows a dot, as it is in a URN."""
    notes: list[str] = field(default_factory=list)
    """Receives a sentence wherever more is given than was asked for."""

    def match(self, references: Iterable[Reference], notes: list[str], dotted_words: bool = False) -> tuple[Span, ...]:
        matcher = replace(self, notes=notes, dotted_words=dotted_words)
        spans = [span for reference in references for span in matcher._spans(reference, matcher._whole)]
        return (spans[0],) if len(spans) == 1 else joined(spans)

    @cached_property
    def only_chapter(self) -> Unit | None:
        """The chapter of a biblical book that has just one, whether or not the edition marks it."""
        top = self.scheme.children()
        if not (self.book and self.book.has_one_chapter):
            return None
        if len(self.scheme.levels) == 1:
            return self._whole._replace(level="chapter")
        return top[0] if len(top) == 1 and top[0].label == "1" else None

    @cached_property
    def _whole(self) -> Unit:
        return Unit("work", (), self.scheme.units[0].start, self.scheme.units[-1].stop)

    def _spans(self, reference: Reference, parent: Unit) -> list[Span]:
        if isinstance(reference, Interval):
            spans = self._interval(reference, parent)
        else:
            spans = self._within(self._point(reference, parent), reference.precision)
        for inclusion in reference.inclusions:
            spans += self._spans(inclusion, parent)
        for exclusion in reference.exclusions:
            spans = _excluding(spans, self._spans(exclusion, parent))
        return spans

    def _within(self, units: Sequence[Unit], precision: Reference | None) -> list[Span]:
        if precision is None:
            return [unit.span for unit in units]
        return [span for unit in units for span in self._spans(precision, unit)]

    def _interval(self, interval: Interval, parent: Unit) -> list[Span]:
        span = Span(self._spans(interval.start, parent)[0].start, self._spans(interval.end, parent)[-1].stop)
        if span.size <= 0:
            raise UnresolvedError("the range runs backwards; put its earlier end first")
        if interval.precision is None:
            return [span]
        level = self._deepest(interval.start, parent).level
        units = [unit for unit in self.scheme.units if unit.level == level and unit.span.overlaps(span)]
        if not units:
            raise UnresolvedError("a word has no parts")
        return self._within(units, interval.precision)

    def _deepest(self, point: Point, parent: Unit) -> Unit:
        unit = self._point(point, parent)[0]
        return self._deepest(point.precision, unit) if isinstance(point.precision, Point) else unit

    def _point(self, point: Point, parent: Unit) -> Sequence[Unit]:
        coordinate = point.coordinate
        if coordinate.alternative:
            raise UnresolvedError(f"only an Old Testament chapter has a second number, like ({coordinate.alternative})")
        if parent.level == WORD:
            levels = ", ".join(self.scheme.levels)
            raise NoSuchLevelError(f"this edition is cited by {levels} and word, and a word has no parts")
        if coordinate.level == WORD:
            return [self._word(coordinate, parent)]
        if coordinate.level:
            return self._named(coordinate.level, coordinate.label, parent)
        if parent is self._whole and self.only_chapter:
            if coordinate.label == "1" and point.precision and first_coordinate(point.precision).level != WORD:
                return [self.only_chapter]
            parent = self.only_chapter
        if isinstance(coordinate.label, str) and (
            unit := self.scheme.by_coordinates.get((*parent.coordinates, coordinate.label))
        ):
            return [unit]
        if children := self.scheme.children(parent.coordinates):
            return self._among(children, coordinate.label, parent)
        if self.book and _PART_OF_VERSE.fullmatch(str(coordinate.label)):
            return [parent]
        if coordinate.may_be_word and (self.dotted_words or counts_words_below(self.scheme, parent)):
            return [self._word(coordinate, parent)]
        if self.widens and parent.level != "line":
            self.notes.append(f"This edition does not divide {self._called(parent)}, so all of it is given.")
            return [parent]
        raise self._undivided(parent, coordinate.label)

    def _undivided(self, parent: Unit, label: str | Position) -> NoSuchLevelError:
        place, number = (":" if self.book else ".").join(parent.coordinates), getattr(label, "value", label)
        is_verse = self.book or parent.level == "line"
        other = (
            f"{place}, {number} for another {'verse' if self.book else 'line'}"
            if is_verse
            else f"{place} for all of it"
        )
        return NoSuchLevelError(
            f"this edition does not divide {self._called(parent)}; write {other}, or {place} w{number} for a word"
        )

    def _named(self, level: str, label: str | Position, parent: Unit) -> Sequence[Unit]:
        """The levels in between may be left out where the label is found only once."""
        units = list(self._descendants(parent, level))
        if not units and level == "chapter" and parent is self._whole and self.only_chapter:
            if label not in ("1", Position.LAST):
                raise UnresolvedError(f"{self.name} has only one chapter")
            return [self.only_chapter]
        if not units and level == "verse" and self.only_chapter:
            units = list(self.scheme.children(parent.coordinates))
        if not units and level == "verse":
            units = list(self._descendants(parent, "line"))
        if not units:
            levels = ", ".join(self.scheme.levels[len(parent.coordinates) :])
            raise NoSuchLevelError(f"{self._called(parent)} has no {level}; it is divided by {levels or WORD}")
        if len(same := [unit.dotted for unit in units if unit.label == label]) > 1:
            raise UnresolvedError(f"{level} {label} is ambiguous; write one of {_listed(same)}")
        return self._among(units, label, parent)

    def _descendants(self, parent: Unit, level: str) -> Iterable[Unit]:
        for child in self.scheme.children(parent.coordinates):
            if level_name(child.level) == level:
                yield child
            else:
                yield from self._descendants(child, level)

    def _among(self, siblings: Sequence[Unit], label: str | Position, parent: Unit) -> Sequence[Unit]:
        if label is Position.LAST:
            return siblings[-1:]
        if units := _labelled(siblings, label):
            self._note_run(units[0])
            return units
        if following := _FOLLOWING.fullmatch(label):
            first = siblings.index(self._among(siblings, following[1], parent)[-1])
            if _holds_run(siblings[first], _value(following[1]) + 1):
                return siblings[first : first + 1 if following[2] else None]
            if first == len(siblings) - 1:
                raise self._ends(parent, siblings[-1])
            return siblings[first : first + 2 if following[2] else None]
        if unit := self._lettered(siblings, label):
            return [unit]
        numbers = [int(number[0]) for unit in siblings if (number := _NUMBER.match(unit.label))]
        if numbers and label.isdecimal() and _value(label) > max(numbers):
            raise self._ends(parent, siblings[-1])
        labels = _listed([shown for unit in siblings for shown in _numbers_shown(unit.label)])
        raise NoSuchUnitError(f"{self._called(parent)} has no {_kind(siblings[0])} {label}; it has {labels}")

    def _note_run(self, unit: Unit) -> None:
        if run := _run(unit.label):
            numbers = f"{run.first}-{run.last}" if run.last else f"from {run.first} on"
            self.notes.append(f"This edition does not mark each of the {unit.level}s {numbers}, so all are given.")

    def _lettered(self, siblings: Sequence[Unit], label: str) -> Unit | None:
        """For 45a, section a of 45; or all of a verse or a column, whose parts no edition marks."""
        lettered = _LETTERED.fullmatch(label)
        if not lettered:
            return None
        number = _value(lettered[1])
        unit = next((unit for unit in siblings if unit.label == lettered[1] or _holds_run(unit, number)), None)
        if not unit or (section := self.scheme.by_coordinates.get((*unit.coordinates, lettered[2].lower()))):
            return unit and section
        if unit.level == "column":
            self.notes.append(f"This edition does not divide {self._called(unit)}, so all of it is given.")
            return unit
        return unit if self.book and not self.scheme.children(unit.coordinates) else None

    def _word(self, coordinate: Coordinate, parent: Unit) -> Unit:
        label, size = coordinate.label, parent.span.size
        if label is Position.LAST:
            number = size
        elif coordinate.occurrence is not None:
            number = self._occurrence(label, coordinate.occurrence, parent)
        elif not label.isdecimal() or _value(label) == 0:
            raise UnresolvedError(f"{self._called(parent)} has no word {label}; its words are numbered 1 to {size}")
        elif (number := _value(label)) > size:
            raise UnresolvedError(f"{self._called(parent)} ends at word {size}")
        return Unit(WORD, (*parent.coordinates, str(number)), parent.start + number - 1, parent.start + number)

    def _occurrence(self, form: str, occurrence: int, parent: Unit) -> int:
        if self.text is None:
            raise UnresolvedError("a word can be named with @ only in the edition's own numbering")
        words = self.text.words.between(parent.start, parent.stop)
        numbers = [number for number, word in enumerate(words, 1) if accented_form(word) == accented_form(form)]
        if not 1 <= occurrence <= len(numbers):
            raise UnresolvedError(f"{self._called(parent)} has {form} {len(numbers)} times, so no [{occurrence}]")
        return numbers[occurrence - 1]

    def _ends(self, parent: Unit, last: Unit) -> PastTheEndError:
        label = _numbers_shown(last.label)[-1]
        place = f"a little after {last.level} {label[:-2]}" if label.endswith("ff") else f"at {_kind(last)} {label}"
        return PastTheEndError(f"{self._called(parent)} ends {place}")

    def _called(self, unit: Unit) -> str:
        if unit.level in PAGINATIONS:
            return unit.label
        return f"{unit.level} {unit.dotted}" if unit.coordinates and unit is not self.only_chapter else self.name


def first_coordinate(reference: Reference) -> Coordinate:
    return reference.start.coordinate if isinstance(reference, Interval) else reference.coordinate


def counts_words_below(scheme: CitationScheme, unit: Unit) -> bool:
    """Whether a number below this unit can only be a word: in a line of a paragraph, but not of a poem or a page."""
    parent = scheme.by_coordinates.get(unit.coordinates[:-1])
    return unit.level == "line" and parent is not None and parent.level not in ("book", "poem", "page", *PAGINATIONS)


def run_of(scheme: CitationScheme, coordinates: Coordinates) -> Run | None:
    """The numbers that a leaf holds, if they are several and each of them leads to it."""
    run = None if coordinates[-1].isdecimal() else _run(coordinates[-1])
    if not run or scheme.children(coordinates):
        return None
    siblings, own = scheme.children(coordinates[:-1]), [scheme.by_coordinates[coordinates]]
    return run if all(_labelled(siblings, str(end or run.first)) == own for end in run) else None


def _kind(unit: Unit) -> str:
    return f"{unit.level.title()} page" if unit.level in PAGINATIONS else unit.level


def _run(label: str) -> Run | None:
    found = _RUN.fullmatch(label)
    return found and Run(int(found[1]), int(found[2]) if found[2] else None)


def _numbers_shown(label: str) -> list[str]:
    run = _run(label)
    return [str(number) for number in range(run.first, run.last + 1)] or [label] if run and run.last else [label]


def _labelled(siblings: Sequence[Unit], label: str) -> Sequence[Unit]:
    """The unit with this label, or with it in other case or numerals; else, for 8, the `8ad9` or `8a` and `8b`."""
    plain = _plain(label)
    found = [unit for unit in siblings if unit.label == label]
    found = found or [unit for unit in siblings if _plain(unit.label) == plain]
    if not found and plain in _PREFACES:
        found = [unit for unit in siblings if unit.label.casefold().startswith(_PREFACES[1:])]
    if found or not plain.isdecimal():
        return found if len(found) == 1 else ()
    number = _value(plain)
    return [unit for unit in siblings if _holds_run(unit, number) or _is_lettered(unit.label, number)]


def _holds_run(unit: Unit, number: int) -> bool:
    run = _run(unit.label)
    return bool(run and run.first <= number <= (run.last or run.first + unit.span.size // _FEWEST_WORDS_A_LINE))


def _is_lettered(label: str, number: int) -> bool:
    lettered = _WITH_LETTER.fullmatch(label)
    return bool(lettered and int(lettered[1]) == number)


def _plain(label: str) -> str:
    # A lone c or l is a letter far more often than it is a hundred or fifty.
    value = None if label in ("c", "l") or label.isdecimal() else roman_value(label.upper())
    return str(value) if value else label.casefold().lstrip("0") or "0"


def _value(digits: str) -> int:
    """The number, or one larger than any in a text where it is too long for `int`."""
    return int(digits.lstrip("0")[:12] or 0)


def _listed(labels: Sequence[str]) -> str:
    """The labels, with consecutive numbers as ranges, so that a gap shows."""
    runs: list[list[str]] = []
    for label in labels:
        if runs and _NUMBER.fullmatch(runs[-1][-1]) and label == str(int(runs[-1][-1]) + 1):
            runs[-1][1:] = [label]
        else:
            runs.append([label])
    ranges = ["-".join(run) for run in runs]
    shown = ranges if len(ranges) <= _LABELS_SHOWN else [*ranges[: _LABELS_SHOWN - 2], "…", ranges[-1]]
    return ", ".join(shown)


def _excluding(spans: list[Span], holes: Iterable[Span]) -> list[Span]:
    for hole in holes:
        if not any(hole.overlaps(span) for span in spans):
            raise UnresolvedError("what it leaves out is not part of the passage")
        spans = list(without(spans, [hole]))
    if not spans:
        raise UnresolvedError("it leaves out every word")
    return spans
