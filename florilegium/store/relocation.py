"""Carrying fragments over to another text of their document, or to none.

A fragment whose words are gone or emended names the text in which they were chosen, and that text is kept. Each later
text is compared with it as a whole, so corrections do not add up, and words that come back get their quotation back.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property

from neo4j import ManagedTransaction

from florilegium.engine.quotations.anchors import Locator
from florilegium.queries import cypher
from florilegium.schema.backup import Properties
from florilegium.schema.document import Document, Metadata
from florilegium.schema.passage import Passage
from florilegium.store.fragments import Shelf, spans_of, unloaded
from florilegium.store.packing import unpack
from florilegium.text.wording import same_wording

PackedTexts = Callable[[str], bytes | None]
"""Gives the text of a revision, if it is at hand."""
_CITED = ("cited_as", "numbering")


class Relocation:
    """From the old texts of one document to the one on the shelf, if there is one."""

    def __init__(self, urn: str, shelf: Shelf, old_texts: PackedTexts) -> None:
        self._urn, self._shelf, self._packed = urn, shelf, cache(old_texts)
        self._text = cache(self._unpacked)

    def moved(self, fragment: Properties, revision: str | None) -> Properties:
        """The fragment's new properties. `revision` is the text that its bounds are in, unless it is lost."""
        origins = [(fragment.get("former_text"), fragment.get("former_bounds"))]
        origins += [] if fragment["lost"] else [(revision, fragment["bounds"])]
        known = ((text, name, bounds) for name, bounds in origins if name and bounds and (text := self._text(name)))
        old, name, bounds = next(known, (None, None, fragment["bounds"]))
        former = {"former_text": name, "former_bounds": bounds} if old else {}
        spans = None
        if self._urn in self._shelf.documents:
            locator, given = self._locator, spans_of(bounds)
            spans = locator.from_text(old, given) if old else locator.from_anchors(fragment["anchors"], given)
        if spans is None:
            if "cited_as" in fragment:
                return unloaded(fragment["flor_id"], fragment["cited_as"], fragment.get("numbering"))
            kept = {key: value for key, value in fragment.items() if not key.startswith("former_")}
            return kept | former | {"lost": True}
        new = self._shelf.describe(fragment["flor_id"], Passage(document=self._urn, spans=spans))
        new |= {key: fragment[key] for key in _CITED if key in fragment}
        if old and name == fragment.get("former_text"):
            emended = not same_wording(old.text.quote(spans_of(bounds)), new["text"])
        else:
            emended = fragment.get("emended", False) or not same_wording(fragment["text"], new["text"])
        return new | former | {"emended": True} if emended else new

    def keep_texts(self, transaction: ManagedTransaction, fragments: Iterable[Properties]) -> None:
        """Store the former texts that these fragments name."""
        for name in {fragment["former_text"] for fragment in fragments if "former_text" in fragment}:
            transaction.run(cypher("former_texts.keep"), id=name, urn=self._urn, packed=self._packed(name)).consume()

    @cached_property
    def _locator(self) -> Locator:
        return Locator(self._shelf.documents[self._urn])

    def _unpacked(self, revision: str) -> Document | None:
        packed = self._packed(revision)
        return unpack(packed, Metadata(urn=self._urn, title="", work_ids=())) if packed else None


def relocate(transaction: ManagedTransaction, urn: str, revision: str | None, shelf: Shelf) -> int:
    """Move a document's fragments from a revision to its text on the shelf, and count those whose words are gone."""

    def packed(name: str) -> bytes | None:
        found = transaction.run(cypher("former_texts.read"), ids=[name]).single()
        found = found or transaction.run(cypher("library.packed"), revisions=[name]).single()
        return bytes(found["packed"]) if found else None

    if not (old := transaction.run(cypher("quotations.fragments"), urn=urn).value()):
        return 0
    relocation = Relocation(urn, shelf, packed)
    new = [relocation.moved(fragment, revision) for fragment in old]
    shelf.move(transaction, new)
    reworded = [after["flor_id"] for before, after in zip(old, new, strict=True) if is_reworded(before, after)]
    transaction.run(cypher("quotations.forget_alignments"), ids=reworded).consume()
    relocation.keep_texts(transaction, new)
    transaction.run(cypher("former_texts.forget"), urn=urn).consume()
    return sum(fragment["lost"] for fragment in new)


def is_reworded(before: Properties, after: Properties) -> bool:
    """Whether the pairs of shared words that were found for a fragment no longer hold."""
    return _shape(before["bounds"]) != _shape(after["bounds"]) or not same_wording(before["text"], after["text"])


def _shape(bounds: Sequence[int]) -> list[int]:
    return [offset - bounds[0] for offset in bounds]
