"""Reading a source: the choice of a reader, and the checks that make its drafts into documents."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple

from florilegium.loaders import clementine, conllu, glaux, languages, markup, morphgnt, outline_xml, rows, verse_tables
from florilegium.loaders.divisions import build_scheme, leaves
from florilegium.loaders.draft import Description, Draft
from florilegium.loaders.identity import identify
from florilegium.loaders.limits import CITATION_LEVELS, NAME_CHARACTERS
from florilegium.loaders.lines import lines_of
from florilegium.loaders.omissions import LeftOut, Omissions
from florilegium.loaders.options import ReadOptions
from florilegium.loaders.running import read_running
from florilegium.loaders.sources import Source, decode
from florilegium.loaders.tei import includes
from florilegium.loaders.tei.edition import TEI_ROOTS, read_tei
from florilegium.loaders.transcript import looks_like_beta_code
from florilegium.loaders.unreadable import check_is_readable, check_is_text
from florilegium.loaders.verses import read_verse_lines
from florilegium.loaders.word.document import read_word
from florilegium.schema.citation import MAIN_SCHEME
from florilegium.schema.document import Document
from florilegium.schema.errors import InputError
from florilegium.schema.spans import Span

READER_VERSION = 2
"""Raise it whenever the same file would give another document."""

_OWN_URN = re.compile(rb"""\bn=["']urn:cts:""")
_TEI_PARTS = ("teiHeader", "text", "front", "body", "back", "div", "div1", "listPerson", "listBibl", "listWit")
_ALTERNATIVES = ("PA.csv", "ACT24.csv")
_SAMPLE = 200


class Reading(NamedTuple):
    """The documents in one file, which may be none, and what its user should know about how it was read."""

    documents: tuple[Document, ...]
    notes: tuple[str, ...] = ()
    left_out: tuple[tuple[LeftOut, ...], ...] = ()
    """For each document, what the file holds besides its author's words."""


def _included(source: Source, data: bytes) -> list[bytes]:
    if markup.root_name(data) not in TEI_ROOTS or not includes.may_include(data):
        return []
    try:
        return includes.expand(source, markup.parse(source.name, data))
    except InputError as error:
        return [ascii(error).encode()]


def fingerprint(source: Source, options: ReadOptions, version: int = READER_VERSION) -> str:
    """A digest of all that decides what `read` gives. The file's stem counts only where it names the text."""
    try:
        data = source.data()
    except InputError as error:
        data = ascii(error).encode()
    stem = "" if _OWN_URN.search(data, 0, 1 << 18) else source.stem
    digest = hashlib.sha256(f"{version} {stem!a} {options.model_dump_json(exclude_defaults=True)}".encode())
    for part in (data, *source.catalogues, *(_included(source, data) if version > 1 else ())):
        digest.update(len(part).to_bytes(8))
        digest.update(part)
    return digest.hexdigest()


def read(source: Source, options: ReadOptions | None = None) -> Reading:
    """Read one file, or raise `InputError`. A text that is neither Greek nor Latin is left out with a note."""
    options = options or ReadOptions()
    data = source.data()
    if cause := _passed_over(source, data):
        return Reading((), (cause,))
    documents: list[Document] = []
    notes: list[str] = []
    left_out = []
    for draft in _drafts(source, data, options):
        if language := _language(source, draft, options):
            documents.append(_document(source, draft, options, language))
            notes += draft.notes
            left_out.append(draft.omissions.summary())
        else:
            notes.append("left out, since it is neither Greek nor Latin; if it is, give its language")
    if not documents and not notes:
        raise InputError(source.name, "has no words")
    if len({document.urn for document in documents}) < len(documents):
        raise InputError(source.name, "holds several texts under one URN; give each its own URN or file")
    return Reading(tuple(documents), tuple(dict.fromkeys(notes)), tuple(left_out))


def _drafts(source: Source, data: bytes, options: ReadOptions) -> Iterable[Draft]:
    if source.suffix in (".xml", ".tei"):
        return _xml_drafts(source, data, options)
    if source.suffix in (".csv", ".tsv", ".xlsx"):
        return verse_tables.read_verse_table(source, data, options)
    check_is_readable(source, data)
    if source.suffix == ".docx" or data.startswith(b"PK\x03\x04"):
        return read_word(source, data, options)
    text = decode(source.name, data, options.encoding)
    check_is_text(source, text)
    if text.lstrip().startswith(("<?xml", "<TEI", "<work", "<treebank")):
        return _xml_drafts(source, data, options)
    if source.suffix == ".conllu":
        return conllu.read_conllu(source, text)
    if clementine.is_clementine(source, text):
        return [clementine.read_clementine(source, text, options)]
    if morphgnt.is_morphgnt(text):
        return morphgnt.read_morphgnt(source, text)
    if verse_tables.is_verse_table(text):
        return verse_tables.read_verse_table(source, data, options)
    if rows.is_outline(text):
        return [rows.read_outline(text, options)]
    lines, omissions = lines_of(text), Omissions()
    return read_verse_lines(source, lines, omissions, options) or [
        read_running(lines, Description(), omissions, options, "line")
    ]


def _xml_drafts(source: Source, data: bytes, options: ReadOptions) -> Iterable[Draft]:
    if markup.root_name(data) == "treebank":
        return [glaux.read_glaux(source, data)]
    root = markup.parse(source.name, data)
    if (name := markup.name_of(root)) in TEI_ROOTS:
        if includes.may_include(data):
            includes.expand(source, root)
        return read_tei(source, root, options)
    if name == "work":
        return [outline_xml.read_outline_xml(root, options)]
    raise InputError(source.name, f"starts with <{name}>, not <TEI>, <work> or <treebank>", root.sourceline)


def _passed_over(source: Source, data: bytes) -> str | None:
    """Why a file that was found in a folder, and not named by the user, is no text of its own."""
    if source.root is None:
        return None
    if PurePath(source.name).name in _ALTERNATIVES and data.startswith(b"chapter,verse,text"):
        return "left out, since it is another form of a passage of the Byzantine text; to have it, load it by its name"
    name = markup.root_name(data) if source.suffix in (".xml", ".tei") else None
    is_list = name == "teiCorpus" and includes.may_include(data) and not re.search(rb"<(?:\w+:)?TEI[\s>]", data)
    return (
        "is not a whole TEI text, so it is read only where another file includes it"
        if is_list or name in _TEI_PARTS
        else None
    )


def _language(source: Source, draft: Draft, options: ReadOptions) -> str | None:
    """What the letters show. Headers are often wrong, so theirs settles only a text in Latin letters."""
    text, declared = draft.text, draft.description.language
    if not len(text):
        if declared not in (None, "grc", "lat"):
            return None
        raise InputError(source.name, "has no words")
    if options.language:
        return options.language
    sample = languages.sample_of(text)
    greek = languages.greek_share(sample)
    if greek > 0.5 or (declared == "grc" and greek > 0.1):
        return "grc"
    opening = text.quote([Span(0, min(len(text), _SAMPLE))])
    if looks_like_beta_code(opening):
        raise InputError(source.name, "looks like Beta Code; load it with --beta-code, or give its language")
    if languages.looks_like_legacy_font(opening):
        raise InputError(source.name, languages.LEGACY_FONT)
    return "lat" if languages.is_latin(sample) and declared in (None, "grc", "lat") else None


def _document(source: Source, draft: Draft, options: ReadOptions, language: str) -> Document:
    metadata = identify(draft.description, source.stem, options, language, draft.file_lines)
    for leaf in leaves(draft.divisions) if metadata.book else ():
        leaf.level = "verse" if leaf.level == "section" else leaf.level
    main, repeats = build_scheme(MAIN_SCHEME, draft.divisions, 0, len(draft.text))
    if any(len(unit.coordinates) > CITATION_LEVELS for unit in main.units):
        raise InputError(source.name, f"has more than {CITATION_LEVELS} levels of citation; flatten it")
    draft.notes += repeats
    further = [
        build_scheme(name, pages, pages[0].start, pages[-1].stop)[0]
        for name, pages in draft.pagings.items()
        if name != MAIN_SCHEME and any(page.stop > page.start for page in pages)
    ]
    lemmas = draft.text.lemmas.values if draft.text.lemmas else ()
    places = (".".join(unit.coordinates) for scheme in (main, *further) for unit in scheme.units)
    if len(longest := max(metadata.urn, *draft.text.words.values, *lemmas, *places, key=len)) > NAME_CHARACTERS:
        raise InputError(
            source.name, f"has a word or name of over {NAME_CHARACTERS:,} characters, {longest[:30]}…; divide it"
        )
    return Document(metadata, draft.text, (main, *further), tuple(draft.marked), tuple(draft.set_off))
