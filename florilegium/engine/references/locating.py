"""Reading and writing locators in one edition, under whichever scheme and numbering they use."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from florilegium.engine.references.catalogue import listed
from florilegium.engine.references.citing import Style, locator, whole_units
from florilegium.engine.references.matching import Matcher, NoSuchLevelError, NoSuchUnitError, first_coordinate
from florilegium.engine.references.migne import check_volume
from florilegium.engine.references.naming import Address
from florilegium.engine.references.parsing import level_name, parse
from florilegium.engine.references.renumbering import (
    Renumbering,
    in_numerical_order,
    renumbered,
    with_septuagint_chapters,
)
from florilegium.engine.references.versification import VerseId, identities, is_mapped, verse_at
from florilegium.schema.citation import Coordinates
from florilegium.schema.document import Document, Edition
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.reference import WORD, Coordinate, Granularity, Numbering, Reference
from florilegium.schema.spans import Span
from florilegium.text.books import BOOK_ORDERS, BOOKS, Book
from florilegium.text.migne import BEFORE_COLUMN, Columns

_DOUBLE_NUMBER = re.compile(r"\d ?[(\[]\d")
_PRINTED = "printed "
_STEPHANUS = re.compile(r"\d+[a-e]")
_HEBREW_BIBLE = frozenset(BOOK_ORDERS["Hebrew"])
# In a book of one chapter, "3, 5" and "3.5" are two verses unless the chapter is given.
_VERSE_LIST = re.compile(r"^(?!1 ?[.,:])[^:\"]*$")


class Locator:
    """One edition's citation schemes, with the matchers that references to it have needed."""

    def __init__(self, edition: Edition, document: Document) -> None:
        self._edition, self._document = edition, document
        self._book = BOOKS.get(edition.book or "")
        self._name = self._book.name if self._book else edition.title
        self.scheme = document.citation
        self._own = Matcher(self._name, self.scheme, document.text, self._book)
        self._renumbered: dict[tuple[str, Numbering], tuple[Matcher, Renumbering | None]] = {}

    def find(self, address: Address, numbering: Numbering) -> tuple[Span, ...]:
        """The words at an address in this edition."""
        text, book = address.locator or "1-last", address.book
        if address.is_urn:
            return Matcher(self._name, self.scheme, self._document.text).match(parse(text, full_paths=True))
        if self._own.only_chapter and _VERSE_LIST.match(text):
            text = re.sub(r"(?<=\d) ?[.,] ?(?=\d)", " and ", text)
        if place := Columns.at_start_of(text):
            check_volume(place, self._edition)
        references = parse(BEFORE_COLUMN.sub("column ", text.removeprefix(_PRINTED)))
        first = first_coordinate(references[0])
        if first.level in self._others and text.startswith(_PRINTED):
            return self._others[first.level].match(references)
        if first.level in self._others and first.level in self._main_levels:
            return self._in_either_scheme(references, first.level)
        if matcher := self._other_scheme(first):
            return matcher.match(references)
        if book is None:
            return self._own.match(references)
        if book.code in _HEBREW_BIBLE and _DOUBLE_NUMBER.search(text):
            references = tuple(with_septuagint_chapters(reference, book.code) for reference in references)
            numbering = Numbering.SEPTUAGINT
        try:
            return self._find_verses(references, book, numbering)
        except NoSuchUnitError as error:
            if numbering is Numbering.SEPTUAGINT and book.code in _HEBREW_BIBLE:
                raise UnresolvedError(
                    f"{error} in the Septuagint; for other numbers, begin with [Hebrew] or [English]"
                ) from None
            raise

    def write(self, spans: Iterable[Span], granularity: Granularity, style: Style) -> str:
        if granularity is not Granularity.WORD:
            spans = whole_units(self.scheme, spans, granularity)
        if self._ordered:
            return locator(self._ordered.scheme, self._ordered.from_edition(spans), style)
        return locator(self.scheme, spans, style)

    def coordinates_of(self, spans: Iterable[Span]) -> list[Coordinates]:
        """The leaves that the spans touch, named so that other editions of the work know them."""
        scheme, spans = (
            (self._ordered.scheme, self._ordered.from_edition(spans)) if self._ordered else (self.scheme, spans)
        )
        chapter = ("1",) if self._own.only_chapter and not self._own.only_chapter.coordinates else ()
        return [(*chapter, *leaf.coordinates) for span in spans for leaf in scheme.leaves_in(span)]

    def spans_at(self, places: Iterable[Coordinates]) -> Iterator[Span]:
        """The words at each place, or in the leaf above it where this edition is less finely divided."""
        scheme = self._ordered.scheme if self._ordered else self.scheme
        skipped = 1 if self._own.only_chapter and not self._own.only_chapter.coordinates else 0
        for place in places:
            paths = (place[skipped:depth] for depth in range(len(place), skipped, -1))
            unit = next((scheme.by_coordinates[path] for path in paths if path in scheme.by_coordinates), None)
            if unit and (unit.coordinates == place[skipped:] or not scheme.children(unit.coordinates)):
                yield from self._ordered.in_edition([unit.span]) if self._ordered else [unit.span]

    @cached_property
    def _ordered(self) -> Renumbering | None:
        return in_numerical_order(self.scheme) if self._book else None

    @cached_property
    def _verses(self) -> dict[VerseId, list[Span]]:
        book, verses = self._edition.book or "", defaultdict(list)
        for leaf in self.scheme.leaves:
            for id in identities(book, Numbering.SEPTUAGINT, verse_at(book, leaf.coordinates)):
                verses[id].append(leaf.span)
        return verses

    def _find_verses(self, references: Sequence[Reference], book: Book, numbering: Numbering) -> tuple[Span, ...]:
        key = (book.code, numbering if is_mapped(book.code, numbering) else Numbering.SEPTUAGINT)
        if key not in self._renumbered:
            own = key[1] is Numbering.SEPTUAGINT and book is self._book
            view = self._ordered if own else renumbered(self._verses, *key)
            self._renumbered[key] = (Matcher(book.name, view.scheme, book=book) if view else self._own), view
        matcher, view = self._renumbered[key]
        if view is None:
            return matcher.match(references)
        chapter = (first_coordinate(references[0]).label,)
        if (
            view is self._ordered
            and chapter in self.scheme.by_coordinates
            and chapter not in view.scheme.by_coordinates
        ):
            return self._own.match(references)
        return view.in_edition(matcher.match(references))

    def _in_either_scheme(self, references: Sequence[Reference], level: str) -> tuple[Span, ...]:
        """A supplement may be divided by the pages of the book that it refers to, and have pages of its own too."""
        meanings, causes = set(), []
        for matcher in (self._own, self._others[level]):
            try:
                meanings.add(matcher.match(references))
            except NoSuchUnitError as error:
                causes.append(error)
        if not meanings:
            raise UnresolvedError(f"{causes[0]}; by its printed {level}s, {causes[1]}")
        if len(meanings) > 1:
            levels = ".".join(self.scheme.levels)
            raise UnresolvedError(f"it has two series of {level}s; write {_PRINTED}{level} N, or cite it by {levels}")
        return meanings.pop()

    def _other_scheme(self, first: Coordinate) -> Matcher | None:
        """The scheme beside the main one in which a reference begins, such as Migne's columns."""
        level = first.level
        if level is None:
            is_stephanus = "stephanus" in self._others and (first.label,) not in self.scheme.by_coordinates
            return self._others["stephanus"] if is_stephanus and _STEPHANUS.fullmatch(str(first.label)) else None
        if level in self._main_levels:
            return None
        if level not in self._others and self._others:
            levels = listed([*self.scheme.levels, *(scheme.levels[0] for scheme in self._document.schemes[1:])])
            raise NoSuchLevelError(f"{self._name} has no {level}; cite it by {levels}")
        return self._others.get(level)

    @cached_property
    def _others(self) -> dict[str, Matcher]:
        schemes = self._document.schemes[1:]
        return {level_name(scheme.levels[0]): Matcher(self._name, scheme, self._document.text) for scheme in schemes}

    @cached_property
    def _main_levels(self) -> set[str]:
        levels = {level_name(level) for level in {unit.level for unit in self.scheme.units}}
        return levels | {WORD, "chapter"} if self._book else levels | {WORD}
