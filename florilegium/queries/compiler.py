"""From a resolved reference to the Cypher that returns its subgraph (Gesche et al. 2017, section 3.3)."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any, LiteralString

from pydantic import GetPydanticSchema

from florilegium.queries import cypher
from florilegium.schema.citation import CitationScheme
from florilegium.schema.passage import Passage
from florilegium.schema.value import Value

_PARAMETER = re.compile(r"\$(\w+)")


class Query(Value):
    """A statement and its parameters, to be run as they are."""

    statement: Annotated[LiteralString, GetPydanticSchema(lambda _, schema_of: schema_of(str))]
    parameters: dict[str, Any]

    @property
    def pasteable(self) -> str:
        """The statement with its parameters written in, for Neo4j Browser."""
        return _PARAMETER.sub(lambda name: _literal(self.parameters[name[1]]), self.statement)


def parameters_of(statement: str) -> list[str]:
    return _PARAMETER.findall(statement)


def compile_passage(passage: Passage, citation: CitationScheme) -> Query:
    """The query for one path from the document down to each word of the passage, in text order.

    The statement is always the same, so the server plans it once.
    """
    parameters = {"urn": passage.document, "parts": list(_parts(passage, citation))}
    return Query(statement=cypher("passages.subgraph"), parameters=parameters)


def _parts(passage: Passage, citation: CitationScheme) -> Iterator[dict[str, object]]:
    for span in passage.spans:
        for unit, part in citation.cover(span):
            words = {} if part == unit.span else {"words": [part.start - unit.start + 1, part.stop - unit.start]}
            yield {"unit": unit.dotted, **words}


def _literal(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_literal(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_literal, value)) + "]"
    # A JSON string or number is also a Cypher one.
    return json.dumps(value, ensure_ascii=False)
