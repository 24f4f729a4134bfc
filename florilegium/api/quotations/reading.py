"""A text as it is read: a page at a time, with its quotations and the marked words that have no source."""

from bisect import bisect_left
from collections import Counter
from functools import lru_cache

from florilegium.api.quotations.listing import CitedQuotation, cited
from florilegium.api.quotations.unsourced import left_over
from florilegium.api.texts.passages import resolver
from florilegium.engine.detection.marks import marked_words
from florilegium.schema.document import Document, Edition
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import State
from florilegium.schema.reference import Granularity
from florilegium.schema.spans import Span, extent, joined
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.histories import dismissed
from florilegium.store.library import changed_meanwhile
from florilegium.store.quotations import queue_of, quotations_at

PAGE_WORDS = 600
_marked_words = lru_cache(maxsize=8)(marked_words)


class SeenWords(Passage):
    """Words that were chosen on a page, in the text as it then was."""

    revision: str


class PageLine(Value):
    """A verse, a line or a section, or as much of it as is on the page."""

    unit: str
    start: int
    pieces: tuple[str, ...]
    """Gaps and words in turn."""


class Page(Value):
    edition: Edition
    reference: str
    span: Span
    lines: tuple[PageLine, ...]
    quotations: tuple[CitedQuotation, ...]
    unsourced: tuple[Span, ...]
    """The words in quotation marks that have no source."""


class Queue(Value):
    """Where a reader is among all the quotations of a text."""

    counts: dict[State, int]
    previous: str | None
    next: str | None
    undecided: str | None
    """The next that awaits a verdict, from the start again if none follows."""


def read_page(store: Store, urn: str, word: int = 0) -> Page:
    """The page that holds a word, which is counted from 0."""
    references = resolver(store)
    edition, text = references.edition(urn), references.document(urn)
    span = _page_of(text, min(max(word, 0), edition.words - 1))
    page = Passage(document=urn, spans=(span,))
    marks = [each for each in _marked_words(text) if each.span.overlaps(span)]
    near = quotations_at(store, urn, extent([span, *(each.span for each in marks)]))
    sourced = [each.quoting.extent for each in near if each.state is not State.INVALID]
    sourced += [each.extent for each in dismissed(store, [urn])] if marks else []
    parts = sorted((part, unit) for unit, spans in references.lines(page).items() for part in spans)
    return Page(
        edition=edition,
        reference=references.cite(page, Granularity.LINE),
        span=span,
        lines=tuple(PageLine(unit=unit, start=part.start, pieces=text.text.pieces(part)) for part, unit in parts),
        quotations=tuple(cited(references, (each for each in near if each.quoting.overlaps(page)), Granularity.LINE)),
        unsourced=tuple(left_over(marks, [span], sourced)),
    )


def _page_of(text: Document, word: int) -> Span:
    """A page begins with a verse or line, unless none begins within half a page."""
    starts = text.citation.leaf_starts

    def start_of(number: int) -> int:
        least = number * PAGE_WORDS
        if len(text.text) - least < PAGE_WORDS // 2:
            return len(text.text) if number else 0
        following = starts[bisect_left(starts, least) :][:1]
        return following[0] if following and following[0] - least < PAGE_WORDS // 2 else least

    number = word // PAGE_WORDS
    number -= start_of(number) > word
    return Span(start_of(number), start_of(number + 1))


def queue_at(store: Store, urn: str, quotation: str | None = None, word: int = 0) -> Queue:
    """The neighbours of a quotation or, if it is not among the text's, those of a word."""
    queue = queue_of(store, urn)
    ids = [id for id, _, _ in queue]
    place = ids.index(quotation) if quotation in ids else bisect_left(queue, word, key=lambda each: each[2])
    after = place + (quotation in ids)
    undecided = (id for id, state, _ in (*queue[after:], *queue[:place]) if not state.is_verdict)
    return Queue(
        counts=Counter(state for _, state, _ in queue),
        previous=ids[place - 1] if place else None,
        next=ids[after] if after < len(ids) else None,
        undecided=next(undecided, None),
    )


def as_it_was_seen(store: Store, words: SeenWords) -> Passage:
    """The same words, unless their text has been replaced since."""
    edition = resolver(store).edition(words.document)
    if edition.revision != words.revision:
        raise changed_meanwhile(edition.urn)
    in_the_text = (span.within(Span(0, edition.words)) for span in words.spans)
    if not words.spans or words.spans != joined(span for span in in_the_text if span.size > 0):
        raise UnresolvedError(f"{edition.title} has no such words. Choose some again.")
    return Passage(document=words.document, spans=words.spans)
