"""What editors write around references and between them: "cf.", "et par.", brackets, and lists of several works."""

import re
import unicodedata
from collections.abc import Iterator

from florilegium.engine.references.parsing import LEVEL_NAMES
from florilegium.engine.references.versions import NUMBERINGS
from florilegium.text.authors import works_cited_alone
from florilegium.text.books import books_named
from florilegium.text.numerals import roman_value

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_RAISED_LETTERS = str.maketrans("ᵃᵇᶜᵈᵉ", "abcde")
_COMPARE = (
    r"(?:(?i:(?:cfr?|cp|vgl|vid|comp)\.\s*|(?:cfr?|see|siehe|voir|vide|vedi|véase|v\.|e\.g\.,?)\s+)|s\.\s+)"
    r"(?:(?:also|auch|aussi|anche|e\.g\.,?)\s+)?"
)
_INTRODUCTION = re.compile(_COMPARE)
_IN_BRACKETS = re.compile(r"\((.*)\)[.,;]*|\[((?!urn:)[^\[\]]* [^\[\]]*\d[^\[\]]*)\][.,;]*")
# "and parallels", "and elsewhere", a doubt, and the Hexaplaric translator with the page of Field's edition.
_REMARK = re.compile(
    r"(?<=[\da-fIVXLCsqv.])(?: ?(?:(?:[ἈΣΘ]\.?|ε[ʹ’´΄])\??(?= |$)|\(Field [^()]*\)|\(\?\)|\?|//)"
    r"|,? (?:(?:et|and|und|u\.|e|y) ?)?(?:(?:parr?|pll|al|id|etc|u\. ?[aö])\b\.?|parallels?|alibi|ailleurs))+[.,;]*$"
)
_LONGEST_REMARK = 200
_ORDINAL = re.compile(r"^(?:(1)st|(2)nd|(3)rd|(4)th|([1-4])[ªº°]|(I{1,3}|IV)(?=R\b|[A-Z][a-z]+\b)) ?")
_JOINED_VERSION = re.compile(r"^((?:\d ?)?[A-Z][a-zäö]+)(?:LXX|\(LXX\)) ")
_SAINT = re.compile(r"^(?:St|Saint|Ev|Evang)\.? (?=([^\W\d]+))")

_AND = r"(?:(?i:et|and|und)|e|y|ex(?= [A-Z])|u\.|[&+=]|//?|\|\||parr?\.?)"
_BETWEEN = re.compile(rf" ?(?P<mark>[;:,.][;,. ]*)(?P<and>{_AND} )?(?:{_COMPARE})?| (?P<word>{_AND} |{_COMPARE})+")
_NAME = re.compile(r"(?:(?P<ordinal>[1-4]|(?:I{1,3}|IV)\b)(?P<dot>\.)? ?)?(?P<name>[^\W\d]+)(?P<more>[ :](?=[^\W\d]))?")
_HAS_PLACE = re.compile(r"(?:[1-4]\.? ?|\[)?[^\W\d].{0,400}?(?:\d|[ .,][IVXLC]+\b)")
_REFERENCE_IN_BRACKETS = re.compile(rf" ?\((?:{_COMPARE}|{_AND} ?)?((?:[1-4] ?)?([^\W\d]+)\.?,? [^()]+)\)")


def cleaned(text: str) -> str:
    """The reference without what an editor writes around it: brackets, "cf.", "par." and final punctuation."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).translate(_RAISED_LETTERS)
    text = " ".join(text.split())
    if (inner := _IN_BRACKETS.fullmatch(text)) and _is_balanced(inside := inner[1] or inner[2] or ""):
        text = inside.strip()
    if introduction := _INTRODUCTION.match(text):
        text = text[introduction.end() :]
    if (saint := _SAINT.match(text)) and books_named(saint[1]):
        text = text[saint.end() :]
    if "LXX" in text:
        text = _JOINED_VERSION.sub(r"[LXX] \1 ", text)
    if ordinal := _ORDINAL.match(text):
        text = f"{ordinal[ordinal.lastindex or 0]} {text[ordinal.end() :]}"
    remark = None if text[-1:].isdecimal() else _REMARK.search(text, max(0, len(text) - _LONGEST_REMARK))
    return text[: remark.start() if remark else None].rstrip(".,;: ")


def parts(text: str) -> list[str]:
    """A cleaned text, cut wherever the name of a work follows a place in another.

    >>> parts("Is., LV, 3 ; LXI, 8, et cf. I Cor., II, 7 (Mt 5,3)")
    ['Is., LV, 3 ; LXI, 8', 'I Cor., II, 7', 'Mt 5,3']
    """
    return [cleaned(part) for part in _cut(_REFERENCE_IN_BRACKETS.sub(_as_next_part, text))]


def _as_next_part(found: re.Match[str]) -> str:
    """`(Lk 6:20)` is a further reference. `(Ps 22:1 LXX)` after a psalm is the same one again."""
    name = _NAME.match(found[1])
    is_book = name and books_named(name[0]) and (found[2] == "Mt" or found[2].casefold() not in NUMBERINGS)
    is_same = found[2] in found.string[: found.start()] or found[1].rpartition(" ")[2].casefold() in NUMBERINGS
    return f"; {found[1]}" if is_book and not is_same else found[0]


def _cut(text: str) -> Iterator[str]:
    start = 0
    for gap in _BETWEEN.finditer(text):
        if gap.start() > start and _begins_with_name(text, gap):
            before = text[start : gap.start()]
            if _HAS_PLACE.match(before) and _is_balanced(before):
                yield before
                start = gap.end()
    yield text[start:]


def _begins_with_name(text: str, gap: re.Match[str]) -> bool:
    if text.startswith(("[", "urn:"), gap.end()):
        return True
    found = _NAME.match(text, gap.end())
    if not found or not _HAS_PLACE.match(text, gap.end()):
        return False
    name, is_clear_break = found["name"], ";" in gap[0] or not gap["mark"] or bool(gap["and"])
    if found["ordinal"]:
        # In "Mt 5, 3. Joh 1, 1" the 3 is a verse.
        whole = f"{found['ordinal']} {name}"
        is_verse = found["dot"] and books_named(name) and not is_clear_break
        return not is_verse and bool(books_named(whole) or works_cited_alone(whole) or (";" in gap[0] and name[1:]))
    if roman_value(name.replace("Ι", "I").replace("Χ", "X")):
        return name == "LXX" and bool(found["more"])
    return name.casefold() not in LEVEL_NAMES.keys() - {"col"} and bool(
        books_named(name) if name.islower() else name[1:] or found.string.startswith(". ", found.end())
    )


def _is_balanced(text: str) -> bool:
    depth = 0
    for bracket in re.findall(r"[()\[\]]", text):
        if (depth := depth + (1 if bracket in "([" else -1)) < 0:
            return False
    return depth == 0
