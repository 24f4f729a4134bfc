"""What comes with a text that is copied from a printed page or from the TLG, and is not the author's."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from florilegium.loaders.headings import named_heading_in
from florilegium.loaders.languages import MODERN_WORDS, MOST_LEFT_OUT, SAMPLE_CHARACTERS, Language, language_in
from florilegium.loaders.lines import Line
from florilegium.loaders.numerals import number_in
from florilegium.loaders.omissions import Omissions, Omitted
from florilegium.loaders.wordings import is_citation_alone, is_reference, verses_in
from florilegium.text.tokens import GREEK_LETTER, words_in

RAISED_FIGURES = "⁰¹²³⁴⁵⁶⁷⁸⁹"

_LATIN_LETTER = re.compile("[A-Za-z]")
_SIGN_OF_AN_EDITOR = re.compile(r"[A-Za-z\]]")
_FIGURE = re.compile(rf"[\d{RAISED_FIGURES}]")
_BRACKETED = re.compile(r"\([^()]*+\)|\[[^\[\]]*+\]|\{[^{}]*+\}")
_HEAD_WORDS = 10
_PRINTED_LINE = 150
"""The characters of the longest line of a page. A longer one is a paragraph."""
_FOOT_LINES = 30
_LINES_OF_A_PAGE = 45

_CRITICAL = re.compile(r"\b(?:om|add|del|secl|suppl|coni|corr|transp|codd?|edd|mss?|ras|mg|sscr|cett|emend)\.(?!\w)")
_LEMMA_BRACKET = re.compile(r"[^\[\]]*+(?<=\w)\] ")
_SIGLUM = re.compile(
    r"(?<![\w.])(?![IVXLC]+[.,]|[AEO] [a-z])(?:[A-Z]{1,4}|(?=[A-Z]{0,9}[B-DF-HJ-NP-TV-Z]{3})[A-Z]{5,15})"
    r"[a-z\d¹²³*]?(?![\w.])|\s\|\|?\s"
)
_NOTE_NUMBER = re.compile(
    rf"\s*(?:\d{{1,3}}(?:(?:\s?[–—/,-]\s?|\. ?)\d{{1,3}}){{0,2}}(?:\s?(?:ff?|sqq?|ss?)\.|[\s\])])"
    rf"|[{RAISED_FIGURES}]+|[a-z][.)]?\s|\*)\s*"
)
_DOTTED_NUMBER = re.compile(r"\s*[(\[]?\d{1,3}[.)\]]\s+")
_NUMBER = re.compile(r"\d+")
_LATIN_WORD = re.compile(r"(?<!\w)(?![IVXLC]+\b)[A-Za-z]{2,}\b")
_ABBREVIATION = re.compile(r"(?<!\w)(?:cf|sqq?|ff?|pp?|ibid|fol|vgl|vol|ed)\.")
_PAGE_ALONE = re.compile(r"[\s–—\[-]*(\d{1,4})[\s–—\]-]*")
_SEVERAL_NUMBERS = re.compile(r"\s*+\d++(?:\s++\d++)+\s*+")
_PAGE_AT_AN_EDGE = re.compile(r"\s*(?P<before>\d{1,4})\s+(?P<right>\D.*)|(?P<left>.*[^\d\s])\s+(?P<after>\d{1,4})\s*")
_LINE_NUMBER = re.compile(r"^\s*(\d{1,5})(?=\s)|(?<=\s)(?<!§\s)(?:(\d{1,5})|\((\d{1,5})\))(?=\s*(?:@\d*\s*)?$)")
_SET_APART = re.compile(r"\s\s|\t")
_PAGE_SIGN = re.compile(r"@\d*(?!\S)")
_MAY_HAVE_A_CALL = re.compile(rf"[\d{RAISED_FIGURES}\u1d43-\u1da0\u02b0-\u02e1]")
_NOTE_CALL = re.compile(
    rf"(?<=[^\W\d]|[»”’\"\u0300-\u036f])[.,;·\u0387]?(\d{{1,3}}|\[\d{{1,3}}\]|[{RAISED_FIGURES}]+)(?![\w(/\\=])"
    r"|([\u1d43-\u1d5b\u1d9c\u1da0\u02b0\u02b2\u02e1])"
)
_SPEAKER = re.compile(
    r"(?:^|(?<=[.;·\u0387\u037e?!)\d]\s)|(?<=\s\s))\s*+(\{[^\W\d]{1,15}\.?\}|(?:[A-ZΑ-ΩἈ-Ὧ]{2,15}[.:]|[Α-Ω][α-ω]{1,3}\.)(?=\s|$))"
)
_SPEAKERS_NAME = re.compile(r"\s*+([^\W\d]{3,20}+)(?:\t|\s*$)")
_INNER_HYPHEN = re.compile("-[α-ωἀ-ῼά-ώ]")
_BROKEN_WORD = re.compile(
    r"(?<![\w\u0300-\u036f])([\w\u0300-\u036f]++)(?<![\dςA-Za-z])-([α-ωἀ-ῼά-ώ][\w\u0300-\u036f]*)"
)
_ACCENT = re.compile("[\u0300\u0301\u0342]")


def _language(text: str) -> Language | None:
    """As `language_in`, but quick for the lines that cannot be modern. Those in Latin letters then count as Latin."""
    text = text[:SAMPLE_CHARACTERS]
    if not _LATIN_LETTER.search(text):
        return "grc" if GREEK_LETTER.search(text) else None
    if not GREEK_LETTER.search(text) and MODERN_WORDS.isdisjoint(text.lower().split()):
        return "lat"
    return language_in(_BRACKETED.sub("", text))


def _is_heading(text: str) -> bool:
    """Whether it names a level and its number, perhaps after the number of its line."""
    numbered = _LINE_NUMBER.match(text)
    start = numbered.end() if numbered and numbered[1] and _is_line_number(int(numbered[1])) else 0
    return named_heading_in(text[start:]) is not None


def _is_line_number(number: int) -> bool:
    return number % 5 == 0 and number <= _LINES_OF_A_PAGE


def _has_figure_at_an_edge(text: str) -> bool:
    return text.lstrip()[:1].isdecimal() or bool(_FIGURE.search(text.rstrip()[-10:]))


def _running_heads(lines: Sequence[Line], is_greek: bool) -> set[int]:
    """The indexes of the short lines with a page number that are in other letters than the text, or come again."""
    found = set()
    pages: dict[str, list[int]] = defaultdict(list)
    edges: dict[tuple[bool, int], int] = {}
    numbered = [index for index, line in enumerate(lines) if _has_figure_at_an_edge(line.text) or line.text[:1] == "\f"]
    for index in sorted({index + step for index in numbered for step in (-1, 0, 1)} - {-1, len(lines)}):
        line = lines[index]
        if len(line.text) > 200 or len(line.text.split()) > _HEAD_WORDS or line.listed or line.rank is not None:
            continue
        paged = _PAGE_AT_AN_EDGE.fullmatch(line.text)
        title = (paged["left"] or paged["right"] if paged else line.text).strip()
        if not paged:
            beside = (_PAGE_ALONE.fullmatch(other.text) for other in lines[max(0, index - 1) : index + 2])
            by_number = any(page and page[1] != "1" for page in beside)
            if title[:1].isupper() and title[-1] not in ",;·-" and not _is_heading(title):
                if by_number and (title.isupper() or line.text.startswith("\f")):
                    found.add(index)
                elif by_number or line.text.startswith("\f"):
                    pages[title].append(index)
        elif (
            (_is_heading(title) or not _is_heading(line.text))
            and any(map(str.isalpha, title))
            and not any(verses_in(title))
        ):
            number = int(paged["before"] or paged["after"])
            if _is_heading(title) and (_is_line_number(number) or title.endswith("line")):
                continue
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


def _foot_of_page(text: str, is_greek: bool, goes_on: Omitted | None, under_number: bool = False) -> Omitted | None:
    """Whether it is a line of the apparatus or of the notes. `goes_on` is what the line above it is."""
    text = text[: 3 * _PRINTED_LINE]
    numbered = _NOTE_NUMBER.match(text)
    rest = text[numbered.end() :] if numbered else text.lstrip()
    # Sections are numbered `2.` too, so under such a number there must be nothing but the reference.
    if (dotted := _DOTTED_NUMBER.match(text)) and is_citation_alone(text[dotted.end() :], strictly=True):
        return Omitted.NOTE
    bare = _BRACKETED.sub("", rest)
    # A line of the text may have a number in one margin and a reference in the other.
    for cited in list(verses_in(bare, 1)):
        bare = bare.replace(cited[0], "")
    sigla = 0 if bare.isupper() else len(_SIGLUM.findall(bare))
    critical, lemma = len(_CRITICAL.findall(bare)), bool(_LEMMA_BRACKET.match(rest))
    figures, abbreviations = len(_NUMBER.findall(bare)), len(_ABBREVIATION.findall(bare))
    latin = len(_LATIN_WORD.findall(bare)) if is_greek else 0
    # One stray siglum does not make an apparatus of a paragraph.
    if (sigla + critical + abbreviations + latin + 1) * _PRINTED_LINE / 2 < len(text) - _PRINTED_LINE / 2:
        return None
    if (critical and (is_greek or sigla or lemma or numbered)) or (lemma and (sigla or numbered)):
        return Omitted.APPARATUS
    if is_citation_alone(rest) and (numbered or goes_on or under_number):
        return Omitted.NOTE
    parted = is_greek and sigla and sigla + latin > 1 and ": " in bare
    if parted or (sigla > (1 if is_greek else 2) and (numbered or figures)):
        return Omitted.APPARATUS
    if numbered and is_greek and (latin > 1 or abbreviations or ((latin or sigla) and (figures or ":" in bare))):
        return Omitted.APPARATUS if sigla else Omitted.NOTE
    if numbered and (numbered[0].rstrip().endswith("]") or (abbreviations and figures)):
        return Omitted.NOTE
    return goes_on if goes_on and (sigla or lemma or latin or abbreviations) else None


def _end_of_foot(lines: Sequence[Line], start: int, heads: Collection[int], is_greek: bool) -> int:
    """Where the page or the block ends, if all from here to there looks like its foot, whose lines may be all Greek."""
    ends = (
        index
        for index in range(start + 1, min(start + _FOOT_LINES, len(lines)) + 1)
        if index == len(lines) or index in heads or lines[index].after_blank or _PAGE_ALONE.fullmatch(lines[index].text)
    )
    stop = next(ends, start)
    at_page_end = stop < len(lines) and (stop in heads or lines[stop].text[0] == "\f" or not lines[stop].after_blank)
    foot = [line.text for line in lines[start:stop]]
    signs = _LATIN_LETTER if is_greek else _SIGLUM
    marked = sum(bool(signs.search(text) or _FIGURE.search(text)) for text in foot)
    is_set_apart = at_page_end or lines[start].after_blank or bool(heads and stop == len(lines))
    return (
        stop
        if is_set_apart
        and (8 if at_page_end else 4) * marked >= len(foot)
        and max(map(len, foot), default=0) <= _PRINTED_LINE
        else start
    )


def _other_lines(
    lines: Sequence[Line], languages: Sequence[Language | None], is_greek: bool
) -> Iterator[Omitted | None]:
    """What each line is, if it is not text."""
    heads = _running_heads(lines, is_greek)
    above: Omitted | None = None
    foot_end = 0
    for index, (line, language) in enumerate(zip(lines, languages, strict=True)):
        text, runs_on = line.text, None if line.after_blank else above
        in_foot = runs_on if runs_on in (Omitted.APPARATUS, Omitted.NOTE) else None
        if index in heads:
            above = Omitted.RUNNING_HEAD
        elif index < foot_end:
            above = _foot_of_page(text, is_greek, above) or above
        elif line.rank is not None or (is_greek and not _SIGN_OF_AN_EDITOR.search(text)) or _is_heading(text):
            above = None
        elif language == "modern" and not (_NOTE_NUMBER.match(text) and not text.lstrip()[0].isalpha()):
            above = Omitted.OTHER_LANGUAGE
        elif language == "modern":
            above = Omitted.NOTE
        elif (is_greek or in_foot or _FIGURE.search(text) or "]" in text) and (
            foot := _foot_of_page(text, is_greek, in_foot, index > 0 and lines[index - 1].text.strip().isdecimal())
        ):
            above, foot_end = foot, _end_of_foot(lines, index, heads, is_greek)
        elif language != "grc" and _is_editors(
            text, is_greek, runs_on, above is None and index > 0 and languages[index - 1] == "lat"
        ):
            above = runs_on if runs_on in (Omitted.NOTE, Omitted.OTHER_LANGUAGE) else Omitted.REMARK
        else:
            above = None
        yield above


def _is_editors(text: str, is_greek: bool, above: Omitted | None, after_latin: bool) -> bool:
    """Whether a line that is not Greek is too little like Latin to be an author's."""
    if not is_greek:
        return above in (Omitted.NOTE, Omitted.OTHER_LANGUAGE) and language_in(text) is None
    words = words_in(_BRACKETED.sub("", text))
    if not words or any(map(GREEK_LETTER.search, words)) or all(map(number_in, words)) or is_reference(text.strip()):
        return False
    is_title = len(words) <= _HEAD_WORDS and words[0][0].isupper() and not after_latin
    return is_title or language_in(text) != "lat" or not MODERN_WORDS.isdisjoint(map(str.lower, words))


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
            latin += is_greek and language == "lat" and len(line.text.split()) > 5 and language_in(line.text) == "lat"
    return kept, latin


def line_numbers(lines: Sequence[Line], omissions: Omissions) -> dict[int, int]:
    """Blank the numbers that a margin gives to every fifth line, and give them by the index of their line."""
    edges: dict[int | None, list[tuple[int, re.Match[str]]]] = defaultdict(list)
    for index, line in enumerate(lines):
        if _has_figure_at_an_edge(line.text) and line.rank is None and any(map(str.isalpha, line.text)):
            for found in _LINE_NUMBER.finditer(line.text):
                if found.lastindex == 1 or not _is_heading(line.text) or _is_heading(line.text[: found.start()]):
                    edges[found.lastindex].append((index, found))
    seen = {(index, int(found[edge or 0])) for edge, margin in edges.items() for index, found in margin}
    in_step = {
        (index, value) for index, value in seen if any((index + step, value + step) in seen for step in (-5, -4, 4, 5))
    }
    numbers = {}
    for edge, margin in edges.items():
        # The TLG sets its line numbers off by several spaces, which tells them from a section at the end of a line.
        apart = [
            (index, found)
            for index, found in margin
            if edge != 1 and _SET_APART.search(found.string[: found.start()][-2:])
        ]
        values = [int(found[edge or 0]) for _, found in margin]
        fifths = [
            each for each, value in zip(margin, values, strict=True) if value % 5 == 0 or (value == 1 and edge != 1)
        ]
        counts_on = sum(second == first + 1 for first, second in pairwise(values))
        for index, found in (
            apart if 2 * len(apart) > len(fifths) else fifths * (len(fifths) > max(counts_on, len(values) / 2))
        ):
            value = int(found[edge or 0])
            # Between two lines that are counted rightly, a number out of step after a full stop opens a section.
            before = f"{lines[index - 1].text} {found.string[: found.start()]}"
            if (
                not apart
                and len(in_step) > 2
                and (index, value) not in in_step
                and before.rstrip()[-1:] in ".;·\u0387?!»"
            ):
                continue
            omissions.add(Omitted.PAGE_MARK, found[0], lines[index].number)
            lines[index].blank(*found.span())
            numbers[index] = value
    return numbers


def blank_page_numbers(lines: Sequence[Line], omissions: Omissions) -> None:
    """Blank the numbers that stand alone on a line, unless they count the sections from one."""
    for line in lines:
        if _SEVERAL_NUMBERS.fullmatch(line.text):
            omissions.add(Omitted.PAGE_MARK, line.text, line.number)
            line.blank()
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
    """Blank labels such as `ΣΩ.`, if there are several that open a line, and names that come again on their own."""
    names = [(line, found) for line in lines if (found := _SPEAKERS_NAME.match(line.text)) and found[1].isupper()]
    if len({found[1] for _, found in names}) < len(names):
        for line, found in names:
            omissions.add(Omitted.SPEAKER, found[1], line.number)
            line.blank(*found.span(1))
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
    if _INNER_HYPHEN.search(line.text):
        line.text = _BROKEN_WORD.sub(rejoined, line.text)
