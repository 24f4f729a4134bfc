"""Small documents for tests, built without a reader."""

from florilegium.schema.citation import MAIN_SCHEME, CitationScheme
from florilegium.schema.document import Document, Metadata
from florilegium.schema.spans import Span
from florilegium.schema.text import Text


def edition(name, units, levels=("chapter", "verse"), **metadata):
    """`edition("group.work.edition", {"1.1": "words of the verse"})`, with a CTS URN made from the name."""
    words, leaves = [], []
    for dotted, text in units.items():
        start = len(words)
        words += text.split()
        leaves.append((levels, tuple(dotted.split(".")), Span(start, len(words))))
    group, work, _ = name.split(".")
    defaults = {"urn": f"urn:cts:test:{name}", "title": work.capitalize(), "work_ids": (f"{group}.{work}",)}
    scheme = CitationScheme.from_leaves(MAIN_SCHEME, leaves)
    return Document(Metadata(**defaults | metadata), Text.plain(words), (scheme,))
