"""Passages by reference."""

from functools import lru_cache

from neo4j.graph import Path

from florilegium.engine.references.reading import Reading
from florilegium.engine.references.resolver import Resolver
from florilegium.queries.compiler import Query, compile_passage
from florilegium.schema.reference import CitationStyle, Numbering
from florilegium.schema.settings import OwnStyle
from florilegium.schema.spans import Span
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.library import documents_of, editions
from florilegium.store.settings import settings_of


class Line(Value):
    """The part of a passage that lies in one verse or line."""

    unit: str
    text: str


class Excerpt(Value):
    """A passage with its wording."""

    reference: str
    """As Florilegium prints it, in the edition's own numbering."""
    document: str
    title: str
    author: str | None
    edition: str | None
    file_lines: bool
    """Whether the lines are those of the file and not of the printed edition."""
    spans: tuple[Span, ...]
    units: tuple[str, ...]
    """The coordinates of its verses or lines, as a URN has them."""
    words: tuple[str, ...]
    text: str
    lines: tuple[Line, ...]
    notes: tuple[str, ...] = ()
    """A sentence wherever the edition does not mark exactly what the reference names, so that more is given."""


def show(store: Store, reference: str, numbering: Numbering | str | None = None) -> Excerpt:
    """The text that a reference names, such as `Lk 6:45`, `Quis Dives.17.1.4.8-5.2` or a CTS URN."""
    references = resolver(store)
    return _excerpt(references, references.read(reference, numbering))


def show_all(store: Store, reference: str, numbering: Numbering | str | None = None) -> list[Excerpt]:
    """The text of each work in a list of references, such as `Mt 5, 3 ; Lc 6, 20`."""
    references = resolver(store)
    return [_excerpt(references, reading) for reading in references.read_all(reference, numbering)]


def _excerpt(references: Resolver, reading: Reading) -> Excerpt:
    passage = reading.passage
    edition, document = references.edition(passage.document), references.document(passage.document)
    leaves = (leaf for span in passage.spans for leaf in document.citation.leaves_in(span))
    lines = references.lines(passage).items()
    return Excerpt(
        reference=references.cite(passage),
        document=edition.urn,
        title=edition.title,
        author=edition.author,
        edition=edition.edition,
        file_lines=edition.file_lines,
        spans=passage.spans,
        units=tuple(dict.fromkeys(leaf.dotted for leaf in leaves)),
        words=tuple(word for span in passage.spans for word in document.text.words.between(*span)),
        text=document.text.quote(passage.spans),
        lines=tuple(Line(unit=unit, text=document.text.quote(spans)) for unit, spans in lines),
        notes=reading.notes,
    )


def compile_reference(store: Store, reference: str, numbering: Numbering | str | None = None) -> Query:
    """The Cypher for a reference's subgraph: `.statement` with `.parameters`, or `.pasteable` for Browser."""
    references = resolver(store)
    passage = references.resolve(reference, numbering)
    return compile_passage(passage, references.document(passage.document).citation)


def subgraph(store: Store, reference: str, numbering: Numbering | str | None = None) -> tuple[Path, ...]:
    """One of the driver's paths from the document down to each word of a reference, in text order."""
    query = compile_reference(store, reference, numbering)
    return tuple(row["path"] for row in store.read(query.statement, **query.parameters))


def resolver(store: Store) -> Resolver:
    """What resolves and prints references in this store. It is kept until the catalogue changes.

    Each call asks the server whether it has, so call this once for a batch of references.
    """
    editions(store)
    return _resolver(store, store.cached_catalogue[0], store.style)


@lru_cache(maxsize=2)
def _resolver(store: Store, stamp: str, style: CitationStyle | OwnStyle | None) -> Resolver:
    by_urn = {edition.urn: edition for edition in editions(store)}
    settings = settings_of(store)
    settings = settings.model_copy(update={"style": style or settings.style})
    return Resolver(by_urn.values(), lambda urn: documents_of(store, [by_urn[urn]])[0], settings)
