"""Selections: the collection, author or testament that a name stands for."""

import operator
import re
from collections.abc import Callable, Sequence

from florilegium.engine.references.catalogue import Catalogue, Words, abbreviates, listed
from florilegium.schema.document import Edition
from florilegium.schema.errors import UnresolvedError
from florilegium.text.books import BOOKS
from florilegium.text.names import name_key

_KIND = re.compile(r"(collection|author|work):\s*(.*)")
_TESTAMENTS = {
    **dict.fromkeys(("nt", "newtestament"), (True,)),
    **dict.fromkeys(("ot", "oldtestament", "lxx", "septuagint"), (False,)),
    "bible": (False, True),
}
"""The values of `Book.new_testament` that each name takes in."""

Meanings = dict[str, Sequence[Edition]]
"""What a name may select, by the way to write each unambiguously."""


def kind_and_name(selection: str) -> tuple[str | None, str]:
    """`author:Philo` as `("author", "Philo")`."""
    marked = _KIND.fullmatch(selection)
    return (marked[1], marked[2]) if marked else (None, selection)


def group_named(selection: str, catalogue: Catalogue) -> Sequence[Edition]:
    """The editions that a name selects whole, or none if it should be read as a reference."""
    kind, name = kind_and_name(selection)
    if name.startswith("urn:"):
        editions = catalogue.with_urn(name)
        return editions if "." not in name else ()
    meanings = _exact(name, kind, catalogue)
    if not meanings and not kind and name_key(name) in _TESTAMENTS:
        return _testaments(name, catalogue)
    if not meanings and kind in (None, "author"):
        # Philo is a whole word of "Philo Judaeus", which is a better reason than being the start of "Philostratus".
        meanings = _authors(name, catalogue, _is_part_of)
        if not meanings and (authors := _authors(name, catalogue, abbreviates)):
            meanings = authors | ({} if kind else _work(name, catalogue, abbreviated=True))
    if not meanings and kind in ("collection", "author"):
        raise UnresolvedError(f"there is no {kind} {name!r}; `florilegium list` shows what is loaded")
    if len({frozenset(edition.urn for edition in editions) for editions in meanings.values()}) > 1:
        raise UnresolvedError(f"{name} is ambiguous; write {listed([repr(written) for written in meanings])}")
    return next((editions for written, editions in meanings.items() if not written.startswith("work")), ())


def _exact(name: str, kind: str | None, catalogue: Catalogue) -> Meanings:
    editions = catalogue.in_collection(name)
    collection: Meanings = {f"collection:{name}": editions} if editions else {}
    others = _authors(name, catalogue, operator.eq) | _work(name, catalogue)
    if kind:
        return {written: found for written, found in (collection | others).items() if written.startswith(kind)}
    # A folder called philo is told from the author Philo by its spelling.
    spelt_as_collection = any(name in edition.collections for edition in editions)
    spelt_as_other = any(name in _spellings(edition) for found in others.values() for edition in found)
    if spelt_as_collection != spelt_as_other:
        return collection if spelt_as_collection else others
    if collection and not spelt_as_collection and not others:
        return _authors(name, catalogue, _is_part_of) or collection
    return collection | others


def _testaments(name: str, catalogue: Catalogue) -> list[Edition]:
    books = {code for code, book in BOOKS.items() if book.new_testament in _TESTAMENTS[name_key(name)]}
    if editions := [edition for edition in catalogue.by_urn.values() if edition.book in books]:
        return editions
    raise UnresolvedError(f"no book of the {name} is loaded; load one, or run `florilegium fetch bible`")


def _is_part_of(words: Words, name: Words) -> bool:
    return set(words) <= set(name)


def _spellings(edition: Edition) -> tuple[str | None, ...]:
    book = BOOKS.get(edition.book or "")
    return (edition.title, edition.author, *edition.author_aliases, *edition.aliases, *(book.names if book else ()))


def _authors(name: str, catalogue: Catalogue, fits: Callable[[Words, Words], bool]) -> Meanings:
    persons = catalogue.by_author(name, fits)
    names = [editions[0].author for editions in persons.values()]
    return {
        f"author:{editions[0].author if names.count(editions[0].author) == 1 else person}": editions
        for person, editions in persons.items()
    }


def _work(name: str, catalogue: Catalogue, abbreviated: bool = False) -> Meanings:
    try:
        works = catalogue.abbreviated(name) if abbreviated else catalogue.named(name)
    except UnresolvedError:
        works = []
    # Where several works fit, an author or a collection that fits is the better reading, and else resolving says so.
    return {f"work:{name}": catalogue.by_work[works[0].key][:1]} if len(works) == 1 else {}
