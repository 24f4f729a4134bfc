"""A selection as a report names it."""

from florilegium.api.texts.passages import resolver
from florilegium.schema.passage import Passage
from florilegium.schema.selection import Selection, items_of
from florilegium.store.connection import Store


def named(store: Store, selection: Selection) -> tuple[str, list[Passage]]:
    """A selection's name in reports, and its passages, each once."""
    items, references = items_of(selection), resolver(store)
    name = ", ".join(each if isinstance(each, str) else references.cite(each) for each in items)
    return name, list(dict.fromkeys(references.select(items)))
