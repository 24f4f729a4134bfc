"""Whether two pieces of text have the same words, whatever their accents, capitals, spaces and punctuation."""

import re
import unicodedata

from rapidfuzz.distance import Indel

LEAST_SIMILARITY = 0.65
"""A wording is a correction of another if they have this share of their letters in common."""
_NOT_A_LETTER = re.compile(r"[\W_ʼ]+")


def letters(text: str) -> str:
    """The bare letters and digits.

    >>> letters("Ὁ λόγος, ἀλλ’ [οὐ] … 7")
    'ολογοσαλλου7'
    """
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFD", text)).casefold()


def same_wording(one: str, other: str) -> bool:
    return one == other or letters(one) == letters(other)


def resembles(one: str, other: str) -> bool:
    """Whether one may be the other with its misprints corrected."""
    return Indel.normalized_similarity(letters(one), letters(other)) >= LEAST_SIMILARITY
