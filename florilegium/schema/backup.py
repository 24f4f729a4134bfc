"""The records of a backup. docs/safety.md describes the format."""

from datetime import datetime
from typing import Any

from florilegium.schema.document import Edition
from florilegium.schema.lexicon import Lexicon
from florilegium.schema.quotation import Decision
from florilegium.schema.value import Value

BACKUP_FORMAT = 1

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


class QuotationRecord(Value):
    """The properties of a QUOTES relationship and of its two fragments, with its history."""

    quotation: Properties
    quoting: Properties
    source: Properties
    decisions: tuple[Decision, ...]

    @property
    def id(self) -> str:
        return str(self.quotation["id"])


class Contents(Value):
    """How much a backup holds, or how much a restore added."""

    documents: int
    quotations: int
    decisions: int
