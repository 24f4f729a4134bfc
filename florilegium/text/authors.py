"""Authors and works: the names and abbreviations by which they are cited, and when they were written.

`authors.tsv` and `works.tsv` are model-labelled. The centuries of the authors who have no abbreviation there, and the
titles of the works that have none, are those of the catalogue of GLAUx (Keersmaekers 2021). The years are bounds wide
enough for any usual dating, since a source is ruled out when it is later than the text that seems to quote it.
"""

import csv
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from string import ascii_lowercase
from typing import NamedTuple, TypeVar

from florilegium.schema.document import Attribution, Metadata
from florilegium.text.names import name_words

Years = tuple[int, int]
_Metadata = TypeVar("_Metadata", bound=Metadata)
_CANON = "tlg"


class Author(NamedTuple):
    ids: tuple[str, ...]
    """Text groups, such as `tlg2018` and `pta0003`."""
    name: str
    own_names: tuple[str, ...]
    """Those that are enough to tell who is meant."""
    abbreviations: tuple[str, ...]
    """With the names that others bear too."""
    years: Years | None

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.own_names, *self.abbreviations)


class KnownWork(NamedTuple):
    author: Author
    id: str | None
    titles: tuple[str, ...]
    """In full, and abbreviated."""
    alone: tuple[str, ...]
    """The names by which it is cited with no author, such as `Il` and `1 Clem`."""
    years: Years | None
    """Set where they are not simply its author's."""

    def __str__(self) -> str:
        return f"{self.author.name}, {self.titles[0]}" if self.author.abbreviations else self.titles[0]


def author_of(document: Metadata) -> Author | None:
    """By the text group, or else by a name that only one person bears."""
    group = document.author_id or document.work_ids[0].partition(".")[0]
    if (author := _authors().get(group)) or group.startswith(_CANON):
        return author
    named = (_by_own_name().get(name_words(name)) for name in (document.author or "", *document.author_aliases))
    return next(filter(None, named), None)


def known_work(document: Metadata) -> KnownWork | None:
    """By the work's id, or else by its author and title."""
    if document.book:
        return None
    # A letter after the number marks a volume of the work.
    if work := next(filter(None, (_by_id().get(id.rstrip(ascii_lowercase)) for id in document.work_ids)), None):
        return work
    author = author_of(document)
    titles = {name_words(title.partition(" (")[0]) for title in (document.title, *document.other_titles)}
    own = _works().get(author.ids[0], ()) if author else ()
    # Another number in the same canon is another work, such as a fragment under the same title.
    numbered = document.work_ids[0].startswith(_CANON)
    found = [work for work in own if not (numbered and work.id) and titles & set(map(name_words, work.titles))]
    return found[0] if len(found) == 1 else None


def works_cited_as(name: str) -> list[KnownWork]:
    """The works that have this name by itself, or as a name of their author's followed by one of their titles.

    >>> [str(work) for name in ("Arist. EN", "I Clem.") for work in works_cited_as(name)]
    ['Aristotle, Ethica Nicomachea', 'Clement of Rome, Epistula 1 ad Corinthios']
    """
    words = name_words(name)
    return list(works_cited_alone(name)) or [
        work
        for length in range(1, len(words))
        for author in _by_any_name().get(words[:length], ())
        for work in _works().get(author.ids[0], ())
        if words[length:] in map(name_words, work.titles)
    ]


def works_cited_alone(name: str) -> Sequence[KnownWork]:
    return _alone().get(name_words(name), ())


def dated(document: _Metadata, corrected: Collection[str] = ()) -> _Metadata:
    """The document with the table's years, unless its file gives either year or a user has `corrected` one.

    What is doubtful or spurious does not get its supposed author's years.
    """
    given = (document.not_before, document.not_after) != (None, None)
    if given or document.book or {"not_before", "not_after"} & set(corrected):
        return document
    work, author = known_work(document), author_of(document)
    years = (work and work.years) or (author and document.attribution is Attribution.GENUINE and author.years)
    return document.model_copy(update={"not_before": years[0], "not_after": years[1]}) if years else document


def _rows(table: str) -> Iterator[list[str]]:
    return csv.reader(files(__package__).joinpath(table).read_text(encoding="utf-8").splitlines()[1:], delimiter="\t")


def _items(cell: str) -> tuple[str, ...]:
    return tuple(cell.split(", ")) if cell else ()


def _years(first: str, last: str) -> Years | None:
    return (int(first), int(last)) if first else None


@cache
def _authors() -> Mapping[str, Author]:
    authors = (
        Author(_items(ids), name, _items(own), _items(shared), _years(*years))
        for ids, name, own, shared, *years in _rows("authors.tsv")
    )
    return {id: author for author in authors for id in author.ids}


@cache
def _works() -> Mapping[str, Sequence[KnownWork]]:
    works = defaultdict(list)
    for group, number, titles, alone, *years in _rows("works.tsv"):
        id = f"{group}.{number}" if number else None
        works[group].append(KnownWork(_authors()[group], id, _items(titles), _items(alone), _years(*years)))
    return dict(works)


@cache
def _by_id() -> Mapping[str, KnownWork]:
    return {work.id: work for works in _works().values() for work in works if work.id}


@cache
def _by_own_name() -> Mapping[tuple[str, ...], Author]:
    return {name_words(name): author for author in _authors().values() for name in author.own_names}


@cache
def _by_any_name() -> Mapping[tuple[str, ...], Collection[Author]]:
    authors: dict[tuple[str, ...], dict[Author, None]] = defaultdict(dict)
    for group in _works():
        for name in _authors()[group].names:
            authors[name_words(name)][_authors()[group]] = None
    return dict(authors)


@cache
def _alone() -> Mapping[tuple[str, ...], Sequence[KnownWork]]:
    works = defaultdict(list)
    for work in (work for own in _works().values() for work in own):
        for name in work.alone:
            works[name_words(name)].append(work)
    return dict(works)
