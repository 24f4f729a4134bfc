"""Joining the parts in which a long quotation is found: blocks, `max_words` and the author's own changes all cut it."""

from collections.abc import Iterable

from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Find, Reuse
from florilegium.schema.spans import extent

LONG = 25
"""A find with so many pairs is an excerpt, which the next find may continue."""
GAP = 20
"""How many words either text may have between two parts."""


def joined_excerpts(finds: Iterable[Find]) -> list[Find]:
    """The finds of one document, in text order, with each long one and its continuation made one."""
    whole: list[Find] = []
    for find in finds:
        if whole and _continues(whole[-1], find):
            find = _joined(whole.pop(), find)
        whole.append(find)
    return whole


def _continues(first: Find, second: Find) -> bool:
    shorter, longer = sorted(len(each.alignment) for each in (first, second))
    return (
        longer >= LONG
        and first.source.document == second.source.document
        and all(
            0 <= after.extent.start - before.extent.stop <= min(GAP, shorter)
            for before, after in ((first.quoting, second.quoting), (first.source, second.source))
        )
    )


def _joined(first: Find, second: Find) -> Find:
    quoting, source = (
        Passage(document=before.document, spans=(extent([before.extent, after.extent]),))
        for before, after in ((first.quoting, second.quoting), (first.source, second.source))
    )
    longer = max(first, second, key=lambda each: len(each.alignment))
    unbroken = quoting.size + source.size == sum(each.quoting.size + each.source.size for each in (first, second))
    verbatim = unbroken and first.kind is second.kind is Reuse.VERBATIM
    return Find(
        quoting=quoting,
        source=source,
        score=max(first.score or 0, second.score or 0),
        kind=Reuse.ALTERED if longer.kind is Reuse.VERBATIM and not verbatim else longer.kind,
        alignment=first.alignment + second.alignment,
        alternatives=longer.alternatives,
    )
