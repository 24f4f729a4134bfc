"""The words in quotation marks that have no source yet. They are worked out afresh each time, and never stored."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from florilegium.api.quotations.detection import selected, usual_sources
from florilegium.api.quotations.listing import quotations
from florilegium.api.quotations.suggestion import MOST_WORDS, Suggestion, sources_for
from florilegium.api.texts.passages import resolver
from florilegium.engine.detection.marks import Marked, marked_words
from florilegium.engine.detection.sources import may_quote
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress, silent
from florilegium.schema.reference import Numbering
from florilegium.schema.selection import Selection
from florilegium.schema.spans import Span, SpanIndex, without
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.histories import dismissed

FEWEST_LEFT = 5
"""Where some of the marked words have a source, a run of the others is listed if it is so long."""


class Unsourced(Value):
    """Words that the edition marks as quoted, and that no stored quotation accounts for."""

    quoting_reference: str
    quoting_text: str
    quoting: Passage
    suggestions: tuple[Suggestion, ...]
    """Best first."""


def unsourced(
    store: Store,
    within: Selection,
    against: Selection | None = None,
    limit: int = 3,
    *,
    numbering: Numbering | str | None = None,
    progress: Progress = silent,
) -> list[Unsourced]:
    """The words in quotation marks, or in the italics or elements that stand for them, that have no source.

    They come in text order, each with up to `limit` suggestions from `against`, which is by default the Bible and
    every work that the texts already cite. Any quotation that is not rejected counts as a source, whatever it cites.
    Words that were given to `dismiss` are left out.
    """
    references = resolver(store)
    texts = selected(store, references, within, numbering)
    stored = quotations(store, [document.whole for document, _ in texts])
    sourced: dict[str, list[Span]] = defaultdict(list)
    for each in stored:
        if each.quoting.placed:
            sourced[each.quoting.document].append(each.quoting.extent)
    for words in dismissed(store, (document.urn for document, _ in texts)):
        sourced[words.document].append(words.extent)
    left = [(text, span) for text, spans in texts for span in left_over(marked_words(text), spans, sourced[text.urn])]
    if against is None:
        against = usual_sources(store, (each.source.document for each in stored))
    sources = sources_for(store, references, against, numbering)
    answerable = {
        text.urn for text, _ in texts if limit and any(may_quote(text.metadata, s.metadata) for s, _ in sources.texts)
    }
    listed = []
    for done, (text, span) in enumerate(left):
        progress("Suggesting sources", done, len(left))
        words = Passage(document=text.urn, spans=(span,))
        opening = Passage.between(text.urn, span.start, min(span.stop, span.start + MOST_WORDS))
        listed.append(
            Unsourced(
                quoting_reference=references.cite(words),
                quoting_text=text.text.quote([span]),
                quoting=words,
                suggestions=tuple(sources.suggest(text, opening, limit)) if text.urn in answerable else (),
            )
        )
    return listed


def left_over(marks: Iterable[Marked], chosen: Sequence[Span], sourced: Sequence[Span]) -> Iterator[Span]:
    """The marked words that touch the chosen ones and lack a source."""
    index = SpanIndex(sourced)
    for marked, _ in marks:
        for span in without([marked], (sourced[each] for each in index.on(marked))):
            if (span == marked or span.size >= FEWEST_LEFT) and any(map(span.overlaps, chosen)):
                yield span
