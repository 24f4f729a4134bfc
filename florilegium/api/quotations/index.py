"""The index of quoted passages, as it stands at the back of an edition."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from florilegium.api.quotations.publishing import Location, Numberings, Publication, Selected
from florilegium.api.texts.passages import resolver
from florilegium.schema.quotation import Quotation, Reuse, State
from florilegium.schema.reference import Granularity
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.system.bulk import in_bulk
from florilegium.text.books import BOOKS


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


class ScriptureIndex(Publication):
    works: tuple[str, ...]
    """The quoting works."""
    books: tuple[IndexBook, ...]


@in_bulk()
def scripture_index(
    store: Store,
    chosen: Iterable[Quotation],
    granularity: Granularity | str = Granularity.LINE,
    *,
    numbering: Numberings = None,
    limits: Iterable[str] = (),
) -> ScriptureIndex:
    """The sources of these quotations in the house style's order, each with the places that quote it.

    A verse has one entry, in whichever Bible it was found. It is printed in the `numbering` or the two that are given,
    else in the house style's, else in that which all the quoted editions share, else in the Septuagint's. Other works,
    loaded or not, follow the Bible by author and title. A disputed quotation is in no index. If the works have other
    quotations than these, the index says that it is partial, and names the `limits`, such as `["Psalms"]`.
    """
    selected = Selected(resolver(store), chosen, granularity, numbering)
    in_text_order = sorted(selected.quotations, key=lambda each: _order(selected.located(each.quoting)))
    sources = sorted(
        ((selected.located(each.source), each) for each in in_text_order), key=lambda pair: _order(pair[0])
    )
    rank = {each.id: number for number, each in enumerate(in_text_order)}
    books = []
    for _, of_book in groupby(sources, lambda pair: pair[0].shelf):
        places = defaultdict(list)
        for source, each in of_book:
            places[source.place].append(each)
        entries = (
            IndexEntry(passage=place, loci=_loci(selected, sorted(quoting, key=lambda each: rank[each.id])))
            for place, quoting in places.items()
        )
        books.append(IndexBook(name=source.heading, part=_part(source.book), entries=tuple(entries)))
    return ScriptureIndex(
        **vars(selected.account(store, limits)),
        works=tuple(dict.fromkeys(selected.name(each.quoting.document) for each in in_text_order)),
        books=tuple(books),
    )


def _order(location: Location) -> tuple[object, ...]:
    return location.shelf, location.order


def _part(book: str | None) -> str:
    if not book:
        return "Other works"
    return "New Testament" if BOOKS[book].new_testament else "Old Testament"


def _loci(selected: Selected, quoting: list[Quotation]) -> tuple[Locus, ...]:
    places = defaultdict(list)
    for each in quoting:
        places[selected.name(each.quoting.document), selected.located(each.quoting).place].append(each)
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
