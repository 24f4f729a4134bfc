"""Similarity of terms by the company that they keep (Gesche et al. 2017, section 4.2)."""

from typing import NamedTuple, Self

import numpy as np

from florilegium.engine.detection.corpus import BLANK, Floats, Integers, Pause, Words

MOST_TERMS, LEAST_COUNT = 3000, 3
"""Only the commoner terms have a spectrum. One drawn from a verse or two is noise."""
UNITS_AT_ONCE = 2048


class Similarities(NamedTuple):
    """`matrix[i, j]`, from 0 to 1, is the similarity of `terms[i]` and `terms[j]`."""

    terms: Integers
    matrix: Floats

    @classmethod
    def of(cls, words: Words, spectrum_size: int) -> Self:
        """A term's spectrum counts the verses or sentences that it shares with each of the commonest terms."""
        counts = np.bincount(words["term"])
        counts[BLANK] = 0
        terms = np.argsort(-counts, kind="stable")[: min(MOST_TERMS, np.count_nonzero(counts >= LEAST_COUNT))]
        rows = np.full(len(counts), len(terms))
        rows[terms] = np.arange(len(terms))
        units = np.cumsum((words["opens"] > 0) | (words["pause"] == Pause.SENTENCE)) - 1
        spectra = np.zeros((len(terms), min(spectrum_size, len(terms))), np.float32)
        for first in range(0, units[-1] + 1, UNITS_AT_ONCE):
            part = slice(*np.searchsorted(units, [first, first + UNITS_AT_ONCE]))
            present = np.zeros((len(terms) + 1, UNITS_AT_ONCE), np.float32)
            present[rows[words["term"][part]], units[part] - first] = 1
            spectra += present[:-1] @ present[: spectra.shape[1]].T
        spectra /= np.maximum(np.linalg.norm(spectra, axis=1, keepdims=True), 1)
        # Between unit vectors, the Euclidean distance over the root of 2 is the root of one less the cosine.
        matrix = 1 - np.sqrt(np.clip(1 - spectra @ spectra.T, 0, 1))
        np.fill_diagonal(matrix, 1)
        return cls(terms, matrix)

    @classmethod
    def none(cls) -> Self:
        return cls(np.zeros(0, np.intp), np.zeros((0, 0), np.float32))

    def above(self, threshold: float) -> Self:
        """With every similarity below the threshold made 0."""
        return type(self)(self.terms, self.matrix * (self.matrix >= threshold))

    def rows(self, size: int) -> Integers:
        """For each term number below `size`, its row in the matrix, or -1."""
        rows = np.full(size, -1, np.int32)
        rows[self.terms] = np.arange(len(self.terms))
        return rows

    def merge_clusters(self, words: Words) -> None:
        """Give the words whose terms are linked, however indirectly, the commonest of those terms."""
        if not len(self.terms):
            return
        one, other = np.nonzero(self.matrix)
        leaders = np.arange(len(self.terms))
        while (leaders[one] > leaders[other]).any():
            np.minimum.at(leaders, one, leaders[other])
        renamed = np.arange(max(words["term"].max(initial=0), self.terms.max(initial=0)) + 1)
        renamed[self.terms] = self.terms[leaders]
        words["term"] = renamed[words["term"]]
