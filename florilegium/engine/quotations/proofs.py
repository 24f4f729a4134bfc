"""The `proof` of an exported row: digests that show which cells were edited, and where its words stood."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from florilegium.engine.quotations.anchors import anchor
from florilegium.schema.ids import digest
from florilegium.schema.spans import Span
from florilegium.schema.text import Text
from florilegium.text.cells import CELL_LETTERS
from florilegium.text.wording import letters

PROVEN = ("quoting_reference", "source_reference", "quoting_text", "source_text", "kind", "source_order", "by")
_LETTERS = 4


def proof_of(cells: Mapping[str, object], context: str) -> str:
    """It begins with a letter, so that no spreadsheet takes it for a number."""
    return "p" + "".join([_of_cell(str(cells[column])) for column in PROVEN]) + context


def context_of(text: Text, spans: Iterable[Span]) -> str:
    """A digest of some words with their neighbours, which tells them from a repeat."""
    return digest(" ".join(letters(anchor(text, span)) for span in spans), 2 * _LETTERS)


def edited_columns(proof: str, cells: Mapping[str, str]) -> Sequence[str] | None:
    """Those of the cells that are not as they were exported. None if the row has no proof."""
    if len(proof) < 1 + _LETTERS * len(PROVEN):
        return None
    digests = {name: proof[1 + _LETTERS * place :][:_LETTERS] for place, name in enumerate(PROVEN)}
    return [name for name in PROVEN if name in cells and digests[name] != _of_cell(cells[name])]


def context_in(proof: str) -> str:
    return proof[1 + _LETTERS * len(PROVEN) :]


@lru_cache(maxsize=1 << 10)
def _of_cell(text: str) -> str:
    """A spreadsheet may change the spaces, and cuts a very long text."""
    return digest(" ".join(text[: CELL_LETTERS - 1].split()), _LETTERS)
