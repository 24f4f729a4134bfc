"""Running text split into words and the gaps between them."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from florilegium.schema.text import Column, Text

JOIN = "\x02"
"""Stands where a word goes on across a line or a page, whatever whitespace lies around it. XML cannot hold it."""

_CLOSING_QUOTE = "\x03"
_GREEK = "\u0386\u0388-\u03ff\u1f00-\u1fbc\u1fc2-\u1fcc\u1fd0-\u1fdb\u1fe0-\u1fec\u1ff2-\u1ffc"
_LATIN = "A-Za-z\u00b5\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u1e00-\u1eff\ufb00-\ufb06"
_OTHER_SCRIPTS = (
    "\u0370-\u0373\u0376\u0377\u0400-\u0481\u0531-\u0587\u05d0-\u05ea\u0620-\u064a\u0710-\u072f\u2c80-\u2ce4"
)
_MARKS = "\u0300-\u036f\u05b0-\u05bd\u05c1\u05c2\u0730-\u074a"
_INVISIBLE = "\u00ad\u200b-\u200d\u2060"
_SYMBOLS = "\u2206\u2126\u2211\u220f"
_ALPHABETS = f"{_GREEK}{_LATIN}{_OTHER_SCRIPTS}{_SYMBOLS}"
_LETTERS = f"[{_ALPHABETS}][{_ALPHABETS}{_MARKS}]*+"
# A PDF gives the signs of mathematics for Greek letters, and its ligatures as they are printed.
_AS_TYPED = str.maketrans(
    dict(zip(f"{_SYMBOLS}\u00b5", "ΔΩΣΠμ", strict=True))
    | dict(zip("\ufb00\ufb01\ufb02\ufb03\ufb04\ufb05\ufb06", ("ff", "fi", "fl", "ffi", "ffl", "st", "st"), strict=True))
    | dict.fromkeys(_INVISIBLE, "")
)
_NOT_AS_TYPED = re.compile(f"[{re.escape(''.join(map(chr, _AS_TYPED)))}]")
_HYPHENS = r"-\u2010\u2011\u00ad\u00ac\u2e17"
_OPENING, _CLOSING = r"\[⟨\u2329\u3008<‹⟦{(", r"\]⟩\u232a\u3009>›⟧})"
_BREAK = rf"[{_HYPHENS}]?\s*+{JOIN}[\s{JOIN}]*+|[{_HYPHENS}]\s++|\ufffe\s*+"
_LOOSE_BREATHING = "\u0375\u1fbf\u1ffe\u1fcd-\u1fcf\u1fdd-\u1fdf"
_APOSTROPHES = "\u2019\u02bc\u1fbd\u1fbf'"
_NUMERAL_SIGNS = "\u0374\u02b9\u0384\u00b4\u2032"

GREEK_LETTER = re.compile(f"[{_GREEK}]")

_WORD = re.compile(
    rf"""(
        [{_ALPHABETS}]++ (?=[,.;·]|[ ][^\s{JOIN}])  # Nearly every word is as simple as this.
      | (?=[^\s,.]) (?: [{_LOOSE_BREATHING}] | [{_OPENING}](?={_LETTERS}[{_CLOSING}]{_LETTERS}) )?
        {_LETTERS}
        (?: (?![ ][^\s{JOIN}])  # Most words end here, and this spares them the search for a continuation.
            (?: [{_OPENING}]{_LETTERS}[{_CLOSING}](?:{_LETTERS})?
              | (?:(?!\u00ad\s)[{_OPENING}{_CLOSING}|{_INVISIBLE}])*+ (?:{_BREAK})? [{_OPENING}]?+ {_LETTERS} )
        )*+
        (?: (?<=[{_GREEK}{_MARKS}]) (?: (?<!ς)[{_APOSTROPHES}] | [{_NUMERAL_SIGNS}] ) )?
    )""",
    re.VERBOSE,
)
_BREAKS = re.compile(_BREAK)
_WHITESPACE = re.compile(rf"[\s{JOIN}]+")
_SPACE_BEFORE_STOP = re.compile("^ (?=[,.:;·\u037e\u0387](?![.]))")
# A Greek word can end only in a vowel, ν, ρ or ς, and few elided words do.
_QUOTED = re.compile(
    rf"(‘[^‘]{{0,2000}}?(?:[^\w{_MARKS}]|[^\Wβγδζθκλμπστφχξψ]|[{_MARKS}]))"
    r"(?<!\b[δΔ]ι)(?<!\b[πΠ]αρ)(?<!\b[ἵἀἄἆ][νρ])(?<!\bτ[ιί]ν)’"
)


class Tokens(NamedTuple):
    """A text, and where each of its words starts and stops in the string that it was made from."""

    text: Text
    starts: NDArray[np.int64]
    stops: NDArray[np.int64]


def _pieces(string: str) -> list[str]:
    """Gaps and words in turn."""
    if "‘" in string:
        string = _QUOTED.sub(rf"\1{_CLOSING_QUOTE}", string)
    return _WORD.split(string)


def _rejoined(word: str) -> str:
    word = word if word.isalpha() else _BREAKS.sub("", word)
    return word.translate(_AS_TYPED) if _NOT_AS_TYPED.search(word) else word


def tidy_gap(gap: str) -> str:
    """The gap with single spaces, and none before a stop, where only the layout of a file puts one."""
    return _SPACE_BEFORE_STOP.sub("", _WHITESPACE.sub(" ", gap.replace("\N{WORD JOINER}", ""))).replace(
        _CLOSING_QUOTE, "’"
    )


def _rejoined_all(words: Sequence[str]) -> Sequence[str]:
    """Few words need it, and most texts have none that is not as it was typed."""
    if _NOT_AS_TYPED.search(letters := "".join(words)):
        return list(map(_rejoined, words))
    if letters.isalpha():
        return words
    return [word if word.isalpha() else _BREAKS.sub("", word) for word in words]


def _tidied_all(gaps: Sequence[str]) -> Sequence[str]:
    return list(map(tidy_gap, gaps))


def _packed(strings: Sequence[str], tidy: Callable[[Sequence[str]], Sequence[str]]) -> Column:
    """A column of the tidied strings, with each distinct one tidied once."""
    column = Column.of(strings)
    if (tidied := tuple(tidy(column.values))) == column.values:
        return column
    merged = Column.of(tidied)
    return Column(merged.values, merged.indexes[column.indexes])


def tokenise(string: str) -> Tokens:
    """Split running text. A word keeps its elision mark and the brackets inside it, and loses a line-end hyphen.

    >>> text = tokenise("ἀλλ’ [ἐν] λό[γ]ῳ τριχο- ειδεῖ.").text
    >>> text.words.between(), text.gaps.between()
    (['ἀλλ’', 'ἐν', 'λό[γ]ῳ', 'τριχοειδεῖ'], ['', ' [', '] ', ' ', '.'])
    """
    pieces = _pieces(string)
    ends = np.cumsum(np.fromiter(map(len, pieces), np.int64, len(pieces)))
    gaps = pieces[::2]
    gaps[0] = gaps[0].lstrip()
    gaps[-1] = gaps[-1].rstrip()
    return Tokens(Text(_packed(pieces[1::2], _rejoined_all), _packed(gaps, _tidied_all)), ends[:-1:2], ends[1::2])


def words_in(string: str) -> list[str]:
    """The words of a phrase, split as those of an edition are."""
    return [_rejoined(word) for word in _pieces(string)[1::2]]


def split_token(token: str) -> tuple[str, str, str]:
    """The punctuation before, the word and the punctuation after, in what a treebank gives as one token.

    >>> split_token("⸀λόγος,"), split_token("·")
    (('⸀', 'λόγος', ','), ('·', '', ''))
    """
    if len(pieces := _WORD.split(token)) == 1:
        return token, "", ""
    return pieces[0], "".join("".join(pieces[1:-1]).split()), pieces[-1]
