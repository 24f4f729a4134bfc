"""Collating the wordings of a verse: the places where its editions differ, and what a quotation has at each."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, permutations
from typing import NamedTuple, Self

from rapidfuzz.distance import LCSseq

from florilegium.schema.document import Document
from florilegium.schema.passage import Passage
from florilegium.schema.spans import Span
from florilegium.text.levelling import collation_key

Keys = Sequence[str]
_PHRASE = 4
"""The most words over which a transposition is taken for one place."""
_OWN_WORDS = 2
"""A quotation with this many more words at a place than any edition has is a paraphrase there, and no witness."""


class Wording(NamedTuple):
    """The words of a passage, and their keys, which are equal for words that differ only as spellings do."""

    words: list[str]
    keys: list[str]

    @classmethod
    def of(cls, document: Document, passage: Passage) -> Self:
        words = [word for span in passage.spans for word in document.text.words.between(*span)]
        return cls(words, [collation_key(word, document.metadata.language) for word in words])

    def written(self, span: Span) -> str:
        return " ".join(self.words[span.start : span.stop])


class Variant(NamedTuple):
    """One place where the editions differ. On each side of it is a word that they all have, or the verse's end."""

    readings: tuple[Span, ...]
    """Each edition's words there, which may be none. The first edition is the base."""


def common_words(base: Keys, other: Keys) -> dict[int, int]:
    """Where the other has each word of the base, for the most words that they have in the same order.

    A common word such as καί is matched as near to the rest as it can be.
    """
    most, cuts = LCSseq.similarity(base, other), range(1, len(base) + 1)
    start = bisect_left(cuts, True, key=lambda cut: LCSseq.similarity(base[cut:], other) < most)
    stop = bisect_left(range(len(base)), True, key=lambda cut: LCSseq.similarity(base[start:cut], other) == most)
    blocks = LCSseq.editops(base[start:stop], other).as_matching_blocks()
    return {start + block.a + step: block.b + step for block in blocks for step in range(block.size)}


def variants(editions: Sequence[Keys]) -> list[Variant]:
    links = [{-1: -1} | common_words(editions[0], each) | {len(editions[0]): len(each)} for each in editions]
    in_all = [place for place in links[0] if all(place in each for each in links)]
    between = (tuple(Span(each[left] + 1, each[right]) for each in links) for left, right in pairwise(in_all))
    places: list[Variant] = []
    for readings in (each for each in between if any(span.size for span in each)):
        is_one = places and _is_transposed(places[-1].readings, readings, editions)
        first = places.pop().readings if is_one else readings
        places.append(Variant(tuple(Span(one.start, last.stop) for one, last in zip(first, readings, strict=True))))
    return places


def _is_transposed(first: Sequence[Span], second: Sequence[Span], editions: Sequence[Keys]) -> bool:
    """Whether a word that one edition has at the first place stands at the second in another, a few words on."""
    sides = zip(editions, first, second, strict=True)
    words = [(set(keys[slice(*one)]), set(keys[slice(*other)])) for keys, one, other in sides]
    moved = ((here - there) & (later - earlier) for (here, there), (earlier, later) in permutations(words, 2))
    return second[0].start - first[0].stop <= _PHRASE and any(moved)


def reading_at(variant: Variant, editions: Sequence[Keys], wording: Keys, links: Mapping[int, int]) -> Span | None:
    """A quotation's words at a place, or None if it does not show what its author read there.

    `links` says where it has the words of the base. With the words on both sides of the place, whatever stands between
    them is its reading. With one of them, only an edition's very words are, since the quotation may just stop there.
    """
    readings = [list(keys[start:stop]) for keys, (start, stop) in zip(editions, variant.readings, strict=True)]
    before, after = links.get(variant.readings[0].start - 1), links.get(variant.readings[0].stop)
    if before is not None and after is not None:
        between = Span(before + 1, after)
        return between if between.size <= max(map(len, readings)) + _OWN_WORDS else None
    if before is not None:
        size = _opening(readings, list(wording[before + 1 :]))
        return Span(before + 1, before + 1 + size) if size else None
    if after is not None:
        size = _opening([each[::-1] for each in readings], list(wording[:after])[::-1])
        return Span(after - size, after) if size else None
    return None


def _opening(readings: Sequence[list[str]], words: list[str]) -> int:
    """The length of the reading with which some words begin, or 0 if they may be the start of a longer one."""
    size = max((len(each) for each in readings if each == words[: len(each)]), default=0)
    return 0 if any(len(each) > size and each[:size] == words[:size] for each in readings) else size


def columns(base: Keys, wording: Keys, whole: bool) -> Iterator[Span | None]:
    """A wording's words before the first word of the base, under it, before the second, and so on.

    A span is empty where the wording lacks a word. It is None beyond the ends of a quotation, which is not `whole`.
    """
    links = common_words(base, wording)
    cells: list[Span | None] = [Span(0, 0)] * (2 * len(base) + 1)
    for (left, our_left), (right, our_right) in pairwise([(-1, -1), *links.items(), (len(base), len(wording))]):
        paired = min(right - left, our_right - our_left) - 1
        # Other words stand under those that they replace, and keep close to the words in common.
        first, own = (right - paired, our_right - paired) if left < 0 else (left + 1, our_left + 1)
        for step in range(paired):
            cells[2 * (first + step) + 1] = Span(own + step, own + step + 1)
        added = Span(0, own) if left < 0 else Span(own + paired, our_right)
        cells[2 * (first if left < 0 else first + paired)] = added
        if right < len(base):
            cells[2 * right + 1] = Span(our_right, our_right + 1)
    filled = [place for place, cell in enumerate(cells) if cell and cell.size] or [0]
    return (cell if whole or filled[0] <= place <= filled[-1] else None for place, cell in enumerate(cells))
