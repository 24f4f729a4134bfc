"""The one pipeline of detection: find candidates, score them, choose among them and merge."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from itertools import chain, pairwise

import numpy as np

from florilegium.engine.detection import ngrams
from florilegium.engine.detection.bounds import bounded
from florilegium.engine.detection.choice import Match, choose, merge, prefer_own_book
from florilegium.engine.detection.corpus import PADDING, Corpus, Floats, Mask, Trait, has
from florilegium.engine.detection.finds import find_of
from florilegium.engine.detection.kernel import THREADS
from florilegium.engine.detection.library import Library
from florilegium.engine.detection.long_quotations import joined_excerpts
from florilegium.engine.detection.ranker import Evidence, Ranker, fitted_ranker
from florilegium.engine.detection.settings import Feedback, Settings
from florilegium.engine.detection.sources import Selection, by_language
from florilegium.engine.detection.weighted import Search
from florilegium.schema.progress import Progress, silent
from florilegium.schema.quotation import Find
from florilegium.schema.spans import Span

BLOCK = 8000
"""A long text is read in blocks of about this many words, which bounds memory and shares out the work."""
MARGIN = 200
"""A block also sees this many words of context, beyond those that its longest find could need."""
AHEAD = 32
"""How many documents the threads may work on before the caller takes their finds."""
STEP = "Detecting"


def detect(
    quoting: Sequence[Selection],
    sources: Sequence[Selection],
    settings: Settings | None = None,
    feedback: Feedback | None = None,
    progress: Progress = silent,
) -> list[Find]:
    """Find where the quoting documents quote the sources of their own language.

    Both sides are `(document, spans)`, with each document once. Among a source work's editions, give the default
    first. Finds come in text order, and those of one document do not depend on the other quoting documents.
    """
    finds: list[Find] = []
    for texts, own in by_language(quoting, sources):
        progress("Indexing the sources", 0, None)
        finds += chain.from_iterable(Detector(own, settings, feedback).search(texts, progress))
    return finds


class Detector:
    """Sources of one language, indexed once and searched any number of times."""

    def __init__(
        self,
        sources: Sequence[Selection],
        settings: Settings | None = None,
        feedback: Feedback | None = None,
        ranker: Ranker | None = None,
    ) -> None:
        self.settings = settings or Settings()
        self.settings.check()
        self.library = Library(sources, self.settings, feedback or Feedback())
        self.ranker = ranker or fitted_ranker(self.library.language)
        self._popularity = cache(partial(self.library.bible_verses.popularity, self.ranker.counts))

    def search(self, quoting: Sequence[Selection], progress: Progress = silent) -> Iterator[list[Find]]:
        """The finds of each document in turn."""
        sizes = [sum(span.size for span in spans) for _, spans in quoting]
        pending: deque[tuple[int, list[Future[list[Find]]]]] = deque()
        done = 0
        pool = ThreadPoolExecutor(THREADS)
        try:
            progress(STEP, done, sum(sizes))
            for number, (text, size) in enumerate(zip(quoting, sizes, strict=True), 1):
                corpus, allowed = self.library.read(text), self.library.open_to(text[0])
                pending.append(
                    (size, [pool.submit(self._finds, corpus, own, allowed) for own in blocks_of(len(corpus))])
                )
                while pending and (number == len(quoting) or len(pending) > AHEAD or pending[0][1][-1].done()):
                    size, blocks = pending.popleft()
                    finds = [find for block in blocks for find in block.result()]
                    yield finds if self.settings.ngram else joined_excerpts(finds)
                    done += size
                    progress(STEP, done, sum(sizes))
        finally:
            pool.shutdown(cancel_futures=True)

    def prepare(self, block: Corpus, allowed: Mask) -> Search:
        popularity = self._popularity(block.documents[0].metadata.comments_on)
        return Search(block, self.library.weights(block), self.library, allowed, popularity)

    def _finds(self, corpus: Corpus, own: Span, allowed: Mask) -> list[Find]:
        """The finds that start in one block of a text."""
        margin = MARGIN + self.settings.max_words
        first = max(0, own.start - margin)
        block = corpus.part(first, own.stop + margin)
        evidence = gather(self.prepare(block, allowed))
        if not len(evidence.found):
            return []
        own = own.shifted(PADDING - first)
        return [
            find_of(match, span, block, self.library.corpus, self.settings.granularity)
            for match, span in matches_in(evidence, self.ranker(evidence), own)
        ]


def matches_in(evidence: Evidence, chances: Floats, own: Span) -> list[tuple[Match, Span]]:
    """The chosen matches that start in some words of a block, each with its quoting words."""
    matches = merge(choose(evidence, prefer_own_book(evidence, chances)), evidence)
    # Two blocks cut a very long quotation in different places, so each keeps just its own words of one.
    for match in matches:
        if match.quoting.size > MARGIN:
            match.pairs = [pair for pair in match.pairs if own.start <= pair[0] < own.stop]
    matches = [match for match in matches if match.pairs]
    by_paper = evidence.search.library.settings.ngram
    spans = [(match, match.quoting) for match in matches] if by_paper else bounded(matches, evidence.search.block)
    return [(match, span) for match, span in spans if own.start <= match.quoting.start < own.stop]


def gather(search: Search) -> Evidence:
    """The candidates in a block, less those that rest on nonquotes alone."""
    block, library = search.block, search.library
    found = (
        ngrams.search(block, search.weights, library, search.allowed) if library.settings.ngram else search.candidates()
    )
    return Evidence(found.where(found.total(~has(block.words, Trait.NONQUOTE)[found.quoting]) > 0), search)


def blocks_of(size: int) -> list[Span]:
    edges = np.linspace(0, size, 1 + max(1, round(size / BLOCK))).astype(int).tolist()
    return [Span(*edge) for edge in pairwise(edges)]
