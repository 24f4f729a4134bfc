"""The records of a backup, and of the file in which work is shared. docs/safety.md describes the format."""

from datetime import datetime
from typing import Any

from pydantic import Field

from florilegium.schema.document import Edition
from florilegium.schema.lexicon import Lexicon
from florilegium.schema.settings import CitationSettings
from florilegium.schema.value import Value

BACKUP_FORMAT = 2
Properties = dict[str, Any]


class Manifest(Value):
    format: int
    created: datetime
    documents: tuple[Edition, ...]
    corrections: dict[str, Properties]
    """Users' corrections of metadata, by URN."""
    works: tuple[Properties, ...]
    """Those that have an alias or a chosen default edition."""
    lexicon: Lexicon
    removed_entries: dict[str, datetime] = Field(default_factory=dict)
    """When nonquotes and corrected lemmas were removed."""
    settings: CitationSettings | None = None
    former_texts: tuple[str, ...] = ()
    """The revisions in which words were chosen that are now lost or emended."""
    digests: dict[str, str] = Field(default_factory=dict)
    """By URN, a digest of each text that the quotations point into and that the file does not hold."""


class QuotationRecord(Value):
    """The properties of a quotation's relationship and of its two fragments, and the fields of its decisions."""

    quotation: Properties
    quoting: Properties
    source: Properties
    decisions: tuple[Properties, ...]
    retired: bool = False


class Contents(Value):
    """How much a file holds."""

    documents: int
    quotations: int
    decisions: int


class Restored(Contents):
    """How much a file added to the store. The quotations are those that are new or that changed."""

    joined: int = 0
    """Those of them that the store had too, and that now have the decisions of both."""
    disputed: int = 0
    """Those on which the file and the store disagree."""
    lost: int = 0
    """Those whose words are not in the store's texts. They are kept and flagged."""
