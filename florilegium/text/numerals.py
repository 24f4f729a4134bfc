"""Numbers as references print them: in Roman numerals, as Homer's book letters, and shortened in a range."""

import re

ROMAN = "(?=[IVXLC])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?<=[IVXLC])"
"""A pattern for the numerals up to 399, which is past the last psalm."""

_ROMAN = re.compile(ROMAN, re.IGNORECASE | re.ASCII)
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
_GREEK_ALPHABET = "αβγδεζηθικλμνξοπρστυφχψω"
# Editors type these on a Latin keyboard. I and X are left to the Roman numerals.
_LATIN_SHAPES = str.maketrans("ABEZHKMNOPTY", "ΑΒΕΖΗΚΜΝΟΡΤΥ")


def roman_value(written: str) -> int | None:
    """The value of a Roman numeral in capitals or in lower case. `Lv`, in both, is a word.

    >>> roman_value("XLIX"), roman_value("iv"), roman_value("Lv"), roman_value("LC")
    (49, 4, None, None)
    """
    if not _ROMAN.fullmatch(written) or not (written.isupper() or written.islower()):
        return None
    digits = [_ROMAN_DIGITS[letter] for letter in written.upper()]
    return sum(-digit if digit < after else digit for digit, after in zip(digits, [*digits[1:], 0], strict=True))


def book_letter_value(letter: str) -> int | None:
    """The book of the Iliad or the Odyssey that a letter names, which is its place in the alphabet.

    >>> book_letter_value("Β"), book_letter_value("ω"), book_letter_value("I")
    (2, 24, None)
    """
    greek = letter.translate(_LATIN_SHAPES).casefold()
    return _GREEK_ALPHABET.index(greek) + 1 if len(greek) == 1 and greek in _GREEK_ALPHABET else None


def unshortened(end: str, start: str) -> str:
    """The end of a range, with the leading digits that it shares with the start.

    >>> unshortened("12", "105"), unshortened("44", "46"), unshortened("3", "15")
    ('112', '44', '3')
    """
    if not (end.isdecimal() and start.isdecimal() and len(end) < len(start)):
        return end
    whole = start[: -len(end)] + end
    return whole if whole > start else end
