"""Which edition of a verse an author's wording follows (Gesche et al. 2017, section 2.3)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from florilegium.engine.detection.alignment import Aligned, align
from florilegium.engine.refinement.matches import matches_in
from florilegium.schema.document import Document
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Alignment
from florilegium.schema.spans import Span, extent, without
from florilegium.schema.value import Value
from florilegium.text.levelling import collation_key

LEAST_STRENGTH, FEWEST_WORDS = 10.0, 3
"""A wording that aligns less well with every edition says nothing of the text."""
LEAD = 6.0
"""An edition is the closest if it beats every other by about one uncommon word."""
LOOSE_WORDS = 3
"""The author's own words at either end are part of his wording, unless they are more than this."""

Versions = Sequence[tuple[Document, Passage]]
"""Each edition, with the verse in it."""


class Agreement(Value):
    """Between one wording and one edition."""

    edition: str
    alignment: Alignment = ()
    identical: tuple[int, ...] = ()
    """The offsets of the author's words that have the very form of the edition's."""
    strength: float = 0


class Collation(NamedTuple):
    wording: Passage
    """The part of the quotation that belongs to the verse."""
    agreements: tuple[Agreement, ...]
    closest: str | None


def collate(text: Document, quoting: Passage, versions: Versions, sources: Sequence[Passage]) -> Collation | None:
    """Align a quotation with a verse in each edition, or give None if it is far from all.

    `sources` are all the verses that it quotes, in each edition that has them.
    """
    own = without(quoting.spans, _of_other_verses(text, quoting.spans, versions, sources))
    found = [each for edition, verse in versions if own and (each := align(text, own, edition, verse.spans))]
    best = max(found, key=lambda each: each.strength, default=None)
    if best is None or best.strength < LEAST_STRENGTH or len(best.alignment) < FEWEST_WORDS:
        return None
    start, stop = extent(each.quoting.extent for each in found if each.quoting.overlaps(best.quoting))
    spans = [span for span in own if span.overlaps(Span(start, stop))]
    before, after = Span(spans[0].start, start), Span(stop, spans[-1].stop)
    wording = Passage(
        document=text.urn, spans=without(spans, (end for end in (before, after) if end.size > LOOSE_WORDS))
    )
    agreements = tuple(
        _agreement(text, edition, align(text, wording.spans, edition, verse.spans)) for edition, verse in versions
    )
    first, *others = sorted(agreements, key=lambda each: -each.strength)
    leads = bool(others) and all(_beats(first, other) for other in others)
    return Collation(wording, agreements, first.edition if leads else None)


def _of_other_verses(
    text: Document, spans: Sequence[Span], versions: Versions, sources: Sequence[Passage]
) -> Iterator[Span]:
    """A quotation may run over several verses, whose common words must not pass for readings of this one."""
    for edition, verse in versions:
        neighbours = without(
            (span for each in sources if each.document == edition.urn for span in each.spans), verse.spans
        )
        for other in matches_in(text, spans, edition, neighbours):
            here = (align(text, other.quoting.spans, version, passage.spans) for version, passage in versions)
            if other.strength >= LEAST_STRENGTH + max((each.strength for each in here if each), default=0):
                yield other.quoting.extent


def _beats(one: Agreement, other: Agreement) -> bool:
    """A wording that has many readings peculiar to each of two editions follows neither."""
    ours, theirs = set(one.identical), set(other.identical)
    return one.strength - other.strength >= LEAD and len(ours - theirs) > 2 * len(theirs - ours)


def _agreement(text: Document, edition: Document, found: Aligned | None) -> Agreement:
    if found is None:
        return Agreement(edition=edition.urn)
    identical = tuple(ours for ours, theirs in found.alignment if _form(text, ours) == _form(edition, theirs))
    return Agreement(edition=edition.urn, alignment=found.alignment, identical=identical, strength=found.strength)


def _form(document: Document, offset: int) -> str:
    return collation_key(document.text.words[offset], document.metadata.language)
