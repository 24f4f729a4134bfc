"""XML, parsed with no network, no external entity and bounded expansion."""

import re
from html.entities import html5
from typing import Any, TypeAlias

from lxml import etree

from florilegium.loaders.limits import NESTING
from florilegium.schema.errors import InputError

Element: TypeAlias = etree._Element

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
UNKNOWN_ENTITY = "\N{REPLACEMENT CHARACTER}"

_ENTITY = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);)([A-Za-z_][\w.-]*);")
_INTERNAL_ENTITY = re.compile(rb"""<!ENTITY\s+([\w.-]+)\s+["']""")
_DOCTYPE = re.compile(rb"<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>", re.DOTALL)
_PARAMETER_ENTITY = re.compile(rb"%[\w.-]+;")
_ROOT = re.compile(rb"(?:<\?.*?\?>|<!--.*?-->|<![^>]*>|[^<])*+<(?:[\w.-]+:)?([\w.-]+)", re.DOTALL)
_PLACE_IN_MESSAGE = re.compile(r", line \d+, column \d+.*", re.DOTALL)
_TOO_DEEP = f"nests elements more than {NESTING} deep; flatten it"
_LIMITS = {
    "Excessive depth": _TOO_DEEP,
    "amplification": "has entities that expand to many times its size; write them out",
    "entity reference loop": "has entities that expand to many times its size; write them out",
    "XML_PARSE_HUGE": "has more than 10 MB of text between two tags; divide it into paragraphs",
}


def root_name(data: bytes) -> str | None:
    """The name of the root element, found without parsing."""
    found = _ROOT.match(data[:20_000].replace(b"\0", b""))
    return found[1].decode() if found else None


def _self_contained(data: bytes) -> bytes:
    """The document with characters for the entities that only a remote DTD would define. Lines keep their numbers."""
    doctype = _DOCTYPE.match(data, max(0, data.find(b"<!DOCTYPE")), 1 << 20)
    declared = set(_INTERNAL_ENTITY.findall(doctype[0])) if doctype else set()

    def character(entity: re.Match[bytes]) -> bytes:
        known = html5.get(entity[1].decode() + ";", UNKNOWN_ENTITY if doctype else None)
        if entity[1] in declared or known is None:
            return entity[0]
        return b"".join(b"&#%d;" % ord(letter) for letter in known)

    if doctype:
        data = data[: doctype.start()] + _PARAMETER_ENTITY.sub(b"", doctype[0]) + data[doctype.end() :]
    return _ENTITY.sub(character, data)


class _NothingExternal(etree.Resolver):
    """Ignoring repeated ids makes libxml2 ask for the DTD, whatever `load_dtd` says."""

    def resolve(self, system_url: str | None, public_id: str | None, context: object) -> Any:
        return self.resolve_string("", context)


def parse(name: str, data: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, load_dtd=False, collect_ids=False)
    parser.resolvers.add(_NothingExternal())
    try:
        root = etree.fromstring(_self_contained(data).lstrip(b" \t\r\n"), parser)
    except etree.XMLSyntaxError as error:
        message = " ".join(_PLACE_IN_MESSAGE.sub("", error.msg).split())
        limit = next((cause for sign, cause in _LIMITS.items() if sign in message), None)
        raise InputError(name, limit or f"is not well-formed XML: {message}", error.lineno) from error
    check_depth(name, root)
    return root


def check_depth(name: str, root: Element) -> None:
    if too_deep := root.xpath("/*" * (NESTING + 1)):
        raise InputError(name, _TOO_DEEP, too_deep[0].sourceline)


def name_of(element: Element) -> str:
    """The name without its namespace, and nothing for a comment or a processing instruction."""
    tag = element.tag
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def text_of(element: Element | None) -> str:
    """All the text in an element, with single spaces."""
    if element is None:
        return ""
    return " ".join(("".join(element.itertext()) if len(element) else element.text or "").split())


def texts_at(element: Element, path: str) -> list[str]:
    """The text of each element on a path, whatever its namespace, if it has any."""
    anywhere = re.sub(r"(^|/)(?=[A-Za-z])", r"\1{*}", path)
    return [text for found in element.iterfind(anywhere) if (text := text_of(found))]
