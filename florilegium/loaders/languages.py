"""Telling Greek and Latin from the languages of their editors, and from Greek that is not in Unicode."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import filterfalse
from typing import Literal

import numpy as np

from florilegium.schema.spans import Span
from florilegium.schema.text import Text
from florilegium.text.tokens import GREEK_LETTER, words_in

Language = Literal["grc", "lat", "modern"]

LEGACY_FONT = (
    "is Greek in a legacy font, such as SPIonic, Graeca or BibleWorks', or in some other way in Latin letters; "
    "convert it to Unicode, or copy it again from a Unicode source"
)

MOST_LEFT_OUT = 0.8
"""A file with a greater share of a modern language is a study that quotes, and not a text with its translation."""

# English, German, French, Italian, Spanish and Dutch. None of them is also a usual Latin word.
_MODERN_WORDS = """
    the and of to that this these those with for from by on are was were be been not but which who what when
    his her their they them you your we our my she its have has had will shall would there than then or if
    god lord gott herr see also him all one said may upon into because
    der die das und ist den dem des ein eine einen einem einer nicht mit von zu zum zur auf für sich auch als aus
    bei nach wie wird werden sind ich er sie wir ihr ihre ihm ihn ihnen sein seine aber oder über dass daß vgl
    im vom denn noch nur wenn war hat haben
    le la les du un une dans pour sur avec pas ne ce cette ces il ils elle nous vous je sont au aux ou où mais comme
    son leur été être était à voir dieu
    che della delle dello dei degli del nel nella gli con è sono anche come più questo questa alla dal dalla era lo
    el los las y por para como pero sus al fue dios en het een van niet zijn
"""
_ALSO_LATIN = {"die", "dei", "ne", "his", "das", "des", "sus", "sono", "en", "sur", "era", "come", "como"}
MODERN_WORDS = frozenset(
    form for word in set(_MODERN_WORDS.split()) - _ALSO_LATIN for form in (word, word.capitalize())
)
_LATIN_WORDS = """
    et in est non ut ad cum quod qui quae sed si ex ab enim autem nec etiam hoc haec esse sunt quia per de aut
    atque ac vel uel quam quo sic ita nam ergo igitur deus dei deo se me te ille ipse id eo ea pro sicut nisi neque
"""
_LATIN_WORD = re.compile(
    "|".join(_LATIN_WORDS.split()) + r"|\w+(?:u[sm]|ae|æ|[aeiu]nt|tur|que|[ae]m|[aei]t|[ai]s|os|i[oa]|[aei]re)"
)
_MODERN_SPELLING = re.compile("[wßäöüéèêàùñç]|sh|ght|ing$|[^aeiou]y$|ck|tz")
_LATIN_LETTER = re.compile("[A-Za-z]")
SAMPLE_CHARACTERS = 2000
_SAMPLE = 300
_CITED_WORDS = 3

# Fonts of before Unicode put accents on signs and capitals: lo,goj in BibleWorks', lovgo" in Graeca, lÒgoj in WinGreek.
_LEGACY_WORD = re.compile(
    r"""[a-zA-Z][,./\\|=`~^;"\[\]{}<>@#$%&*+][a-z]|[a-z][A-Z¡-¿À-Þ]|[aeiouhw]j\b|\bka[iˆ]|[™¢Ð]|[ÎÏ][\x80-¿]|á[¼½¾¿]"""
)
_TRANSLITERATED = re.compile(r"\b(?:kai|ho|tou|t[eē]s|t[oō]n|t[eē]n|gar)\b")
_FINAL_J = re.compile(r"[aeiouhw][/\\=]?j\b")


def _count(test: Callable[[str], object], words: Sequence[str]) -> int:
    return len(list(filter(test, words)))


def greek_share(words: Sequence[str]) -> float:
    return _count(GREEK_LETTER.search, words) / len(words)


def language_of(words: Sequence[str]) -> Language | None:
    """The language of most of these words, where their letters and commonest words show one.

    >>> [language_of(text.split()) for text in ("ὁ λόγος ἦν", "in principio erat", "Das ist die Rede", "Clemens")]
    ['grc', 'lat', 'modern', None]
    """
    others = list(map(str.lower, filterfalse(GREEK_LETTER.search, words)))
    if 2 * len(others) < len(words):
        return "grc"
    uncommon = list(filterfalse(MODERN_WORDS.__contains__, others))
    common = len(others) - len(uncommon)
    spelt, latin = _count(_MODERN_SPELLING.search, uncommon), _count(_LATIN_WORD.fullmatch, uncommon)
    # French has many words that look Latin, and Latin very few of the modern ones.
    if (common or spelt > 2) and 2 * common + spelt > latin and 8 * (common + spelt) >= len(others):
        return "modern"
    return "lat" if latin and 5 * latin >= len(others) else None


def language_in(text: str) -> Language | None:
    return language_of(words_in(text[:SAMPLE_CHARACTERS]))


def sample_of(text: Text) -> list[str]:
    """Words from all over a text."""
    return [text.words.values[index] for index in text.words.indexes[:: 1 + len(text) // _SAMPLE].tolist()]


def is_latin(words: Sequence[str]) -> bool:
    """Words in Latin letters have the benefit of the doubt, since a list of names or numerals shows no language."""
    in_its_letters = 2 * _count(_LATIN_LETTER.search, words) > len(words)
    return in_its_letters and language_of(words) != "modern"


def looks_like_legacy_font(text: str) -> bool:
    """Whether the text is Greek that only a font of before Unicode, or a lost encoding, would show as Greek."""
    tokens = text.split()
    is_transliterated = len(_TRANSLITERATED.findall(text)) > max(1, len(tokens) / 20)
    return is_transliterated or 4 * _count(_LEGACY_WORD.search, tokens) > len(tokens)


def looks_like_spionic(text: str) -> bool:
    """SPIonic and its like are close to Beta Code, but end their words in j, and put breathings on figures."""
    return "/" in text and len(_FINAL_J.findall(text)) > max(1, len(text.split()) / 15)


def _runs_not_in_greek(text: Text, passage: Span) -> Iterator[Span]:
    """The passage without its Greek, apart from the few words that a translator may cite."""
    words = text.words.between(*passage)
    others = np.flatnonzero([not GREEK_LETTER.search(word) for word in words]) + passage.start
    for run in np.split(others, np.flatnonzero(np.diff(others) > _CITED_WORDS + 1) + 1):
        yield Span(int(run[0]), int(run[-1]) + 1)


def modern_passages(text: Text, passages: Sequence[Span]) -> Iterator[tuple[int, Span]]:
    """The words in a modern language, with the index of their passage. A passage with none costs next to nothing."""
    modern = np.fromiter(map(MODERN_WORDS.__contains__, text.words.values), bool)[text.words.indexes]
    before = np.concatenate([[0], np.cumsum(modern)])
    starts, stops = np.array(passages, dtype=np.int64).reshape(-1, 2).T
    for index in np.flatnonzero(before[stops] > before[starts]).tolist():
        for run in _runs_not_in_greek(text, passages[index]):
            common = before[run.stop] - before[run.start]
            if run.size > _CITED_WORDS and 25 * common > run.size and language_of(text.words.between(*run)) == "modern":
                yield index, run
