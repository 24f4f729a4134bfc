"""Reading and writing the verses of one edition of a biblical book, under its own numbers or another Bible's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from florilegium.engine.references.citing import BIBLICAL, Style, locator, whole_units
from florilegium.engine.references.matching import Matcher, NoSuchUnitError, first_coordinate
from florilegium.engine.references.notation import in_plain_verses
from florilegium.engine.references.parsing import parse
from florilegium.engine.references.renumbering import (
    NoCounterpartError,
    Renumbering,
    in_numerical_order,
    number_key,
    renumbered,
    with_septuagint_chapters,
)
from florilegium.engine.references.versification import (
    HEBREW_BIBLE,
    Verse,
    VerseId,
    identities,
    is_mapped,
    joined_verses,
    last_verse,
    verse_at,
)
from florilegium.engine.references.versions import numbering_of
from florilegium.schema.citation import CitationScheme, Coordinates
from florilegium.schema.document import Document, Edition
from florilegium.schema.reference import Granularity, Numbering, Reference
from florilegium.schema.spans import Span, without
from florilegium.text.books import BOOKS, Book
from florilegium.text.numerals import roman_value

_DOUBLE_NUMBER = re.compile(r"\d ?[(\[]\d")
# In a book of one chapter, "3, 5" and "3.5" are two verses unless the chapter is given.
_VERSE_LIST = re.compile(r"^(?![1Ii] ?[.,:]|I \d)[^:\"]*$")
_PLAIN_RANGE = re.compile(r"(\d+):(\d+)(?:-(\d+))?")
_PROLOGUE = re.compile(r"[Pp]rol(?:og(?:ue|us|o)?)?\b[.,: ]*")
_BRIDGED = re.compile(r"(\d+)_(\d+)")
_CONTINUED_PSALMS = {"115": 9, "147": 11}
"""The printed Vulgate numbers these psalms on from the one before, and some copies number them from 1."""


class Place(NamedTuple):
    """Some words of an edition under the numbers of one Bible."""

    book: str
    written: str
    first: Coordinates
    last: Coordinates
    spans: tuple[Span, ...]
    """The words that it names, in the edition."""


class Verses:
    def __init__(self, edition: Edition, document: Document) -> None:
        self._edition, self._scheme = edition, document.citation
        self._book, self._numbering = BOOKS[edition.book or ""], numbering_of(edition)
        self._own = Matcher(self._book.name, self._scheme, document.text, self._book)
        self.is_excerpt = len(self._scheme.leaves) < self._book.verses / 2
        self._views: dict[tuple[str, Numbering], tuple[Matcher, Renumbering | None]] = {}

    def find(
        self, text: str, book: Book, numbering: Numbering, dotted_words: bool, notes: list[str]
    ) -> tuple[Span, ...]:
        """The words at a place in `book`, which may be a part of this edition's, as Nehemiah is of 2 Esdras."""
        if (prologue := _PROLOGUE.match(text)) and ("p",) in self._scheme.by_coordinates:
            text = f"p:{text[prologue.end() :]}".rstrip(":")
        if book.has_one_chapter and (self._own.only_chapter or book is not self._book) and _VERSE_LIST.match(text):
            text = text if dotted_words else re.sub(r"(?<=\d) ?[.,] ?(?=\d)", " and ", text)
        elif self._has_plain_numbers and not dotted_words:
            text = in_plain_verses(text)
        is_double = book.code in HEBREW_BIBLE and _DOUBLE_NUMBER.search(text)
        matcher, view = self._view(book, Numbering.SEPTUAGINT if is_double else numbering)
        if span := _plain_range(text, matcher.scheme):
            return view.in_edition([span]) if view else (span,)
        references = parse(text)
        if is_double:
            references = tuple(with_septuagint_chapters(reference, book.code) for reference in references)
        if view is None:
            return matcher.match(references, notes, dotted_words)
        try:
            return view.in_edition(matcher.match(references, notes, dotted_words))
        except NoSuchUnitError:
            if view is self._ordered and self._has_own_label(references):
                return self._own.match(references, notes, dotted_words)
            raise

    def write(self, spans: Iterable[Span], style: Style) -> str:
        scheme, ordered = self._in_order(spans)
        if not self.is_excerpt:
            return locator(scheme, ordered, style)
        runs = [run for span in ordered for run in self._without_gaps(scheme, span)]
        chapters = {leaf.coordinates[0] for run in runs for leaf in scheme.leaves_in(run)}
        are_whole = all(len(scheme.children((chapter,))) >= self._last_verse(chapter) > 0 for chapter in chapters)
        return locator(scheme, runs, style._replace(whole_chapters=are_whole))

    def place(self, spans: Sequence[Span], book: Book, numbering: Numbering, granularity: Granularity) -> Place | None:
        """None if that book, under those numbers, lacks some of the words."""
        try:
            matcher, view = self._view(book, numbering)
            there = view.from_edition(spans) if view else tuple(spans)
            there = there if granularity is Granularity.WORD else whole_units(matcher.scheme, there, granularity)
            named = view.in_edition(there) if view else there
        except NoCounterpartError:
            return None
        if without(spans, named):
            return None
        style = BIBLICAL._replace(whole_chapters=not self.is_excerpt)
        written = self.write(named, BIBLICAL) if view is self._ordered else locator(matcher.scheme, there, style)
        first, last = (matcher.scheme.leaf_at(offset).coordinates for offset in (there[0].start, there[-1].stop - 1))
        return Place(book.code, written, verse_at(book.code, first), verse_at(book.code, last), named)

    def coordinates_of(self, spans: Iterable[Span]) -> list[Coordinates]:
        """The leaves that the spans touch, by their usual numbers and always with a chapter."""
        scheme, ordered = self._in_order(spans)
        chapter = ("1",) if self._own.only_chapter and not self._own.only_chapter.coordinates else ()
        return [(*chapter, *leaf.coordinates) for span in ordered for leaf in scheme.leaves_in(span)]

    def ids_of(self, spans: Iterable[Span]) -> list[VerseId]:
        return [id for span in spans for leaf in self._scheme.leaves_in(span) for id in self._ids(leaf.coordinates)]

    def spans_with(self, ids: Iterable[VerseId]) -> Iterator[Span]:
        """The words of each verse, or of its chapter where this edition does not divide that."""
        for id in ids:
            yield from self._by_id.get(id) or self._by_id.get(id._replace(verse=""), ())

    def label_of(self, coordinates: Coordinates) -> str:
        """A leaf's dotted numbers, with those of any verse whose words it holds too: `43.17-18`."""
        run = self._labels.get(verse_at(self._book.code, coordinates))
        return re.sub(r"(?<=\d)ad(?=\d)", "-", ".".join(run or coordinates))

    def _without_gaps(self, scheme: CitationScheme, span: Span) -> Iterator[Span]:
        """The span, cut wherever verses are missing, so that no range seems to take them in."""
        start = span.start
        for before, after in pairwise(scheme.leaves_in(span)):
            (*chapter, last), (*next_chapter, first) = before.coordinates, after.coordinates
            end, beginning = number_key(last.rpartition("ad")[2])[0], number_key(first)[0]
            if chapter and next_chapter and chapter != next_chapter:
                follows = number_key(next_chapter[0])[0] - number_key(chapter[0])[0] == 1
                is_next = follows and beginning <= 1 and end == self._last_verse(chapter[0])
            else:
                is_next = beginning - end <= 1
            if not is_next:
                yield Span(start, after.start)
                start = after.start
        yield Span(start, span.stop)

    def _last_verse(self, chapter: str) -> int:
        return last_verse(self._book.code, self._numbering, chapter)

    def _in_order(self, spans: Iterable[Span]) -> tuple[CitationScheme, Iterable[Span]]:
        return (self._ordered.scheme, self._ordered.from_edition(spans)) if self._ordered else (self._scheme, spans)

    def _view(self, book: Book, numbering: Numbering) -> tuple[Matcher, Renumbering | None]:
        if (book.code, numbering) not in self._views:
            differs = is_mapped(book.code, numbering) or is_mapped(book.code, self._numbering)
            is_own = book is self._book and (numbering is self._numbering or not differs)
            view = self._ordered if is_own else renumbered(self._by_id, book.code, numbering)
            self._views[book.code, numbering] = (
                (Matcher(book.name, view.scheme, book=book) if view else self._own),
                view,
            )
        return self._views[book.code, numbering]

    def _has_own_label(self, references: Sequence[Reference]) -> bool:
        """Whether the reference may use a number that only this edition has, such as the PTA's chapter 31a."""
        chapter = (first_coordinate(references[0]).label,)
        usual = self._ordered.scheme.by_coordinates if self._ordered else {}
        return chapter in self._scheme.by_coordinates and (chapter not in usual or chapter[0] in self._from_one)

    def _ids(self, coordinates: Coordinates) -> tuple[VerseId, ...]:
        verse = verse_at(self._book.code, coordinates)
        return identities(self._book.code, self._numbering, self._labels.get(verse, verse))

    @cached_property
    def _by_id(self) -> Mapping[VerseId, Sequence[Span]]:
        verses = defaultdict(list)
        for leaf in self._scheme.leaves:
            for id in self._ids(leaf.coordinates):
                verses[id].append(leaf.span)
        return dict(verses)

    @cached_property
    def _from_one(self) -> list[str]:
        is_psalter = (self._book.code, self._numbering) == ("PSA", Numbering.VULGATE)
        return [psalm for psalm in _CONTINUED_PSALMS if is_psalter and (psalm, "1") in self._scheme.by_coordinates]

    @cached_property
    def _labels(self) -> Mapping[Verse, Verse]:
        """The usual numbers of the verses that this edition numbers otherwise."""
        verses = ((psalm, unit.label) for psalm in self._from_one for unit in self._scheme.children((psalm,)))
        continued = {
            (psalm, verse): (psalm, str(int(verse) + _CONTINUED_PSALMS[psalm]))
            for psalm, verse in verses
            if verse.isdecimal()
        }
        # A reader makes 2_3 both of a verse "2-3" and of the third verse that is numbered 2.
        known = self._scheme.by_coordinates
        bridged = {
            (place[0], place[1]): (place[0], f"{ends[1]}ad{ends[2]}")
            for place in known
            if len(place) == 2 and (ends := _BRIDGED.fullmatch(place[1])) and (place[0], ends[1]) not in known
        }
        return {**joined_verses(self._edition.urn), **continued, **bridged}

    @cached_property
    def _ordered(self) -> Renumbering | None:
        return in_numerical_order(self._scheme, self._labels)

    @cached_property
    def _has_plain_numbers(self) -> bool:
        return has_plain_numbers(self._scheme)


def _plain_range(text: str, scheme: CitationScheme) -> Span | None:
    """Nearly every reference is `6:45` or `6:44-46`, and needs no parser if the edition has those very labels."""
    if not (plain := _PLAIN_RANGE.fullmatch(text)):
        return None
    chapter, start, end = plain[1], plain[2], plain[3] or plain[2]
    first, last = scheme.by_coordinates.get((chapter, start)), scheme.by_coordinates.get((chapter, end))
    return (
        Span(first.start, last.stop)
        if first and last and len(start) <= len(end) and first.start <= last.start
        else None
    )


def has_plain_numbers(scheme: CitationScheme) -> bool:
    """Whether it has at most two levels, and no label that could be taken for a Roman numeral."""
    labels = {unit.label for unit in scheme.units}
    return len(scheme.levels) <= 2 and not any(map(roman_value, labels))
