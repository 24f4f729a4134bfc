"""The wording of editors' references: which phrases are references, and what `ibid.` and `cf.` in them stand for."""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace

from florilegium.loaders.numerals import ROMAN
from florilegium.schema.document import MarkedReference
from florilegium.text.books import books_named
from florilegium.text.tokens import GREEK_LETTER

_SAME_PLACE = r"(?i:ib(?:id(?:em)?|d)?\b|ebd\b|id(?:em)?\b(?=[.,\s]*(?-i:[\dIVXLC]))|l\. ?c\b|loc\. ?cit\b)\.?"
_COMPARE = r"(?i:(?:cfr?|vgl|cp|conf|vid|πρβλ?)\.|cfr?\b|(?:see(?: also)?|compare|voir|siehe|vide|vedi)\b)[\s,]*"
_ORDINAL = r"(?:(?:[1-4]|I{1,3}|IV)\.?\s*)?"
_NUMBER = rf"(?:\d|\b{ROMAN}|\b(?i:{ROMAN})(?=[,.] ?\d))"
_NAME = rf"{_ORDINAL}(?!{ROMAN})[A-ZÀ-ÝΑ-ΩἈ-Ὧ][^\W\d_]*+"

_PREFIX = re.compile(_COMPARE)
_INNER_COMPARISON = re.compile(rf"(?:[;,.]|\bet)\s+(?={_COMPARE}{_NAME})")
_REPEAT = re.compile(rf"{_SAME_PLACE}[\s,]*(?:v(?:ers)?\.\s*)?(.*)")
_CITATION = re.compile(
    rf"(?P<name>{_NAME}|{_ORDINAL}[α-ω]{{2,5}}(?=\.))(?P<stop>[.,]?)(?:[^\W\d_]|[.,\s]){{0,30}}?{_NUMBER}"
)
_WORK = re.compile(rf"(?<!\w)({_NAME}\.?)[\s.,;]*(?={_NUMBER})")
_PLACE_ALONE = re.compile(rf"(?:(?i:{ROMAN})[,.]|\d+[,.:]) ?\d[\d\s,.;:–IVXLC-]*(?:(?:sqq?|ff?|[a-e])\.?)?")
_NAMES_NO_WORK = re.compile(
    rf"{_SAME_PLACE}|(?i:vers|vv?|capp?|lib|nn?|tom|supra|infra|sup|pag|frg?)\b|(?:ch|col|pp?)\b"
)
_NOT_A_SOURCE = re.compile(r"(?:Vet|Rec|Ann?|Anno|Alias)\b")
"""Migne's dates, and the numbers that older editions give to a chapter."""
_PROSE_WORD = re.compile(r"(?<![\w.])[a-zà-ÿα-ω]{4,}\b(?!\.)")
_CHAPTER = re.compile(rf"(?:(?:^|;\s*)(\d+)|\b((?i:{ROMAN})))(?=\s*[,:.]\s*\d|\.?$)")
_WORD = re.compile(r"(?<![\w.])(?!et\b)[a-zα-ω\u1f00-\u1fff]\w+\b(?!\.)")
_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")
_VERSES = r"\d{1,3}[a-d]?(?:\s?[–.-]\s?\d{1,3}[a-d]?\b(?![,:]\s?\d))*(?:\s?(?:sqq?|ff?|ss?)\.)?"
_BIBLICAL = re.compile(
    rf"(?<!\w)(?:{_COMPARE})?(?P<book>{_NAME})[.,]*\s*(?:\d{{1,3}}|(?i:{ROMAN}))\s?[,:.]\s?{_VERSES}(?:;\s?\d{{1,3}}[,:]\s?{_VERSES})*(?!\d)"
)
_NOTE_LENGTH = 160

_CAPITALS = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX")
_GREEK_ONLY = re.compile("(?![ΑΒΕΖΗΙΚΜΝΟΡΤΧ])" + GREEK_LETTER.pattern)
_UNACCENTED_GREEK = re.compile("[α-ωϝ]+")
_FROM_BETA_CODE = re.compile("[α-ωϝΑΒΕΖΗΙΚΜΝΟΡΤ]+")
# In Beta Code a bracket is a breathing, so that is what a remark in brackets now starts with.
_CONVERTED_REMARK = re.compile("\\??(?<![α-ωΑ-Ω])\u0314.*")
_LETTERS = str.maketrans("ϝσς", "vss")
"""The library has no digamma, and numbers the shapes of sigma."""
_CONVERTED_NAME = r"(?!(?:ff?|pp?|sqq?)\b)[A-Za-z]+"
_NEXT_NAME = re.compile(
    rf"(?<=\d)(?<!^\d)(?<!; \d)(?<![Cc]f\. \d),? ((?:(?<=\d )[1-4] ?)?{_CONVERTED_NAME})(?=\.? ?\d)"
)
_HOMERIC_BOOK = re.compile(r"[α-ωΑ-Ω] \d")


def _without_prefix(wording: str) -> tuple[str, bool]:
    compared = _PREFIX.match(wording)
    return (wording[compared.end() :], True) if compared else (wording, False)


def is_reference(phrase: str) -> bool:
    """Whether a phrase in brackets, or a note, is a reference and nothing else.

    >>> [is_reference(phrase) for phrase in ("cf. I Tim., IV, 1", "Job I", "ibid.", "Leo III", "ut ait Paulus")]
    [True, True, True, False, False]
    """
    wording, _ = _without_prefix(phrase if _GREEK_ONLY.search(phrase) else phrase.translate(_CAPITALS))
    if len(_PROSE_WORD.findall(wording)) > 2:
        return False
    if _REPEAT.match(wording) or _PLACE_ALONE.fullmatch(wording):
        return True
    if not (cited := _CITATION.match(wording)):
        return False
    if GREEK_LETTER.match(cited["name"][-1]):
        return bool(cited["stop"]) and cited[0][-1].isdecimal()
    return cited[0][-1].isdecimal() or bool(cited["stop"] == "." or books_named(cited["name"]))


def is_biblical(phrase: str) -> bool:
    """Whether it begins with a book, a chapter and a verse."""
    return bool((found := _BIBLICAL.match(phrase)) and books_named(found["book"]))


def verses_in(text: str, start: int = 0, stop: int = sys.maxsize) -> Iterator[re.Match[str]]:
    """The references to a book, a chapter and a verse that stand among other words."""
    return (found for found in _BIBLICAL.finditer(text, start, stop) if books_named(found["book"]))


def is_citation_alone(line: str, strictly: bool = False) -> bool:
    """Whether a line is a reference to a place, with no other words. Unless `strictly`, a verse may have some."""
    if not (is_reference(line) and re.search(r"\d", line)):
        return False
    return not _WORD.search(line) or (not strictly and is_biblical(line))


def references_in_note(note: str) -> list[str]:
    """A footnote that is a reference; or else the verses that it mentions, which count only as comparisons.

    >>> references_in_note("Mt 5,3; Lc 6,20."), references_in_note("Smith 1990, 23, thinks rather of Jn 1:14 here.")
    (['Mt 5,3; Lc 6,20'], ['cf. Jn 1:14'])
    """
    note = " ".join(note.split())
    if len(note) <= _NOTE_LENGTH and is_reference(note) and not _YEAR.search(note) and "]" not in note:
        prose = _PROSE_WORD.search(_without_prefix(note)[0])
        if not (prose and is_biblical(note)):
            return [re.sub(r"(?<=\d)\.$", "", note)]
    return [found[0] if found.start() == 0 else f"cf. {_without_prefix(found[0])[0]}" for found in verses_in(note)]


def _in_latin_letters(wording: str) -> str:
    """Undo a conversion from Beta Code that took in the references too, and lost their capitals.

    >>> _in_latin_letters("2 ξορ. 6, 14 φφ., ματτ. 13, 55 1 Jοην 2, 7")
    '2 Cor. 6, 14 ff., Matt. 13, 55; 1 John 2, 7'
    """
    if _HOMERIC_BOOK.match(wording):
        return wording
    if not _GREEK_ONLY.search(wording):
        return wording.translate(_CAPITALS)
    greek = _CONVERTED_REMARK.sub("", wording)
    if not _UNACCENTED_GREEK.search(greek) or GREEK_LETTER.search(_FROM_BETA_CODE.sub("", greek)):
        return wording
    from betacode.conv import uni_to_beta

    latin = _FROM_BETA_CODE.sub(lambda letters: str(uni_to_beta(letters[0].lower().translate(_LETTERS))), greek)
    capitalised = re.sub(rf"(?<![A-Za-z]){_CONVERTED_NAME}", lambda name: name[0][0].upper() + name[0][1:], latin)
    restored = _NEXT_NAME.sub(r"; \1", capitalised)
    # With its capital, it may be a name that a Greek editor wrote, such as Ματθ.
    return wording if wording[0].isupper() and GREEK_LETTER.match(wording) and not is_biblical(restored) else restored


def _repeated(previous: str, rest: str) -> str:
    """What `ibid.` and the numbers after it stand for. In a list, it goes back to the last work and chapter.

    >>> _repeated("Gen., I, 3, et Ps., II, 7; XVIII, 8", "10"), _repeated("Gen. 2, 3", "5, 6")
    ('Ps. XVIII, 10', 'Gen. 5, 6')
    """
    if _NAMES_NO_WORK.match(previous) or not (works := list(_WORK.finditer(previous))):
        return previous
    listed = [work for work in works[1:] if re.search(r"(?:\d[a-z]?[,.]?|;|\bet) $", previous[: work.start()])]
    start = listed[-1].start() if listed else 0
    last = listed[-1] if listed else works[0]
    work, places = previous[start : last.end(1)], previous[last.end() :]
    chapters = [found[1] or found[2] for found in _CHAPTER.finditer(places)]
    if not re.match(_NUMBER, rest):
        return previous[start:]
    # After a chapter in Roman figures, `8, 14` are two verses.
    is_verse = (
        rest[0].isdecimal() and chapters and not (chapters[-1].isdecimal() and re.match(r"\d+\s*[,:]\s*\d", rest))
    )
    return f"{work} {chapters[-1]}, {rest}" if is_verse else f"{work} {rest}"


def _spelt_out(references: Iterable[MarkedReference]) -> Iterator[MarkedReference]:
    previous = ""
    for marked in references:
        for part in _INNER_COMPARISON.split(_in_latin_letters(" ".join(marked.reference.split()))):
            wording, compared = _without_prefix(part)
            if _NOT_A_SOURCE.match(wording):
                continue
            if previous and (repeat := _REPEAT.fullmatch(wording)):
                wording = _repeated(previous, repeat[1])
            previous = wording
            if marked.span.size > 0 and not (_NAMES_NO_WORK.match(wording) or _PLACE_ALONE.fullmatch(wording)):
                yield replace(marked, reference=wording, allusion=marked.allusion or compared)


def spelt_out(references: Iterable[tuple[int, MarkedReference]]) -> list[MarkedReference]:
    """Those that name a work, in the order of their places, with `ibid.` spelt out and each `cf.` made an allusion."""
    return list(_spelt_out(marked for _, marked in sorted(references, key=lambda placed: placed[0])))
