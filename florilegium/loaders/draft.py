"""What each reader gives: a text as its file has it, before it is named and checked."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from florilegium.loaders.divisions import Division
from florilegium.loaders.omissions import Omissions
from florilegium.schema.document import Attribution, MarkedReference
from florilegium.schema.reference import Numbering
from florilegium.schema.spans import Span
from florilegium.schema.text import Text


@dataclass
class Description:
    """What a file and its catalogue say of a text. Any of it may be missing."""

    urn: str | None = None
    titles: list[str] = field(default_factory=list)
    authors: list[str] = field(default_factory=list)
    """The names of its one author, the usual one first."""
    work_ids: list[str] = field(default_factory=list)
    """Those besides the URN's."""
    language: str | None = None
    book: str | None = None
    """The code of the biblical book, where the URN does not give it."""
    numbering: Numbering | None = None
    attribution: Attribution | None = None
    not_before: int | None = None
    not_after: int | None = None
    genre: str | None = None
    comments_on: str | None = None
    cpg: str | None = None
    migne: list[str] = field(default_factory=list)
    edition: str | None = None
    licence: str | None = None


@dataclass
class Draft:
    """Divisions and marked references are in word offsets."""

    description: Description
    text: Text
    divisions: Sequence[Division]
    pagings: dict[str, list[Division]] = field(default_factory=dict)
    """Further ways to cite it, by the name of the scheme."""
    marked: Sequence[MarkedReference] = ()
    set_off: Sequence[Span] = ()
    omissions: Omissions = field(default_factory=Omissions)
    file_lines: bool = False
    notes: list[str] = field(default_factory=list)
