"""Where a quotation begins and ends: authors alter its edges, but editors punctuate them or put marks there."""

from collections.abc import Sequence

from florilegium.engine.detection.choice import Match
from florilegium.engine.detection.corpus import COLON, Corpus, Trait, has
from florilegium.schema.spans import Span, SpanIndex, extent

REACH = 2
"""How many differing words a quotation takes in to reach a stop before it, or any punctuation after it."""
MARKS_REACH = 4
"""To reach its quotation marks it takes in so many, or as many as it has aligned."""
STRAY = 2
"""So many aligned words just outside the marks are chance."""


def bounded(matches: Sequence[Match], block: Corpus) -> list[tuple[Match, Span]]:
    """Each match, in text order, with its quoting words."""
    spans = block.marked_spans()
    marked = [Span(*span) for span in spans[~has(block.words, Trait.UNPAIRED)[spans[:, 0]]].tolist()]
    index = SpanIndex(marked)
    within = [_within_marks(match, [marked[each] for each in index.on(match.quoting)]) for match in matches]
    pauses = block.words["pause"].tolist()
    taken = [Span(0, 0), *(match.quoting for match, _ in within), Span(len(block), len(block))]
    for number, (match, marks) in enumerate(within, 1):
        own, free = taken[number], Span(taken[number - 1].stop, taken[number + 1].start)
        start, stop = _to_punctuation(own, pauses, free)
        if marks:
            reach = max(MARKS_REACH, len(match.pairs))
            if marks.start <= own.start:
                start = marks.start if marks.start >= max(free.start, own.start - reach) else max(start, marks.start)
            if marks.stop >= own.stop:
                stop = marks.stop if marks.stop <= min(free.stop, own.stop + reach) else min(stop, marks.stop)
        taken[number] = Span(start, stop)
    return [(match, span) for (match, _), span in zip(within, taken[1:-1], strict=True)]


def _within_marks(match: Match, marked: Sequence[Span]) -> tuple[Match, Span | None]:
    """If most of a match is in marks: the match without its stray pairs, and the words from first mark to last."""
    if not marked:
        return match, None
    marks = extent(marked)
    inside = [pair for pair in match.pairs if marks.start <= pair[0] < marks.stop]
    if 2 * len(inside) <= len(match.pairs):
        return match, None
    if len(match.pairs) - len(inside) <= STRAY:
        return Match(inside, match.probability, match.alternatives), marks
    return match, marks


def _to_punctuation(span: Span, pauses: Sequence[int], free: Span) -> Span:
    """Move each end of a span out to nearby punctuation, within the words that no other find claims."""
    start, stop = span
    starts = range(start, max(free.start, start - REACH) - 1, -1)
    stops = range(stop, min(free.stop, stop + REACH) + 1)
    if not pauses[start]:
        start = next((place for place in starts if pauses[place] >= COLON), start)
    return Span(start, next((place for place in stops if pauses[place]), stop))
