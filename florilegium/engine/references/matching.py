"""Finding a reference's words in a citation scheme, from the top level down."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from florilegium.engine.references.parsing import level_name
from florilegium.schema.citation import CitationScheme, Unit
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.reference import WORD, Coordinate, Interval, Point, Position, Reference
from florilegium.schema.spans import Span, joined, without
from florilegium.schema.text import Text
from florilegium.text.books import Book
from florilegium.text.keys import accented_form

_FOLLOWING = re.compile(r"(\d+) *(?:(f|s|sq)|ff|ss|sqq)")
_LETTERED = re.compile(r"(\d+)([a-e]+|[A-E])")
_PART_OF_VERSE = re.compile("[a-e]+")
_NUMBERS_HELD = re.compile(r"(\d{1,6})(?:(?:ad|[-–])(\d{1,6})|[A-Za-z])")
_NUMBER = re.compile(r"\d{1,9}")
_ROMAN = re.compile("(?=.)C{0,3}(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})", re.IGNORECASE | re.ASCII)
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
_LABELS_SHOWN = 12


class NoSuchUnitError(UnresolvedError):
    """The reference is well formed, but the edition has no chapter, verse or line of that number."""


class NoSuchLevelError(UnresolvedError):
    """The edition is not divided in the way that the reference supposes: it has no lines, say, or no columns."""


@dataclass(frozen=True)
class Matcher:
    """Matches references against one citation scheme of one work."""

    name: str
    """What errors call the work."""
    scheme: CitationScheme
    text: Text | None = None
    book: Book | None = None
    """Given to read as Bibles are cited: 45a is in verse 45, and the only chapter of a book may be left out."""

    def match(self, references: Iterable[Reference]) -> tuple[Span, ...]:
        spans = [span for reference in references for span in self._spans(reference, self._whole)]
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
        if coordinate.may_be_word:
            return [self._word(coordinate, parent)]
        raise UnresolvedError(f"{self._called(parent)} has no parts but its words; write w3 for the third")

    def _named(self, level: str, label: str | Position, parent: Unit) -> Sequence[Unit]:
        """The levels in between may be left out where the label is found only once."""
        units = list(self._descendants(parent, level))
        if not units and level == "chapter" and parent is self._whole and self.only_chapter:
            if label not in ("1", Position.LAST):
                raise UnresolvedError(f"{self.name} has only one chapter")
            return [self.only_chapter]
        if not units and level == "verse" and self.only_chapter:
            units = list(self.scheme.children(parent.coordinates))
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
            return units
        if following := _FOLLOWING.fullmatch(label):
            first = siblings.index(self._among(siblings, following[1], parent)[-1])
            if first == len(siblings) - 1:
                raise self._ends(parent, siblings[-1])
            return siblings[first : first + 2 if following[2] else None]
        if unit := self._lettered(siblings, label):
            return [unit]
        numbers = [int(unit.label) for unit in siblings if _NUMBER.fullmatch(unit.label)]
        if numbers and label.isdecimal() and _value(label) > max(numbers):
            raise self._ends(parent, siblings[-1])
        labels = _listed([unit.label for unit in siblings])
        raise NoSuchUnitError(f"{self._called(parent)} has no {siblings[0].level} {label}; it has {labels}")

    def _lettered(self, siblings: Sequence[Unit], label: str) -> Unit | None:
        """For 45a, section a of 45; or all of a verse or a column, whose parts no edition marks."""
        lettered = _LETTERED.fullmatch(label)
        unit = next((unit for unit in siblings if lettered and unit.label == lettered[1]), None)
        if not lettered or not unit:
            return None
        is_verse = self.book and not self.scheme.children(unit.coordinates)
        whole = unit if is_verse or unit.level == "column" else None
        return self.scheme.by_coordinates.get((*unit.coordinates, lettered[2]), whole)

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

    def _ends(self, parent: Unit, last: Unit) -> NoSuchUnitError:
        return NoSuchUnitError(f"{self._called(parent)} ends at {last.level} {last.label}")

    def _called(self, unit: Unit) -> str:
        return f"{unit.level} {unit.dotted}" if unit.coordinates and unit is not self.only_chapter else self.name


def first_coordinate(reference: Reference) -> Coordinate:
    return reference.start.coordinate if isinstance(reference, Interval) else reference.coordinate


def _labelled(siblings: Sequence[Unit], label: str) -> Sequence[Unit]:
    """The unit with this label, or with it in other case or numerals; else, for 8, the `8ad9` or `8a` and `8b`."""
    plain = _plain(label)
    found = [unit for unit in siblings if unit.label == label]
    found = found or [unit for unit in siblings if _plain(unit.label) == plain]
    if found or not plain.isdecimal():
        return found if len(found) == 1 else ()
    return [unit for unit in siblings if _holds(unit.label, _value(plain))]


def _holds(label: str, number: int) -> bool:
    numbers = _NUMBERS_HELD.fullmatch(label)
    return bool(numbers and int(numbers[1]) <= number <= int(numbers[2] or numbers[1]))


def _plain(label: str) -> str:
    # A lone c or l is a letter far more often than it is a hundred or fifty.
    if label in ("c", "l") or not _ROMAN.fullmatch(label):
        return label.casefold().lstrip("0") or "0"
    digits = [_ROMAN_DIGITS[letter] for letter in label.upper()]
    return str(sum(-digit if digit < after else digit for digit, after in zip(digits, [*digits[1:], 0], strict=True)))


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
