"""The references that editors put in running text, such as `(Gen. 2, 3)` and `(ibid. 4)`."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from florilegium.schema.document import MarkedReference
from florilegium.schema.spans import Span
from florilegium.text.tokens import GREEK_LETTER

ESTIMATED_WORDS = 12
"""The length taken for a quotation of which the editors mark only the place."""

_SAME_PLACE = r"(?i:ib(?:id(?:em)?)?\b|l\. ?c\b|loc\. ?cit\b)\.?"
_COMPARE = r"(?i:cfr?|vgl|cp)\.\s*"
_BOOK = r"(?:(?:[1-4]|I{1,3}|IV)\.?\s*)?(?:[A-Z][A-Za-zä-ü]*\.?|[α-ω]{2,5}\.)"
_INLINE = re.compile(
    rf"\(\s*((?:{_COMPARE})?(?:{_SAME_PLACE}|{_BOOK}[A-Za-z.\s]{{0,20}}\d)[^()\u1f00-\u1fff]{{0,80}})\)"
)
_PREFIX = re.compile(_COMPARE)
_REPEAT = re.compile(rf"{_SAME_PLACE}[\s,]*(?:v\.\s*)?(.*)")
_BOOK_AND_CHAPTER = re.compile(r"(.*?[^\W\d]\.?)\s*(\d+)\s*[,:.]")
_CHAPTER_AND_VERSE = re.compile(r"\d+\s*[,:]\s*\d")
_UNACCENTED_GREEK = re.compile("[α-ωϝ]+")
_FROM_BETA_CODE = re.compile("[α-ωϝΑΒΕΖΗΙΚΜΝΟΡΤ]+")
# In Beta Code a bracket is a breathing, so that is what a remark in brackets now starts with.
_CONVERTED_REMARK = re.compile("\\??(?<![α-ωΑ-Ω])\u0314.*")
_LETTERS = str.maketrans("ϝσς", "vss")
"""The library has no digamma, and numbers the shapes of sigma."""
_NAME = r"(?!(?:ff?|pp?|sqq?)\b)[A-Za-z]+"
_NEXT_NAME = re.compile(rf"(?<=\d)(?<!^\d)(?<!; \d)(?<![Cc]f\. \d),? ((?:(?<=\d )[1-4] ?)?{_NAME})(?=\.? ?\d)")
_OPENING_MARKS = {"“": "„", "”": "“„", "«": "»", "»": "«", "’": "‘", '"': '"„“', "›": "‹"}
_QUOTATION_LENGTH = 2000


class InlineReference(NamedTuple):
    """Its places are offsets of characters."""

    wording: str
    at: int
    opening: int | None
    """The mark that opens the quotation which closes just before it."""

    def marked(self, offset: int, word_starts: Sequence[int]) -> MarkedReference:
        start = max(0, offset - ESTIMATED_WORDS) if self.opening is None else bisect_left(word_starts, self.opening)
        return MarkedReference(Span(start, offset), self.wording, bounded=self.opening is not None)


def _opening_mark(text: str, end: int) -> int | None:
    start = max(0, end - _QUOTATION_LENGTH)
    before = text[start:end].rstrip().rstrip(",.;·").rstrip()
    found = max((before.rfind(mark, 0, -1) for mark in _OPENING_MARKS.get(before[-1:], "")), default=-1)
    return None if found < 0 or before[-1] in before[found + 1 : -1].replace("’", "") else start + found


def inline_references(text: str) -> tuple[str, list[InlineReference]]:
    """The text with spaces in the place of each reference, and the references."""
    references = []

    def blanked(found: re.Match[str]) -> str:
        references.append(InlineReference(found[1], found.start(), _opening_mark(text, found.start())))
        return re.sub(".", " ", found[0])

    return _INLINE.sub(blanked, text), references


def _in_latin_letters(wording: str) -> str:
    """Undo a conversion from Beta Code that took in the references too, and lost their capitals.

    >>> _in_latin_letters("2 ξορ. 6, 14 φφ., ματτ. 13, 55 1 Jοην 2, 7")
    '2 Cor. 6, 14 ff., Matt. 13, 55; 1 John 2, 7'
    """
    greek = _CONVERTED_REMARK.sub("", wording)
    if not _UNACCENTED_GREEK.search(greek) or GREEK_LETTER.search(_FROM_BETA_CODE.sub("", greek)):
        return wording
    from betacode.conv import uni_to_beta

    latin = _FROM_BETA_CODE.sub(lambda letters: str(uni_to_beta(letters[0].lower().translate(_LETTERS))), greek)
    capitalised = re.sub(rf"(?<![A-Za-z]){_NAME}", lambda name: name[0][0].upper() + name[0][1:], latin)
    return _NEXT_NAME.sub(r"; \1", capitalised)


def _repeated(previous: str, rest: str) -> str:
    """What `ibid.` and the numbers after it stand for."""
    places = _BOOK_AND_CHAPTER.match(previous)
    if not rest[:1].isdecimal() or not places:
        return previous
    return f"{places[1]} {rest}" if _CHAPTER_AND_VERSE.match(rest) else f"{places[1]} {places[2]}, {rest}"


def spelt_out(references: Iterable[tuple[int, MarkedReference]]) -> list[MarkedReference]:
    """The references in the order of their places, with each `ibid.` spelt out and each `cf.` made an allusion."""
    spelt: list[MarkedReference] = []
    for _, marked in sorted(references, key=lambda placed: placed[0]):
        wording = _in_latin_letters(" ".join(marked.reference.split()))
        compared = _PREFIX.match(wording)
        wording = wording[compared.end() :] if compared else wording
        if spelt and (repeat := _REPEAT.fullmatch(wording)):
            wording = _repeated(spelt[-1].reference, repeat[1])
        spelt.append(replace(marked, reference=wording, allusion=marked.allusion or bool(compared)))
    return [marked for marked in spelt if marked.span.size > 0]
