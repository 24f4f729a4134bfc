"""Citation schemes: the trees of chapters, verses, pages and lines by which words are cited."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from florilegium.schema.spans import Span

Coordinates = tuple[str, ...]

MAIN_SCHEME = "main"


class Unit(NamedTuple):
    """A citable passage above the word, such as verse `("6", "45")`. A label has no dot and no space."""

    level: str
    coordinates: Coordinates
    start: int
    stop: int

    @property
    def span(self) -> Span:
        return Span(self.start, self.stop)

    @property
    def label(self) -> str:
        return self.coordinates[-1]

    @property
    def dotted(self) -> str:
        return ".".join(self.coordinates)


class StrictOrder(NamedTuple):
    """The labels that sibling passages bear, in their order."""

    level: str
    labels: tuple[str, ...]

    @property
    def last(self) -> str:
        return self.labels[-1]

    @property
    def is_numeric(self) -> bool:
        """Whether the labels are rising numbers; any other order is known only from its list."""
        numbers = [int(label) for label in self.labels if label.isdecimal()]
        return len(numbers) == len(self.labels) and numbers == sorted(numbers)


@dataclass(frozen=True)
class CitationScheme:
    """Units in document order, each parent before its children.

    No unit is empty, no two share their coordinates, and children cover their parent exactly, so that words stand
    only in leaves. Leaves may lie at different depths.
    """

    name: str
    units: tuple[Unit, ...]

    @classmethod
    def from_leaves(cls, name: str, leaves: Iterable[tuple[Sequence[str], Coordinates, Span]]) -> Self:
        """Build the tree from `(level names, coordinates, span)` of each leaf, in document order."""
        units: dict[Coordinates, Unit] = {}
        for levels, coordinates, span in leaves:
            if span.size <= 0 or coordinates in units:
                raise ValueError(f"{'.'.join(coordinates)} is empty or repeated")
            for depth, level in enumerate(levels[: len(coordinates)], 1):
                path = coordinates[:depth]
                known = units.get(path)
                if known and known.stop != span.start:
                    raise ValueError(f"{known.dotted} is in two places")
                units[path] = Unit(level, path, known.start if known else span.start, span.stop)
        return cls(name, tuple(units.values()))

    @cached_property
    def _children(self) -> dict[Coordinates, list[Unit]]:
        children = defaultdict(list)
        for unit in self.units:
            children[unit.coordinates[:-1]].append(unit)
        return dict(children)

    @cached_property
    def by_coordinates(self) -> dict[Coordinates, Unit]:
        return {unit.coordinates: unit for unit in self.units}

    @cached_property
    def leaves(self) -> tuple[Unit, ...]:
        return tuple(unit for unit in self.units if unit.coordinates not in self._children)

    @cached_property
    def leaf_starts(self) -> list[int]:
        return [leaf.start for leaf in self.leaves]

    @cached_property
    def levels(self) -> tuple[str, ...]:
        """The level names down to the deepest leaf."""
        path = max(self.leaves, key=lambda leaf: len(leaf.coordinates)).coordinates
        return tuple(self.by_coordinates[path[:depth]].level for depth in range(1, len(path) + 1))

    def children(self, parent: Coordinates = ()) -> Sequence[Unit]:
        return self._children.get(parent, ())

    def orders(self) -> Iterator[tuple[StrictOrder, Sequence[Unit]]]:
        """Each group of siblings with its order, a parent's group before its children's."""
        for siblings in self._children.values():
            yield StrictOrder(siblings[-1].level, tuple(unit.label for unit in siblings)), siblings

    def leaf_at(self, offset: int) -> Unit:
        return self.leaves[bisect_right(self.leaf_starts, offset) - 1]

    def leaves_in(self, span: Span) -> tuple[Unit, ...]:
        """The leaves that hold any word of the span."""
        first = max(0, bisect_right(self.leaf_starts, span.start) - 1)
        return self.leaves[first : bisect_left(self.leaf_starts, span.stop)]

    def position(self, offset: int) -> str:
        """Dotted coordinates down to the word, which is counted from one in its leaf: `6.45.3`."""
        leaf = self.leaf_at(offset)
        return f"{leaf.dotted}.{offset - leaf.start + 1}"

    def cover(self, span: Span) -> Iterator[tuple[Unit, Span]]:
        """The largest units that lie whole in the span, and the leaves at its ends, each with its words in the span."""
        offset = span.start
        while offset < span.stop:
            unit = self.leaf_at(offset)
            while (parent := self.by_coordinates.get(unit.coordinates[:-1])) and (
                parent.start == offset and parent.stop <= span.stop
            ):
                unit = parent
            yield unit, Span(offset, min(unit.stop, span.stop))
            offset = unit.stop
