"""Citation schemes that an edition implies: its books where it is divided by pages, its lines across the pages."""

import re
from collections.abc import Iterable, Sequence

from florilegium.schema.citation import CitationScheme, Coordinates, Unit
from florilegium.schema.spans import Span

_REPEAT = re.compile(r"_\d+$")
_STRAY_SHARE = 0.05
"""Editions number a few units twice by mistake. Where more numbers recur, the numbering starts afresh."""

Leaf = tuple[Sequence[str], Coordinates, Span]


def printed_label(unit: Unit) -> str:
    """The label without what a reader added to tell a repeated one apart."""
    return _REPEAT.sub("", unit.label)


def single_level(scheme: CitationScheme, level: str, name: str) -> CitationScheme | None:
    """The units of one level by themselves, if their numbers run through the whole work."""
    units = [unit for unit in scheme.units if unit.level == level]
    labels = [printed_label(unit) for unit in units]
    taken = set(labels)
    # Lines that the edition leaves unnumbered at the top of a page have been counted from 1 by the reader.
    for index in range(1, len(labels)):
        before, label = labels[index - 1 : index + 1]
        if before.isdecimal() and label.isdecimal() and int(label) < int(before) and str(int(before) + 1) not in taken:
            labels[index] = str(int(before) + 1)
    return _running_through(name, [((name,), (label,), unit.span) for unit, label in zip(units, labels, strict=True)])


def without_chapters(scheme: CitationScheme) -> CitationScheme | None:
    """The scheme without its chapters, where the sections are numbered through them and have parts of their own.

    Stählin's `Strom. I 5, 28, 1` is so cited as `I 28, 1`.
    """
    if "chapter" not in scheme.levels[:-2]:
        return None
    depth = scheme.levels.index("chapter")
    levels = (*scheme.levels[:depth], *scheme.levels[depth + 1 :])
    deep = (leaf for leaf in scheme.leaves if len(leaf.coordinates) == len(scheme.levels))
    leaves = [(levels, (*leaf.coordinates[:depth], *leaf.coordinates[depth + 1 :]), leaf.span) for leaf in deep]
    return _running_through(scheme.name, leaves)


def _running_through(name: str, leaves: Sequence[Leaf]) -> CitationScheme | None:
    """Neighbours with one label become one unit. A unit that is out of place goes to the one before."""
    kept: list[Leaf] = []
    begun: set[Coordinates] = set()
    strays = 0
    for levels, coordinates, span in leaves:
        last = kept[-1][1] if kept else ()
        fresh = [path for path in _paths(coordinates) if path != last[: len(path)]]
        if fresh and begun.isdisjoint(fresh):
            begun.update(fresh)
            kept.append((levels, coordinates, Span(kept[-1][2].stop if kept else span.start, span.stop)))
        else:
            strays += bool(fresh)
            kept[-1] = (*kept[-1][:2], Span(kept[-1][2].start, span.stop))
    return CitationScheme.from_leaves(name, kept) if kept and strays <= _STRAY_SHARE * len(leaves) else None


def _paths(coordinates: Coordinates) -> Iterable[Coordinates]:
    return (coordinates[:depth] for depth in range(1, len(coordinates) + 1))
