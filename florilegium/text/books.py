"""The books of the Greek Bible: their names, identifiers and orders.

The table is `books.tsv`. Each language's column begins with its usual abbreviation and its full name. A name marked
with `!` counts only under that citation style, because nearly everyone else means another book by it.
"""

import csv
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from florilegium.schema.reference import CitationStyle
from florilegium.text.names import name_key, spelling

_STYLE_ONLY = "!"


@dataclass(frozen=True)
class Book:
    """One biblical work, whatever the edition or recension."""

    code: str
    """As in USFM. `EZR` is 2 Esdras, which in the Septuagint includes Nehemiah."""
    new_testament: bool
    verses: int
    """How many the Greek has."""
    name: str
    abbreviation: str
    """The one that Florilegium prints."""
    pta: str
    """The abbreviation in the Patristic Text Archive's references."""
    work_ids: tuple[str, ...]
    styles: Mapping[CitationStyle, tuple[str, ...]] = field(compare=False)
    """Its names in each language. The French are those of the Bible de Jérusalem, which Biblindex uses."""

    @property
    def has_one_chapter(self) -> bool:
        return self.code in ("OBA", "LJE", "SUS", "BEL", "PHM", "2JN", "3JN", "JUD")

    @property
    def years(self) -> tuple[int, int]:
        """Bounds for its Greek text, wide enough for any school's dating and for Theodotion's revisions."""
        return (35, 175) if self.new_testament else (-300, 200)

    @property
    def names(self) -> tuple[str, ...]:
        """Those that need no citation style."""
        return (self.pta, *(name for names in self.styles.values() for name in names if name[0] != _STYLE_ONLY))


def _read_books() -> Iterable[Book]:
    lines = files(__package__).joinpath("books.tsv").read_text(encoding="utf-8").splitlines()
    for row in csv.DictReader(lines, delimiter="\t"):
        styles = {style: _items(row[style]) for style in CitationStyle}
        abbreviation, name, *_ = styles[CitationStyle.ENGLISH]
        is_new, ids = row["testament"] == "NT", _items(row["work_ids"])
        yield Book(row["code"], is_new, int(row["verses"]), name, abbreviation, row["pta"], ids, styles)


def _items(cell: str) -> tuple[str, ...]:
    return tuple(cell.split(", ")) if cell else ()


BOOKS: dict[str, Book] = {book.code: book for book in _read_books()}
"""By code, in the order of Rahlfs's Septuagint and then of the New Testament."""

PART_OF = {"NEH": "EZR", "SUS": "DAN", "BEL": "DAN", "LJE": "BAR"}
"""The books that are chapters of another in some Bible."""
_BY_WORK_ID = {work_id: book for book in BOOKS.values() for work_id in book.work_ids}
_NEW_TESTAMENT = [code for code, book in BOOKS.items() if book.new_testament]
_LAW_AND_JUDGES = "GEN EXO LEV NUM DEU JOS JDG"
_TWELVE = "HOS JOL AMO OBA JON MIC NAM HAB ZEP HAG ZEC MAL"
_HEBREW = f"{_LAW_AND_JUDGES} 1SA 2SA 1KI 2KI ISA JER EZK {_TWELVE} PSA JOB PRO RUT SNG ECC LAM EST DAN EZR NEH 1CH 2CH"
_ENGLISH = (
    f"{_LAW_AND_JUDGES} RUT 1SA 2SA 1KI 2KI 1CH 2CH EZR NEH EST JOB PSA PRO ECC SNG ISA JER LAM EZK DAN {_TWELVE}"
)

BOOK_ORDERS: dict[str, tuple[str, ...]] = {
    "Septuagint": tuple(code for code, book in BOOKS.items() if book.work_ids),
    "Hebrew": tuple(_HEBREW.split()),
    "English": (*_ENGLISH.split(), *_NEW_TESTAMENT),
}
"""Rahlfs followed by the New Testament, the Biblia Hebraica Stuttgartensia, and Protestant English Bibles."""


def book_for(work_ids: Iterable[str]) -> Book | None:
    """The book that a work is, given ids such as `pta9999.pta065` or `tlg0031.tlg003`."""
    return next((_BY_WORK_ID[work_id] for work_id in work_ids if work_id in _BY_WORK_ID), None)


class _Listing(NamedTuple):
    book: Book
    name: str
    style: CitationStyle | None


@cache
def _listings() -> dict[str, list[_Listing]]:
    listings = defaultdict(list)
    for book in BOOKS.values():
        for style, names in ((None, (book.pta,)), *book.styles.items()):
            for name in names:
                listings[name_key(name)].append(_Listing(book, name, style))
    return {name_key(code): [_Listing(book, code, None)] for code, book in BOOKS.items()} | listings


@lru_cache(maxsize=1 << 12)
def _listed(name: str) -> tuple[_Listing, ...]:
    """Spelling is ignored unless it tells books apart, as in `És` and `Es`, or `Jl` and `Il`."""
    key = name_key(name)
    found = _listings().get(key) or _listings().get(key.replace("u", "v"), [])
    spelt = [each for each in found if spelling(each.name) == spelling(name)]
    books = {each.book for each in spelt if each.name[0] != _STYLE_ONLY}
    return tuple(each for each in found if each.book in books or each in spelt or not books)


def books_named(name: str, style: CitationStyle | None = None) -> list[Book]:
    """The books that bear this name or abbreviation: several where it is ambiguous, as `Jud` is.

    >>> [book.code for name in ("II Cor.", "1 Kön", "Es") for book in books_named(name)]
    ['2CO', '1KI', 'EXO', 'ISA']
    >>> [book.code for book in books_named("Es", CitationStyle.ITALIAN)]
    ['EXO']
    """
    in_style = [each.book for each in _listed(name) if style and each.style is style]
    return list(dict.fromkeys(in_style or [each.book for each in _listed(name) if each.name[0] != _STYLE_ONLY]))


def styles_with(name: str) -> set[CitationStyle | None]:
    """The styles that call some book by exactly this name. None stands for the Patristic Text Archive's."""
    return {each.style for each in _listed(name) if spelling(each.name) == spelling(name)}
