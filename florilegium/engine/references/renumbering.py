"""A biblical book as it would stand under other verse numbers, so that one matcher serves every numbering."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from florilegium.engine.references.matching import first_coordinate
from florilegium.engine.references.versification import Verse, verse_map
from florilegium.schema.citation import CitationScheme, Coordinates, Unit
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.reference import Interval, Numbering, Point, Reference
from florilegium.schema.spans import Span, joined

_NUMBERED = re.compile(r"(\d{1,9})(.*)")
_NEHEMIAH_OFFSET = 10
"""Nehemiah 1 is 2 Esdras 11."""


class _Leaf(NamedTuple):
    levels: Sequence[str]
    coordinates: Coordinates
    words: Sequence[Span] | None
    """Where its words are in the edition, or None if that is not known."""


@dataclass(frozen=True)
class Renumbering:
    """A scheme over the edition's verses laid end to end in another order, and the way back to the edition."""

    scheme: CitationScheme
    _pieces: tuple[tuple[Span, int], ...]
    """Runs of words in the scheme's offsets, each with its first offset in the edition."""
    _unknown: tuple[Span, ...]

    @classmethod
    def of(cls, name: str, leaves: Iterable[_Leaf]) -> Self:
        placed, pieces, unknown, offset = [], [], [], 0
        for levels, coordinates, words in leaves:
            start = offset
            for span in words or ():
                pieces.append((Span(offset, offset + span.size), span.start))
                offset += span.size
            # A verse with no words still takes a place, since a range may begin or end at it.
            offset = max(offset, start + 1)
            placed.append((levels, coordinates, Span(start, offset)))
            if words is None:
                unknown.append(Span(start, offset))
        return cls(CitationScheme.from_leaves(name, placed), tuple(pieces), tuple(unknown))

    def in_edition(self, spans: Iterable[Span]) -> tuple[Span, ...]:
        found: list[Span] = []
        for span in spans:
            if any(span.overlaps(unknown) for unknown in self._unknown):
                raise UnresolvedError("the Septuagint arranges this differently; cite it by its own numbers")
            if not (words := list(_moved(span, self._pieces))):
                raise UnresolvedError("this edition has no text for it; the Septuagint lacks some Hebrew verses")
            found += words
        return joined(found)

    def from_edition(self, spans: Iterable[Span]) -> tuple[Span, ...]:
        return joined(moved for span in spans for moved in _moved(span, self._reversed))

    @cached_property
    def _reversed(self) -> Sequence[tuple[Span, int]]:
        return sorted((Span(start, start + span.size), span.start) for span, start in self._pieces)


def in_numerical_order(scheme: CitationScheme) -> Renumbering | None:
    """The book with its verses in the order of their numbers, or None if they are in it already.

    The Septuagint has Jeremiah 23:7-8 after 23:40, and the PTA calls the displaced half of Proverbs 31 chapter 31a.
    """
    if len(scheme.levels) < 2:
        return None
    leaves = [_Leaf(_levels(scheme, leaf), _rejoined(scheme, leaf), [leaf.span]) for leaf in scheme.leaves]
    ordered = sorted(leaves, key=lambda leaf: [number_key(label) for label in leaf.coordinates[:2]])
    coordinates = [leaf.coordinates for leaf in ordered]
    if coordinates == [leaf.coordinates for leaf in scheme.leaves]:
        return None
    # If chapter 3a repeats the verse numbers of chapter 3, or 3 has no verses, each is a chapter in its own right.
    try:
        renumbering = Renumbering.of(scheme.name, ordered)
    except ValueError:
        return None
    return renumbering if len(renumbering.scheme.leaves) == len(leaves) else None


def renumbered(scheme: CitationScheme, book: str, numbering: Numbering, within_esdras: bool) -> Renumbering:
    """The book under Hebrew or English numbers. With `within_esdras`, the scheme is 2 Esdras and the book Nehemiah."""
    verses = _verses(scheme)
    if book == "NEH" and not within_esdras:
        verses = {_shifted(verse, _NEHEMIAH_OFFSET): span for verse, span in verses.items()}
    counterparts = verse_map(book, Numbering.HEBREW if numbering is Numbering.SEPTUAGINT else numbering)
    if numbering is Numbering.SEPTUAGINT:
        own = [verse for verse in verses if number_key(verse[0])[0] > _NEHEMIAH_OFFSET]
        counterparts = {_shifted(verse, -_NEHEMIAH_OFFSET): (verse,) for verse in own} or counterparts

    def words(found: Sequence[Verse] | None) -> list[Span] | None:
        return None if found is None else [verses[verse] for verse in found if verse in verses]

    leaves = (_Leaf(("chapter", "verse"), verse, words(found)) for verse, found in counterparts.items())
    return Renumbering.of(scheme.name, leaves)


def with_septuagint_chapters(reference: Reference, book: str) -> Reference:
    """The reference with each double chapter number, such as Psalm 22(23) or 23(22), settled on the Septuagint's."""
    inclusions = tuple(with_septuagint_chapters(other, book) for other in reference.inclusions)
    exclusions = tuple(with_septuagint_chapters(other, book) for other in reference.exclusions)
    reference = replace(reference, inclusions=inclusions, exclusions=exclusions)
    if isinstance(reference, Interval):
        return replace(reference, start=_settled(reference.start, book), end=_settled(reference.end, book))
    return _settled(reference, book)


def number_key(label: str) -> tuple[int, str]:
    """Sorts `2` before `2a` before `10`, and a prologue or a title before them all."""
    numbered = _NUMBERED.fullmatch(label)
    return (int(numbered[1]), numbered[2]) if numbered else (-1, "")


def _settled(point: Point, book: str) -> Point:
    coordinate = first_coordinate(point)
    first, second = str(coordinate.label), coordinate.alternative
    if second is None:
        return point
    pairs = {(found[0][0], verse[0]) for verse, found in verse_map(book, Numbering.HEBREW).items() if found}
    chapters = {greek for greek, hebrew in ((first, second), (second, first)) if (greek, hebrew) in pairs}
    if len(chapters) != 1:
        raise UnresolvedError(f"{first}({second}) does not name one chapter; give the Septuagint's number alone")
    return replace(point, coordinate=replace(coordinate, label=chapters.pop(), alternative=None))


def _moved(span: Span, pieces: Sequence[tuple[Span, int]]) -> Iterator[Span]:
    index = max(0, bisect_right(pieces, span.start, key=lambda piece: piece[0].start) - 1)
    while index < len(pieces) and pieces[index][0].start < span.stop:
        piece, start = pieces[index]
        if piece.overlaps(span):
            shift = start - piece.start
            yield piece.within(span).shifted(shift)
        index += 1


def _verses(scheme: CitationScheme) -> dict[Verse, Span]:
    if len(scheme.levels) == 1:
        return {("1", unit.label): unit.span for unit in scheme.units}
    units = (unit for unit in scheme.units if len(unit.coordinates) == 2)
    return {(_rejoined(scheme, unit)[0], unit.label): unit.span for unit in units}


def _rejoined(scheme: CitationScheme, unit: Unit) -> Coordinates:
    chapter, *rest = unit.coordinates
    continued = chapter.removesuffix("a")
    return (continued, *rest) if rest and (continued,) in scheme.by_coordinates else unit.coordinates


def _levels(scheme: CitationScheme, leaf: Unit) -> list[str]:
    return [scheme.by_coordinates[leaf.coordinates[:depth]].level for depth in range(1, len(leaf.coordinates) + 1)]


def _shifted(verse: Verse, chapters: int) -> Verse:
    return str(number_key(verse[0])[0] + chapters), verse[1]
