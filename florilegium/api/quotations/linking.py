"""Linking the sources that were cited before their texts were loaded."""

from functools import cache

from florilegium.api.texts.passages import resolver
from florilegium.engine.quotations.sources import linked
from florilegium.store.connection import Store
from florilegium.store.library import editions
from florilegium.store.linking import link


def link_sources(store: Store) -> int:
    """Give each such source its words if its reference now resolves, and count those that got them."""
    references = cache(lambda: resolver(store).plain)
    return link(store, editions(store), lambda cited: linked(references(), cited))
