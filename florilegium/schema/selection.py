"""Selections: how users say which texts they mean."""

from collections.abc import Iterable

from florilegium.schema.passage import Passage

Selection = str | Passage | Iterable[str | Passage]
"""A collection, an author, a work, a reference or a passage, or several of them."""


def items_of(selection: Selection) -> list[str | Passage]:
    return [selection] if isinstance(selection, str | Passage) else list(selection)
