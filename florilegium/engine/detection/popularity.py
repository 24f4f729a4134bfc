"""How much the Fathers quote each book, chapter and verse of the Bible."""

from collections.abc import Mapping

import numpy as np

from florilegium.engine.detection.corpus import Corpus, Floats

Counts = Mapping[str, Mapping[str, float]]
"""For each language and each verse, such as `GEN 1.1`, about the number of works that quote it."""

NAMES = ("verse popularity", "chapter popularity", "book popularity", "popularity elsewhere", "popularity known")
"""Elsewhere is among the authors of the other language."""


class BibleVerses:
    """The verses or lines of some sources, by the names under which they are counted."""

    def __init__(self, sources: Corpus) -> None:
        documents = sources.documents
        self._language = documents[0].metadata.language
        self._books = np.array([document.metadata.book or "" for document in documents])
        leaves = [(document.metadata.book, leaf) for document in documents for leaf in document.citation.leaves]
        self.names = [f"{book} {leaf.dotted}" if book else "" for book, leaf in leaves]
        self._document = np.repeat(np.arange(len(documents)), [len(each.citation.leaves) for each in documents])
        chapters = [name.partition(".")[0] for name in self.names]
        begins = np.array([True, *map(str.__ne__, chapters[1:], chapters)])
        self._chapter = np.cumsum(begins | (np.diff(self._document, prepend=0) > 0))

    def popularity(self, counts: Counts, expounded: str | None = None) -> Floats:
        """A row of `NAMES` for each verse or line, as logarithms. Outside the Bible they are all zero.

        A commentary comes to every verse of the book that it expounds, so each of those counts once more.
        """
        own, elsewhere = np.zeros((2, len(self.names)))
        for language, table in counts.items():
            (own if language == self._language else elsewhere)[:] += [table.get(name, 0) for name in self.names]
        known = (self._books != "")[self._document] & bool(counts)
        own += known & (self._books == expounded)[self._document]
        books = 100 * np.bincount(self._document, own) / (np.bincount(self._document) + 100)
        columns = own, np.bincount(self._chapter, own)[self._chapter], books[self._document], elsewhere
        return np.column_stack([*np.log1p(columns), known]).astype(np.float32)
