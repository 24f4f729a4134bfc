"""What editors put between an author's words: references such as `(Gen. 2, 3)`, folio marks, remarks and variants."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from florilegium.loaders.omissions import Omissions, Omitted
from florilegium.loaders.wordings import is_biblical, is_reference, verses_in
from florilegium.text.tokens import GREEK_LETTER, JOIN

_GREEK_WORDS = "\u1f00-\u1fffάέήίόύώ\u0313\u0314\u0342\u0345"
_INSERTION = re.compile(
    rf"""[(\[{{](?:
        (?<!\{{) \s*+ (?P<plain> (?:[^()\[\]{_GREEK_WORDS}]|\(\?\)){{1,160}}+ ) [)\]]
      | (?<=\[) (?P<unclosed> [^()\[\]α-ω{_GREEK_WORDS}]{{5,80}}\d ) (?=[.,·\u0387]\s++[^\W\dA-Za-z])
      | (?<!\{{) (?P<greek> (?:(?:πρβλ?|βλ)\.\s)? (?:[1-4Α-Δ]\W?\s?)? [\w\u0300-\u036f]{{2,10}}\.?\s
                  \d{{1,3}}[,:.]\s?\d[\d\s,.:;–-]{{0,30}} ) [)\]]
      | (?<=\{{) (?P<variant> [A-Z][A-Za-z\d]{{0,5}}\s [^{{}}]{{0,600}}+ ) \}}
    )""",
    re.VERBOSE,
)
_BARE_FOLIO = re.compile(r"f(?<![A-Za-z]f)(?:(?:ol)?\.\s?\d{1,4}\s?[rv][ab]?\b|ol\.\s?\d{1,4}\b)\.?")
_AROUND_A_FOLIO = "|/⟦⟧⟨⟩<>{}"
_PAGE_MARK = re.compile(
    r"""(?: (?:[A-Z]\w?\s)? (?:ff?|[Ff]ol|[Ff]olio|FOL|pp?|[Pp]ag|col|c|Bl) | [FP] )
        \.?\s*\d[\d\s.,–-]*+ (?:[a-fA-Frv°][\s.]*){0,3}
      | (?:PG|PL|Migne) [\s.]*\d[\d\s.,:–-]*+ (?:col\.\s*\d+\s*)? [a-eA-E]?\.?
      | \d{1,4}\s?(?:[rv][ab]?|[A-Fa-f]{1,2}|[A-Z]\.?)""",
    re.VERBOSE,
)
_LATIN_STRETCH = re.compile(r"[A-Za-z][^α-ω\u1f00-\u1fff]*+")
_REMARK = re.compile("[A-Za-z]*[bdfghjlmnqrstwyz][a-z]|[a-z]{3}|^[a-nq-u]$")
_HOMER = re.compile(r"[α-ωΑ-Ω] \d{1,3}(?:[,;–-] ?(?:[α-ωΑ-ΩA-Z] )?\d{1,3})*")
_FIGURE = re.compile(r"\d")
_NEARBY = 60
_SAMPLE = 500


class Insertion(NamedTuple):
    """A reference, and the offset of the character at which it stands."""

    wording: str
    at: int


def _among_greek(found: re.Match[str]) -> bool:
    before = found.string[max(0, found.start() - _NEARBY) : found.start()].rstrip(" \n\t.,;:·»”’)]")[-3:]
    return bool(GREEK_LETTER.search(before) or GREEK_LETTER.search(found.string[found.end() : found.end() + 4]))


def _kind(found: re.Match[str], wording: str, is_greek: bool) -> Omitted | None:
    if found["variant"]:
        return Omitted.APPARATUS if GREEK_LETTER.search(wording) or ">" in wording else None
    if _PAGE_MARK.fullmatch(wording) and not is_biblical(wording):
        return Omitted.PAGE_MARK
    if is_reference(wording) or _HOMER.fullmatch(wording) or (found["greek"] and wording[0].isupper()):
        return Omitted.REFERENCE
    is_latin = is_greek and _REMARK.search(wording) and not GREEK_LETTER.search(wording)
    return Omitted.REMARK if wording in ("sic", "sic!") or (is_latin and _among_greek(found)) else None


def _blank(text: str, start: int, stop: int, joins: bool) -> str:
    """As many characters as were there. A mark inside a word leaves the word whole."""
    before, after = text[start - 1 : start], text[stop : stop + 1]
    inside = joins and (before.isalpha() or "\u0300" <= before <= "\u036f") and before != "ς" and after.islower()
    return re.sub(".", JOIN if inside else " ", text[start:stop])


def _folios(text: str, start: int, stop: int) -> Iterator[tuple[int, int, Omitted]]:
    for found in _BARE_FOLIO.finditer(text, start, stop):
        before, after = text[max(0, found.start() - 2) : found.start()], text[found.end() : found.end() + 2]
        opening, closing = (
            len(before) - len(before.rstrip(_AROUND_A_FOLIO)),
            len(after) - len(after.lstrip(_AROUND_A_FOLIO)),
        )
        yield found.start() - opening, found.end() + closing, Omitted.PAGE_MARK


def _unbracketed(text: str, is_greek: bool) -> Iterator[tuple[int, int, Omitted]]:
    """Folio marks, and in Greek the verses that are cited in Latin letters, as those of a margin are."""
    if not is_greek:
        yield from _folios(text, 0, len(text))
        return
    for stretch in _LATIN_STRETCH.finditer(text):
        if _FIGURE.search(stretch[0]):
            start, stop = max(0, stretch.start() - len("1. ")), stretch.end()
            verses = ((*found.span(), Omitted.REFERENCE) for found in verses_in(text, start, stop))
            yield from sorted([*_folios(text, start, stop), *verses])


def without_insertions(text: str, omissions: Omissions) -> tuple[str, list[Insertion]]:
    """The text with blanks in the place of what its editor inserted, and the references among that."""
    sample = text[:: 1 + len(text) // _SAMPLE]
    is_greek = len(GREEK_LETTER.findall(sample)) > len(re.findall("[A-Za-z]", sample))
    references = []

    def bracketed(found: re.Match[str]) -> str:
        wording = unicodedata.normalize("NFC", " ".join(found[found.lastgroup or 0].replace(JOIN, "").split()))
        if (kind := _kind(found, wording, is_greek)) is None:
            return found[0]
        omissions.add(kind, found[0].replace(JOIN, ""))
        if kind is Omitted.REFERENCE:
            references.append(Insertion(wording, found.start()))
        return _blank(found.string, *found.span(), joins=kind is Omitted.PAGE_MARK)

    if any(bracket in text for bracket in "([{"):
        text = _INSERTION.sub(bracketed, text)
    pieces, done = [], 0
    for start, stop, kind in _unbracketed(text, is_greek):
        if start >= done:
            omissions.add(kind, text[start:stop])
            references += [Insertion(text[start:stop], start)] if kind is Omitted.REFERENCE else []
            pieces += [text[done:start], _blank(text, start, stop, joins=kind is Omitted.PAGE_MARK)]
            done = stop
    return "".join([*pieces, text[done:]]), references
