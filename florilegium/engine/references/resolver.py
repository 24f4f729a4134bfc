"""The one entry to references: text to passages, and passages to text."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache

from florilegium.engine.references.catalogue import Catalogue, listed, titles_of
from florilegium.engine.references.citing import BIBLICAL, DOTTED, PTA
from florilegium.engine.references.locating import Locator
from florilegium.engine.references.matching import NoSuchLevelError
from florilegium.engine.references.naming import Address, address, cleaned
from florilegium.engine.references.renumbering import number_key
from florilegium.engine.references.selecting import group_named, kind_and_name
from florilegium.schema.document import Document, Edition
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.reference import Granularity, Numbering
from florilegium.schema.selection import Selection, items_of
from florilegium.schema.spans import joined
from florilegium.text.books import BOOKS
from florilegium.text.names import name_words

LONGEST_REFERENCE = 10_000

# Punctuation between a number and a capitalised name, such as "; 2 Cor".
_NEXT_WORK = re.compile(r"(?<=[\da-z])[;.,] *(?=(?:[1-4] ?)?[^\W\da-z]\w|\[|urn:)")
_BOOK_RANKS = {code: rank for rank, code in enumerate(BOOKS)}


class Resolver:
    """Resolves and prints references among the given editions, whose documents it asks for as it needs them."""

    def __init__(self, editions: Iterable[Edition], document: Callable[[str], Document]) -> None:
        self._catalogue = Catalogue(editions)
        self.document = document
        self._locators: dict[str, Locator] = {}
        self._names: dict[str, str] = {}
        self._resolved = lru_cache(maxsize=1 << 16)(self._resolve)

    def resolve(self, text: str, numbering: Numbering | str | None = None) -> Passage:
        """The words that a reference names. The numbering is the Septuagint's unless another is given.

        Raises `UnresolvedError` unless the reference has exactly one meaning and all of it is in the text.
        """
        if len(text) > LONGEST_REFERENCE:
            raise UnresolvedError(f"{text[:40]}…: a reference has at most {LONGEST_REFERENCE:,} characters; divide it")
        return self._resolved(text, numbering)

    def resolve_all(self, text: str, numbering: Numbering | str | None = None) -> list[Passage]:
        """A passage for each work of a reference that may name several, as `Lk 6:45; Mt 12:35` does."""
        try:
            return [self.resolve(text, numbering)]
        except UnresolvedError:
            parts = self._parts(cleaned(text)) if len(text) <= LONGEST_REFERENCE else []
            if len(parts) < 2:
                raise
        passages = []
        for part in parts:
            passages.append(self.resolve(part, numbering))
            # In "[KJV] Gen 1:1; Ps 23:1", the psalm has its English number too.
            if part.startswith("["):
                numbering = address(cleaned(part), self._catalogue).numbering or numbering
        return passages

    def select(self, selection: Selection, numbering: Numbering | str | None = None) -> list[Passage]:
        """Every document of a collection or an author, the default edition of a work, or a reference's words."""
        return [passage for item in items_of(selection) for passage in self._selected(item, numbering)]

    def _selected(self, selection: str | Passage, numbering: Numbering | str | None) -> list[Passage]:
        if isinstance(selection, Passage):
            return [selection]
        if editions := self._group(selection):
            ordered = sorted(editions, key=lambda edition: self.shelf_key(edition.urn))
            return [Passage.between(edition.urn, 0, edition.words) for edition in ordered]
        return self.resolve_all(kind_and_name(selection.strip())[1], numbering)

    def names_a_work(self, selection: str) -> bool:
        """Whether a selection is a work, whichever its edition, and not a group, one edition or a passage."""
        if self._group(selection):
            return False
        try:
            found = address(cleaned(kind_and_name(selection.strip())[1]), self._catalogue)
        except UnresolvedError:
            return False
        return found.by_default and not found.locator

    def cite(self, passage: Passage, granularity: Granularity | str = Granularity.WORD) -> str:
        """A reference to the passage. At word granularity it resolves to exactly the same words."""
        edition = self.edition(passage.document)
        name = self._names.get(edition.urn) or self._names.setdefault(edition.urn, self._name(edition))
        if granularity == Granularity.WORK or passage.spans == ((0, edition.words),):
            return name
        style = BIBLICAL if edition.book else DOTTED
        written = self._locator(edition).write(passage.spans, Granularity(granularity), style)
        may_be_misread = not written[0].isdecimal() or (not edition.book and self._catalogue.begins_another(name))
        if may_be_misread and not self._reads_as(f"{name} {written}", edition, written):
            return f"[{edition.urn}] {written}"
        return f"{name} {written}"

    def cref(self, passage: Passage) -> str | None:
        """The verses of a biblical passage as the Patristic Text Archive writes them, such as `LXX:Gn:1:1`."""
        edition = self.edition(passage.document)
        if not (book := BOOKS.get(edition.book or "")):
            return None
        verses = self._locator(edition).write(passage.spans, Granularity.VERSE, PTA)
        return f"{'NA' if book.new_testament else 'LXX'}:{book.pta}:{verses}"

    def sort_key(self, passage: Passage) -> tuple[object, ...]:
        """Canonical order: the Bible by book, chapter and verse, then other works by author, title and place."""
        edition = self.edition(passage.document)
        work, within_work = self.shelf_key(edition.urn)
        verse = self._locator(edition).coordinates_of(passage.spans[:1])[0] if edition.book else ()
        return work, tuple(map(number_key, verse)), within_work, passage.spans

    def shelf_key(self, urn: str) -> tuple[tuple[object, ...], tuple[bool, str]]:
        """The same order for whole documents, with a work's default edition before its others."""
        default = self.default_edition(self.edition(urn).work)
        rank = _BOOK_RANKS.get(default.book or "", len(_BOOK_RANKS))
        work = (rank, (default.author or "").casefold(), _natural(default.title), default.work)
        return work, (urn != default.urn, urn)

    def carry(self, passage: Passage, urn: str) -> Passage | None:
        """The verses or lines of a passage in another edition of its work, or None if that has none of them."""
        source, target = self.edition(passage.document), self.edition(urn)
        if source.work != target.work:
            raise UnresolvedError(f"{urn} is not an edition of {source.title}")
        if source.urn == urn:
            return passage
        spans = joined(self._locator(target).spans_at(self._locator(source).coordinates_of(passage.spans)))
        return Passage(document=urn, spans=spans) if spans else None

    def edition(self, urn: str) -> Edition:
        if edition := self._catalogue.by_urn.get(urn):
            return edition
        raise UnresolvedError(f"{urn} is not loaded; `florilegium list` shows what is")

    def editions_of(self, urn: str) -> Sequence[Edition]:
        """All the editions of the work that this one is of, the default first."""
        return tuple(self._catalogue.by_work[self.edition(urn).work])

    def author_ids(self, urn: str) -> tuple[str, ...]:
        """The ids under which the store has the author of an edition."""
        return self._catalogue.persons.get(self.edition(urn).author_id or "", ())

    def default_edition(self, work: str) -> Edition:
        """The edition that references to a work use, given its key, `Edition.work`."""
        if editions := self._catalogue.by_work.get(work):
            return editions[0]
        raise self._catalogue.unknown(work)

    def _group(self, selection: str) -> Sequence[Edition]:
        return group_named(selection.strip(), self._catalogue) if len(selection) <= LONGEST_REFERENCE else ()

    def _resolve(self, text: str, numbering: Numbering | str | None) -> Passage:
        reference, edition = cleaned(text), None
        if not reference:
            raise UnresolvedError("the reference is empty; write a work and a place in it, such as Lk 6:45")
        try:
            found = address(reference, self._catalogue)
            edition = found.edition
            if not found.locator and (found.book is None or found.book.code == edition.book):
                return Passage.between(edition.urn, 0, edition.words)
            return self._find(found, found.numbering or _numbering(numbering))
        except UnresolvedError as error:
            shown = reference if len(reference) <= 120 else f"{reference[:120]}…"
            if self._names_several(reference):
                raise UnresolvedError(f"{shown} names several works; give one at a time") from None
            raise UnresolvedError(f"{shown}: {error}{self._other_editions(edition)}") from None

    def _find(self, found: Address, numbering: Numbering) -> Passage:
        """Lines or columns that the default edition does not mark at all are those of the one edition that does."""

        def within(edition: Edition) -> Passage:
            return Passage(document=edition.urn, spans=self._locator(edition).find(found, numbering))

        try:
            return within(found.edition)
        except NoSuchLevelError:
            passages = []
            for other in self._catalogue.by_work[found.edition.work][1:] if found.by_default else ():
                with suppress(UnresolvedError):
                    passages.append(within(other))
            if len(passages) != 1:
                raise
            return passages[0]

    def _other_editions(self, edition: Edition | None) -> str:
        """Some editions are volumes or excerpts, so what one lacks may be in another."""
        others = [other for other in self._catalogue.by_work[edition.work] if other is not edition] if edition else []
        tags = [f"[{self._catalogue.tag(other)}]" for other in others if not other.book]
        return f" (for another edition, begin with {listed(tags)})" if tags else ""

    def _names_several(self, text: str) -> bool:
        try:
            return len({address(cleaned(part), self._catalogue).edition.work for part in self._parts(text)}) > 1
        except UnresolvedError:
            return False

    def _parts(self, text: str) -> list[str]:
        """The text cut wherever the name of a work follows a number."""
        parts, start = [], 0
        for gap in _NEXT_WORK.finditer(text):
            if any(character.isdecimal() for character in text[start + 1 : gap.start()]):
                parts.append(text[start : gap.start()])
                start = gap.end()
        return [*parts, text[start:]]

    def _locator(self, edition: Edition) -> Locator:
        if edition.urn not in self._locators:
            self._locators[edition.urn] = Locator(edition, self.document(edition.urn))
        return self._locators[edition.urn]

    def _name(self, edition: Edition) -> str:
        """The plainest name that leads back to this edition."""
        book, title = BOOKS.get(edition.book or ""), titles_of(edition)[0]
        titles = [book.abbreviation, book.name] if book else [title, f"{edition.author}, {title}", edition.title]
        tag = "" if edition is self.default_edition(edition.work) else f"[{self._catalogue.tag(edition)}] "
        for name in (*titles, *edition.aliases, edition.work_ids[0]):
            if self._reads_as(tag + name, edition, "") and self._reads_as(f"{tag}{name} 999", edition, "999"):
                return tag + name
        return f"[{edition.urn}]"

    def _reads_as(self, text: str, edition: Edition, locator: str) -> bool:
        try:
            found = address(cleaned(text), self._catalogue)
        except UnresolvedError:
            return False
        return found.edition is edition and found.locator == locator


def _numbering(name: Numbering | str | None) -> Numbering:
    try:
        return Numbering(name or Numbering.SEPTUAGINT)
    except ValueError:
        raise UnresolvedError(f"{name!r} is not a numbering; use {listed(list(Numbering))}") from None


@lru_cache(maxsize=1 << 14)
def _natural(title: str) -> str:
    """Sorts Homily 2 before Homily 10."""
    return " ".join(word.zfill(6) if word.isdecimal() else word for word in name_words(title))
