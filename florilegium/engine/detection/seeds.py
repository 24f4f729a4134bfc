"""Seeds: small groups of words whose places in the sources are indexed."""

from typing import NamedTuple, Self

import numpy as np

from florilegium.engine.detection.corpus import BLANK, STOP, Integers, Words
from florilegium.engine.detection.kernel import kernel

PARTNERS = 3
"""A word makes a seed with each of so many following words that are not stop words,"""
REACH = 7
"""if they are at most this far away."""


class Seeds(NamedTuple):
    """Each seed's hash, and the place of the word from which an alignment grows."""

    keys: Integers
    places: Integers

    @classmethod
    def of(cls, words: Words, places: Integers, run: int, partners: int = PARTNERS) -> Self:
        """The seeds that begin at some places: pairs of terms in either order, and runs of `run` exact forms."""
        keys, anchors = (np.empty(len(places) * (partners + 1), np.int32) for _ in range(2))
        count = _list_seeds(words, places.astype(np.int32, copy=False), run, partners, keys, anchors)
        return cls(keys[:count], anchors[:count])


class Index(NamedTuple):
    """A hash table of seeds. Bucket `b` holds `places[starts[b]:starts[b + 1]]`, in rising order."""

    starts: Integers
    places: Integers

    @classmethod
    def of(cls, seeds: Seeds, buckets: int = 0) -> Self:
        """`buckets` is a power of two. By default there are enough to keep hashed keys apart."""
        buckets = buckets or 2 << len(seeds.keys).bit_length()
        index = cls(np.zeros(buckets + 1, np.int32), np.empty_like(seeds.places))
        _fill(seeds.keys, seeds.places, index.starts, index.places)
        return index

    def look_up(self, keys: Integers) -> tuple[Integers, Integers]:
        """Where the places of each key start and stop. A few belong to other keys."""
        buckets = keys & (len(self.starts) - 2)
        return self.starts.take(buckets), self.starts.take(buckets + 1)


@kernel
def _mix(first: int, second: int) -> int:
    """Hash two numbers of 31 bits into one. The products must not overflow, which numba leaves undefined."""
    mixed = first * 0x5E3779B1 + second * 0x45EBCA6B
    return (mixed ^ mixed >> 17) & 0x7FFFFFFF


@kernel
def _list_seeds(words: Words, places: Integers, run: int, partners: int, keys: Integers, anchors: Integers) -> int:
    count = 0
    for place in places:
        word = words[place]
        if word.term == BLANK:
            continue
        key = run
        for step in range(run):
            key = _mix(key, words[place + step].form)
        keys[count], anchors[count] = key, place
        count += 1
        wanted = 0 if word.traits & STOP else partners
        for other in range(place + 1, place + REACH + 1):
            term = words[other].term
            if not wanted or term == BLANK:
                break
            if not words[other].traits & STOP:
                keys[count] = _mix(min(word.term, term), max(word.term, term))
                anchors[count] = place if word.term >= term else other
                count += 1
                wanted -= 1
    return count


@kernel
def _fill(keys: Integers, places: Integers, starts: Integers, sorted_places: Integers) -> None:
    mask = len(starts) - 2
    for key in keys:
        starts[key & mask] += 1
    for bucket in range(1, len(starts)):
        starts[bucket] += starts[bucket - 1]
    for seed in range(len(keys) - 1, -1, -1):
        bucket = keys[seed] & mask
        starts[bucket] -= 1
        sorted_places[starts[bucket]] = places[seed]
