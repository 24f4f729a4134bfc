"""The bounds of a quotation while a reviewer is changing them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from florilegium.schema.errors import RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Alignment
from florilegium.schema.spans import Span, joined

_YOURS = "your bounds"


class Side(IntEnum):
    """Its place in a pair."""

    QUOTING = 0
    SOURCE = 1


@dataclass(frozen=True)
class Draft:
    """One way to read a quotation, which accepting it would store."""

    label: str
    passages: tuple[Passage, Passage]
    alignment: Alignment = ()
    is_parallel: bool = False
    edited: bool = False
    """Whether it holds the reviewer's own work, which must not be lost."""

    def with_passage(self, side: Side, passage: Passage) -> "Draft":
        quoting, source = self.passages
        alignment = self.alignment if passage.document == self.passages[side].document else ()
        passages = (passage, source) if side is Side.QUOTING else (quoting, passage)
        return replace(self, passages=passages, alignment=alignment, edited=True)


def after_edit(drafts: Sequence[Draft], side: Side, passage: Passage) -> list[Draft]:
    """The drafts once the first has other words on one side. The parallels follow a change of the quoting words."""
    shown = drafts[0]
    edited = replace(shown.with_passage(side, passage), label=_YOURS, is_parallel=False)
    others = (draft for draft in (*drafts[1:], shown) if draft.label != _YOURS)
    follows = side is Side.QUOTING
    return [edited, *(each.with_passage(side, passage) if follows and each.is_parallel else each for each in others)]


def starting_at(passage: Passage, offset: int) -> Passage:
    """The passage, grown or cut so that this word is its first."""
    kept = (Span(max(span.start, offset), span.stop) for span in passage.spans)
    return _with_spans(passage, [Span(offset, max(offset + 1, passage.extent.start)), *kept])


def ending_at(passage: Passage, offset: int) -> Passage:
    """The passage, grown or cut so that this word is its last."""
    kept = (Span(span.start, min(span.stop, offset + 1)) for span in passage.spans)
    return _with_spans(passage, [Span(min(offset, passage.extent.stop), offset + 1), *kept])


def toggled(passage: Passage, *offsets: int) -> Passage:
    """The passage without those of these words that it has, and with the others."""
    return _with_spans(passage, [Span(word, word + 1) for word in set(passage.offsets()) ^ set(offsets)])


def _with_spans(passage: Passage, spans: list[Span]) -> Passage:
    if not (runs := joined(span for span in spans if span.size > 0)):
        raise RefusedError("A quotation keeps at least one word. Reject it instead.")
    return Passage(document=passage.document, spans=runs)
