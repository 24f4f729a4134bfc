"""References: queries that pick a fragment out of a whole (Gesche et al. 2017, section 3.3).

A reference is a point or an interval. It is linked from the top level down, so it does not know what stands above it:
`17.1.4.8-5.2` is the point 17, made precise by the point 1, made precise by the interval from 4 (word 8) to 5 (word 2).
"""

from dataclasses import dataclass
from enum import Enum, StrEnum

WORD = "word"
"""The name of the level below every leaf."""


class Numbering(StrEnum):
    """Whose chapter and verse numbers a Bible, or a reference to it, uses."""

    SEPTUAGINT = "septuagint"
    """Rahlfs's, and in the New Testament that of the critical editions."""
    HEBREW = "hebrew"
    ENGLISH = "english"
    VULGATE = "vulgate"
    """The Clementine edition's, which Migne uses."""


class CitationStyle(StrEnum):
    """The language whose abbreviations a scholar uses: `Es` is Isaiah in French and Exodus in Italian."""

    ENGLISH = "english"
    FRENCH = "french"
    GERMAN = "german"
    ITALIAN = "italian"
    LATIN = "latin"
    SPANISH = "spanish"


class Granularity(StrEnum):
    """How finely a passage is cited."""

    WORD = "word"
    LINE = "line"
    """The smallest citable units that it touches."""
    VERSE = "verse"
    """The same, except that lines give way to the verse or paragraph that holds them."""
    WORK = "work"


class Position(Enum):
    """A place that every strict order has, whatever its labels."""

    LAST = "last"


@dataclass(frozen=True, slots=True)
class Coordinate:
    """A place in a strict order."""

    label: str | Position
    level: str | None = None
    """As in `line 4`. Where none is named, it is the next level down."""
    may_be_word: bool = False
    """Whether it follows a dot. Only then does an unnamed number below the last level count words."""
    alternative: str | None = None
    """The same chapter in another numbering, as in `Ps 22(23)`."""
    occurrence: int | None = None
    """Set where the label is a word of the text and not a number, as in the CTS subreference `@καρδίας[2]`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class _Related:
    precision: "Reference | None" = None
    """What is kept of this reference, at a lower level."""
    inclusions: "tuple[Reference, ...]" = ()
    """What is added to it."""
    exclusions: "tuple[Reference, ...]" = ()
    """What is then taken out."""


@dataclass(frozen=True, slots=True)
class Point(_Related):
    coordinate: Coordinate


@dataclass(frozen=True, slots=True)
class Interval(_Related):
    """From the first word of `start` to the last word of `end`."""

    start: Point
    end: Point


Reference = Point | Interval
