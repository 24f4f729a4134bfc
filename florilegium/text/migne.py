"""Places in Migne's Patrologia, by which the Fathers are cited whatever edition is read."""

import re
from typing import NamedTuple, Self

from florilegium.text.numerals import ROMAN, roman_value, unshortened

_SERIES = r"(?:Migne,? |M\.? ?)?P(?:\.? ?|atr(?:ol)?\. )(?P<series>[GL])(?:r|at|raec)?\.?,? ?"
_VOLUME = rf"(?:(?:t|tom|vol)\. ?)?(?P<volume>\d{{1,3}}|{ROMAN})(?: ?[,.:] ?| )(?:(?:cols?|c)\.? ?)?"
_COLUMNS = re.compile(
    rf"{_SERIES}{_VOLUME}(?P<first>\d{{1,5}})(?: ?[A-Ea-e]{{1,4}}\b)?(?: ?[-–—] ?(?P<last>\d{{1,5}}))?"
)
_BEFORE_COLUMN = re.compile(rf"{_SERIES}(?:{_VOLUME})?(?=\d)")
_RANGE = re.compile(r"(\d+)([A-Ea-e]) ?[-–] ?(\d+)")
_QUARTERS = re.compile(r"(?<=\d) ?([A-Ea-e]{1,4})(?: ?(\d{1,2}))?(?: ?[-–] ?[A-Ea-e](?: ?\d{1,2})?)?\b")


class Columns(NamedTuple):
    """A run of columns in one volume.

    >>> str(Columns.at_start_of("PG48: col. 1082-1084B")), str(Columns.at_start_of("Migne, P.G. LII, 829 B-30"))
    ('PG 48, 1082-1084', 'PG 52, 829-830')
    """

    volume: str
    """With its series, as in `PG 48`."""
    first: int
    last: int

    @classmethod
    def at_start_of(cls, text: str) -> Self | None:
        if not (found := _COLUMNS.match(text)):
            return None
        volume, first = roman_value(found["volume"]) or int(found["volume"]), found["first"]
        return cls(f"P{found['series']} {volume}", int(first), int(unshortened(found["last"] or first, first)))

    def holds(self, column: int) -> bool:
        return self.first <= column <= self.last

    def __str__(self) -> str:
        return f"{self.volume}, {self.first}" + (f"-{self.last}" if self.last != self.first else "")


def as_columns(text: str) -> str:
    """A place in Migne without its series and volume, and with at most one quarter to a column.

    >>> as_columns("PG 52, 829 BC-830 A"), as_columns("17.2")
    ('column 829B-830A', '17.2')
    """
    before = _BEFORE_COLUMN.match(text) or re.match(r"col(?:umn)?s?\.? ?(?=\d)", text)
    if not before:
        return text
    columns = _QUARTERS.sub(lambda quarters: quarters[1][0], text[before.end() :])
    return "column " + _RANGE.sub(lambda ends: f"{ends[1]}{ends[2]}-{unshortened(ends[3], ends[1])}", columns)
