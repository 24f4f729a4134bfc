"""The formats that scholars have and that Florilegium does not read, each refused by its name."""

import re

from florilegium.loaders.languages import LEGACY_FONT, looks_like_spionic
from florilegium.loaders.lost_greek import lost_greek
from florilegium.loaders.sources import Source
from florilegium.schema.errors import InputError

_AS_DOCX = "open it in Word and save it as 'Word Document (.docx)'"
_AS_VERSES = "export it as text with a verse to a line, such as 'John 1:1 Ἐν ἀρχῇ'"
_FORMATS = {
    rb"%PDF": "is not a text file but a PDF; copy its text into a text file or a Word file",
    rb"\{\\rtf": f"is not a text file but RTF; {_AS_DOCX}",
    rb"\xd0\xcf\x11\xe0": f"is an old or locked Word file; {_AS_DOCX}, with no password",
    rb"(?s)PK\x03\x04.{26}mimetypeapplication/vnd\.oasis": f"is an OpenDocument file; {_AS_DOCX}",
    rb"(?s)PK\x03\x04.{26}mimetypeapplication/epub": "is an EPUB book; copy its text into a text file",
}
_MARKUP = {
    r"(?m)^\s*\\(?:id [A-Z1-4]{3}\b|[cv] \d)": f"is USFM, which is not read; {_AS_VERSES}",
    r"(?m)^#!(?:cexversion|ctsdata|ctscatalog|citelibrary)|^urn:cts:\S+:[\w.]+[#|]": (
        "is CEX, which is not read; load its TEI, or a table with the columns 'reference' and 'text'"
    ),
    r"(?i)\A\s*(?:<!doctype html|<html)": "is a web page; copy its text into a text file",
    r"(?m)^\s*\\(?:documentclass|begin\{|beginnumbering|pstart)": "is LaTeX; copy the text of its PDF into a text file",
}
_OPENING = 3000


def check_is_readable(source: Source, data: bytes) -> None:
    for signature, cause in _FORMATS.items():
        if re.match(signature, data):
            raise InputError(source.name, cause)


def check_is_text(source: Source, text: str) -> None:
    if "\0" in text:
        raise InputError(source.name, "is not a text file; save it as TEI or as plain text in UTF-8")
    opening = text[:_OPENING]
    for pattern, cause in _MARKUP.items():
        if re.search(pattern, opening):
            raise InputError(source.name, cause)
    if looks_like_spionic(opening):
        raise InputError(source.name, LEGACY_FONT)
    if 10 * opening.count("?") > len(opening) and lost_greek(opening, is_unicode=False):
        raise InputError(
            source.name,
            "has question marks where its Greek was lost when it was saved; go back to the file that still shows the "
            "Greek, and load that as a Word file or save it as UTF-8",
        )
