"""A Word file, opened with python-docx."""

import io
from typing import Any

from florilegium.loaders import markup
from florilegium.loaders.archives import check_package
from florilegium.loaders.draft import Description, Draft
from florilegium.loaders.omissions import Omitted
from florilegium.loaders.options import ReadOptions
from florilegium.loaders.running import read_running
from florilegium.loaders.sources import Source
from florilegium.loaders.verses import read_verse_lines
from florilegium.loaders.word.markup import Styles, W
from florilegium.loaders.word.numbering import Numbering
from florilegium.loaders.word.paragraphs import Paragraphs, plain_text
from florilegium.schema.errors import InputError


def _opened(name: str, data: bytes) -> Any:
    from docx import Document

    try:
        check_package(name, data, "save the text alone in a new Word file")
        return Document(io.BytesIO(data))
    except InputError:
        raise
    # python-docx lets through whatever its parsers raise on a damaged file.
    except Exception as error:
        raise InputError(
            name, "is not a Word file that can be read; save it again as 'Word Document (.docx)'"
        ) from error


def read_word(source: Source, data: bytes, options: ReadOptions) -> list[Draft]:
    """Its headings and numbers give the citation, and its footnotes the editor's references."""
    document = _opened(source.name, data)
    parts = [
        (kind, markup.parse(source.name, link.target_part.blob))
        for link in document.part.rels.values()
        if not link.is_external
        and (kind := link.reltype.rpartition("/")[2]) in ("numbering", "footnotes", "endnotes", "header", "footer")
    ]
    notes = {
        (markup.name_of(note), note.get(f"{W}id")): note for kind, root in parts if "notes" in kind for note in root
    }
    styles = Styles(document.styles.element)
    paragraphs = Paragraphs(source.name, styles, Numbering(dict(parts).get("numbering"), styles), notes)
    body = document.element.find(f"{W}body")
    if body is not None:
        paragraphs.read(body)
        if body.find(f".//{W}altChunk") is not None:
            raise InputError(
                source.name, "has text that is embedded from another file; open it in Word and save it again"
            )
        boxed = sum(len(plain_text(box)) for box in body.iter(f"{W}txbxContent") if not _is_fallback(box))
        if boxed > sum(len(line.text) for line in paragraphs.lines):
            raise InputError(
                source.name, "has most of its words in text boxes, which have no order; paste them into the page"
            )
    for kind, root in parts:
        if kind in ("header", "footer") and (head := plain_text(root)):
            paragraphs.omissions.add(Omitted.RUNNING_HEAD, head)
    description = Description(titles=paragraphs.titles[:1], authors=paragraphs.authors[:1])
    lines, omissions = paragraphs.lines, paragraphs.omissions
    return read_verse_lines(source, lines, omissions, options) or [
        read_running(lines, description, omissions, options, "paragraph")
    ]


def _is_fallback(box: markup.Element) -> bool:
    """Word writes each text box twice, the second time for its old versions."""
    return next(box.iterancestors("{*}Fallback"), None) is not None
