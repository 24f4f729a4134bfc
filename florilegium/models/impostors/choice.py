"""Which works of the catalogue may stand as impostors for a text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from zlib import crc32

from florilegium.schema.document import Attribution, Edition
from florilegium.text.persons import persons

MOST_WORKS = 150
_MOST_BY_ONE_AUTHOR = 15
# Distances are in years. Another genre counts as three centuries, and an unknown date or genre as a fair gap.
_OTHER_GENRE = 300
_UNKNOWN_GENRE = 150
_UNKNOWN_DATE = 300


def ties(edition: Edition, author_ids: Iterable[str] = ()) -> frozenset[str]:
    """The work, and whatever may stand for its author: a namesake is barred rather than risked.

    `author_ids` are those that other archives give the same person.
    """
    groups = (work.partition(".")[0] for work in edition.work_ids)
    names = (edition.author, edition.author_id, *edition.author_aliases, *groups, *author_ids) if edition.author else ()
    return frozenset({f"work {edition.work}", *(f"author {name.casefold()}" for name in names if name)})


def is_vouched_for(edition: Edition) -> bool:
    """An anonymous, doubtful or spurious work might be by the very author in question."""
    return edition.author is not None and edition.attribution is Attribution.GENUINE


def by_author(editions: Iterable[Edition]) -> list[list[Edition]]:
    """The undoubted works of each author, under whichever of the author's names they are filed."""
    works = list(filter(is_vouched_for, editions))
    ids, groups = persons(works), defaultdict(list)
    for work in works:
        groups[ids[work.author_id or ""]].append(work)
    return list(groups.values())


def _year(edition: Edition) -> float | None:
    years = [year for year in (edition.not_before, edition.not_after) if year is not None]
    return sum(years) / len(years) if years else None


def remoteness(text: Edition, other: Edition) -> float:
    """How far apart two works are in period and genre."""
    own_year, other_year = _year(text), _year(other)
    period = _UNKNOWN_DATE if own_year is None or other_year is None else abs(own_year - other_year)
    if text.genre is None or other.genre is None:
        return period + _UNKNOWN_GENRE
    return period + (0 if text.genre.casefold() == other.genre.casefold() else _OTHER_GENRE)


def nearest_works(text: Edition, works: Sequence[Edition], barred: frozenset[str]) -> list[Edition]:
    """The works nearest to the text that have none of the `barred` ties, with no one author filling the pool."""
    taken: Counter[str] = Counter()
    nearest = []
    # The hash breaks ties without favouring the authors who come first in the catalogue.
    for work in sorted(works, key=lambda work: (remoteness(text, work), crc32(work.urn.encode()))):
        author = work.author_id or work.urn
        if taken[author] < _MOST_BY_ONE_AUTHOR and barred.isdisjoint(ties(work)):
            taken[author] += 1
            nearest.append(work)
            if len(nearest) == MOST_WORKS:
                break
    return nearest
