"""A biblical book as it would stand under other verse numbers, so that one matcher serves every numbering."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from florilegium.engine.references.matching import first_coordinate
from florilegium.engine.references.versification import NEHEMIAH_OFFSET, Verse, VerseId, is_mapped, verse_map
from florilegium.schema.citation import CitationScheme, Coordinates, Unit
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.reference import Interval, Numbering, Point, Reference
from florilegium.schema.spans import Span, SpanIndex, joined
from florilegium.text.books import BOOKS

_NUMBERED = re.compile(r"(\d{1,9})(.*)")


class NoCounterpartError(UnresolvedError):
    """The verses are in the numbering that the reference uses, but this edition has none that answer to them."""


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
        placed, unknown, offset = [], [], 0
        pieces: list[tuple[Span, int]] = []
        for levels, coordinates, words in leaves:
            start = offset
            for span in words or ():
                if pieces and pieces[-1][0].stop == offset and pieces[-1][1] + pieces[-1][0].size == span.start:
                    pieces[-1] = (Span(pieces[-1][0].start, offset + span.size), pieces[-1][1])
                else:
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
                raise NoCounterpartError("this edition arranges this differently; cite it by its own numbers")
            if not (words := list(_moved(span, self._pieces))):
                raise NoCounterpartError("this edition has no text for it; not every Bible has every verse")
            found += words
        return joined(found)

    def from_edition(self, spans: Iterable[Span]) -> tuple[Span, ...]:
        """Words that the edition has in one verse may stand here in two, or in none."""
        pieces, index = self._reversed
        return joined(pieces[at][0].within(span).shifted(pieces[at][1]) for span in spans for at in index.on(span))

    @cached_property
    def _reversed(self) -> tuple[Sequence[tuple[Span, int]], SpanIndex]:
        """Each run of the edition's words with the distance to its place here."""
        pieces = [(Span(start, start + span.size), span.start - start) for span, start in self._pieces]
        return pieces, SpanIndex([span for span, _ in pieces])


def in_numerical_order(scheme: CitationScheme, labels: Mapping[Verse, Verse]) -> Renumbering | None:
    """The book with some verses under other `labels`, in the order of their numbers; or None if nothing changes.

    The Septuagint has Jeremiah 23:7-8 after 23:40, and the PTA calls the displaced half of Proverbs 31 chapter 31a.
    """
    if len(scheme.levels) < 2:
        return None
    renamed: dict[Coordinates, Coordinates] = dict(labels.items())
    places = [renamed.get(leaf.coordinates) or _rejoined(scheme, leaf) for leaf in scheme.leaves]
    keys = [tuple(map(number_key, place[:2])) for place in places]
    if places == [leaf.coordinates for leaf in scheme.leaves] and keys == sorted(keys):
        return None
    leaves = [_Leaf(_levels(scheme, leaf), at, [leaf.span]) for leaf, at in zip(scheme.leaves, places, strict=True)]
    ordered = [leaves[index] for index in sorted(range(len(leaves)), key=keys.__getitem__)]
    # If chapter 3a repeats the verse numbers of chapter 3, or 3 has no verses, each is a chapter in its own right.
    try:
        renumbering = Renumbering.of(scheme.name, ordered)
    except ValueError:
        return None
    return renumbering if len(renumbering.scheme.leaves) == len(leaves) else None


def renumbered(verses: Mapping[VerseId, Sequence[Span]], book: str, numbering: Numbering) -> Renumbering:
    """A book under some numbering, given the words of each verse in an edition of it or of a book that holds it."""
    held = {id.book for id in verses}

    def words(ids: Sequence[VerseId]) -> Sequence[Span] | None:
        found = [span for id in ids for span in verses.get(id, ())]
        return found if found or not any(id.is_unmatched or id.book not in held for id in ids) else None

    listed = verse_map(book, numbering) if is_mapped(book, numbering) else _greek_verses(verses, book)
    if not listed:
        raise NoCounterpartError(f"this edition has no verse of {BOOKS[book].name} under the Greek numbers")
    return Renumbering.of(book, (_Leaf(("chapter", "verse"), verse, words(ids)) for verse, ids in listed.items()))


def _greek_verses(ids: Iterable[VerseId], book: str) -> dict[Verse, tuple[VerseId, ...]]:
    """Those of the verses that the Greek has in a book, in the order of their numbers."""
    home, offset = ("EZR", NEHEMIAH_OFFSET) if book == "NEH" else (book, 0)
    verses: dict[Verse, tuple[VerseId, ...]] = {}
    for id in sorted(ids, key=lambda id: (number_key(id.chapter), number_key(id.verse))):
        chapter = number_key(id.chapter)[0] - offset
        if (id.book, id.numbering) == (home, Numbering.SEPTUAGINT) and id.verse and chapter > 0:
            verses[str(chapter), id.verse] = (id,)
    return verses


def with_septuagint_chapters(reference: Reference, book: str) -> Reference:
    """The reference with each double chapter number, such as Psalm 22(23) or 23(22), settled on the Septuagint's."""
    inclusions = tuple(with_septuagint_chapters(other, book) for other in reference.inclusions)
    exclusions = tuple(with_septuagint_chapters(other, book) for other in reference.exclusions)
    reference = replace(reference, inclusions=inclusions, exclusions=exclusions)
    if isinstance(reference, Interval):
        return replace(reference, start=_settled(reference.start, book), end=_settled(reference.end, book))
    return _settled(reference, book)


@lru_cache(maxsize=1 << 12)
def number_key(label: str) -> tuple[int, str]:
    """Sorts `2` before `2a` before `10`, and a prologue or a title before them all."""
    numbered = _NUMBERED.fullmatch(label)
    return (int(numbered[1]), numbered[2]) if numbered else (-1, "")


def _settled(point: Point, book: str) -> Point:
    coordinate = first_coordinate(point)
    first, second = str(coordinate.label), coordinate.alternative
    if second is None:
        return point
    verses = verse_map(book, Numbering.HEBREW).items()
    pairs = {(ids[0].chapter, verse[0]) for verse, ids in verses if ids[0].numbering is Numbering.SEPTUAGINT}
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


def _rejoined(scheme: CitationScheme, unit: Unit) -> Coordinates:
    chapter, *rest = unit.coordinates
    continued = chapter.removesuffix("a")
    return (continued, *rest) if rest and (continued,) in scheme.by_coordinates else unit.coordinates


def _levels(scheme: CitationScheme, leaf: Unit) -> list[str]:
    return [scheme.by_coordinates[leaf.coordinates[:depth]].level for depth in range(1, len(leaf.coordinates) + 1)]
