"""What is counted in a sample: words, parts of words, and short sequences of words or of their outlines."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, repeat
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from florilegium.models.style.masking import NAME, learn_names, names_masked
from florilegium.models.style.wording import Wording
from florilegium.schema.style import Network
from florilegium.schema.text import Column

Counts = Any
"""A sparse matrix of scipy's, which has no types: a row for each sample and a column for each feature."""

WORD = "word"
_VOWELS = re.compile("[αεηιουωaeiouy]+")


def _letters(size: int) -> Callable[[str], list[str]]:
    def runs(word: str) -> list[str]:
        edged = f"_{word}_"
        return [edged[start : start + size] for start in range(len(edged) + 1 - size)]

    return runs


def _ends(word: str) -> list[str]:
    """Its last one to five letters and its first two to four, but never all."""
    endings = ["-" + word[-1:], "-" + word[-2:], "-" + word[-3:], "-" + word[-4:], "-" + word[-5:]]
    return endings[: len(word) - 1] + [word[:2] + "-", word[:3] + "-", word[:4] + "-"][: max(len(word) - 2, 0)]


def _affixes(word: str) -> list[str]:
    """The four kinds of affix trigram of Sapkota et al. 2015."""
    bounded = [f"_{word[:2]}", f"{word[-2:]}_"] if len(word) > 1 else []
    return bounded + ([f"{word[:3]}-", f"-{word[-3:]}"] if len(word) > 3 else [])


_PIECES: dict[str, Callable[[str], list[str]]] = {
    WORD: lambda word: [word],
    "beginning or ending": _ends,
    "three letters": _letters(3),
    "four letters": _letters(4),
    "affix": _affixes,
}


class _Outline(NamedTuple):
    """Sequences of `length` words, in which all but the `kept` commonest are reduced to a symbol."""

    length: int
    kept: int
    symbol: Callable[[str], str]
    of_tags: bool = False


_SEQUENCES = {
    "two words": _Outline(2, 0, str),
    "frame of two": _Outline(2, 300, lambda word: "*"),
    "frame of three": _Outline(3, 150, lambda word: "*"),
    "two endings": _Outline(2, 100, lambda word: f"-{word[-2:]}"),
    "frame of four": _Outline(4, 60, lambda word: "*"),
    "last letters of three words": _Outline(3, 40, lambda word: f"-{word[-1]}"),
    "outer letters of two words": _Outline(2, 0, lambda word: f"{word[0]}~{word[-1]}"),
    "syllables in three words": _Outline(3, 0, lambda word: str(min(6, len(_VOWELS.findall(word))))),
    "parts of speech": _Outline(3, 0, str, of_tags=True),
}

DEFAULT_SIZES = {
    WORD: 4000,
    "beginning or ending": 1500,
    "three letters": 1500,
    "four letters": 2500,
    "two words": 2500,
    "frame of two": 2000,
    "frame of three": 1500,
    "two endings": 2000,
    "frame of four": 1000,
    "last letters of three words": 2000,
    "outer letters of two words": 2000,
    "syllables in three words": 150,
}


def paper_sizes(network: Network) -> dict[str, int]:
    sizes = {WORD: network.words, "affix": network.affixes, "parts of speech": network.pos_trigrams}
    return {family: size for family, size in sizes.items() if size}


def _tally(rows: NDArray[np.integer], columns: NDArray[np.integer], shape: tuple[int, int]) -> Counts:
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)


class _Batch:
    """Samples laid end to end, so that each distinct word is analysed once."""

    def __init__(self, samples: Sequence[Wording]) -> None:
        self.samples = samples
        self.words = Column.of(chain.from_iterable(sample.words.tolist() for sample in samples))
        self.rows = np.repeat(np.arange(len(samples)), [len(sample) for sample in samples])
        self.word_counts = _tally(self.rows, self.words.indexes, (len(samples), len(self.words.values)))

    def pieces(self, family: str, names: Sequence[str] | None = None) -> tuple[Counts, Sequence[str]]:
        """The counts of the named pieces of words, or of all."""
        found = [[] if word == NAME else _PIECES[family](word) for word in self.words.values]
        pieces = list(chain.from_iterable(found))
        names = list(dict.fromkeys(pieces)) if names is None else names
        numbers = {name: number for number, name in enumerate(names)}
        columns = np.fromiter(map(numbers.get, pieces, repeat(-1)), np.intp, len(pieces))
        words = np.repeat(np.arange(len(found)), [len(each) for each in found])
        in_word = _tally(words[columns >= 0], columns[columns >= 0], (len(found), len(names)))
        return self.word_counts @ in_word, names

    def sequences(self, family: str, commonest: Sequence[str]) -> "_Sequences":
        outline = _SEQUENCES[family]
        tags = (sample.tags.tolist() for sample in self.samples if sample.tags is not None)
        column = Column.of(chain.from_iterable(tags)) if outline.of_tags else self.words
        kept = set(commonest[: outline.kept])
        symbols = Column.of(value if value in kept else outline.symbol(value) for value in column.values)
        running = symbols.indexes[column.indexes].astype(np.int64)
        last = outline.length - 1
        starts = np.flatnonzero(self.rows[:-last] == self.rows[last:])
        shape = (max(len(symbols.values), 1),) * outline.length
        codes = np.ravel_multi_index([running[starts + place] for place in range(outline.length)], shape)
        return _Sequences(symbols.values, shape, self.rows[starts], np.asarray(codes), len(self.samples))


class _Sequences(NamedTuple):
    """Every sequence of a batch as one number, whose digits are its symbols."""

    symbols: Sequence[str]
    shape: tuple[int, ...]
    rows: NDArray[np.intp]
    codes: NDArray[np.intp]
    samples: int

    def count_all(self) -> tuple[Counts, NDArray[np.intp]]:
        codes, columns = np.unique(self.codes, return_inverse=True)
        return _tally(self.rows, columns, (self.samples, len(codes))), codes

    def name(self, code: int) -> str:
        return " ".join(self.symbols[int(digit)] for digit in np.unravel_index(code, self.shape))

    def count(self, names: Sequence[str]) -> Counts:
        numbers = {symbol: number for number, symbol in enumerate(self.symbols)}
        digits = np.fromiter(map(numbers.get, " ".join(names).split(" ") if names else (), repeat(-1)), np.intp)
        digits = digits.reshape(len(names), len(self.shape))
        wanted = np.where((digits >= 0).all(axis=1), np.ravel_multi_index(tuple(digits.T), self.shape, "clip"), -1)
        order = np.argsort(wanted)
        # A last code that no sequence has keeps every search inside the list.
        ranked = np.append(wanted[order], np.iinfo(np.intp).max)
        places = np.searchsorted(ranked, self.codes)
        found = ranked[places] == self.codes
        return _tally(self.rows[found], order[places[found]], (self.samples, len(names)))


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The features of a model by family, the commonest first."""

    families: Mapping[str, Sequence[str]]
    rates: NDArray[np.float32] = field(repr=False)
    """How often each occurs in a thousand words of the corpus."""
    names: frozenset[str] | None = None
    """The proper names of the corpus, if the model masks names."""

    @classmethod
    def learn_masked(cls, samples: Sequence[Wording], sizes: Mapping[str, int]) -> Self:
        """Keep the features that occur in the most samples once names are masked."""
        names = learn_names(samples)
        words = cls.learn([names_masked(each, names, None) for each in samples], {WORD: sizes[WORD]}, by_spread=True)
        masked = [names_masked(each, names, words.known_words) for each in samples]
        return replace(cls.learn(masked, sizes, by_spread=True), names=names)

    @classmethod
    def learn(cls, samples: Sequence[Wording], sizes: Mapping[str, int], by_spread: bool) -> Self:
        """Keep the features that occur most often or, `by_spread`, in the most samples."""
        batch = _Batch(samples)
        families: dict[str, list[str]] = {}
        totals = []
        for family, size in sizes.items():
            if family in _PIECES:
                counts, names = batch.pieces(family)
            else:
                sequences = batch.sequences(family, families.get(WORD, ()))
                counts, codes = sequences.count_all()
            chosen = np.argsort(-((counts > 0) if by_spread else counts).sum(axis=0), kind="stable")[:size]
            families[family] = [names[each] if family in _PIECES else sequences.name(codes[each]) for each in chosen]
            totals.append(counts.sum(axis=0)[chosen])
        return cls(families, (np.concatenate(totals) * 1000 / len(batch.rows)).astype(np.float32))

    @property
    def features(self) -> list[tuple[str, str]]:
        """The family and name of each column."""
        return [(family, name) for family, names in self.families.items() for name in names]

    @cached_property
    def known_words(self) -> frozenset[str]:
        return frozenset(self.families.get(WORD, ()))

    def masked(self, sample: Wording) -> Wording:
        return sample if self.names is None else names_masked(sample, self.names, self.known_words)

    def count(self, samples: Sequence[Wording]) -> Counts:
        batch = _Batch([self.masked(sample) for sample in samples])
        blocks = [
            batch.pieces(family, names)[0]
            if family in _PIECES
            else batch.sequences(family, self.families.get(WORD, ())).count(names)
            for family, names in self.families.items()
        ]
        return sparse.hstack(blocks, format="csr")


def readable(family: str, name: str) -> str:
    """A feature's name, with a final sigma where it ends a word."""
    return re.sub("σ(?=_)" if family.endswith("letters") else "σ(?=[_ ]|$)", "ς", name)


def lengths_of(samples: Sequence[Wording]) -> NDArray[np.float32]:
    return np.array([max(len(sample), 1) for sample in samples], np.float32)
