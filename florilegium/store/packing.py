"""A document as one byte string, so that the engines read a corpus without walking its graph.

The bytes are a four-byte length, a JSON header of that length, then each column's indexes as 32-bit integers,
all little-endian.
"""

from dataclasses import astuple

import numpy as np
from pydantic_core import from_json, to_json

from florilegium.schema.citation import CitationScheme, Unit
from florilegium.schema.document import Document, MarkedReference, Metadata
from florilegium.schema.spans import Span
from florilegium.schema.text import Column, Text

_INDEX = np.dtype("<i4")


def pack(document: Document) -> bytes:
    """Everything but the metadata, which users may correct."""
    columns = {name: column for name, column in vars(document.text).items() if column is not None}
    header = to_json(
        {
            "columns": [(name, len(column), column.values) for name, column in columns.items()],
            "schemes": [(scheme.name, scheme.units) for scheme in document.schemes],
            "marked": [astuple(reference) for reference in document.marked],
            "set_off": document.set_off,
        }
    )
    indexes = (column.indexes.astype(_INDEX).tobytes() for column in columns.values())
    return b"".join([len(header).to_bytes(4, "little"), header, *indexes])


def unpack(packed: bytes, metadata: Metadata) -> Document:
    offset = 4 + int.from_bytes(packed[:4], "little")
    header = from_json(packed[4:offset])
    columns = {}
    for name, size, values in header["columns"]:
        columns[name] = Column(tuple(values), np.frombuffer(packed, _INDEX, size, offset).astype(np.int32))
        offset += size * _INDEX.itemsize
    schemes = tuple(
        CitationScheme(name, tuple(Unit(level, tuple(path), start, stop) for level, path, start, stop in units))
        for name, units in header["schemes"]
    )
    marked = tuple(MarkedReference(Span(*span), *rest) for span, *rest in header["marked"])
    set_off = tuple(Span(*span) for span in header.get("set_off", ()))
    return Document(metadata, Text(**columns), schemes, marked, set_off)
