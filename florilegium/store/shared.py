"""Adding the terms and strict orders that a document needs. Documents share them, and none is ever deleted."""

import hashlib
from collections.abc import Iterable
from itertools import chain
from threading import Lock

import numpy as np

from florilegium.queries import cypher
from florilegium.schema.citation import StrictOrder
from florilegium.schema.document import Document
from florilegium.schema.text import Text
from florilegium.store.connection import Store
from florilegium.system.batches import batches
from florilegium.text.keys import normal_form
from florilegium.text.lemmas import lemmatise

_FORMS_A_BATCH = 3_000


def order_id(order: StrictOrder) -> str:
    return hashlib.sha256(" ".join((order.level, *order.labels)).encode()).hexdigest()[:16]


class SharedNodes:
    """Writes terms and orders, and remembers them so that one load sends each only once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.terms: dict[str, str] = {}
        """Each term's element id. It lasts because no term is deleted, and it finds the node faster than the index."""
        self._forms: set[str] = set()
        self._lemma_links: set[str] = set()
        self._orders: set[StrictOrder] = set()
        # The server polls for a lock that is taken, at a cost to the writer who has it, so our own threads wait here.
        self._turn = Lock()

    def add_terms(self, document: Document) -> None:
        language = document.metadata.language
        forms = [form for form in document.text.words.values if form not in self._forms]
        for batch in batches(forms, _FORMS_A_BATCH):
            normal = [(form, normal_form(form, language) or form) for form in batch]
            lemmas = list(zip(batch, lemmatise(batch, language), strict=True))
            with self._turn:
                self._link(normal, lemmas)
            self._forms.update(batch)
        links = [link for link in _own_lemmas(document.text) if " ".join(link) not in self._lemma_links]
        for some in batches(links, _FORMS_A_BATCH):
            with self._turn:
                self._link([], some)
        self._lemma_links.update(" ".join(link) for link in links)

    def add_orders(self, orders: Iterable[StrictOrder]) -> None:
        if new := set(orders) - self._orders:
            rows = [
                {
                    "id": order_id(order),
                    "name": order.level,
                    "kind": "numeric" if order.is_numeric else "listed",
                    "labels": order.labels,
                }
                for order in new
            ]
            with self._turn:
                self._store.write(cypher("shared.orders"), orders=rows)
            self._orders |= new

    def _link(self, normal: list[tuple[str, str]], lemmas: list[tuple[str, str]]) -> None:
        linked = dict.fromkeys(chain.from_iterable(normal + lemmas))
        known = {name: element for name in linked if (element := self.terms.get(name))}
        names = [name for name in linked if name not in known]
        places = {name: place for place, name in enumerate([*known, *names])}
        (written,) = self._store.write(
            cypher("shared.terms"),
            known=list(known.values()),
            names=names,
            normal=[(places[form], places[other]) for form, other in normal],
            lemmas=[(places[form], places[other]) for form, other in lemmas],
        )
        self.terms.update(zip(names, written["elements"], strict=True))


def _own_lemmas(text: Text) -> list[tuple[str, str]]:
    """Each distinct pair of a form and the lemma that the edition gives it."""
    if text.lemmas is None:
        return []
    forms, lemmas = text.words.values, text.lemmas.values
    pairs = np.unique(text.words.indexes.astype(np.int64) * len(lemmas) + text.lemmas.indexes).tolist()
    return [(forms[pair // len(lemmas)], lemma) for pair in pairs if (lemma := lemmas[pair % len(lemmas)])]
