"""Cutting work into pieces of a bounded size, so that memory does not grow with the corpus."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")


def batches(items: Iterable[_Item], limit: int) -> Iterator[list[_Item]]:
    """Runs of `limit` items, and then the rest."""
    return by_size(items, lambda _: 1, limit)


def by_size(items: Iterable[_Item], size_of: Callable[[_Item], int], limit: int) -> Iterator[list[_Item]]:
    """Runs of items that each end as soon as their sizes reach the limit."""
    batch: list[_Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= limit:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
