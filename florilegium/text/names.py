"""Keys under which the ways of writing a title or a name are the same."""

import re
import unicodedata
from functools import lru_cache

_ORDINALS = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "first": "1", "second": "2", "third": "3", "fourth": "4"}
_MARKS = re.compile(r"[\u0300-\u036f]")
_PARTS = re.compile(r"\d+|[^\W\d_]+")
# Editors type Latin abbreviations on a Greek keyboard.
_SAME_LETTERS = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX")
_GREEK_WORD = re.compile("[α-ωΓΔΘΛΞΠΣΦΨΩ]")


@lru_cache(maxsize=1 << 14)
def name_words(name: str) -> tuple[str, ...]:
    """The words of a name without case, accents or punctuation, with ordinals as digits and i for j.

    >>> name_words("II Cor."), name_words("2Cor"), name_words("Jérémie")
    (('2', 'cor'), ('2', 'cor'), ('ieremie',))
    """
    parts = _PARTS.findall(_MARKS.sub("", unicodedata.normalize("NFKD", name)))
    words = [(part if _GREEK_WORD.search(part) else part.translate(_SAME_LETTERS)).casefold() for part in parts]
    return tuple(_ORDINALS.get(word, word).replace("j", "i") for word in words)


def name_key(name: str) -> str:
    """The name as one string, so that spacing makes no difference either."""
    return "".join(name_words(name))


def spelling(name: str) -> str:
    """The name without case, spaces or punctuation, but with its accents, its numerals and its j's as written."""
    return "".join(_PARTS.findall(unicodedata.normalize("NFC", name))).casefold()
