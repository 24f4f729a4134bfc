"""Small files for tests of the readers."""

from florilegium.loaders.options import ReadOptions
from florilegium.loaders.reading import read
from florilegium.loaders.sources import Source

URN = "urn:cts:greekLit:tlg9998.tlg001.test-grc1"
SECTIONS = '<refsDecl n="CTS"><cRefPattern n="section" replacementPattern="$1"/></refsDecl>'


def source(content, name="text.xml", catalogues=()):
    data = content if isinstance(content, bytes) else content.encode()
    return Source(name, "texts", data, tuple(catalogue.encode() for catalogue in catalogues))


def reading(content, name="text.xml", catalogues=(), **options):
    return read(source(content, name, catalogues), ReadOptions(**options))


def document(content, name="text.xml", catalogues=(), **options):
    [only] = reading(content, name, catalogues, **options).documents
    return only


def tei(body, urn=URN, declaration=SECTIONS, title="De prova", author="Auctor", publication="", profile="", before=""):
    return f"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
<titleStmt><title>{title}</title><author>{author}</author></titleStmt><publicationStmt>{publication}</publicationStmt>
</fileDesc><encodingDesc>{declaration}</encodingDesc><profileDesc>{profile}</profileDesc></teiHeader>
<text><body>{before}<div type="edition" xml:lang="grc" n="{urn}">
{body}</div></body></text></TEI>"""


def part(number, content, level="section"):
    return f'<div type="textpart" subtype="{level}" n="{number}">{content}</div>'


def section(content):
    """A whole file with one section."""
    return tei(part(1, f"<p>{content}</p>"))


def words(document):
    return " ".join(document.text.words.between())


def units(document, scheme="main"):
    """The words of each leaf, by its dotted coordinates."""
    [found] = (candidate for candidate in document.schemes if candidate.name == scheme)
    return {leaf.dotted: " ".join(document.text.words.between(*leaf.span)) for leaf in found.leaves}


def marks(document):
    return [(" ".join(document.text.words.between(*mark.span)), mark.reference) for mark in document.marked]


def left_out(content, name="text.xml", **options):
    """The number of things of each kind that the only text in a file leaves out."""
    [kinds] = reading(content, name, **options).left_out
    return {each.kind.name.lower(): each.count for each in kinds}
