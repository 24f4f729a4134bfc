"""Recall by the length and the kind of the known quotations."""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence

from florilegium.engine.detection.alignment import kind_between
from florilegium.schema.document import Document
from florilegium.schema.quotation import Quotation, Reuse
from florilegium.schema.value import Value

LENGTHS = {3: "1-3", 6: "4-6", 12: "7-12", 25: "13-25"}
LONGER = "26+"


class Recall(Value):
    """Of one class of known quotations."""

    label: str
    found: int
    known: int
    recall: float


def by_length(known: Sequence[Quotation], found: Collection[str]) -> tuple[Recall, ...]:
    labels = [*LENGTHS.values(), LONGER]
    return _recalls(labels, {each.id: labels[bisect_left(list(LENGTHS), each.quoting.size)] for each in known}, found)


def by_kind(known: Sequence[Quotation], found: Collection[str], texts: Mapping[str, Document]) -> tuple[Recall, ...]:
    return _recalls(list(Reuse), {each.id: _kind(each, texts) for each in known}, found)


def _kind(quotation: Quotation, texts: Mapping[str, Document]) -> Reuse:
    """Only the quotations that detection has met are stored with a kind, so every one is judged here by its words."""
    quoting, source = quotation.quoting, quotation.source
    if quotation.kind is Reuse.ALLUSION:
        return Reuse.ALLUSION
    return kind_between(texts[quoting.document], quoting.spans, texts[source.document], source.spans)


def _recalls(labels: Sequence[str], classes: Mapping[str, str], found: Collection[str]) -> tuple[Recall, ...]:
    outcomes = {label: [key in found for key, own in classes.items() if own == label] for label in labels}
    return tuple(
        Recall(label=label, found=sum(hits), known=len(hits), recall=sum(hits) / len(hits))
        for label, hits in outcomes.items()
        if hits
    )
