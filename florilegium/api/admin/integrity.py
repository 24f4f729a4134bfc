"""Verifying the graph's invariants."""

from florilegium.queries import cypher, statements
from florilegium.schema.progress import Progress, silent
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.library import documents_of, editions


class Fault(Value):
    fault: str
    places: tuple[str, ...]


def check(store: Store, *, progress: Progress = silent) -> list[Fault]:
    """Read the whole graph and return what is wrong with it. It changes nothing; run it while no one writes."""
    invariants, stored = statements("invariants"), editions(store)
    found: dict[str, list[str]] = {}
    for done, (name, statement) in enumerate(invariants.items()):
        progress("Checking the graph", done, len(invariants))
        found[name.replace("_", " ")] = [row["place"] for row in store.read(statement)]
    stored = tuple(each for each in stored if each.urn not in found["document without one work and one revision"])
    differing = found["document whose words differ from its packed text"] = []
    for done, edition in enumerate(stored):
        progress("Checking the words", done, len(stored))
        (tree,) = store.read(cypher("library.tree"), urn=edition.urn, revision=edition.revision)
        if tree["unsound"] or tree["words"] != documents_of(store, [edition])[0].text.words.between():
            differing.append(edition.urn)
    return [Fault(fault=fault, places=tuple(places)) for fault, places in found.items() if places]
