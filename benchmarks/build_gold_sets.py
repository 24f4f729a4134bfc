"""Build gold sets of quotations from public editions, by taking the editors' references out of the text.

    python benchmarks/build_gold_sets.py DATA FOLDER [SET...]

README.md says what DATA holds, and describes the sets.
"""

import argparse
import csv
import re
from contextlib import suppress
from pathlib import Path
from xml.sax.saxutils import escape

from florilegium.engine.references.resolver import Resolver
from florilegium.loaders.markup import parse
from florilegium.loaders.options import ReadOptions
from florilegium.loaders.reading import read
from florilegium.loaders.sources import discover
from florilegium.loaders.tei.edition import editions
from florilegium.schema.document import Edition
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.spans import Span

DEVELOPMENT = {
    "dev-psalms": ["pta0003.pta020.pta-grcBibex2"],
    "dev-athanasius": [f"pta0022.pta{work:03}.pta-grc1" for work in (3, 4, 10, 14, 15, 16)],
    "dev-philo": [f"tlg0018.tlg{work:03}.opp-grc1" for work in (1, 3, 7, 9, 21, 23, 25, 27, 29, 31)],
}
_TEST_HOMILIES = (1, 7, 8, 11, 23, 26, 29, 44, 45, 51, 58, 61)
_TRAINING_HOMILIES = sorted({*range(1, 63)} - {*_TEST_HOMILIES, 3, 14, 15, 19, 21, 28, 33, 36, 37, 39, 43, 46})
_VERSIONS = {1: "grcBibex", 35: "grcBibex", 56: "grc2"}
SEVERIAN = {
    prefix + name: [f"pta0001.pta{work:03}.pta-{_VERSIONS.get(work, 'grc1')}" for work in works]
    for name, works in (("train", _TRAINING_HOMILIES), ("test", _TEST_HOMILIES))
    for prefix in ("", "marked-")
}
EDITIONS = SEVERIAN | DEVELOPMENT
FULLY_MARKED = {f"Ps_{psalm}" for psalm in (*range(51, 61), *range(72, 83))}
"""In the rest of Eusebius's second volume, the editors have not yet given the short quotations their references."""
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader><fileDesc><titleStmt><title>{title}</title></titleStmt></fileDesc></teiHeader>
<text><body><div type="edition" xml:lang="grc" n="{urn}">
{sections}
</div></body></text></TEI>
"""
SECTION = '<div type="textpart" subtype="section" n="{}"><p>{}</p></div>'
NOT_PUNCTUATION = re.compile("[^.,:;\u00b7\u0387\u037e]")
LONGEST_IN_MARKS = 80


def resolver_of(books):
    blank = {"levels": (), "collections": (), "revision": "", "fingerprint": "", "file": ""}
    shelf = [
        Edition(**dict(book.metadata), **blank, work=book.metadata.work_ids[0], words=len(book.text)) for book in books
    ]
    return Resolver(shelf, {book.urn: book for book in books}.__getitem__)


def quotations_in(source, document):
    """The words that the editors set off as quoted, by markup or by „ and “, whether or not they name a source."""
    body, transcript = next(editions(parse(source.name, source.data()))).transcribe(ReadOptions())
    yield from (transcript.span(*positions) for positions in body.quotations.values())
    opened = None
    for place, gap in enumerate(document.text.gaps.between()):
        if opened is not None and re.search('[“”"]', gap):
            if place - opened <= LONGEST_IN_MARKS:
                yield Span(opened, place)
            opened = None
        if "„" in gap:
            opened = place


def verses_in(reference, resolver):
    """None for the words of Aquila, Symmachus and Theodotion, which are not in the Bible that is searched."""
    if reference.startswith("Hexapla"):
        return
    with suppress(UnresolvedError):
        for passage in resolver.resolve_all(reference):
            book = resolver.document(passage.document)
            for span in passage.spans:
                yield from (f"{book.urn.split('.')[1]}:{leaf.dotted}" for leaf in book.citation.leaves_in(span))


def references_in(source, document, resolver):
    """Each marked passage with its kind and verses. One that names no verse of the Bible is to be ignored."""
    named = {span: ("ignore", []) for span in quotations_in(source, document) if span.size > 0}
    for marked in document.marked:
        verses = [*named.get(marked.span, ("", []))[1], *verses_in(marked.reference, resolver)]
        kind = "quotation" if marked.bounded and not marked.allusion else "allusion"
        named[marked.span] = (kind if verses else "ignore", verses)
    return sorted(named.items())


def write_text(document, leaves, urn, path, marked):
    """Write some sections with no marks but « » round the `marked` spans, and return each word's position there."""
    words, gaps = document.text.words.between(), document.text.gaps.between()
    for span in marked:
        words[span.start] = f"«{words[span.start]}"
        words[span.stop - 1] += "»"
    tokens = [escape(word) + NOT_PUNCTUATION.sub("", gap) for word, gap in zip(words, gaps[1:], strict=True)]
    sections = (SECTION.format(n, " ".join(tokens[leaf.start : leaf.stop])) for n, leaf in enumerate(leaves, 1))
    body = "\n".join(sections)
    path.write_text(TEI.format(title=escape(document.metadata.title), urn=urn, sections=body), encoding="utf-8")
    return {
        offset: f"{section}.{word}"
        for section, leaf in enumerate(leaves, 1)
        for word, offset in enumerate(range(*leaf.span), 1)
    }


def build(data, folder, names):
    resolver = resolver_of([book for source in discover([data / "corpora/bible"]) for book in read(source).documents])
    for name in names:
        (folder / name / "texts").mkdir(parents=True, exist_ok=True)
        rows = [("document", "start", "end", "kind", "verses")]
        for stem in EDITIONS[name]:
            (source,) = discover(list((data / "corpora").rglob(f"{stem}.xml")))
            (document,) = read(source).documents
            urn = f"{document.urn.rpartition('.')[0]}.{'marked' if name.startswith('marked') else 'gold'}-grc1"
            leaves = [
                leaf for leaf in document.citation.leaves if name != "dev-psalms" or leaf.coordinates[0] in FULLY_MARKED
            ]
            references = references_in(source, document, resolver)
            marked = [span for span, (kind, _) in references if kind != "allusion" and name.startswith("marked")]
            positions = write_text(document, leaves, urn, folder / name / "texts" / f"{stem}.xml", marked)
            rows += [
                (urn, positions[span.start], positions[span.stop - 1], kind, " ".join(verses))
                for span, (kind, verses) in references
                if span.start in positions and span.stop - 1 in positions
            ]
        with (folder / name / "gold.tsv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="\t").writerows(rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", metavar="DATA", type=Path)
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    parser.add_argument("sets", metavar="SET", nargs="*", default=list(EDITIONS), help=", ".join(EDITIONS))
    options = parser.parse_args()
    build(options.data, options.folder, options.sets)
