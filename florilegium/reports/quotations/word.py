"""An index or an apparatus as a Word document, in which a named style decides how each thing looks.

The parts are written directly: python-docx cannot write footnotes.
"""

import zipfile
from collections.abc import Iterator
from importlib.resources import files
from typing import BinaryIO
from xml.sax.saxutils import escape

from florilegium.reports.quotations.layout import Block, Heading, IndexLine, Layout, Note, Part, printable

_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_NAMESPACES = f'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="{_OFFICE}"'
_FIXED_PARTS = {
    "[Content_Types].xml": "types.xml",
    "_rels/.rels": "package.rels",
    "word/_rels/document.xml.rels": "document.rels",
    "word/settings.xml": "settings.xml",
    "word/styles.xml": "styles.xml",
}
_TAB = "<w:r><w:tab/></w:r>"
_SEPARATORS = "".join(
    f'<w:footnote w:type="{kind}" w:id="{id}"><w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>'
    for id, kind in enumerate(("separator", "continuationSeparator"), -1)
)


def write_word(file: BinaryIO, layout: Layout) -> None:
    notes: list[Note] = []
    body = "".join(paragraph for block in layout.blocks for paragraph in _paragraphs(block, notes))
    # The title stands over both columns, so it has a section of its own.
    title = _paragraph("Title", _run(layout.title))
    title += _paragraph("Legend", _run(" ".join(layout.legend)), "" if layout.has_text else _section(columns=1))
    has_headings = any(isinstance(block, Heading) for block in layout.blocks)
    book = _TAB + _field('STYLEREF "Book Heading"') if has_headings else ""
    parts = {
        "document": ("document", f"<w:body>{title}{body}{_section(columns=1 if layout.has_text else 2)}</w:body>"),
        "footnotes": ("footnotes", _SEPARATORS + "".join(_footnote(*each) for each in enumerate(notes, 1))),
        "header": ("hdr", _paragraph("Header", _run(layout.title) + book)),
        "footer": ("ftr", _paragraph("Footer", _field("PAGE"))),
    }
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as package:
        for name, template in _FIXED_PARTS.items():
            xml = files("florilegium.reports").joinpath("templates", "word", template).read_text("utf-8")
            package.writestr(name, xml.replace("{language}", layout.language))
        for name, (root, xml) in parts.items():
            declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>'
            package.writestr(f"word/{name}.xml", f"{declaration}<w:{root} {_NAMESPACES}>{xml}</w:{root}>")


def _paragraphs(block: Block, notes: list[Note]) -> Iterator[str]:
    """It adds to `notes` those to which it refers."""
    if isinstance(block, Part | Heading):
        yield _paragraph("PartHeading" if isinstance(block, Part) else "BookHeading", _run(block.title))
    elif isinstance(block, IndexLine):
        for number, (work, places) in enumerate(block.works):
            quoting = _run(work, "WorkTitle") + _run(f": {places}") if work else _run(places)
            yield _paragraph("IndexEntry", _run("" if number else block.passage, "Passage") + _TAB + quoting)
    elif isinstance(block, Note):
        yield _paragraph("ApparatusEntry", _run(block.place, "Place") + _run("\N{EN SPACE}") + _entry(block))
    else:
        runs = [_run(block.place, "Place"), _run("\N{EN SPACE}")]
        for piece in block.pieces:
            if isinstance(piece, str):
                runs.append(_run(piece))
            elif piece.is_end:
                notes.append(piece.note)
                runs.append(_styled(f'<w:footnoteReference w:id="{len(notes)}"/>', "FootnoteReference"))
        yield _paragraph("LatinText" if block.language == "lat" else "GreekText", "".join(runs))


def _entry(note: Note) -> str:
    return _run(note.lemma, "Lemma") + _run("] ") + _run(note.sources, "Sources")


def _footnote(id: int, note: Note) -> str:
    runs = _styled("<w:footnoteRef/>", "FootnoteReference") + _run(" ") + _entry(note)
    return f'<w:footnote w:id="{id}">{_paragraph("FootnoteText", runs)}</w:footnote>'


def _paragraph(style: str, runs: str, section: str = "") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{section}</w:pPr>{runs}</w:p>'


def _run(text: str, style: str = "") -> str:
    return _styled(f'<w:t xml:space="preserve">{escape(printable(text))}</w:t>', style) if text else ""


def _styled(content: str, style: str = "") -> str:
    return f'<w:r><w:rPr><w:rStyle w:val="{style}"/></w:rPr>{content}</w:r>' if style else f"<w:r>{content}</w:r>"


def _field(instruction: str) -> str:
    begin, separate, end = (f'<w:fldChar w:fldCharType="{kind}"/>' for kind in ("begin", "separate", "end"))
    return "".join(map(_styled, (begin, f"<w:instrText>{instruction}</w:instrText>", separate, end)))


def _section(columns: int) -> str:
    """A4 with margins of 25 mm, in twentieths of a point. The page with the title has no running head."""
    return (
        '<w:sectPr><w:headerReference w:type="default" r:id="header"/>'
        '<w:footerReference w:type="default" r:id="footer"/>'
        '<w:type w:val="continuous"/><w:pgSz w:w="11906" w:h="16838"/>'
        '<w:pgMar w:top="1418" w:right="1418" w:bottom="1418" w:left="1418" '
        'w:header="709" w:footer="709" w:gutter="0"/>'
        f'<w:cols w:num="{columns}" w:space="454"/>{"<w:titlePg/>" * (columns == 1)}</w:sectPr>'
    )
