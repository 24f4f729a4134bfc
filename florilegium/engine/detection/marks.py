"""The words that an edition marks as quoted: by quotation marks, or by the italics or elements that stand for them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from florilegium.schema.document import Document
from florilegium.schema.spans import Span, SpanIndex, without
from florilegium.schema.text import Column, Text

DOUBLE, SINGLE = ("«»", '„“”‟"'), "‚‘’‛'"
"""Marks that may close each other. Angle brackets are left out, since editors put their own supplements in them."""
LINE = 16
"""Older editions repeat the opening mark on each line, which has at most this many words."""
LONGEST = 2000
"""Two marks that are further apart than this are not a pair."""
_STOPS = frozenset(".;:?!\u037e\u00b7\u0387")
_NO_MARKS = str.maketrans("", "", "".join((*DOUBLE, SINGLE)))


class Marked(NamedTuple):
    span: Span
    paired: bool = True
    """False where one mark is missing, so that the words are taken to run to the nearest stop."""


def marked_words(document: Document) -> list[Marked]:
    """In text order and apart. A quotation within a quotation divides the outer one."""
    text = document.text
    found = [Marked(span) for span in document.set_off]
    for family in DOUBLE:
        found += _enclosed(text, family)
    # A single mark with no partner is an apostrophe.
    found += (each for each in _enclosed(text, SINGLE) if each.paired)
    found = sorted(dict.fromkeys(found), key=lambda each: (not each.paired, each.span.size))
    index = SpanIndex([each.span for each in found])
    return sorted(
        Marked(part, paired)
        for rank, (span, paired) in enumerate(found)
        for part in without([span], (found[inner].span for inner in index.on(span) if inner < rank))
        if part.size > 0
    )


def without_editors_marks(document: Document) -> Document:
    """The document as it must be searched if the finds are to be compared with the references in its own markup.

    An editor who gives references puts marks on the same words, so those marks would give the answers away.
    """
    return _without_marks(document) if document.marked else document


def _without_marks(document: Document) -> Document:
    gaps = document.text.gaps
    plain = Column(tuple(gap.translate(_NO_MARKS) for gap in gaps.values), gaps.indexes)
    return replace(document, text=replace(document.text, gaps=plain), set_off=())


def _enclosed(text: Text, family: str) -> Iterator[Marked]:
    """Pair the marks of one family."""
    start: int | None = None
    latest = 0
    for place, opens in _marks(text, family):
        if start is not None and place - latest > (LINE if opens else LONGEST):
            stop = _next_stop(text, range(latest + 1, min(place, latest + LINE)), latest + LINE)
            yield Marked(Span(start, stop), paired=False)
            start, latest = None, stop
        if opens:
            start = place if start is None else start
        elif start is None:
            first = max(latest, place - LINE)
            yield Marked(Span(_next_stop(text, range(place - 1, first, -1), first), place), paired=False)
        else:
            yield Marked(Span(start, place))
            start = None
        latest = place
    if start is not None:
        last = min(len(text), latest + LINE)
        yield Marked(Span(start, _next_stop(text, range(latest + 1, last), last)), paired=False)


def _next_stop(text: Text, places: range, otherwise: int) -> int:
    return next((place for place in places if not _STOPS.isdisjoint(text.gaps[place])), otherwise)


def _marks(text: Text, family: str) -> Iterator[tuple[int, bool]]:
    """The offset of the word after each mark, and whether the mark opens.

    A mark opens if it touches the next word, and closes if it touches the last. One that touches both or neither, as
    in French printing, does what the same mark mostly does in this text, or else opens if it is like the first.
    """
    gaps = text.gaps
    sides = [_sides(gap, family) for gap in gaps.values]
    places = np.flatnonzero(np.array([bool(own) for own in sides])[gaps.indexes]).tolist()
    usual = {mark: 0.5 if places and mark == sides[gaps.indexes[places[0]]][0][0] else -0.5 for mark in family}
    for own, count in zip(sides, np.bincount(gaps.indexes, minlength=len(sides)).tolist(), strict=True):
        for mark, side in own:
            usual[mark] += side * count
    is_open = False
    for place in places:
        at_an_end = (place == 0) - (place == len(text))
        for mark, side in sides[gaps.indexes[place]]:
            leaning = at_an_end or side or (0 if mark in "\"'" else usual[mark])
            is_open = leaning > 0 if leaning else not is_open
            yield place, is_open


def _sides(gap: str, family: str) -> Sequence[tuple[str, int]]:
    """Each mark in a gap, with 1 if only the next word touches it, -1 if only the last does, and else 0."""
    return [(mark, (" " in gap[:at]) - (" " in gap[at:])) for at, mark in enumerate(gap) if mark in family]
