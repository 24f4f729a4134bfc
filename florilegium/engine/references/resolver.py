"""The one entry to references: text to passages, and passages to text."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from florilegium.engine.references.catalogue import Catalogue, listed, titles_of
from florilegium.engine.references.citing import PTA
from florilegium.engine.references.locating import Locator
from florilegium.engine.references.naming import Context, addresses
from florilegium.engine.references.reading import Reader, Reading
from florilegium.engine.references.renumbering import number_key
from florilegium.engine.references.selecting import group_named, kind_and_name
from florilegium.engine.references.versions import is_old_greek, numbering_of
from florilegium.engine.references.wording import cleaned, parts
from florilegium.schema.document import Document, Edition
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.reference import CitationStyle, Granularity, Numbering
from florilegium.schema.selection import Selection, items_of
from florilegium.schema.settings import CitationSettings
from florilegium.schema.spans import Span, joined
from florilegium.text.books import BOOKS
from florilegium.text.names import name_words

LONGEST_REFERENCE = 10_000

_BOOK_RANKS = {code: rank for rank, code in enumerate(BOOKS)}


class Resolver:
    """Resolves and prints references among the given editions, whose documents it asks for as it needs them."""

    def __init__(
        self, editions: Iterable[Edition], document: Callable[[str], Document], settings: CitationSettings | None = None
    ) -> None:
        self._catalogue = Catalogue(editions)
        self.document = document
        self._style, self._schemes = (settings.style, settings.schemes) if settings else (None, {})
        self._locators: dict[str, Locator] = {}
        self._names: dict[str, str] = {}
        self._reader = Reader(self._catalogue, self._locator)
        self._read = lru_cache(maxsize=1 << 16)(self._reader.read)

    def resolve(self, text: str, numbering: Numbering | str | None = None, *, exported: bool = False) -> Passage:
        """The words that a reference names. The numbering is the edition's own unless another is given.

        With `exported`, the text is from a sheet of quotations, where a number below the last level is a word.
        Raises `UnresolvedError` unless the reference has exactly one meaning and all of it is in the text.
        """
        return self._read(text, self._context(text, numbering, exported)).passage

    def read(self, text: str, numbering: Numbering | str | None = None) -> Reading:
        """The same, with a note wherever the edition does not mark exactly what the reference names."""
        return self._read(text, self._context(text, numbering, exported=False))

    def resolve_all(
        self, text: str, numbering: Numbering | str | None = None, *, exported: bool = False
    ) -> list[Passage]:
        """A passage for each work of a reference that may name several, as `Lk 6:45; Mt 12:35` does."""
        return [reading.passage for reading in self.read_all(text, numbering, exported=exported)]

    def read_all(self, text: str, numbering: Numbering | str | None = None, *, exported: bool = False) -> list[Reading]:
        """The same, each with its notes."""
        context = self._context(text, numbering, exported)
        try:
            return [self._read(text, context)]
        except UnresolvedError:
            if len(parts(cleaned(text))) < 2:
                raise
        return [self._read(*part) for part in self._reader.listed(text, context)]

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
            found = addresses(cleaned(kind_and_name(selection.strip())[1]), self._catalogue, Context(self._style))
        except UnresolvedError:
            return False
        return len(found) == 1 and found[0].by_default and not found[0].locator

    def cite(
        self, passage: Passage, granularity: Granularity | str = Granularity.WORD, *, scheme: str | None = None
    ) -> str:
        """A reference to the passage. At word granularity it resolves to exactly the same words, in every style."""
        edition = self.edition(passage.document)
        name = self._names.get(edition.urn) or self._names.setdefault(edition.urn, self._name(edition))
        is_whole = passage.spans == ((0, edition.words),) and not (edition.book and self._locator(edition).is_excerpt)
        if granularity == Granularity.WORK or is_whole:
            return name
        written = self._locator(edition).write(
            passage.spans, Granularity(granularity), scheme or self._chosen_scheme(edition)
        )
        may_be_misread = not written[0].isdecimal() or (not edition.book and self._catalogue.begins_another(name))
        if may_be_misread and not self._reads_as(f"{name} {written}", edition, written):
            return f"[{edition.urn}] {written}"
        return f"{name} {written}"

    def whole_units(self, passage: Passage, granularity: Granularity | str) -> Passage:
        """The passage grown to the lines, verses or sections that `cite` names at this granularity."""
        edition = self.edition(passage.document)
        if granularity == Granularity.WORK:
            return Passage.between(edition.urn, 0, edition.words)
        spans = self._locator(edition).grown(passage.spans, Granularity(granularity), self._chosen_scheme(edition))
        return Passage(document=edition.urn, spans=spans)

    def lines(self, passage: Passage) -> dict[str, list[Span]]:
        """The passage's words under the number of each verse, line or section, in the scheme that `cite` uses."""
        edition = self.edition(passage.document)
        return self._locator(edition).labelled(passage.spans, self._chosen_scheme(edition))

    def schemes(self, urn: str) -> tuple[str, ...]:
        """The schemes in which an edition can be printed, first the one by which scholars cite it."""
        return self._locator(self.edition(urn)).scheme_names

    def scheme_of(self, urn: str) -> str:
        """The scheme in which `cite` prints an edition."""
        chosen, names = self._chosen_scheme(self.edition(urn)), self.schemes(urn)
        return chosen if chosen and chosen in names else names[0]

    def cref(self, passage: Passage) -> str | None:
        """The verses of a biblical passage as the Patristic Text Archive writes them, such as `LXX:Gn:1:1`."""
        edition = self.edition(passage.document)
        if not (book := BOOKS.get(edition.book or "")):
            return None
        bibles = {Numbering.SEPTUAGINT: "NA" if book.new_testament else "LXX", Numbering.VULGATE: "Vg"}
        # The Archive has no name for Nehemiah by itself, nor for a Bible under other numbers.
        if book.code == "NEH" or not (bible := bibles.get(numbering_of(edition))):
            return None
        verses = self._locator(edition).write_verses(passage.spans, PTA)
        return f"{bible}:{book.pta}{'-LXX' if is_old_greek(edition) else ''}:{verses}"

    def sort_key(self, passage: Passage) -> tuple[object, ...]:
        """Canonical order: the Bible by book, chapter and verse, then other works by author, title and place."""
        edition = self.edition(passage.document)
        work, within_work = self.shelf_key(edition.urn)
        verse: Sequence[str] = ()
        if verses := self._locator(edition).verses:
            first = [Span(passage.spans[0].start, passage.spans[0].start + 1)]
            verse = verses.coordinates_of(passage.spans[:1])[0]
            default = self.default_edition(edition.work)
            # Editions of one book sort together, so by the numbers of the default one.
            if numbering_of(edition) is not numbering_of(default) and (own := self._locator(default).verses):
                verse = next(iter(own.coordinates_of(joined(own.spans_with(verses.ids_of(first))))), verse)
        return work, tuple(map(number_key, verse)), within_work, passage.spans

    def shelf_key(self, urn: str) -> tuple[tuple[object, ...], tuple[bool, str]]:
        """The same order for whole documents, with a work's default edition before its others."""
        default = self.default_edition(self.edition(urn).work)
        rank = _BOOK_RANKS.get(default.book or "", len(_BOOK_RANKS))
        work = (rank, (default.author or "").casefold(), _natural(default.title), default.work)
        return work, (urn != default.urn, urn)

    def carry(self, passage: Passage, urn: str) -> Passage | None:
        """The verses or lines of a passage in another edition of its work, or None if that has none of them.

        Each Bible has its own numbers, and the Greek Susanna is part of the Latin Daniel.
        """
        source, target = self.edition(passage.document), self.edition(urn)
        if source.work != target.work and not (source.book and target in self._catalogue.holders(BOOKS[source.book])):
            raise UnresolvedError(f"{urn} is not an edition of {source.title}")
        if source.urn == urn:
            return passage
        ours, theirs = self._locator(source), self._locator(target)
        if ours.verses and theirs.verses:
            spans = joined(theirs.verses.spans_with(ours.verses.ids_of(passage.spans)))
        else:
            leaves = (leaf for span in passage.spans for leaf in ours.scheme.leaves_in(span))
            spans = joined(theirs.spans_at(leaf.coordinates for leaf in leaves))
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

    def _context(self, text: str, numbering: Numbering | str | None, exported: bool) -> Context:
        if len(text) > LONGEST_REFERENCE:
            raise UnresolvedError(f"{text[:40]}…: a reference has at most {LONGEST_REFERENCE:,} characters; divide it")
        try:
            return Context(self._style, Numbering(numbering) if numbering else None, None, exported)
        except ValueError:
            raise UnresolvedError(f"{numbering!r} is not a numbering; use {listed(list(Numbering))}") from None

    def _group(self, selection: str) -> Sequence[Edition]:
        return group_named(selection.strip(), self._catalogue) if len(selection) <= LONGEST_REFERENCE else ()

    def _locator(self, edition: Edition) -> Locator:
        if edition.urn not in self._locators:
            self._locators[edition.urn] = Locator(edition, self.document(edition.urn))
        return self._locators[edition.urn]

    def _chosen_scheme(self, edition: Edition) -> str | None:
        """A work's key may change when another edition is loaded, and then the old one is among its ids."""
        return next(filter(None, map(self._schemes.get, (edition.work, *edition.work_ids))), None)

    def _name(self, edition: Edition) -> str:
        """The plainest name that leads back to this edition, with its numbering unless that is the Greek."""
        book, title = BOOKS.get(edition.book or ""), titles_of(edition)[0]
        own = [title, *([f"{edition.author}, {title}"] if edition.author else []), edition.title]
        titles = book.styles[CitationStyle.ENGLISH] if book else own
        numbering = numbering_of(edition)
        version = "" if numbering is Numbering.SEPTUAGINT else f"[{numbering.title()}] "
        is_untagged = version or edition is self.default_edition(edition.work)
        for prefix in (*([version] if is_untagged else []), f"[{self._catalogue.tag(edition)}] {version}"):
            for name in (f"{prefix}{each}" for each in (*titles, *edition.aliases, edition.work_ids[0])):
                places = ((f"{name} {place}".rstrip(), place) for place in ("", "999"))
                if all(self._reads_as(text, edition, place, *CitationStyle) for text, place in places):
                    return name
        return f"{version}[{edition.urn}]"

    def _reads_as(self, text: str, edition: Edition, locator: str, *styles: CitationStyle) -> bool:
        """Whether the text has this reading and no other, with no citation style and with each of these."""
        try:
            found = [addresses(cleaned(text), self._catalogue, Context(style)) for style in (None, *styles)]
        except UnresolvedError:
            return False
        book = BOOKS.get(edition.book or "")
        return all(len(each) == 1 and each[0][:3] == (edition, locator, book) for each in found)


@lru_cache(maxsize=1 << 14)
def _natural(title: str) -> str:
    """Sorts Homily 2 before Homily 10."""
    return " ".join(word.zfill(6) if word.isdecimal() else word for word in name_words(title))
