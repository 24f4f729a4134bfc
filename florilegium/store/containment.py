"""How fragments, samples and pages share the words of a document's main tree."""

from collections import defaultdict
from collections.abc import Iterable

from neo4j import ManagedTransaction

from florilegium.queries import cypher
from florilegium.schema.citation import MAIN_SCHEME, CitationScheme, Coordinates
from florilegium.schema.spans import Span


def unit_id(revision: str, coordinates: Coordinates, scheme: str = MAIN_SCHEME) -> str:
    return f"{revision}:{scheme}:{'.'.join(coordinates)}"


def contain(
    transaction: ManagedTransaction, holders: Iterable[tuple[str, str, CitationScheme, Iterable[Span]]]
) -> None:
    """Make each holder contain the largest passages that its spans cover.

    A holder is its node's element id, the document's revision, its main citation scheme, and the spans.
    """
    units = []
    leaves = defaultdict(list)
    for element, revision, citation, spans in holders:
        for span in spans:
            for unit, part in citation.cover(span):
                identity = unit_id(revision, unit.coordinates)
                if part == unit.span:
                    units.append((element, identity))
                else:
                    leaves[identity].append((element, part.start - unit.start, part.stop - unit.start))
    if units:
        transaction.run(cypher("containment.units"), units=units).consume()
    if leaves:
        transaction.run(cypher("containment.words"), leaves=list(leaves.items())).consume()
