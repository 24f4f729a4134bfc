"""Printing words of a citation scheme as the text that `parsing` reads back."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from florilegium.engine.references.matching import counts_words_below, run_of
from florilegium.engine.references.parsing import continued_label
from florilegium.schema.citation import CitationScheme, Coordinates, Unit
from florilegium.schema.reference import Granularity
from florilegium.schema.spans import Span, joined

_KEYWORDS = "last|to|and|et|und|but|except|(book|chapter|paragraph|section|verse|page|column|line|word)s?"
_PLAIN_LABEL = re.compile(rf"(?!({_KEYWORDS})$|w\d)\w+", re.IGNORECASE)


class Style(NamedTuple):
    """What stands between two levels, before a word's number, and between two items of a list."""

    level: str
    word: str
    item: str
    whole_chapters: bool = True
    """Whether all the parts of a chapter are cited as the chapter."""


DOTTED = Style(".", " w", ", ")
FULLY_DOTTED = Style(".", ".", ", ")
"""For the words of a line of prose, below which an edition can have no further level."""
BIBLICAL = Style(":", " w", ", ")
PTA = Style(":", " w", ".")


class _Place(NamedTuple):
    unit: Coordinates
    word: int | None = None

    @property
    def path(self) -> Coordinates:
        return self.unit if self.word is None else (*self.unit, str(self.word))


def whole_units(scheme: CitationScheme, spans: Iterable[Span], granularity: Granularity) -> tuple[Span, ...]:
    """The spans, grown to whole lines or verses."""

    def unit_at(offset: int) -> Unit:
        leaf = scheme.leaf_at(offset)
        if granularity is Granularity.VERSE and leaf.level == "line":
            parent = scheme.by_coordinates.get(leaf.coordinates[:-1], leaf)
            return parent if counts_words_below(scheme, leaf) else leaf
        return leaf

    return joined(Span(unit_at(span.start).start, unit_at(span.stop - 1).stop) for span in spans)


def locator(scheme: CitationScheme, spans: Iterable[Span], style: Style) -> str:
    """Such as `6:44, 46-48` or `17.1.4.8-5.2`."""
    written, previous = "", None
    ranges = [ends for span in spans for ends in _ranges(scheme, span, style.whole_chapters)]
    places = (place for ends in ranges for place in ends if place.word is not None)
    if style is DOTTED and all(counts_words_below(scheme, scheme.by_coordinates[place.unit]) for place in places):
        style = FULLY_DOTTED
    for start, end in (_by_numbers(scheme, *ends) for ends in ranges):
        if previous and len(start.path) > 1 and _siblings(start, previous):
            written += style.item + _written(start, style, previous)
        else:
            written += ("; " if previous else "") + _written(start, style)
        if end != start:
            written += "-" + _written(end, style, start, ends_range=True)
        previous = end
    return written


def _by_numbers(scheme: CitationScheme, start: _Place, end: _Place) -> tuple[_Place, _Place]:
    """A unit that holds a run of verses or lines is cited from its first number and to its last: `17-18`."""
    first, last = (run_of(scheme, place.unit) for place in (start, end))
    if last:
        # Words are counted from the line that is marked.
        from_mark = end.word is not None and scheme.by_coordinates[end.unit].level == "line"
        if last.last is None and not from_mark:
            return (start, end) if start == end or not first else (_relabelled(start, first.first), end)
        end = _relabelled(end, last.first if from_mark or last.last is None else last.last)
    return _relabelled(start, first.first) if first else start, end


def _relabelled(place: _Place, number: int) -> _Place:
    return place._replace(unit=(*place.unit[:-1], str(number)))


def _ranges(scheme: CitationScheme, span: Span, whole_chapters: bool) -> Iterator[tuple[_Place, _Place]]:
    first, last = scheme.leaf_at(span.start), scheme.leaf_at(span.stop - 1)
    if len(last.coordinates) < len(first.coordinates):
        # A shorter path would be read as continuing the longer one, so the range is cut where the tree gets shallower.
        depth = len(first.coordinates)
        cut = max(leaf.stop for leaf in scheme.leaves_in(span) if len(leaf.coordinates) >= depth)
        yield from _ranges(scheme, Span(span.start, cut), whole_chapters)
        yield from _ranges(scheme, Span(cut, span.stop), whole_chapters)
    elif (first.start, last.stop) != span:
        yield _Place(first.coordinates, span.start - first.start + 1), _Place(last.coordinates, span.stop - last.start)
    else:
        start, end = first.coordinates, last.coordinates
        while whole_chapters and len(start) > 1 and _bounds(scheme, start[:-1], end[:-1]) == span:
            start, end = start[:-1], end[:-1]
        # A lone chapter is cited by its verses, since "Phlm 1" is a verse.
        if len(start) == 1 and len(scheme.children()) == 1:
            start, end = first.coordinates, last.coordinates
        yield _Place(start), _Place(end)


def _bounds(scheme: CitationScheme, start: Coordinates, end: Coordinates) -> Span:
    return Span(scheme.by_coordinates[start].start, scheme.by_coordinates[end].stop)


def _siblings(place: _Place, other: _Place) -> bool:
    return place.path[:-1] == other.path[:-1] and len(place.unit) == len(other.unit)


def _written(place: _Place, style: Style, previous: _Place | None = None, ends_range: bool = False) -> str:
    """The place, without the leading coordinates that it shares with the one before."""
    path, shared = place.path, 0
    if previous and len(previous.path) == len(path):
        while shared < len(path) - 1 and path[shared] == previous.path[shared]:
            shared += 1
    labels = [_label(label) for label in place.unit[shared:]]
    if previous and labels and continued_label(path[shared], previous.path[shared], ends_range) != path[shared]:
        labels[0] = f'"{path[shared]}"'
    units = style.level.join(labels)
    return units if place.word is None else f"{units}{style.word if units else ''}{place.word}"


def _label(label: str) -> str:
    plain = label.isdecimal() or _PLAIN_LABEL.fullmatch(label)
    return label if plain else '"' + label.replace('"', '""') + '"'
