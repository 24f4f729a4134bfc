"""The quotations that an edition's markup identifies."""

import re
from collections.abc import Iterator

from florilegium.loaders.markup import XML_ID, Element, name_of, text_of
from florilegium.loaders.tei.body import Body, Pointer
from florilegium.loaders.transcript import ESTIMATED_WORDS, Transcript
from florilegium.schema.document import MarkedReference
from florilegium.schema.spans import Span

_NAMES_A_PLACE = re.compile(r"\d|^ib", re.IGNORECASE)


def _wording(element: Element) -> str | None:
    """The reference, unless it is a placeholder or a link to something else."""
    said = [element.get("cRef", "")]
    if name_of(element) == "bibl":
        said += [element.get("n", ""), text_of(element)]
    elif name_of(element) == "ref" and element.get("source") and (label := element.get("n")):
        return label
    links = (element.get(attribute, "") for attribute in ("corresp", "source", "target"))
    said += [link for link in links if link.startswith("urn:cts:") and link.count(":") > 3]
    return next((wording.replace("\N{SOFT HYPHEN}", "") for wording in said if _NAMES_A_PLACE.search(wording)), None)


def _quotation(pointer: Element, body: Body) -> tuple[Element | None, bool]:
    """The quotation that a pointer belongs to, and whether it certainly speaks of the whole of it."""
    for outer in pointer.iterancestors():
        if name_of(outer) == "cit":
            return next((inner for inner in outer if inner in body.quotations), None), True
        if outer in body.quotations and name_of(outer) != "said":
            return outer, name_of(outer) != "q"
    parent = pointer.getparent()
    marker = parent if parent is not None and name_of(parent) == "note" else pointer
    while (before := marker.getprevious()) is not None and not any(map(str.isalpha, before.tail or "")):
        if before in body.quotations and name_of(before) != "said" and not (name_of(pointer) == "ref" and pointer.text):
            return before, True
        if name_of(before) not in ("ref", "bibl", "pb", "lb"):
            break
        marker = before
    return None, False


def _estimate(pointer: Pointer, transcript: Transcript) -> Span:
    """The pointer's own words, or those before it, or those around it if it stands in the margin."""
    own = transcript.span(pointer.start, pointer.stop)
    if pointer.stop > pointer.start and own.size > 0:
        return own
    in_margin = next(pointer.element.iterancestors("{*}note"), None) is not None or own.stop == 0
    stop = min(len(transcript.text), own.stop + (ESTIMATED_WORDS // 2 if in_margin else 0))
    return Span(max(0, stop - ESTIMATED_WORDS), stop)


def _extent(quotation: Element, by_id: dict[str, Element], body: Body, transcript: Transcript) -> Span:
    """Its words, with those of its earlier parts while they lie close."""
    start, stop = transcript.span(*body.quotations[quotation])
    while (earlier := by_id.get(quotation.get("prev", "").lstrip("#"))) is not None:
        span = transcript.span(*body.quotations[earlier])
        if body.quotations[earlier] >= body.quotations[quotation] or start > span.stop + ESTIMATED_WORDS:
            break
        quotation, start = earlier, span.start
    return Span(start, stop)


def marked_references(body: Body, transcript: Transcript) -> Iterator[tuple[int, MarkedReference]]:
    """Each reference, with the offset at which it stands."""
    own = [Pointer(element, stop, stop) for element, (_, stop) in body.quotations.items() if len(element.attrib)]
    by_id = {name: element for element in body.quotations if (name := element.get(XML_ID) or element.get("id"))}
    for pointer in (*body.pointers, *own):
        element = pointer.element
        if wording := _wording(element):
            quotation, bounded = (element, True) if element in body.quotations else _quotation(element, body)
            span = _estimate(pointer, transcript) if quotation is None else _extent(quotation, by_id, body, transcript)
            allusion = element.get("type") == "cf" or (quotation is not None and name_of(quotation) == "seg")
            marked = MarkedReference(span, wording, allusion, bounded and quotation is not None, element.sourceline)
            yield transcript.offset(pointer.start), marked
