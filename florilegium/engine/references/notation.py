"""Rewriting a place as books print it, such as `LIII, 7, 8 et suiv.`, in the plain form that the grammar reads."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from florilegium.engine.references.catalogue import AmbiguousError
from florilegium.schema.citation import CitationScheme
from florilegium.text.numerals import ROMAN, book_letter_value, roman_value

DASH = "[-‐‑‒–—−]"

_ONE_MORE, _TO_THE_END = "sequ?|seg|sg|sv|sig", "seqq|segg|sgg|svv|suiv(?:ante?s)?|sigs|sigg|foll(?:owing)?"
_FOLLOWING = re.compile(
    rf"(?<=\d),? ?(?P<and>(?:et|e|y|und|and) |u\. ?)?"
    rf"(?:(?P<all>{_TO_THE_END}|(?(and)(?:ff|ss|sqq)|(?!)))|{_ONE_MORE}|(?(and)(?:f|s|sq)|(?!)))\b(?:\.(?=[ ,;]))?"
)
_COMPARE = re.compile(r"(?<=[;,] )(?:cfr?|vgl|cp)\. (?=[\dIVXLC])")
_LATIN_LEVELS = {"lib": "book", "cap": "chapter", "c": "chapter", "n": "section", "num": "section", "S": "page"}
_LATIN_LEVEL = re.compile(rf"(?:^|,? )(?:({'|'.join(_LATIN_LEVELS)})\. )({ROMAN}\b|\d+)")
_ROMAN_BOOK = re.compile(rf"^({ROMAN}|(?![lcv]\b)[ivxlc]+)(?:[.,]+ |,| )(?=\d)")
_NAMED_PART = re.compile(r"([^\W\d]{2,})\.?,? (\w+)(?:([.,]) ?| )?(.*)")
_PREFACE = re.compile(r"(\w+),? (?:pr|praef|pref|prol|prooem)\b\.?,? ?(\d.*)?")
_BOOK_LETTER = re.compile(r"(?<!\w)([^\W\d])\.?,? ?(?=\d|$)")

_PLAIN_VERSES = re.compile(r"\d+(?::\d+(?:-\d+(?::\d+)?)?)?")
_CHAPTER_WORD = re.compile(r"^(?:cap|chap|ch)\.? ")
_PIECE = re.compile(
    rf"(?P<gap>(?:[.,:; &+]|{DASH}|\b(?:(?i:et|and|und)|e|y|u|à)\b(?=\.? ))*)"
    r"(?P<number>\d+(?:[a-z]+| (?:[a-d]{1,3}|ff?|ss?|sqq?)\b)?|[IVXLCΙΧivxlc]+(?![^\W\d])(?!\d)|[a-z]\b)"
    r"(?: ?\((?P<second>\w+)\))?"
)
_VERSE_WORD = re.compile(r"(?<=\w)[.,]? (?:vv|vs|vers|v)\. ?(?=\d)")
_FAR_CHAPTERS = 3
"""A range over so many chapters is no likelier than a list of verses with commas, as in `Jn 1, 3-4, 9`."""
_GREEK_CAPITALS = str.maketrans("ΙΧ", "IX")


def with_following(locator: str) -> str:
    """Every language's "and the next" as `f`, and its "and the following" as `ff`. An inner "cf." is dropped.

    >>> with_following("5, 3 et suiv.; 6, 1 sg.")
    '5, 3 ff; 6, 1 f.'
    """
    return _FOLLOWING.sub(lambda found: " ff" if found["all"] else " f", _COMPARE.sub("", locator))


def with_book_letters(locator: str) -> str:
    """Homer's books by number.

    >>> with_book_letters("Β 204; ω 1")
    '2.204; 24.1'
    """

    def numbered(found: re.Match[str]) -> str:
        number = book_letter_value(found[1])
        return found[0] if number is None else f"{number}{'.' if found.end() < len(locator) else ''}"

    return _BOOK_LETTER.sub(numbered, locator)


def in_plain_prose(locator: str, scheme: CitationScheme) -> str:
    """A place in a work of any number of levels, whose parts may have names: `iii. 39, 15`, `Mand. IV 1`, `5 pr. 1`."""
    if preface := _PREFACE.fullmatch(locator):
        book = str(roman_value(preface[1]) or preface[1])
        opening = [unit.label for unit in scheme.children((book,))[:1] if unit.label.casefold().startswith(("pr", "0"))]
        return ".".join([book, *opening, *filter(None, [preface[2]])]) if opening else locator
    if locator[:1].isdecimal():
        return locator
    if (part := _NAMED_PART.fullmatch(locator)) and not roman_value(part[1]):
        names = [unit.label for unit in scheme.children() if unit.label.casefold().startswith(part[1].casefold())]
        if len(names) == 1 and names[0].isalpha():
            divider = part[3] or next((mark for mark in part[4] if mark in ".,"), ".")
            return f"{names[0]}{divider}{part[2]}{divider if part[4][:1].isalnum() else ''}{part[4]}"
    named = _LATIN_LEVEL.sub(lambda level: f" {_LATIN_LEVELS[level[1]]} {roman_value(level[2]) or level[2]}", locator)
    return _ROMAN_BOOK.sub(lambda book: f"{book[1].upper()} ", named.strip())


class _Number(NamedTuple):
    gap: str
    """What stands before it: one of `-;:,.`, `&` for a word such as "et", or a space."""
    is_spaced: bool
    label: str
    is_roman: bool


def in_plain_verses(locator: str) -> str:
    """A place in a work of chapters and verses, or books and lines, where no number can be of a third level.

    What it does not understand it leaves for the grammar.

    >>> [in_plain_verses(place) for place in ("LIII, 7, 8", "5. 3. 4", "v. 8", "1, 1-2, 4 a", "II, 5, et XIII, 11")]
    ['53:7,8', '5:3,4', '5:8', '1:1-2:4a', '2:5;13:11']
    """
    if _PLAIN_VERSES.fullmatch(locator) or not (numbers := _numbers(locator)):
        return locator
    written, chapter, divider, after_verse = "", numbers[0], "", False
    for index, number in enumerate(numbers):
        following = numbers[index + 1 : index + 3]
        if number.gap == ";":
            divider = ""
        if index == 0 or _is_chapter(number, following, chapter, divider, numbers[index - 1] if after_verse else None):
            is_whole = after_verse and number.gap == "-" and (not following or following[0].gap in "-;&")
            written += f"{'' if index == 0 else '-' if number.gap == '-' else ';'}{number.label}{':last' * is_whole}"
            chapter, after_verse = number, False
        elif not after_verse and (number.gap != " " or chapter.is_roman):
            written, divider, after_verse = f"{written}:{number.label}", divider or number.gap, True
        elif number.gap in " :" or (number.gap == divider == "." and not number.is_spaced and not chapter.is_roman):
            return locator
        else:
            written += f"{'-' if number.gap == '-' else ','}{number.label}"
            # A mark that has once made a list no longer divides a chapter from its verse.
            divider = ":" if number.gap == divider else divider
    return written


def _is_chapter(
    number: _Number, following: Sequence[_Number], chapter: _Number, divider: str, verse: _Number | None
) -> bool:
    """`verse` is the number before this one, unless that is the chapter."""
    next_gap = following[0].gap if following and not following[0].is_roman else ""
    if number.is_roman or (verse is None and number.gap in "-;&"):
        return True
    if verse is None:
        return False
    if number.gap == ";":
        return not chapter.is_roman or next_gap in (",", ".", ":")
    if next_gap == ":":
        return number.gap != ":"
    if chapter.is_roman or next_gap != divider or number.gap == divider:
        return False
    if number.gap != "-":
        return True
    # "5, 3-6, 7" runs into chapter 6. "5, 3-4, 7" and "5, 3-6, 7-9" can only be lists of verses.
    first, own, start = (_leading_number(each.label) for each in (chapter, number, verse))
    is_list = own < first or (own == first > start and following[0].is_spaced)
    if is_list or (len(following) > 1 and following[1].gap == "-"):
        return False
    last = following[0]
    if divider == "," and last.is_spaced and own - first >= _FAR_CHAPTERS and start < own < _leading_number(last.label):
        begins = f"{chapter.label}:{verse.label}-{number.label}"
        raise AmbiguousError(
            f"it may end in another chapter or not; write {begins}:{last.label} or {begins},{last.label}"
        )
    return True


def _numbers(locator: str) -> list[_Number]:
    """None at all if the place has anything else in it."""
    text = _CHAPTER_WORD.sub("", locator)
    # After a number in Roman numerals and its verse, "v." is the fifth chapter.
    text = _VERSE_WORD.sub(lambda word: word[0] if _has_roman_verse(word.string[: word.start()]) else ":", text)
    numbers: list[_Number] = []
    position = 0
    while position < len(text):
        if not (piece := _PIECE.match(text, position)):
            return []
        label, gap, position = piece["number"].replace(" ", ""), piece["gap"], piece.end()
        mark = "-" if re.search(f"{DASH}|à", gap) else ";" if ";" in gap else "&" if re.search(r"[\w&+]", gap) else ""
        mark = mark or next((each for each in ":,." if each in gap), " ")
        is_letter = (
            mark in "-.,"
            and not gap.endswith(" ")
            and len(label) == 1
            and bool(numbers)
            and numbers[-1].label[-1].isalpha()
        )
        value = None if is_letter else roman_value(label.translate(_GREEK_CAPITALS))
        if not (value or is_letter or label[0].isdecimal()) or (gap and not numbers):
            return []
        if re.fullmatch(r"\d+ [fs]\w*", piece["number"]):
            label = piece["number"]
        second = f"({roman_value(piece['second']) or piece['second']})" if piece["second"] else ""
        numbers.append(_Number(mark, gap.endswith(" "), f"{value or label}{second}", value is not None))
    return numbers


def _has_roman_verse(before: str) -> bool:
    return not before[:1].isdecimal() and before[-1:].isdecimal()


def _leading_number(label: str) -> int:
    digits = re.match(r"\d{1,9}", label)
    return int(digits[0]) if digits else 0
