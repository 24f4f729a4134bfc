"""What a heading such as `LIBER SECUNDUS` or `Chapter 3: On prayer` says of the division under it."""

import re
from functools import lru_cache
from typing import NamedTuple

from florilegium.loaders.numerals import GREEK_NUMERAL, folded, number_in

_NAMES = {
    "book": "book liber lib libro livre buch βιβλιον βιβλοσ τομοσ tomus",
    "part": "part pars partie parte teil μεροσ",
    "homily": "homily homilia hom homelie homilie omelia ομιλια sermo sermon λογοσ oratio oration tractatus",
    "letter": "letter epistula epistola ep lettre brief lettera επιστολη",
    "psalm": "psalm psalmus psaume salmo ψαλμοσ",
    "fragment": "fragment fragmentum fr frg frammento",
    "question": "question quaestio interrogatio ερωτησισ",
    "chapter": "chapter chap ch caput cap capitulum chapitre kapitel kap capitolo capitulo κεφαλαιον κεφαλαιο κεφ",
    "section": "section sectio abschnitt paragraph paragraphe paragrafo",
}
LEVELS = tuple(_NAMES)
"""The levels that headings name, from the one that is usually outermost."""

_LEVELS = {name: level for level, names in _NAMES.items() for name in names.split()}
_PREFACE = re.compile("praefatio|preface|prefazione|vorrede|prolog|prooem|proem|προοιμιον|προλογοσ")
_WORD = re.compile(rf"\d+(?:\.\d+)*[a-z]?\b|{GREEK_NUMERAL}(?!\w)|[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*")
_ENDS_A_NUMERAL = re.compile(r"\s*(?:$|[.:)\]–—-])")
_LOOK_ALIKES = str.maketrans("ΙΧ", "IX")
_LOOKED_AT = 80
_TITLE_WORDS = 15


class Heading(NamedTuple):
    level: str | None
    """Where the heading names it."""
    label: str
    stop: int
    """Where its number ends."""


def _label(text: str, words: list[re.Match[str]], named: bool) -> tuple[str, int] | None:
    """The number that these words begin with. Unless a level is named, a word such as `I` or `Di` is not one."""
    if not words:
        return None
    first = words[0]
    if first[0][0].isdecimal():
        return first[0], first.end()
    if not (named or _ENDS_A_NUMERAL.match(text, first.end())):
        return None
    for last in words[1::-1]:
        numeral = text[first.start() : last.end()]
        spellings = (numeral, numeral.translate(_LOOK_ALIKES), f"{numeral}ʹ" if named and numeral.isupper() else "")
        if number := next(filter(None, map(number_in, spellings)), None):
            return str(number), last.end()
    return None


def heading_in(text: str) -> Heading | None:
    """The number that a heading gives, in Arabic figures. A preface is `praef`.

    >>> [heading_in(text)[:2] for text in ("CAPUT XIV. De fide", "ΛΟΓΟΣ Βʹ", "12.", "Erstes Buch", "Praefatio")]
    [('chapter', '14'), ('homily', '2'), (None, '12'), ('book', '1'), (None, 'praef')]
    """
    words = list(_WORD.finditer(text, 0, _LOOKED_AT))
    if not words or (
        words[0][0].islower() and (len(text.split()) > 3 or not words[0][0].isascii()) and not number_in(words[0][0])
    ):
        return None
    first, *others = (folded(word[0]) for word in words[:2])
    if (level := _LEVELS.get(first)) and (found := _label(text, words[1:], named=True)):
        return Heading(level, *found)
    if others and (level := _LEVELS.get(others[0])) and len(first) > 4 and (number := number_in(first)):
        return Heading(level, str(number), words[1].end())
    psalm = next((index for index, word in enumerate(words[:4]) if folded(word[0]) == "psalmum"), None)
    if psalm is not None and (found := _label(text, words[psalm + 1 :], named=True)):
        return Heading("psalm", *found)
    if found := _label(text, words, named=False):
        return Heading(None, *found)
    return Heading(None, "praef", words[0].end()) if _PREFACE.match(first) else None


def named_heading_in(text: str) -> Heading | None:
    """The same, only if it names its level. It is quick for the lines of a text, few of which do."""
    if not any(map(_is_level, text[:_LOOKED_AT].split(None, 2)[:2])):
        return None
    heading = heading_in(text)
    return heading if heading and heading.level else None


@lru_cache(maxsize=1 << 14)
def _is_level(token: str) -> bool:
    return folded(token.partition(".")[0].strip("[(*_")) in _LEVELS


def is_title(text: str) -> bool:
    """Whether a line above a text is too short and too little like a sentence to be its beginning."""
    text = text.strip()
    if text.isupper():
        return len(text.split()) <= 2 * _TITLE_WORDS
    most = _TITLE_WORDS // 3 if text.endswith(".") else _TITLE_WORDS
    return not (text[:1].islower() or text.endswith(tuple(",;·\u0387-")) or len(text.split()) > most)
