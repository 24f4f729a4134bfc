"""Texts as the impostors method takes them: cut to one length, and told from copies and their authors' other works."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from florilegium.schema.impostors import Method
from florilegium.schema.style import SAMPLE_WORDS
from florilegium.schema.text import Column

BLOCK = 50
"""A sample is made of runs of this many words."""

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_PHRASE = 4
# Unrelated works share up to a fiftieth of their phrases, and the synoptic gospels from 7% to 12%.
_COPY_SHARE = 0.05


def ngram_hashes(symbols: NDArray[np.uint32], size: int) -> NDArray[np.uint64]:
    """One number for each run of `size` symbols."""
    hashes = np.full(max(0, len(symbols) - size + 1), size, dtype=np.uint64)
    for place in range(size):
        hashes = (hashes + symbols[place:][: len(hashes)]) * _MULTIPLIER
    return hashes


@dataclass(frozen=True, eq=False)
class AuthoredText:
    words: Column
    """In the one spelling that all editions share."""
    ties: frozenset[str] = frozenset()
    """Names for its author and its work. A text is no impostor for one with which it shares any."""

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        words = Column.of(chain.from_iterable(part.words.between() for part in parts))
        return cls(words, frozenset().union(*(part.ties for part in parts)))

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def word_hashes(self) -> NDArray[np.uint32]:
        return np.array([crc32(word.encode()) for word in self.words.values], dtype=np.uint32)

    @cached_property
    def phrases(self) -> NDArray[np.uint64]:
        """A quarter of its four-word phrases, picked by their hashes so that every text picks the same ones."""
        hashes = ngram_hashes(self.word_hashes[self.words.indexes], _PHRASE)
        return np.unique(hashes[hashes < 1 << 62])

    def pieces(self, most: int) -> list[Self]:
        """Up to so many equal parts, none shorter than the style models' samples unless the text is."""
        parts = np.array_split(self.words.indexes, max(1, min(most, len(self) // SAMPLE_WORDS)))
        return [replace(self, words=Column(self.words.values, part)) for part in parts]

    def sample(self, size: int) -> "Sample":
        return self.samples(size)[0]

    def samples(self, size: int, most: int = 1) -> list["Sample"]:
        """Up to `most` samples that share no word, each drawn evenly from the whole text."""
        runs, available = size // BLOCK, len(self) // BLOCK
        count = min(most, available // runs)
        starts = np.arange(runs * count) * available // max(1, runs * count) * BLOCK
        offsets = starts[:, None] + np.arange(BLOCK)
        return [Sample(self, self.words.indexes[offsets[number::count].ravel()]) for number in range(count)]


@dataclass(frozen=True, eq=False)
class Sample:
    authored: AuthoredText
    indexes: NDArray[np.int32]
    """Into the authored's vocabulary."""

    def word_symbols(self) -> NDArray[np.uint32]:
        return self.authored.word_hashes[self.indexes]

    def character_symbols(self) -> NDArray[np.uint32]:
        running = " ".join(Column(self.authored.words.values, self.indexes).between())
        return np.frombuffer(running.encode("utf-32-le"), dtype=np.uint32)


def sample_size(texts: Sequence[AuthoredText], method: Method) -> int:
    """One length for all, since a longer sample shares more n-grams with everything."""
    return min(method.words, *map(len, texts)) // BLOCK * BLOCK


def copies(texts: Sequence[AuthoredText], others: Sequence[AuthoredText]) -> NDArray[np.bool_]:
    """Which others repeat a twentieth of each text's phrases, or have a twentieth of their own in it."""
    sizes = np.array([len(other.phrases) for other in others], dtype=np.int64)
    phrases = np.concatenate([np.empty(0, dtype=np.uint64), *(other.phrases for other in others)])
    order = np.argsort(phrases)
    phrases, owners = phrases[order], np.repeat(np.arange(len(others)), sizes)[order]
    found = np.zeros((len(texts), len(others)), dtype=np.bool_)
    for row, text in enumerate(texts):
        starts, stops = np.searchsorted(phrases, text.phrases), np.searchsorted(phrases, text.phrases, "right")
        lengths = stops - starts
        places = np.arange(lengths.sum()) + np.repeat(stops - lengths.cumsum(), lengths)
        shared = np.bincount(owners[places], minlength=len(others))
        found[row] = shared > _COPY_SHARE * np.minimum(sizes, len(text.phrases))
    return found


def unrelated_to(texts: Sequence[AuthoredText], others: Sequence[AuthoredText]) -> NDArray[np.bool_]:
    """Which others are, for each text, by another author, of another work and no copy."""
    unrelated = [[text.ties.isdisjoint(other.ties) for other in others] for text in texts]
    return np.array(unrelated, dtype=np.bool_) & ~copies(texts, others)
