"""Neo4j Browser and its saved queries."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from neo4j import graph

from florilegium.api.texts.passages import resolver
from florilegium.engine.references.catalogue import listed
from florilegium.engine.references.resolver import Resolver
from florilegium.engine.references.versification import verse_ids
from florilegium.queries.compiler import Query
from florilegium.queries.pack import SavedQuery, pack_files, saved_queries
from florilegium.schema.citation import Unit
from florilegium.schema.errors import RefusedError, UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.reference import Numbering
from florilegium.schema.spans import Span
from florilegium.store.connection import Store
from florilegium.system.files import write_whole

_MOST_ROWS = 1_000_000


def query(
    store: Store,
    name: str,
    subject: str | None = None,
    *,
    limit: int | None = None,
    numbering: Numbering | str | None = None,
) -> list[dict[str, Any]]:
    """The rows of a saved query about a reference, an author or a document: all of them, or the first `limit`.

    A path is given as its nodes' names.
    """
    compiled = compile_query(store, name, subject, limit=limit, numbering=numbering)
    rows = store.read(compiled.statement, **compiled.parameters)
    return [{column: _plain(value) for column, value in dict(row).items()} for row in rows]


def compile_query(
    store: Store,
    name: str,
    subject: str | None = None,
    *,
    limit: int | None = None,
    numbering: Numbering | str | None = None,
) -> Query:
    """A saved query with its parameters filled in."""
    queries = saved_queries()
    if name not in queries:
        raise UnresolvedError(f"There is no saved query {name!r}. Choose {listed(list(queries))}.")
    if limit is not None and not 1 <= limit <= _MOST_ROWS:
        raise RefusedError(f"The limit is {limit}, and must be from 1 to {_MOST_ROWS:,}.")
    return queries[name].about(_parameters(store, queries[name], subject, numbering), limit)


def browser_url(store: Store, cypher: str | None = None) -> str | None:
    """The managed server's Browser page, with a query in its editor if one is given. None for another server."""
    address = store.address
    if address.browser is None:
        return None
    fields = {"dbms": address.uri.replace("://", f"://{address.username}@")}
    fields |= {"cmd": "edit", "arg": cypher} if cypher else {}
    return f"{address.browser}?{urlencode(fields, safe=':/@', quote_via=quote)}"


def save_pack(folder: str | Path) -> Sequence[Path]:
    """Write the guide, the style sheet and the favourites, for the Browser of any server. No other file is replaced."""
    contents = {Path(folder, name): content for name, content in pack_files().items()}
    for path, content in contents.items():
        if path.exists() and path.read_bytes() != content:
            raise RefusedError(f"{path} exists and is different. Move it, or choose another folder.")
    for path, content in contents.items():
        write_whole(path, content)
    return list(contents)


def _parameters(
    store: Store, saved: SavedQuery, subject: str | None, numbering: Numbering | str | None
) -> dict[str, Any]:
    if saved.subject is None:
        if subject:
            raise RefusedError(f"{saved.name} asks about the whole store. Leave out {subject!r}.")
        return {}
    if not subject:
        raise RefusedError(f"{saved.name} needs its {saved.subject}, as in: {saved.command}")
    references = resolver(store)
    if saved.subject == "author":
        works = references.select(f"author:{subject}")
        return {"authors": sorted({references.edition(work.document).author_id or "" for work in works})}
    passage = references.resolve(subject, numbering)
    edition = references.edition(passage.document)
    units = [leaf.dotted for leaf in _leaves(references, passage)]
    verses = _verses(references, passage) if edition.book and not saved.gives_a_passage else units
    return {"documents": [edition.urn], "edition": edition.urn, "work": edition.work, "units": units, "verses": verses}


def _leaves(references: Resolver, passage: Passage) -> list[Unit]:
    citation = references.document(passage.document).citation
    return list(dict.fromkeys(leaf for span in passage.spans for leaf in citation.leaves_in(span)))


def _verses(references: Resolver, passage: Passage) -> list[str]:
    """The identities of a passage's verses, and of those among them that only other Bibles have, such as Acts 8:37."""

    def ids(urn: str, leaves: Iterable[Unit]) -> tuple[str, ...]:
        edition = references.edition(urn)
        return verse_ids(edition.book or "", edition.numbering, (leaf.dotted for leaf in leaves), urn)

    found = list(ids(passage.document, _leaves(references, passage)))
    own = references.document(passage.document).citation
    for span in passage.spans:
        is_chapters = all(len(unit.coordinates) == 1 < len(own.levels) for unit, _ in own.cover(span))
        for version in references.versions(Passage(document=passage.document, spans=(span,))):
            scheme, leaves = references.document(version.document).citation, _leaves(references, version)
            ends = [scheme.by_coordinates[leaf.coordinates[:1]] if is_chapters else leaf for leaf in leaves]
            for leaf in set(scheme.leaves_in(Span(ends[0].start, ends[-1].stop))) - set(leaves):
                if not references.carry(Passage(document=version.document, spans=(leaf.span,)), passage.document):
                    found += ids(version.document, [leaf])
    return sorted(set(found))


def _plain(value: object) -> object:
    return [node["name"] for node in value.nodes] if isinstance(value, graph.Path) else value
