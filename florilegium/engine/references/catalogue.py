"""Finding works, editions, authors and collections by the names that people give them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

from florilegium.engine.references.versions import is_theodotion, numbering_of
from florilegium.schema.document import Edition
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.reference import CitationStyle, Numbering
from florilegium.text.authors import KnownWork, author_of, known_work, works_cited_alone, works_cited_as
from florilegium.text.books import BOOKS, PART_OF, Book, books_named, styles_with
from florilegium.text.names import name_key, name_words, spelling
from florilegium.text.persons import persons

Words = tuple[str, ...]
_Key = TypeVar("_Key")
_Value = TypeVar("_Value")

_PTA_EDITION = re.compile(r"urn:cts:pta:.*\.pta-(?:grc|lat)(\d+)")
HELD_BY = {part: (whole,) for part, whole in PART_OF.items()} | {
    whole: tuple(part for part in PART_OF if PART_OF[part] == whole) for whole in PART_OF.values()
}
"""The other books that have some of a book's verses in one Bible or another."""
_CHOICES_SHOWN = 8
_SHORTEST_ABBREVIATION = 3
_LONGEST_TITLE = 40
"""In words. A longer one is found only in full."""


class AmbiguousError(UnresolvedError):
    """The reference has two readings."""


class Work(NamedTuple):
    """What a name led to."""

    key: str
    book: Book | None = None
    """The book that was named, which for Nehemiah is not the work's own."""
    edition: Edition | None = None
    """Set where the title is that of one edition."""


class Catalogue:
    """The stored editions, indexed as each kind of name is first needed."""

    def __init__(self, editions: Iterable[Edition], book_names: Iterable[tuple[str, str]] = ()) -> None:
        """`book_names` has the codes of books with the names that a publisher's style gives them."""
        self._own_names = {name_key(name): BOOKS[code] for code, name in book_names}
        self.by_urn = {edition.urn: edition for edition in editions}
        self.by_work = _grouped((edition.work, edition) for edition in self.by_urn.values())
        for rivals in self.by_work.values():
            if len(rivals) > 1:
                rivals.sort(key=_precedence)
        self._books = {edition.book: edition.work for edition in self.by_urn.values() if edition.book}
        self._aliases = self._index(lambda edition: edition.aliases)
        self.named = lru_cache(maxsize=1 << 14)(self._named)
        self.book = lru_cache(maxsize=1 << 12)(self._book)
        self.known = lru_cache(maxsize=1 << 14)(self._known)
        self.abbreviated = lru_cache(maxsize=1 << 14)(self._abbreviated)

    def _book(self, name: str, style: CitationStyle | None = None) -> Sequence[Work]:
        """The loaded biblical books of this name and the works that share it, unless a user has given it to one."""
        if works := self._aliases.get(name_words(name)):
            return self._works(works)
        if own := self._own_names.get(name_key(name)):
            return [Work(key, own)] if (key := self._work_of(own)) else []
        books = [] if "?" in name else books_named(name, style)
        loaded = [Work(key, book) for book in books if (key := self._work_of(book))]
        if loaded and len(loaded) < len(books):
            raise AmbiguousError(f"{name} is ambiguous; write {listed([_book_called(book) for book in books])}")
        alone = [work for work in works_cited_alone(name) if books and any(_is_spelt(name, own) for own in work.alone)]
        rivals = self._loaded(alone)
        return rivals if rivals and style and style not in styles_with(name) else [*loaded, *rivals]

    def _named(self, name: str, style: CitationStyle | None = None) -> Sequence[Work]:
        """The works that have exactly this alias, biblical name, title, id or CPG number."""
        words = name_words(name)

        def titled(work: Work) -> Work:
            own = (e for e in self.by_work[work.key] if " (" in e.title and name_words(e.title) == words)
            return work._replace(edition=next(own, None))

        return self.book(name, style) or [titled(work) for work in self._works(self._titles.get(words, ()))]

    def _known(self, name: str) -> Sequence[Work]:
        """The works that the table has under this name. One that is not loaded does not leave its name to others."""
        known = works_cited_as(name)
        if (loaded := self._loaded(known)) or not known:
            return loaded
        # An edition with no known id may still be the work, under some other title.
        works = (work for work in self._fitting(name_words(name))[1] if not known_work(self.by_work[work][0]))
        authors = {work.author for work in known}
        if own := self._works(work for work in works if author_of(self.by_work[work][0]) in authors):
            return own
        raise UnresolvedError(
            f"{listed([str(work) for work in known])} is not loaded; `florilegium list` shows what is"
        )

    def _abbreviated(self, name: str) -> Sequence[Work]:
        """The works whose title, alone or after its author's name, the words abbreviate most closely."""
        words, letters = name_words(name), sum(map(str.isalpha, name))
        are_initials = letters > 1 and name.isupper()
        # A biblical name never stands for some commentary because the book itself is not loaded.
        if (letters < _SHORTEST_ABBREVIATION and not are_initials) or len(words) > _LONGEST_TITLE or books_named(name):
            return []
        fit, keys = self._fitting(words)
        works = self._works(keys) if fit == 0 or letters >= _SHORTEST_ABBREVIATION else []
        # "Cor. I, 2" lacks its first number, and is not 1 Corinthians 2.
        works = [work for work in works if not (work.book and words[-1].isdecimal())]
        if fit and len(works) > 1:
            raise self.ambiguity(name, works)
        return works

    def holders(self, book: Book) -> list[Edition]:
        """The editions of a biblical book, the default first, and then of the books that have some of its verses."""
        codes = (book.code, *HELD_BY.get(book.code, ()))
        editions = [edition for code in codes if code in self._books for edition in self.by_work[self._books[code]]]
        if book.code != "NEH":
            return editions
        return sorted((each for each in editions if each.book == "NEH" or _is_part(book, each)), key=_precedence)

    def ambiguity(self, name: str, works: Sequence[Work]) -> AmbiguousError:
        editions = [self.by_work[work.key][0] for work in works]
        if not any(work.book for work in works):
            ids = listed([described(edition) for edition in editions])
            return AmbiguousError(f"{name} is ambiguous; give more of the title, the author, or the id of {ids}")
        choices = [
            _book_called(work.book) if work.book else str(known_work(edition) or described(edition))
            for work, edition in zip(works, editions, strict=True)
        ]
        settling = (style for style in CitationStyle if len(self.book(name, style)) == 1)
        remedy = ", or give your citation style with --style" if any(settling) else ""
        return AmbiguousError(f"{name} is ambiguous; write {listed(choices)}{remedy}")

    def unknown(self, name: str) -> UnresolvedError:
        """The error for a name that leads nowhere, with the nearest that does."""
        from rapidfuzz import fuzz, process

        if books := books_named(name):
            book = listed([book.name for book in books])
            return UnresolvedError(f"{book} is not loaded; load it, or run `florilegium fetch bible`")
        names = {known: book.name for book in BOOKS.values() if self._work_of(book) for known in book.names}
        for edition in self.by_urn.values():
            known = (edition.title, edition.author, *edition.aliases, *edition.collections)
            names |= {name: name for name in known if name and not edition.book}
        nearest = process.extractOne(name, list(names), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=70)
        remedy = f"did you mean {names[nearest[0]]}?" if nearest else "`florilegium list` shows what is loaded"
        return UnresolvedError(f"unknown work {name!r}; {remedy}")

    def with_urn(self, urn: str) -> list[Edition]:
        """The edition with this URN, or all those of the work or text group that it names."""
        if edition := self.by_urn.get(urn):
            return [edition]
        identifier = urn.rpartition(":")[2]
        if works := self._work_ids.get(identifier):
            return self.by_work[works[0]]
        return [edition for edition in self.by_urn.values() if edition.urn.startswith(f"{urn}.")]

    def editions_called(self, work: str, name: str) -> list[Edition]:
        """The work's editions with this URN or last part of it, or else with these words in their description."""
        rivals = self.by_work[work]
        exact = [edition for edition in rivals if edition.urn == name or edition.urn.endswith((f".{name}", f":{name}"))]
        words = name_words(name)
        return exact or [
            edition
            for edition in rivals
            if abbreviates(words, name_words(f"{version(edition)} {edition.title} {edition.edition or ''}"))
            or abbreviates(words, name_words(" ".join(edition.other_titles)))
        ]

    def tag(self, edition: Edition) -> str:
        """The shortest part of its URN that tells an edition from the work's others."""
        tags = (version(edition), edition.urn.rpartition(":")[2])
        return next((tag for tag in tags if self.editions_called(edition.work, tag) == [edition]), edition.urn)

    def by_author(self, name: str, fits: Callable[[Words, Words], bool]) -> dict[str, list[Edition]]:
        """The editions of each person with a name, alias or id that this name fits."""
        words = name_words(name)
        found = [author for author, names in self._names.items() if words and any(fits(words, each) for each in names)]
        groups = {(author,) if name_words(author) == words else self.persons[author] for author in found}
        return {
            group[0]: [edition for author in group for edition in self._by_author[author]] for group in sorted(groups)
        }

    @cached_property
    def persons(self) -> dict[str, tuple[str, ...]]:
        """For each author's id, all the ids of that person."""
        return persons(self.by_urn.values())

    def in_collection(self, name: str) -> list[Edition]:
        exact = [edition for edition in self.by_urn.values() if name in edition.collections]
        words = name_words(name)
        return exact or [e for e in self.by_urn.values() if words and words in map(name_words, e.collections)]

    def begins_another(self, name: str) -> bool:
        """Whether some longer name starts with this one, so that a number after it may be read as part of the name."""
        return name_words(name) in self._beginnings

    def _works(self, keys: Iterable[str]) -> list[Work]:
        return [Work(key, BOOKS.get(self.by_work[key][0].book or "")) for key in dict.fromkeys(keys)]

    def _loaded(self, known: Iterable[KnownWork]) -> list[Work]:
        return self._works(key for work in known for key in self._known_works.get(work, ()))

    def _fitting(self, words: Words) -> tuple[int, list[str]]:
        """The closest fit that any title has to the words, and the works that have it."""
        fits: dict[int, list[str]] = defaultdict(list)
        for title, works in self._titles_and_books.items():
            if any(word.startswith(words[-1]) for word in title):
                for work in works:
                    if (fit := _fit(words, self._authors_of(work), title)) is not None:
                        fits[fit].append(work)
        return min(fits.items(), default=(0, []))

    def _work_of(self, book: Book) -> str | None:
        holders = self.holders(book)
        return holders[0].work if holders and (book.code in self._books or _is_part(book, holders[0])) else None

    def _authors_of(self, work: str) -> Iterable[Words]:
        editions = self.by_work[work]
        known = (name for author in map(author_of, editions) if author for name in author.names)
        return {*map(name_words, known), *(name for e in editions for name in self._names.get(e.author_id or "", ()))}

    def _index(self, names: Callable[[Edition], Iterable[str]]) -> dict[Words, list[str]]:
        return _grouped((name_words(name), edition.work) for edition in self.by_urn.values() for name in names(edition))

    @cached_property
    def _titles(self) -> dict[Words, list[str]]:
        def names(edition: Edition) -> list[str]:
            numbers = re.findall(r"\d+(?:\.\d+)*[a-z]?", edition.cpg or "")
            return [edition.title, *titles_of(edition), *edition.work_ids, *(f"CPG {number}" for number in numbers)]

        return self._index(names)

    @cached_property
    def _titles_and_books(self) -> dict[Words, list[str]]:
        def names(edition: Edition) -> tuple[str, ...]:
            book, known = BOOKS.get(edition.book or ""), known_work(edition)
            return (*titles_of(edition), *edition.aliases, *(book.names if book else known.titles if known else ()))

        return self._index(names)

    @cached_property
    def _known_works(self) -> dict[KnownWork, list[str]]:
        return _grouped((known, edition.work) for edition in self.by_urn.values() if (known := known_work(edition)))

    @cached_property
    def _beginnings(self) -> set[Words]:
        return {name[:length] for name in (*self._titles, *self._aliases) for length in range(1, len(name))}

    @cached_property
    def _work_ids(self) -> dict[str, list[str]]:
        return _grouped((work_id, edition.work) for edition in self.by_urn.values() for work_id in edition.work_ids)

    @cached_property
    def _by_author(self) -> dict[str, list[Edition]]:
        return _grouped((edition.author_id, edition) for edition in self.by_urn.values() if edition.author_id)

    @cached_property
    def _names(self) -> dict[str, set[Words]]:
        def names(person: str, edition: Edition) -> tuple[str, ...]:
            known = author_of(edition)
            return (person, edition.author or person, *edition.author_aliases, *(known.own_names if known else ()))

        return {
            person: {name_words(name) for edition in editions for name in names(person, edition)}
            for person, editions in self._by_author.items()
        }


def titles_of(edition: Edition) -> list[str]:
    """The work's titles, without what tells one edition from another, as in "Daniel (translatio Graeca)"."""
    return [title.partition(" (")[0] for title in (edition.title, *edition.other_titles)]


def version(edition: Edition) -> str:
    """The part of the URN that follows the work, such as `pta-grc2`."""
    return edition.urn.rpartition(":")[2].split(".", 2)[-1]


def listed(choices: Sequence[str]) -> str:
    """`a, b or c`, cut short if there are many."""
    if len(choices) > _CHOICES_SHOWN:
        choices = [*choices[: _CHOICES_SHOWN - 1], f"{len(choices) - _CHOICES_SHOWN + 1} more"]
    return " or ".join(filter(None, [", ".join(choices[:-1]), choices[-1]]))


def _precedence(edition: Edition) -> tuple[bool, float, bool, bool, int, str]:
    """The user's choice; then the PTA's first edition, Greek before Latin, Theodotion, and the longest text."""
    pta = _PTA_EDITION.fullmatch(edition.urn)
    rank = int(pta[1]) if pta else float("inf")
    return (
        not edition.preferred,
        rank,
        edition.language != "grc",
        not is_theodotion(edition),
        -edition.words,
        edition.urn,
    )


def _is_spelt(name: str, abbreviation: str) -> bool:
    """`Jl` is not the `Il` of the Iliad, nor is `He` the `HE` or `h.e.` of the Church histories."""
    has_initials = name.isupper() or "." in name.rstrip(".")
    return spelling(name) == spelling(abbreviation) and (has_initials or not abbreviation.isupper())


def _is_part(book: Book, edition: Edition) -> bool:
    """The Greek 2 Esdras holds Nehemiah, and the Latin Daniel and Baruch hold the books that the Greek has apart."""
    wholes = {Numbering.SEPTUAGINT: ("NEH",), Numbering.VULGATE: ("SUS", "BEL", "LJE")}
    return book.code in wholes.get(numbering_of(edition), ())


def _book_called(book: Book) -> str:
    return f"{book.name} ({book.abbreviation})"


def described(edition: Edition) -> str:
    return f"{', '.join(filter(None, [edition.author, edition.title]))} ({edition.work_ids[0]})"


def _fit(words: Words, authors: Iterable[Words], title: Words) -> int | None:
    """0 for an author and the whole title, 1 for the title's start, 2 where words of the title are skipped."""
    lengths = {length for author in authors for length in range(1, len(words)) if abbreviates(words[:length], author)}
    rests = [words[length:] for length in (0, *lengths)]
    if title in rests:
        return 0
    if any(len(rest) <= len(title) and all(map(_shortens, rest, title)) for rest in rests):
        return 1
    return 2 if any(abbreviates(rest, title) for rest in rests) else None


def abbreviates(words: Words, name: Words) -> bool:
    """Whether each word shortens one of the name's, in order."""
    remaining = iter(name)
    return bool(words) and all(any(_shortens(word, full) for full in remaining) for word in words)


def _shortens(word: str, full: str) -> bool:
    return word == full if word.isdecimal() else full.startswith(word)


def _grouped(pairs: Iterable[tuple[_Key, _Value]]) -> dict[_Key, list[_Value]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return dict(groups)
