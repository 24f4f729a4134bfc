"""The ways in which editions write the number of a book, a chapter or a section."""

import re
import unicodedata

ROMAN = r"(?=[IVXLC])C{0,4}(?:XC|XL|L?X{0,4})(?:IX|IV|V?I{0,4})(?<=[IVXLC])\b"
"""Up to 499, since D and M alone are far more often initials or sigla."""

GREEK_NUMERAL = r"(?=[α-ωΑ-ΩϚϛϞϟϘϙ])[ρστΡΣΤ]?[ι-πϞϟϘϙΙ-Π]?(?:στ|ΣΤ|[α-θΑ-ΘϚϛς])?[\u0374\u02b9\u0384\u00b4\u2032'’]"

_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
_ANY_ROMAN = re.compile(r"M?(?:CM|CD|D?C{0,4})(?:XC|XL|L?X{0,4})(?:IX|IV|V?I{0,4})")
_GREEK_DIGITS = {
    letter: digit * power
    for letters, power in (("αβγδεϛζηθ", 1), ("ικλμνξοπϟ", 10), ("ρστυφχψω", 100))
    for digit, letter in enumerate(letters, 1)
} | {"ς": 6, "ϙ": 90}
_UNITS = (
    "prim|πρωτ|first|premier|erst",
    "secund|δευτερ|second|deuxiem|zweit",
    "terti|τριτ|third|troisiem|dritt",
    "quart|τεταρτ|fourth|quatriem|viert",
    "quint|πεμπτ|fifth|cinquiem|funft",
    "sext|εκτ|sixth|sixiem|sechst",
    "septim|εβδομ|seventh|septiem|siebt",
    "octav|ογδο|eighth|huitiem|acht",
    "non|ενατ|ninth|neuviem|neunt",
    "decim|δεκατ|tenth|dixiem|zehnt",
    "undecim|ενδεκατ|eleventh",
    "duodecim|δωδεκατ|twelfth",
)
_TENS = ("vicesim|vigesim|εικοστ", "tricesim|trigesim|τριακοστ", "quadragesim", "quinquagesim")
_ORDINALS = {
    stem: number
    for stems, numbers in ((_UNITS, range(1, 13)), (_TENS, range(20, 60, 10)))
    for spellings, number in zip(stems, numbers, strict=True)
    for stem in spellings.split("|")
}
_ORDINAL = re.compile(f"({'|'.join(_ORDINALS)})(?:us|um|a|am|οσ|ον|η|α|e|es|er)?")


def folded(word: str) -> str:
    """In lower case, with no accent and no final sigma."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word)).casefold()


def number_in(numeral: str) -> int | None:
    """The value of an Arabic, Roman or Greek numeral, or of an ordinal in words.

    >>> [number_in(numeral) for numeral in ("12", "XIV", "ιβʹ", "ΣΤ΄", "tertius decimus", "ΠΡΩΤΟΣ", "Praefatio")]
    [12, 14, 12, 6, 13, 1, None]
    """
    if numeral.isdecimal():
        return int(numeral) if len(numeral) < 10 else None
    if numeral and _ANY_ROMAN.fullmatch(numeral.upper()):
        digits = [_ROMAN_DIGITS[letter] for letter in numeral.upper()]
        return sum(-digit if digit < after else digit for digit, after in zip(digits, [*digits[1:], 0], strict=True))
    if re.fullmatch(GREEK_NUMERAL, numeral):
        letters = re.sub("(?<![ρ])στ$", "ϛ", numeral[:-1].lower().replace("ρστ", "ρϛ"))
        return sum(_GREEK_DIGITS[letter] for letter in ("σ" if numeral[:-1] == "Σ" else letters))
    ordinals = [_ORDINAL.fullmatch(word) for word in folded(numeral).split()]
    return sum(_ORDINALS[found[1]] for found in ordinals if found) if ordinals and all(ordinals) else None
