"""The index of quoted passages, as it stands at the back of an edition."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from florilegium.api.texts.passages import resolver
from florilegium.engine.quotations.sources import work_and_place
from florilegium.engine.references.resolver import Resolver
from florilegium.schema.document import Edition
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Quotation, Reuse, State, UnloadedSource
from florilegium.schema.reference import Granularity
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.system.bulk import in_bulk
from florilegium.text.books import BOOKS, books_named
from florilegium.text.names import name_key


class Locus(Value):
    """One place that quotes a passage."""

    work: str
    place: str
    """Empty if the whole work is meant."""
    allusion: bool
    """Whether it only alludes to the passage."""
    suggested: bool
    """Whether it rests only on the engine's word."""
    quotations: tuple[str, ...]
    """Their ids."""


class IndexEntry(Value):
    passage: str
    """Such as `6:45`. Empty if the whole book is meant."""
    loci: tuple[Locus, ...]


class IndexBook(Value):
    """A biblical book or another quoted work."""

    name: str
    part: str
    """`Old Testament`, `New Testament` or `Other works`."""
    entries: tuple[IndexEntry, ...]


class ScriptureIndex(Value):
    works: tuple[str, ...]
    """The quoting works."""
    books: tuple[IndexBook, ...]
    lost: int = 0
    """The quotations left out because their words are gone from an edition."""
    disputed: int = 0
    """Those left out because colleagues disagree on them."""


class _Book(NamedTuple):
    order: tuple[object, ...]
    name: str
    part: str


class _Cited(NamedTuple):
    book: _Book
    order: tuple[object, ...]
    work: str
    place: str


@in_bulk()
def scripture_index(
    store: Store, chosen: Iterable[Quotation], granularity: Granularity | str = Granularity.LINE
) -> ScriptureIndex:
    """The sources of these quotations in canonical order, each with the places that quote it.

    The editions of one book share its entries. Other works, loaded or not, follow the Bible by author and title.
    A disputed quotation is in no index.
    """
    references, granularity = resolver(store), Granularity(granularity)
    chosen = list(chosen)
    settled = [each for each in chosen if each.state is not State.DISPUTED]
    present = [each for each in settled if not each.lost]
    passages = {side.passage for each in present for side in (each.quoting, each.source)}
    many_authors = len({references.edition(each.quoting.document).author for each in present}) > 1
    cited = {passage: _cited(references, passage, granularity, many_authors) for passage in passages}
    sides = [(cited[each.source.passage], cited[each.quoting.passage], each) for each in present]
    books: dict[_Book, dict[str, list[tuple[_Cited, Quotation]]]] = defaultdict(lambda: defaultdict(list))
    for source, quoting, each in sorted(sides, key=lambda side: (side[0].book, side[0].order)):
        books[source.book][source.place].append((quoting, each))
    quoting_places = sorted((quoting for _, quoting, _ in sides), key=lambda each: each.order)
    return ScriptureIndex(
        works=tuple(dict.fromkeys(each.work for each in quoting_places)),
        books=tuple(
            IndexBook(
                name=book.name,
                part=book.part,
                entries=tuple(IndexEntry(passage=place, loci=_loci(quoting)) for place, quoting in entries.items()),
            )
            for book, entries in books.items()
        ),
        lost=len(settled) - len(present),
        disputed=len(chosen) - len(settled),
    )


def full_name(edition: Edition) -> str:
    """A biblical book's English name, or else the author and title."""
    if book := BOOKS.get(edition.book or ""):
        return book.name
    return f"{edition.author}, {edition.title}" if edition.author else edition.title


@cache
def _biblical(code: str) -> _Book:
    book = BOOKS[code]
    return _Book((0, list(BOOKS).index(code)), book.name, "New Testament" if book.new_testament else "Old Testament")


def _other(name: str, work: str = "") -> _Book:
    return _Book((1, name_key(name), work), name, "Other works")


def _not_loaded(reference: str, granularity: Granularity) -> _Cited:
    work, place = work_and_place(reference)
    books = books_named(work)
    place = "" if granularity is Granularity.WORK else place
    numbers = tuple(int(number[:9]) for number in re.findall(r"\d+", place))
    return _Cited(_biblical(books[0].code) if len(books) == 1 else _other(work), (1, numbers, place), work, place)


def _cited(references: Resolver, passage: Passage, granularity: Granularity, with_author: bool) -> _Cited:
    if isinstance(passage, UnloadedSource):
        return _not_loaded(passage.cited_as, granularity)
    edition = references.default_edition(references.edition(passage.document).work)
    work = references.cite(passage, Granularity.WORK)
    place = references.cite(passage, granularity).removeprefix(work).removeprefix(f"[{passage.document}]").strip()
    if with_author and (author := references.edition(passage.document).author) and author not in work:
        work = f"{author}, {work}"
    spans = passage.spans
    if granularity is not Granularity.WORD:
        # Two quotations of one verse must sort alike, whichever of its words they have.
        spans = references.whole_units(passage, granularity).spans
    start = Passage.between(passage.document, spans[0].start, spans[0].start + 1)
    # A chapter stands before its first verse.
    order = 0, references.sort_key(start), -spans[-1].stop, spans
    return _Cited(
        _biblical(edition.book) if edition.book else _other(full_name(edition), edition.work), order, work, place
    )


def _loci(quoting: list[tuple[_Cited, Quotation]]) -> tuple[Locus, ...]:
    places = defaultdict(list)
    for cited, quotation in sorted(quoting, key=lambda pair: pair[0].order):
        places[cited.work, cited.place].append(quotation)
    return tuple(
        Locus(
            work=work,
            place=place,
            allusion=all(each.kind is Reuse.ALLUSION for each in quotations),
            suggested=all(each.state is State.SUGGESTED for each in quotations),
            quotations=tuple(each.id for each in quotations),
        )
        for (work, place), quotations in places.items()
    )
