"""XInclude, by which an edition keeps its books in files of their own. Only the user's folder or archive is read."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

from florilegium.loaders.limits import FILE_BYTES, INCLUDED_FILES, MEBIBYTE, NESTING
from florilegium.loaders.markup import XML_ID, Element, check_depth, name_of, parse
from florilegium.loaders.sources import Source, decode
from florilegium.schema.errors import InputError

_NAMESPACE = "http://www.w3.org/2001/XInclude"
_INCLUDE = f"{{{_NAMESPACE}}}include"


def may_include(data: bytes) -> bool:
    return _NAMESPACE.encode() in data or (b"\0" in data[:4] and _NAMESPACE.encode() in data.replace(b"\0", b""))


def includes_text(root: Element) -> bool:
    """Whether any of its words, and not only a part of its header, are in another file."""
    return any(not _is_in_header(include) for include in root.iter(_INCLUDE))


def _is_in_header(include: Element) -> bool:
    return next(include.iterancestors("{*}teiHeader", "{*}standOff", "{*}facsimile"), None) is not None


def _replace(include: Element, text: str, elements: list[Element]) -> None:
    parent, before = include.getparent(), include.getprevious()
    if parent is None:
        return
    if elements:
        elements[-1].tail = (elements[-1].tail or "") + (include.tail or "")
    else:
        text += include.tail or ""
    if before is None:
        parent.text = (parent.text or "") + text
    else:
        before.tail = (before.tail or "") + text
    place = parent.index(include)
    parent[place : place + 1] = elements


class _Includer:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._files: dict[str, bytes | None] = {}
        self._room, self._count = FILE_BYTES, 0

    def _data(self, path: str) -> bytes | None:
        if path not in self._files:
            self._files[path] = self._source.beside(path)
        self._count += 1
        self._room -= len(self._files[path] or b"")
        if self._room < 0 or self._count > INCLUDED_FILES:
            limits = f"{FILE_BYTES // MEBIBYTE} MiB or {INCLUDED_FILES:,} files"
            raise InputError(self._source.name, f"includes more than {limits}; divide it")
        return self._files[path]

    def expand(self, element: Element, chain: tuple[str, ...], in_header: bool = False) -> Iterator[bytes]:
        """`chain` has the paths of the files that led to this one, from the source's folder."""
        for include in [each for each in element.iter(_INCLUDE) if next(each.iterancestors(_INCLUDE), None) is None]:
            href, name = include.get("href", ""), self._source.name
            path = posixpath.normpath(posixpath.join(posixpath.dirname(chain[-1]), unquote(href).replace("\\", "/")))
            if path in chain or len(chain) > NESTING:
                raise InputError(name, f"includes {href} in itself; remove that xi:include", include.sourceline)
            data = self._data(path) if href and not urlsplit(href).scheme and not path.startswith("/") else None
            is_header = in_header or _is_in_header(include)
            if data is None and is_header:
                _replace(include, "", [])
            elif data is None:
                cause = f"includes {href or 'a part of itself'}, which is not in the folder or archive being loaded"
                raise InputError(name, f"{cause}; put it there, or load the folder that holds both", include.sourceline)
            elif include.get("parse") == "text":
                yield data
                _replace(include, decode(f"{path} in {name}", data, include.get("encoding")), [])
            else:
                yield data
                part = parse(f"{path} in {name}", data)
                yield from self.expand(part, (*chain, path), is_header)
                # A whole TEI file in a folder is loaded by itself.
                is_loaded = name_of(part) == "TEI" and self._source.root is not None and not include.get("xpointer")
                _replace(include, "", [] if is_loaded else [self._pointed_at(include, part)])

    def _pointed_at(self, include: Element, part: Element) -> Element:
        if (pointer := include.get("xpointer")) is None:
            return part
        wanted = pointer.removeprefix("element(").removesuffix(")")
        if (found := next((each for each in part.iter("{*}*") if each.get(XML_ID) == wanted), None)) is None:
            cause = f"includes '{pointer[:60]}' of {include.get('href')}, which is not an xml:id there; point at one"
            raise InputError(self._source.name, cause, include.sourceline)
        found.tail = None
        return found


def expand(source: Source, root: Element) -> list[bytes]:
    """Put the included files in their places, and give their bytes. One that is missing refuses the text."""
    included = list(_Includer(source).expand(root, (posixpath.basename(source.name.replace("\\", "/")),)))
    check_depth(source.name, root)
    return included
