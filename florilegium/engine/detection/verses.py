"""An inverted index of the sources' verses, for looking up words that share too little with one to be seeded."""

from functools import cached_property

import numpy as np

from florilegium.engine.detection.corpus import Corpus, Floats, Integers, Words
from florilegium.engine.detection.seeds import Index, Seeds

PIECE = 40
"""A unit of prose, which may be a whole page, is indexed in pieces of about this many words."""
OVERLAP = 8
"""An alignment may run on so far into the next piece of the same unit."""
KEY_WEIGHTS = np.array([0.7, 0.3, 0.3, 0.3], np.float32)
"""What it counts to share a term, a root, a form, and two terms in a row."""
LENGTH_EFFECT = 0.15
"""How much less a word counts in a verse of twice the usual length, as in BM25."""


class Verses:
    """The verses, lines or pieces of the sources, numbered in order."""

    def __init__(self, sources: Corpus) -> None:
        opens = sources.words["opens"].astype(bool) | np.roll(sources.offset < 0, 1)
        units = np.flatnonzero(opens)
        sizes = np.diff(units, append=len(sources))
        pieces = np.maximum(1, sizes // PIECE)
        unit = np.repeat(np.arange(len(units)), pieces)
        number = np.arange(len(unit)) - (np.cumsum(pieces) - pieces)[unit]
        self.starts: Integers = units[unit] + number * sizes[unit] // pieces[unit]
        lengths = np.diff(self.starts, append=len(sources))
        self.number: Integers = np.repeat(np.arange(len(unit), dtype=np.int32), lengths)
        """For each source word, its verse."""
        self.bounds: Integers = np.column_stack(
            [
                np.maximum(self.starts - OVERLAP, units[unit]),
                np.minimum(self.starts + lengths + OVERLAP, (units + sizes)[unit]),
            ]
        )
        usual = lengths[sources.offset[self.starts] >= 0].mean()
        self.scale: Floats = (1 / (1 + LENGTH_EFFECT * (lengths / usual - 1))).astype(np.float32)
        self._words = sources.words

    @cached_property
    def _indexes(self) -> list[Index]:
        """A bucket for each key. They are built when first needed, since a text with no marks needs none."""
        return [Index.of(Seeds(keys, self.number), 1 << int(keys.max()).bit_length()) for keys in _keys(self._words)]

    @cached_property
    def postings(self) -> Integers:
        return np.concatenate([index.places for index in self._indexes])

    def __len__(self) -> int:
        return len(self.starts)

    def look_up(self, words: Words) -> tuple[Integers, Integers, Floats]:
        """For each word and each of its keys: where its verses start and stop in `postings`, and its weight."""
        starts, stops = np.empty((2, len(words), len(KEY_WEIGHTS)), np.int32)
        for column, (index, keys) in enumerate(zip(self._indexes, _keys(words), strict=True)):
            first, last = index.look_up(keys)
            starts[:, column] = first + column * len(self.number)
            stops[:, column] = np.where(keys < len(index.starts) - 1, last, first) + column * len(self.number)
        rarity = np.log(np.float32(len(self) + 1) / (stops - starts + 0.5).astype(np.float32))
        return starts, stops, KEY_WEIGHTS * np.maximum(rarity, 0.1)


def _keys(words: Words) -> list[Integers]:
    terms = words["term"].astype(np.uint32)
    pairs = ((np.roll(terms, 1) * np.uint32(0x9E3779B1) + terms) * np.uint32(0x85EBCA6B)) >> 10
    return [np.ascontiguousarray(keys, np.int32) for keys in (terms, words["root"], words["form"], pairs)]
