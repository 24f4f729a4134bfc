"""One Father against another: two authors who quote the same verse are not quoting each other."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

from florilegium.engine.detection.alignment import align
from florilegium.engine.detection.pipeline import Detector
from florilegium.engine.detection.settings import Feedback, Nonquotes, Settings
from florilegium.engine.detection.sources import Selection, by_language, in_language, may_quote
from florilegium.schema.document import Document
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress, silent
from florilegium.schema.quotation import Find
from florilegium.schema.spans import SpanIndex, widened, without

CONTEXT = 30
LEAST_SCORE, MOST_WORDS = 0.1, 0.7
"""Words are Scripture if a verse is so likely or, however commonplace it is, has this part of what two texts share."""
OWN_STRENGTH = 30.0
"""A find is a borrowing if what is left of it without the Scripture still aligns so well."""


class Shared(NamedTuple):
    find: Find
    verses: tuple[Passage, ...]
    """What both texts quote."""


class Outcome(NamedTuple):
    text: Selection
    finds: list[Find]
    shared: list[Shared]


def borrowings(
    quoting: Sequence[Selection],
    sources: Sequence[Selection],
    bible: Sequence[Selection],
    settings: Settings | None = None,
    feedback: Feedback | None = None,
    progress: Progress = silent,
) -> list[Find]:
    """All the finds of `search_each`, without the shared Scripture."""
    return [find for each in search_each(quoting, sources, bible, settings, feedback, progress) for find in each.finds]


def search_each(
    quoting: Sequence[Selection],
    sources: Sequence[Selection],
    bible: Sequence[Selection],
    settings: Settings | None = None,
    feedback: Feedback | None = None,
    progress: Progress = silent,
) -> Iterator[Outcome]:
    """The finds of each document, with those set apart that are only Scripture which a source quotes too.

    `bible` is all the Scripture that is known, whether or not it is among the sources. Biblical and other sources are
    searched separately, so an excerpt from a Father and a verse within it are both found.
    """
    for texts, own in by_language(quoting, sources):
        progress("Indexing the sources", 0, None)
        biblical, others = ([each for each in own if bool(each[0].metadata.book) is kind] for kind in (True, False))
        verses, excerpts = (
            Detector(some, settings, feedback).search(texts, report) if some else repeat([])
            for some, report in ((biblical, progress), (others, silent if biblical else progress))
        )
        scripture = _Scripture(in_language(bible, own[0][0].metadata.language), others, feedback)
        for text, quoted, found in zip(texts, verses, excerpts, strict=False):
            borrowed, shared = scripture.divide(text[0], found)
            yield Outcome(text, sorted(quoted + borrowed, key=lambda find: find.quoting.spans), shared)


class _Scripture:
    """A Bible, which is indexed only if some find has to be compared with it."""

    def __init__(self, books: Sequence[Selection], sources: Sequence[Selection], feedback: Feedback | None) -> None:
        self._books, self._feedback = books, feedback
        self._documents = {document.urn: document for document, _ in (*books, *sources)}

    @cached_property
    def _detector(self) -> Detector:
        return Detector(self._books, Settings(threshold=0, nonquotes=Nonquotes.NONE), self._feedback)

    def divide(self, text: Document, finds: Sequence[Find]) -> tuple[list[Find], list[Shared]]:
        open_to = {
            urn: any(may_quote(self._documents[urn].metadata, book.metadata) for book, _ in self._books)
            for urn in {find.source.document for find in finds}
        }
        if not (doubtful := [find.quoting.extent for find in finds if open_to[find.source.document]]):
            return list(finds), []
        (quoted,) = self._detector.search([(text, widened(doubtful, CONTEXT, len(text.text)))])
        index = SpanIndex([each.quoting.extent for each in quoted])
        judged = [
            Shared(find, self._verses(text, find, [quoted[i] for i in index.on(find.quoting.extent)])) for find in finds
        ]
        return [each.find for each in judged if not each.verses], [each for each in judged if each.verses]

    def _verses(self, text: Document, find: Find, quoted: Sequence[Find]) -> tuple[Passage, ...]:
        """The verses that account for a find, or none if it has words of its own."""
        source, words = self._documents[find.source.document], {place for place, _ in find.alignment}
        verses = [
            each
            for each in quoted
            if may_quote(source.metadata, self._documents[each.source.document].metadata)
            and (common := sum(place in words for place, _ in each.alignment))
            and ((each.score or 0) >= LEAST_SCORE or common >= MOST_WORDS * len(words))
        ]
        if verses and (rest := without(find.quoting.spans, (each.quoting.extent for each in verses))):
            own = align(text, rest, source, find.source.spans)
            if own and own.strength >= OWN_STRENGTH:
                return ()
        return tuple(each.source for each in verses)
