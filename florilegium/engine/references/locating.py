"""Reading and writing places in one edition, in whichever of its citation schemes they are."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from florilegium.engine.references.catalogue import AmbiguousError, listed
from florilegium.engine.references.citing import BIBLICAL, DOTTED, Style, locator, whole_units
from florilegium.engine.references.matching import Matcher, NoSuchLevelError, NoSuchUnitError, first_coordinate
from florilegium.engine.references.migne import check_volume
from florilegium.engine.references.naming import Address
from florilegium.engine.references.notation import in_plain_verses, with_book_letters, with_following
from florilegium.engine.references.pages import as_printed, in_plain_pages, lettered_pages, pagination_of
from florilegium.engine.references.parsing import level_name, parse
from florilegium.engine.references.prose import Prose
from florilegium.engine.references.schemes import single_level
from florilegium.engine.references.verses import Verses, has_plain_numbers
from florilegium.schema.citation import CitationScheme, Coordinates
from florilegium.schema.document import Document, Edition
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.reference import WORD, Granularity, Numbering, Reference
from florilegium.schema.spans import Span
from florilegium.text.books import BOOKS
from florilegium.text.migne import Columns, as_columns
from florilegium.text.numerals import roman_value

_PRINTED = "printed "
_FIRST_LEVEL = re.compile(r"(?:(pp?)\. ?|([^\W\d]\w*)\.? )(?=\d|\"|last\b)")
_ABBREVIATIONS = {"page": "p.", "column": "col."}
_HOMERIC_BOOKS = 24


class Locator:
    """One edition's citation schemes, with the matchers that references to it have needed."""

    def __init__(self, edition: Edition, document: Document) -> None:
        self._edition, self._document = edition, document
        self._name = BOOKS[edition.book].name if edition.book else edition.title
        self.scheme = document.citation
        self.verses = Verses(edition, document) if edition.book else None
        self.is_excerpt = bool(self.verses and self.verses.is_excerpt)
        self._own = Matcher(self._name, self.scheme, document.text)
        self._prose = Prose(self._own, document.schemes[1:])

    def find(self, address: Address, numbering: Numbering, notes: list[str]) -> tuple[Span, ...]:
        """The words at an address in this edition."""
        text = address.locator or "1-last"
        if address.is_urn:
            return self._own.match(parse(text, full_paths=True), notes, dotted_words=True)
        if not text[0].isdecimal() and (spans := self._in_named_scheme(text, address.dotted_words, notes)):
            return spans
        text = with_following(text)
        if self.verses and address.book:
            return self.verses.find(text, address.book, numbering, address.dotted_words, notes)
        if address.dotted_words and (spans := self._with_dotted_words(text, notes)):
            return spans
        return self._in_usual_scheme(text, notes)

    @cached_property
    def scheme_names(self) -> tuple[str, ...]:
        """The schemes in which it can be printed, first the one by which scholars cite it."""
        usual = [name for name, matcher in self._others.items() if matcher is self._usual]
        own = [] if self._is_paged else [self._own_name]
        return tuple(dict.fromkeys([*usual, *own, *self._others]))

    def write(self, spans: Sequence[Span], granularity: Granularity, chosen: str | None = None) -> str:
        """The place in the chosen scheme or the usual one, unless only the main scheme has all of its words."""
        for name in self._other_schemes_for(spans, chosen):
            if written := self._written_in(name, spans, granularity):
                return written
        spans = _grown(self.scheme, spans, granularity)
        if self.verses:
            return self.verses.write(spans, BIBLICAL)
        written = locator(self.scheme, spans, DOTTED)
        if self._usual and not self._reads_back(written, spans):
            return f"{self.scheme.levels[0].replace(' ', '_')} {written}"
        return written

    def write_verses(self, spans: Sequence[Span], style: Style) -> str:
        """The verses with their chapter, even in a book that has only one."""
        spans = whole_units(self.scheme, spans, Granularity.VERSE)
        written = self.verses.write(spans, style) if self.verses else locator(self.scheme, spans, style)
        is_flat = len(self.scheme.levels) == 1 and BOOKS[self._edition.book or ""].has_one_chapter
        return f"1{style.level}{written.replace('; ', style.item)}" if is_flat else written

    def grown(self, spans: Sequence[Span], granularity: Granularity, chosen: str | None = None) -> tuple[Span, ...]:
        """The words of the units that `write` names."""
        others = (self._others[name].scheme for name in self._other_schemes_for(spans, chosen))
        return _grown(next(others, self.scheme), spans, granularity)

    def labelled(self, spans: Sequence[Span], chosen: str | None = None) -> dict[str, list[Span]]:
        """The words by their verse, line or section, under the numbers that `write` prints."""
        scheme = next((self._others[name].scheme for name in self._other_schemes_for(spans, chosen)), self.scheme)
        lines: dict[str, list[Span]] = {}
        for span in spans:
            for leaf in scheme.leaves_in(span):
                if scheme is not self.scheme:
                    label = as_printed(locator(scheme, [leaf.span], DOTTED))
                else:
                    label = self.verses.label_of(leaf.coordinates) if self.verses else leaf.dotted
                lines.setdefault(label, []).append(leaf.span.within(span))
        return lines

    def spans_at(self, places: Iterable[Coordinates]) -> Iterator[Span]:
        """The words at each place, or in the leaf above it where this edition is less finely divided."""
        for place in places:
            paths = (place[:depth] for depth in range(len(place), 0, -1))
            unit = next(filter(None, map(self.scheme.by_coordinates.get, paths)), None)
            if unit and (unit.coordinates == place or not self.scheme.children(unit.coordinates)):
                yield unit.span

    def _in_named_scheme(self, text: str, dotted_words: bool, notes: list[str]) -> tuple[Span, ...] | None:
        """The words of a place that begins with a level outside the main scheme, such as Migne's columns."""
        if place := Columns.at_start_of(text):
            check_volume(place, self._edition)
        plain = as_columns(text.removeprefix(_PRINTED))
        named = _FIRST_LEVEL.match(plain)
        if not named or (named[1] or named[2],) in self.scheme.by_coordinates or roman_value(named[2] or ""):
            return None
        level = level_name(named[1] or named[2])
        pages = self._pages if level == "page" or pagination_of(level) else None
        if pages and (paged := in_plain_pages(plain, pages.scheme, notes)):
            return pages.match(parse(paged), notes)
        if level not in self._others and level not in ("page", "column"):
            return None
        references = parse(with_following(f"{level}{'s' * (named[1] == 'pp')} {plain[named.end() :]}"))
        if level in self._others and (text.startswith(_PRINTED) or level not in self._main_levels):
            return self._others[level].match(references, notes, dotted_words)
        if level in self._others and level in ("page", "column"):
            return self._in_either_scheme(references, level, notes)
        if level in self._main_levels:
            return None if level in self._others else self._own.match(references, notes, dotted_words)
        raise NoSuchLevelError(
            f"{self._name} has no {level}; cite it by {listed([*self.scheme.levels, *self._others])}"
        )

    def _with_dotted_words(self, text: str, notes: list[str]) -> tuple[Span, ...] | None:
        """A place in the main scheme, as URNs and sheets have it. None if it is printed in the usual scheme."""
        if self._usual and "." not in text and (self._pages or "w" in text):
            return None
        try:
            return self._own.match(parse(text), notes, dotted_words=True)
        except NoSuchUnitError:
            if not self._usual or ("." in text and len(self._usual.scheme.levels) > 1):
                raise
        return self._usual.match(parse(text), notes, dotted_words=True)

    def _in_usual_scheme(self, text: str, notes: list[str]) -> tuple[Span, ...]:
        if self._pages and (paged := in_plain_pages(text, self._pages.scheme, notes)):
            return self._pages.match(parse(paged), notes)
        levels = self.scheme.levels
        if self._pages and (books := self._others.get("book")) and not {"chapter", "section"} & set(levels):
            with suppress(NoSuchUnitError):
                return self._prose.find_in(books, text, notes)
        if self._pages and self._is_paged:
            return self._pages.match(parse(text), notes)
        lines = self._own if levels == ("line",) else self._usual if self._usual is not self._pages else None
        is_path = len(levels) > 1 and re.match(r"1\.\d", text)
        if lines and not is_path and first_coordinate(parse(text)[0]).level in (None, "line", "verse"):
            return lines.match(parse(re.sub(r"(?<=\d)(?: ?, ?|\. )(?=\d)", " and ", text)), notes)
        if self._is_poem:
            text = with_book_letters(text) if len(self.scheme.children()) == _HOMERIC_BOOKS else text
            return self._own.match(parse(in_plain_verses(text)), notes)
        return self._prose.find(text, notes)

    def _in_either_scheme(self, references: Sequence[Reference], level: str, notes: list[str]) -> tuple[Span, ...]:
        """A supplement may be divided by the pages of the book that it refers to, and have pages of its own too."""
        meanings, causes = set(), []
        for matcher in (self._own, self._others[level]):
            try:
                meanings.add(matcher.match(references, notes))
            except NoSuchUnitError as error:
                causes.append(error)
        if not meanings:
            raise NoSuchUnitError(f"{causes[0]}; by its printed {level}s, {causes[1]}")
        if len(meanings) > 1:
            levels = ".".join(self.scheme.levels)
            raise AmbiguousError(f"it has two series of {level}s; write {_PRINTED}{level} N, or cite it by {levels}")
        return meanings.pop()

    def _other_schemes_for(self, spans: Sequence[Span], chosen: str | None) -> Iterator[str]:
        """The chosen scheme and the usual one, as far as they come before the main one and have all the words."""
        for name in dict.fromkeys((chosen, self.scheme_names[0])):
            if name == self._own_name and not self._is_paged:
                return
            if name in self._others and _covers(self._others[name].scheme, spans):
                yield name

    def _written_in(self, name: str, spans: Sequence[Span], granularity: Granularity) -> str | None:
        matcher = self._others[name]
        spans = _grown(matcher.scheme, spans, granularity)
        written = locator(matcher.scheme, spans, DOTTED)
        if matcher is self._usual:
            written = as_printed(written)
        elif name == "column" and len(self._edition.migne) == 1:
            written = f"{self._edition.migne[0].partition(',')[0]}, {written}"
        else:
            written = f"{_PRINTED * (name in self._main_levels)}{_ABBREVIATIONS.get(name, name)} {written}"
        return written if self._reads_back(written, spans) else None

    def _reads_back(self, written: str, spans: Sequence[Span]) -> bool:
        address = Address(self._edition, written, BOOKS.get(self._edition.book or ""))
        try:
            return self.find(address, self._edition.numbering or Numbering.SEPTUAGINT, []) == tuple(spans)
        except UnresolvedError:
            return False

    @cached_property
    def _others(self) -> dict[str, Matcher]:
        """By the name of its first level, each scheme beside the main one, whether marked or implied."""
        schemes = {level_name(scheme.levels[0]): scheme for scheme in self._document.schemes[1:]}
        if pages := lettered_pages(self._document):
            schemes = {name: scheme for name, scheme in schemes.items() if pages.name not in name}
            implied = [pages, single_level(self.scheme, "book", "book")]
        else:
            undivided = (self.scheme, *schemes.values()) if self._is_one_poem else ()
            implied = [next(filter(None, (single_level(scheme, "line", "line") for scheme in undivided)), None)]
        schemes |= {scheme.name: scheme for scheme in implied if scheme}
        text = self._document.text
        return {name: Matcher(self._name, scheme, text, widens=name != "line") for name, scheme in schemes.items()}

    @cached_property
    def _pages(self) -> Matcher | None:
        return next((matcher for name, matcher in self._others.items() if name == pagination_of(name)), None)

    @cached_property
    def _usual(self) -> Matcher | None:
        """The scheme by which scholars cite the work, where that is not the main one. It needs no name."""
        lines = self._others.get("line") if self._is_one_poem else None
        return None if self.verses else self._pages or lines

    @cached_property
    def _is_paged(self) -> bool:
        return self._pages is not None and pagination_of(self.scheme.levels[0]) is not None

    @cached_property
    def _is_one_poem(self) -> bool:
        """Whether the edition divides the work by nothing but the lines that it numbers."""
        top, *below = self.scheme.levels
        is_lined = below == ["line"] and top in ("poem", "paragraph") and not self._edition.file_lines
        return len(self.scheme.children()) == 1 and (is_lined or not below)

    @cached_property
    def _is_poem(self) -> bool:
        is_verse = self.scheme.levels in (("book", "line"), ("poem", "line"))
        return is_verse and has_plain_numbers(self.scheme)

    @cached_property
    def _own_name(self) -> str:
        return ".".join(self.scheme.levels)

    @cached_property
    def _main_levels(self) -> set[str]:
        levels = {level_name(level) for level in {unit.level for unit in self.scheme.units}}
        return levels | {WORD, "chapter"} if self.verses else levels | {WORD}


def _grown(scheme: CitationScheme, spans: Sequence[Span], granularity: Granularity) -> tuple[Span, ...]:
    return tuple(spans) if granularity is Granularity.WORD else whole_units(scheme, spans, granularity)


def _covers(scheme: CitationScheme, spans: Sequence[Span]) -> bool:
    return scheme.leaves[0].start <= spans[0].start and spans[-1].stop <= scheme.leaves[-1].stop
