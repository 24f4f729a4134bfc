"""What comes with a text that is copied from a printed page or from the TLG, and is not the author's."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from florilegium.loaders.headings import heading_in
from florilegium.loaders.languages import MODERN_WORDS, MOST_LEFT_OUT, Language, language_in
from florilegium.loaders.lines import Line
from florilegium.loaders.numerals import number_in
from florilegium.loaders.omissions import Omissions, Omitted
from florilegium.loaders.wordings import is_reference, verses_in
from florilegium.text.tokens import GREEK_LETTER, words_in

RAISED_FIGURES = "⁰¹²³⁴⁵⁶⁷⁸⁹"

_LATIN_LETTER = re.compile("[A-Za-z]")
_FIGURE = re.compile(rf"[\d{RAISED_FIGURES}]")
_BRACKETED = re.compile(r"\([^()]*+\)|\[[^\[\]]*+\]|\{[^{}]*+\}")
_HEAD_WORDS = 10

_CRITICAL = re.compile(
    r"\b(?:om|add|del|secl|suppl|coni|corr|transp|codd?|edd|mss?|ras|mg|marg|sscr|cett|susp|emend)\.(?!\w)"
    r"|\b(?:scripsi|correxi|conieci|addidi|seclusi|delevi|deleui|supplevi)\b"
)
_LEMMA_BRACKET = re.compile(r"[^\[\]]*+(?<=\w)\] ")
_SIGLUM = re.compile(r"(?<![\w.])(?![IVXLC]+[.,]|[AEO] [a-z])[A-Z]{1,4}[a-z\d¹²³*]?(?![\w.])|\s\|\|?\s")
_NOTE_NUMBER = re.compile(
    rf"\s*(?:\d{{1,3}}(?:\s?[–/-]\s?\d{{1,3}}|\s?ff?\.?)?[\s\])]|[{RAISED_FIGURES}]+|[a-z][.)]?\s|\*)\s*"
)
_PAGE_ALONE = re.compile(r"[\s–—\[-]*(\d{1,4})[\s–—\]-]*")
_PAGE_AT_AN_EDGE = re.compile(r"\s*(?P<before>\d{1,4})\s+(?P<right>\D.*)|(?P<left>.*[^\d\s])\s+(?P<after>\d{1,4})\s*")
_LINE_NUMBER = re.compile(r"^\s*(\d{1,5})(?=\s)|(?<=\s)(?:(\d{1,5})|\((\d{1,5})\))(?=\s*(?:@\d*\s*)?$)")
_PAGE_SIGN = re.compile(r"@\d*(?!\S)")
_MAY_HAVE_A_CALL = re.compile(rf"[\d{RAISED_FIGURES}\u1d43-\u1da0\u02b0-\u02e1]")
_NOTE_CALL = re.compile(
    rf"(?<=[^\W\d]|[»”’\"])[.,;·\u0387]?(\d{{1,3}}|[{RAISED_FIGURES}]+)(?![\w(/\\=])|([\u1d43-\u1d5b\u1d9c\u1da0\u02b0\u02b2\u02e1])"
)
_SPEAKER = re.compile(
    r"(?:^|(?<=[.;·\u0387\u037e?!)\d]\s)|(?<=\s\s))\s*+(\{[^\W\d]{1,15}\.?\}|(?:[A-ZΑ-ΩἈ-Ὧ]{2,15}[.:]|[Α-Ω][α-ω]{1,3}\.)(?=\s|$))"
)
_BROKEN_WORD = re.compile(r"(?<!\w)(\w*[^\W\dςA-Za-z])-([α-ωἀ-ῼά-ώ]\w*)")
_ACCENT = re.compile("[\u0300\u0301\u0342]")


def _language(text: str) -> Language | None:
    """As `language_in`, but quick for the lines that cannot be modern. Those in Latin letters then count as Latin."""
    if not _LATIN_LETTER.search(text):
        return "grc" if GREEK_LETTER.search(text) else None
    if not GREEK_LETTER.search(text) and MODERN_WORDS.isdisjoint(text.lower().split()):
        return "lat"
    return language_in(_BRACKETED.sub("", text))


def _is_heading(text: str) -> bool:
    return (heading := heading_in(text)) is not None and heading.level is not None


def _running_heads(lines: Sequence[Line], is_greek: bool) -> set[int]:
    """The indexes of the short lines with a page number that are in other letters than the text, or come again."""
    found = set()
    pages: dict[str, list[int]] = defaultdict(list)
    edges: dict[tuple[bool, int], int] = {}
    for index, line in enumerate(lines):
        if len(line.text) > 200 or len(line.text.split()) > _HEAD_WORDS or line.listed or line.rank is not None:
            continue
        paged = _PAGE_AT_AN_EDGE.fullmatch(line.text)
        title = (paged["left"] or paged["right"] if paged else line.text).strip()
        if not paged:
            beside = (other.text for other in lines[max(0, index - 1) : index + 2])
            if title.isupper() and (line.text.startswith("\f") or any(map(_PAGE_ALONE.fullmatch, beside))):
                pages[title].append(index)
        elif not _is_heading(line.text) and any(map(str.isalpha, title)) and not any(verses_in(title)):
            number = int(paged["before"] or paged["after"])
            # Verses and lines are numbered too, but so are their neighbours.
            neighbours = (f"{number + step} " for step in (-1, 1))
            starts = [other.text.lstrip() for other in lines[max(0, index - 1) : index + 2]]
            if paged["before"] and any(start.startswith(each) for each in neighbours for start in starts):
                continue
            if title.isupper() or line.text.startswith("\f") or (is_greek and not GREEK_LETTER.search(title)):
                found.add(index)
            elif title[0].isupper():
                pages[title].append(index)
                edges[bool(paged["before"]), number] = index
    found.update(index for indexes in pages.values() if len(indexes) > 1 for index in indexes)
    # Facing pages have their numbers at opposite edges.
    for (is_left, number), index in edges.items():
        for other in (edges.get((not is_left, number - 1)), edges.get((not is_left, number + 1))):
            found.update(() if other is None else (index, other))
    return found


def _foot_of_page(text: str, is_greek: bool, goes_on: Omitted | None) -> Omitted | None:
    """Whether it is a line of the apparatus or of the notes. `goes_on` is what the line above it is."""
    numbered = _NOTE_NUMBER.match(text)
    rest = text[numbered.end() :] if numbered else text
    bare = _BRACKETED.sub("", rest)
    sigla = len(_SIGLUM.findall(bare))
    lemma = _LEMMA_BRACKET.match(rest)
    if _CRITICAL.search(bare) and (is_greek or sigla or lemma):
        return Omitted.APPARATUS
    if numbered and ((is_reference(rest) and _FIGURE.search(rest)) if is_greek else any(verses_in(rest[:30], 0, 20))):
        return Omitted.NOTE
    if (lemma and sigla) or (
        sigla > (1 if is_greek else 2) and (numbered or _FIGURE.search(bare)) and not bare.isupper()
    ):
        return Omitted.APPARATUS
    if is_greek and numbered and sigla and ":" in bare:
        return Omitted.APPARATUS
    return goes_on if goes_on and (sigla or lemma or (is_greek and _LATIN_LETTER.search(bare))) else None


def _other_lines(
    lines: Sequence[Line], languages: Sequence[Language | None], is_greek: bool
) -> Iterator[Omitted | None]:
    """What each line is, if it is not text."""
    heads = _running_heads(lines, is_greek)
    above: Omitted | None = None
    for index, (line, language) in enumerate(zip(lines, languages, strict=True)):
        text, runs_on = line.text, None if line.after_blank else above
        if index in heads:
            above = Omitted.RUNNING_HEAD
        elif line.rank is not None or _is_heading(text) or (is_greek and not _LATIN_LETTER.search(text)):
            above = None
        elif language == "modern":
            above = Omitted.NOTE if _NOTE_NUMBER.match(text) and text.lstrip()[0] != "a" else Omitted.OTHER_LANGUAGE
        elif (is_greek or runs_on or _FIGURE.search(text) or "]" in text) and (
            foot := _foot_of_page(text, is_greek, runs_on if runs_on in (Omitted.APPARATUS, Omitted.NOTE) else None)
        ):
            above = foot
        elif language != "grc" and _is_editors(text, is_greek, runs_on):
            above = runs_on if runs_on in (Omitted.NOTE, Omitted.OTHER_LANGUAGE) else Omitted.REMARK
        else:
            above = None
        yield above


def _is_editors(text: str, is_greek: bool, above: Omitted | None) -> bool:
    """Whether a line that is not Greek is too little like Latin to be an author's."""
    if not is_greek:
        return above in (Omitted.NOTE, Omitted.OTHER_LANGUAGE) and language_in(text) is None
    words = words_in(_BRACKETED.sub("", text))
    if not words or any(map(GREEK_LETTER.search, words)) or all(map(number_in, words)) or is_reference(text.strip()):
        return False
    return language_in(text) != "lat" or (len(words) <= _HEAD_WORDS and above is None and text.lstrip()[0].isupper())


def text_lines(lines: Sequence[Line], omissions: Omissions) -> tuple[list[Line], int]:
    """The lines that are not running heads, notes, apparatus or translation, and how many are Latin among Greek."""
    languages = [_language(line.text) for line in lines]
    letters: Counter[Language | None] = Counter()
    for line, language in zip(lines, languages, strict=True):
        letters[language] += len(line.text)
    if letters["modern"] > MOST_LEFT_OUT * letters.total():
        return list(lines), 0
    is_greek = letters["grc"] > (1 - MOST_LEFT_OUT) * letters.total() and 2 * letters["grc"] > letters["lat"]
    kept, latin = [], 0
    for line, language, kind in zip(lines, languages, _other_lines(lines, languages, is_greek), strict=True):
        if kind:
            omissions.add(kind, line.text, line.number)
        else:
            kept.append(line)
            latin += is_greek and language == "lat" and len(line.text.split()) > 3 and language_in(line.text) == "lat"
    return kept, latin


def line_numbers(lines: Sequence[Line], omissions: Omissions) -> dict[int, int]:
    """Blank the numbers that a margin gives to every fifth line, and give them by the index of their line."""
    edges: dict[int | None, list[tuple[int, re.Match[str]]]] = defaultdict(list)
    for index, line in enumerate(lines):
        if line.text.lstrip()[:1].isdecimal() or _FIGURE.search(line.text[-20:]):
            for found in _LINE_NUMBER.finditer(line.text) if any(map(str.isalpha, line.text)) else ():
                edges[found.lastindex].append((index, found))
    numbers = {}
    for edge, margin in edges.items():
        values = [int(found[edge or 0]) for _, found in margin]
        fifths = sum(value % 5 == 0 or (value == 1 and edge != 1) for value in values)
        counts_on = sum(second == first + 1 for first, second in pairwise(values))
        for (index, found), value in zip(margin, values, strict=True):
            set_apart = edge != 1 and found.string[max(0, found.start() - 2) : found.start()].isspace()
            if set_apart or (value % 5 == 0 or (value == 1 and edge != 1)) * fifths > max(counts_on, len(values) / 2):
                omissions.add(Omitted.PAGE_MARK, found[0], lines[index].number)
                lines[index].blank(*found.span())
                numbers[index] = value
    return numbers


def blank_page_numbers(lines: Sequence[Line], omissions: Omissions) -> None:
    """Blank the numbers that stand alone on a line, unless they count the sections from one."""
    alone = [
        (line, int(found[1])) for line in lines if len(line.text) < 200 and (found := _PAGE_ALONE.fullmatch(line.text))
    ]
    written = {id(line): lines[index - 1].text.rstrip() for index, line in enumerate(lines) if index}
    interrupt = sum(
        written.get(id(line), ".")[-1:] not in ".;?!»”" and not written[id(line)].isupper() for line, _ in alone
    )
    if alone and (alone[0][1] != 1 or 2 * interrupt >= len(alone)):
        for line, _ in alone:
            if line.rank is None:
                omissions.add(Omitted.PAGE_MARK, line.text, line.number)
                line.blank()


def blank_speakers(lines: Sequence[Line], omissions: Omissions) -> None:
    """Blank labels such as `ΣΩ.`, if there are several that open a line."""
    opening = Counter(
        found[1]
        for line in lines
        if not line.text.isupper() or len(line.text.split()) == 1
        if (found := _SPEAKER.match(line.text)) and not number_in(found[1][:-1]) and not _is_heading(line.text)
    )
    if opening.total() < 2 and not any(label.startswith("{") for label in opening):
        return
    for line in lines:
        for found in _SPEAKER.finditer(line.text):
            if found[1] in opening or (GREEK_LETTER.match(found[1].lstrip("{")) and not line.text.isupper()):
                omissions.add(Omitted.SPEAKER, found[1], line.number)
                line.blank(*found.span(1))


def blank_signs(line: Line) -> None:
    """Blank the calls of footnotes and the TLG's sign for a new page, and join a Greek word that a hyphen parts."""

    def without_call(found: re.Match[str]) -> str:
        call = found[found.lastindex or 0]
        return found[0].removesuffix(call) + "\N{WORD JOINER}" * len(call)

    def rejoined(found: re.Match[str]) -> str:
        is_two_words = all(_ACCENT.search(unicodedata.normalize("NFD", half)) for half in found.groups())
        return found[0] if is_two_words else f"{found[1]}\N{SOFT HYPHEN}{found[2]}"

    if "@" in line.text:
        line.text = _PAGE_SIGN.sub(lambda found: " " * len(found[0]), line.text)
    if _MAY_HAVE_A_CALL.search(line.text):
        line.text = _NOTE_CALL.sub(without_call, line.text)
    if "-" in line.text.rstrip()[:-1] and GREEK_LETTER.search(line.text):
        line.text = _BROKEN_WORD.sub(rejoined, line.text)
