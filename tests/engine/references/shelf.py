"""A small library for the resolver, in which each word says where it stands."""

from dataclasses import replace

from florilegium.engine.references.resolver import Resolver
from florilegium.schema.citation import CitationScheme
from florilegium.schema.document import Edition
from florilegium.schema.settings import CitationSettings
from florilegium.schema.spans import Span
from florilegium.text.books import BOOKS
from tests.editions import edition


def numbered(name, units, levels=("chapter", "verse"), size=3, **metadata):
    """A document whose words are `6.45/1`, `6.45/2` and so on."""
    words = {unit: " ".join(f"{unit}/{number}" for number in range(1, size + 1)) for unit in units}
    return edition(name, words, levels, **metadata)


def verses(chapters):
    return [f"{chapter}.{verse}" for chapter, count in chapters.items() for verse in range(1, count + 1)]


def book(code, units, version="grc1", levels=("chapter", "verse"), **metadata):
    metadata = {"title": BOOKS[code].name, "book": code} | metadata
    return numbered(f"bible.{code.lower()}.{version}", units, levels, **metadata)


def with_scheme(document, level, starts):
    """The document with a second scheme, given each unit's first offset by label."""
    stops = [*list(starts.values())[1:], len(document.text)]
    leaves = [((level,), (label,), Span(starts[label], stop)) for label, stop in zip(starts, stops, strict=True)]
    return replace(document, schemes=(*document.schemes, CitationScheme.from_leaves(level, leaves)))


def shelve(*documents, style=None, schemes=(), **entries):
    """A resolver. `entries` gives catalogue fields by the last part of a URN, such as `grc2={"preferred": True}`."""
    editions = []
    for document in documents:
        metadata = document.metadata
        fields = {"work": metadata.book or metadata.work_ids[0], "collections": ("texts",)}
        fields |= {"words": len(document.text), "levels": document.citation.levels}
        fields |= {"revision": "", "fingerprint": "", "file": ""} | entries.get(document.urn.rpartition(".")[2], {})
        editions.append(Edition(**metadata.model_dump(), **fields))
    settings = CitationSettings(style=style, schemes=dict(schemes))
    return Resolver(editions, {document.urn: document for document in documents}.__getitem__, settings)


def words(resolver, reference, numbering=None):
    passage = resolver.resolve(reference, numbering)
    return " ".join(resolver.document(passage.document).text.words[offset] for offset in passage.offsets())


def units(resolver, passage):
    citation = resolver.document(passage.document).citation
    return " ".join(leaf.dotted for span in passage.spans for leaf in citation.leaves_in(span))


CLEMENT = {"author": "Clement of Alexandria", "author_id": "tlg0555", "author_aliases": ("Clemens Alexandrinus",)}
LINES = [f"{chapter}.{part}.{line}" for chapter in ("praef", 17) for part in (1, 2) for line in range(1, 9)]
QUIS_DIVES = with_scheme(
    numbered(
        "tlg0555.tlg006.ed",
        LINES,
        ("chapter", "paragraph", "line"),
        10,
        title="Quis dives salvetur",
        cpg="1379",
        migne=("PG 9, 603-605",),
        **CLEMENT,
    ),
    "column",
    {"603": 0, "604": 15, "605": 30},
)
STROMATA = numbered("tlg0555.tlg004.ed", verses({1: 3, 4: 23}), ("book", "chapter"), title="Stromata", **CLEMENT)
BIBLE = (
    book("GEN", verses({1: 3, 2: 3})),
    book("JDG", verses({1: 2})),
    book("JDT", verses({1: 2})),
    book("EST", ["1.1a", "1.1f", "1.1s", "1.2", "1.3ad4", "1.5"]),
    book("LUK", verses({6: 49, 7: 3})),
    book("2CO", verses({10: 4})),
    book("PHM", verses({1: 5})),
    book("JUD", "12345", levels=("section",)),
)
LIBRARY = shelve(*BIBLE, QUIS_DIVES, STROMATA)
