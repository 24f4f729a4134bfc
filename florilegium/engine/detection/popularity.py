"""How much the Fathers quote each book, chapter and verse of the Bible, and each part of a verse."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from florilegium.engine.detection.corpus import Corpus, Floats, Integers

PARTS = 16
"""A verse is counted in so many equal parts, so that the counts suit any edition of it."""
NAMES = ("verse popularity", "chapter popularity", "book popularity", "popularity elsewhere", "popularity known")


class Counts(NamedTuple):
    """About how many works quote each verse."""

    verses: Sequence[str]
    """Such as `GEN 1.1`."""
    by_language: Mapping[str, Floats]
    """A row for each verse: its own count, and then that of each of its parts."""


@dataclass(frozen=True, eq=False)
class Popularity:
    """The logarithms of the counts, for each verse or line of some sources. Outside the Bible they are all zero."""

    verses: Floats
    """A column for each of `NAMES`. "Elsewhere" is among the authors of the other language."""
    parts: Floats
    starts: Integers
    """Of the verses, in the offsets of their documents."""
    sizes: Integers

    def of_words(self, sources: Corpus, places: Integers) -> Floats:
        unit = sources.unit[places]
        part = ((sources.offset[places] - self.starts[unit] + 0.5) * PARTS / self.sizes[unit]).astype(np.intp)
        return np.asarray(self.parts[unit, part.clip(0, PARTS - 1)] * (sources.offset[places] >= 0))


class BibleVerses:
    """The verses or lines of some sources, by the names under which they are counted."""

    def __init__(self, sources: Corpus) -> None:
        documents = sources.documents
        self._language = documents[0].metadata.language
        self._books = np.array([document.metadata.book or "" for document in documents])
        leaves = [(document.metadata.book, leaf) for document in documents for leaf in document.citation.leaves]
        self.names = [f"{book} {leaf.dotted}" if book else "" for book, leaf in leaves]
        self.starts = np.array([leaf.start for _, leaf in leaves])
        self.sizes = np.array([leaf.stop for _, leaf in leaves]) - self.starts
        self.document = np.repeat(np.arange(len(documents)), [len(each.citation.leaves) for each in documents])
        chapters = [name.partition(".")[0] for name in self.names]
        self._chapter = np.cumsum((self.starts == 0) | np.array([True, *map(str.__ne__, chapters[1:], chapters)]))

    def popularity(self, counts: Counts, expounded: str | None = None) -> Popularity:
        """A commentary comes to every verse of the book that it expounds, so each of those counts once more."""
        numbers = {name: row for row, name in enumerate(counts.verses)}
        rows = np.array([numbers.get(name, -1) for name in self.names])
        own, elsewhere = np.zeros((len(rows), 1 + PARTS), np.float32), np.zeros(len(rows), np.float32)
        for language, table in counts.by_language.items():
            if language == self._language:
                own[rows >= 0] = table[rows[rows >= 0]]
            else:
                elsewhere[rows >= 0] += table[rows[rows >= 0], 0]
        known = (self._books != "")[self.document] & bool(counts.verses)
        verses = own[:, 0] + (known & (self._books == expounded)[self.document])
        books = 100 * np.bincount(self.document, verses) / (np.bincount(self.document) + 100)
        columns = verses, np.bincount(self._chapter, verses)[self._chapter], books[self.document], elsewhere
        table = np.column_stack([*np.log1p(columns), known]).astype(np.float32)
        return Popularity(table, np.log1p(own[:, 1:]), self.starts, self.sizes)
