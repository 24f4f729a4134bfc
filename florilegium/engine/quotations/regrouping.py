"""Joining neighbouring quotations into one, and splitting one in two."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from florilegium.engine.quotations.duplicates import words_key
from florilegium.schema.document import Document
from florilegium.schema.errors import RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Alignment, Find, Quotation, Reuse
from florilegium.schema.spans import Span, joined, without
from florilegium.text.wording import letters

NEIGHBOURHOOD = 100
"""The most words between two quotations that can be joined."""


def joined_find(parts: Sequence[Quotation]) -> Find:
    """The words of all, on both sides. What stands between them was not quoted, and stays out."""
    if len(parts) < 2:
        raise RefusedError("Name two quotations or more to join.")
    first = parts[0]
    for one, other in pairwise(sorted(parts, key=lambda each: each.quoting.spans)):
        gap = one.quoting.extent.gap_to(other.quoting.extent)
        if one.quoting.document != other.quoting.document or gap > NEIGHBOURHOOD:
            raise RefusedError(f"{one.id} and {other.id} are over {NEIGHBOURHOOD} words apart, so they stay two.")
        loaded = one.source.document and one.source.document == other.source.document
        if not loaded and words_key(one)[1] != words_key(other)[1]:
            raise RefusedError(f"{one.id} and {other.id} quote different texts. Give them one source, then join them.")
    kinds = {each.kind for each in parts}
    return Find(
        quoting=_passage(first.quoting, joined(span for each in parts for span in each.quoting.spans)),
        source=_source(first, joined(span for each in parts for span in each.source.spans)),
        kind=first.kind if len(kinds) == 1 else None if None in kinds else Reuse.ALTERED,
        alignment=tuple(sorted({pair for each in parts for pair in each.alignment})),
        rank=min(each.rank for each in parts),
    )


def start_of(words: str | Passage, whole: Quotation, text: Document) -> int:
    """The offset at which some of a quotation's words begin."""
    if isinstance(words, Passage):
        if words.document != text.urn:
            raise RefusedError(f"{whole.id} is made by {text.urn}. Name a word of that text.")
        return words.extent.start
    start, stop = whole.quoting.extent
    spelt, wanted = list(map(letters, text.text.words.between(start, stop))), letters(words)
    starts = [place for place in range(1, len(spelt)) if wanted and wanted in accumulate(spelt[place:][: len(wanted)])]
    if len(starts) != 1:
        fault = f"stands {len(starts)} times in" if starts else "does not follow the first word of"
        raise RefusedError(f"“{words[:80]}” {fault} {whole.id}. Give the first words of its second part.")
    return start + starts[0]


def split_finds(whole: Quotation, offset: int, alignment: Alignment) -> tuple[Find, Find]:
    """The quoting words before an offset and from it on, each with the part of the source that it shares words with.

    Where the shared words do not show where the source divides, both keep all of it.
    """
    start, stop = whole.quoting.extent
    if not start < offset < stop:
        raise RefusedError(f"The second part must begin inside {whole.id}, after its first word.")
    earlier = [theirs for ours, theirs in alignment if ours < offset]
    later = [theirs for ours, theirs in alignment if ours >= offset]
    sources = whole.source.spans, whole.source.spans
    if earlier and later and max(earlier) < min(later):
        sources = _divided(whole.source.spans, min(later))
    elif earlier and later and max(later) < min(earlier):
        sources = _divided(whole.source.spans, min(earlier))[::-1]

    def part(spans: tuple[Span, ...], source_spans: tuple[Span, ...]) -> Find:
        quoting, source = _passage(whole.quoting, spans), _source(whole, source_spans)
        shared = whole.find.alignment_within(quoting, source)
        return Find(quoting=quoting, source=source, kind=whole.kind, alignment=shared, rank=whole.rank)

    first, second = map(part, _divided(whole.quoting.spans, offset), sources)
    return first, second


def _divided(spans: tuple[Span, ...], offset: int) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
    later = without(spans, [Span(0, offset)])
    return without(spans, later), later


def _passage(side: Passage, spans: tuple[Span, ...]) -> Passage:
    return Passage(document=side.document, spans=spans)


def _source(quotation: Quotation, spans: tuple[Span, ...]) -> Passage:
    return _passage(quotation.source, spans) if spans else quotation.source.passage
