"""Editions that leave their numbers as they were printed, in headings and paragraphs, as Corpus Corporum's Migne does.

Only names and attributes are changed, so that every node keeps its place in the file.
"""

import re

from florilegium.loaders.headings import Heading, heading_in
from florilegium.loaders.markup import Element, name_of, text_of

DIVISION_TAGS = tuple(f"{{*}}div{depth}" for depth in ("", *range(1, 8)))

_PAGE_NUMBER = re.compile(r"^\d+(?:-\d+)? (?=[A-Z]{3})")
_SECTION = re.compile(r"[\s.]*(?:--\s*)?(\d{1,4})\.\s")
_AFTER_A_SUMMARY = re.compile(r"[\s.]*--")


def _rename(element: Element, name: str, **attributes: str) -> None:
    element.tag = str(element.tag).removesuffix(name_of(element)) + name
    element.attrib.update(attributes)


def _heading(division: Element) -> Heading | None:
    """Of several, the last that names its level: a part may be announced above its first book."""
    found = [heading_in(_PAGE_NUMBER.sub("", text_of(head))) for head in division.iterchildren("{*}head")]
    numbered = [heading for heading in found if heading]
    return next((heading for heading in reversed(numbered) if heading.level), numbered[0] if numbered else None)


def _summary(paragraph: Element, under_a_chapter: bool) -> Element | None:
    """The italics in which Migne sums a section up: before a dash, or as a paragraph under the number of a chapter."""
    italics = paragraph[0] if len(paragraph) and not (paragraph.text or "").strip() else None
    if italics is None or name_of(italics) != "hi" or italics.find("{*}note") is not None:
        return None
    stands_alone = under_a_chapter and text_of(paragraph).rstrip(" .") == text_of(italics).rstrip(" .")
    return italics if stands_alone or _AFTER_A_SUMMARY.match(italics.tail or "") else None


def _number_paragraphs(division: Element, is_migne: bool) -> None:
    """A paragraph that begins `15.` opens that section, which runs on through those that have no number."""
    label = None
    for index, paragraph in enumerate(list(division.iterchildren("{*}p"))):
        summary = _summary(paragraph, not index and division.get("type") == "chapter") if is_migne else None
        if summary is not None:
            _rename(summary, "head", type="editorial")
        number = _SECTION.match((paragraph.text if summary is None else summary.tail) or "")
        if division.get("type") != "section" and (label := number[1] if number else label):
            _rename(paragraph, "seg", type="textpart", subtype="section", n=label, part="I" if number else "M")


def number_by_headings(edition: Element, is_migne: bool) -> None:
    """Give the divisions the numbers of their headings, if none has one. Migne's headings are not the author's."""
    divisions = [each for each in edition.iterdescendants(*DIVISION_TAGS) if each.get("type") != "edition"]
    if any(division.get("n") for division in divisions):
        return
    headings = [_heading(division) for division in divisions]
    if not is_migne and 2 * sum(map(bool, headings)) <= len(divisions):
        return
    for division, heading in zip(divisions, headings, strict=True):
        if heading:
            division.set("n", heading.label)
            is_leaf = next(division.iterchildren(*DIVISION_TAGS), None) is None
            if not division.get("type"):
                division.set("type", heading.level or ("section" if is_leaf else "chapter"))
        _number_paragraphs(division, is_migne)
    for element in edition.iter("{*}head", "{*}emph") if is_migne else ():
        if name_of(element) == "head":
            element.set("type", "editorial")
        elif not len(element) and (element.text or "").strip(" ,.").isdecimal():
            _rename(element, "fw", type="pageNum")
