"""From the text that follows a work's name to the reference model. The syntax is in `grammar.lark`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple, cast

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from florilegium.schema.errors import UnresolvedError
from florilegium.schema.reference import WORD, Coordinate, Interval, Point, Position, Reference
from florilegium.text.numerals import unshortened

_USUAL_LEVELS = ("book", "chapter", "paragraph", "section", "verse", "page", "column", "line", WORD)
_PLURALS = {f"{level}s": level for level in _USUAL_LEVELS}
_PLURALS |= {"pp": "page", "ll": "line", "vv": "verse", "cols": "column", "§§": "section"}
LEVEL_NAMES = {level: level for level in _USUAL_LEVELS} | _PLURALS
LEVEL_NAMES |= {"w": WORD, "p": "page", "l": "line", "v": "verse", "ch": "chapter", "chap": "chapter"}
LEVEL_NAMES |= {"col": "column", "§": "section"}
_LETTERED = re.compile(r"(\d+)[a-z]*")
_LETTER = re.compile("[a-z]")

Path = tuple[Coordinate, ...]


class _Quoted(str):
    """A label that was written in quotation marks, and so is whole."""

    __slots__ = ()


class _Item(NamedTuple):
    start: Path
    end: Path | None


class _Part(NamedTuple):
    """A list as it was written, before the coordinates that its paths leave out are filled in."""

    items: Sequence[_Item]
    excluded: Sequence[_Item] = ()
    only: "_Part | None" = None


@lru_cache(maxsize=1 << 16)
def parse(locator: str, full_paths: bool = False) -> tuple[Reference, ...]:
    """One reference for each part between semicolons. With `full_paths`, as in a CTS URN, nothing is left out."""
    try:
        parts = cast("Sequence[_Part]", _parser().parse(locator))
    except UnexpectedInput as error:
        at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        place = "it stops short" if at_end else f"{locator[error.pos_in_stream :][:30]!r} is not understood"
        raise UnresolvedError(f"{place}; write it like 6:44-46, 17.1.4.8-5.2 or lines 4 to 8 but 6") from None
    try:
        return tuple(_reference(part, full_paths) for part in parts)
    except RecursionError:
        raise UnresolvedError("it has more levels than any text") from None


def level_name(written: str) -> str:
    """A level's name in lower case, and in full and in the singular if it is a usual one."""
    name = written.strip().removesuffix(".").casefold()
    return LEVEL_NAMES.get(name, name)


def continued_label(label: str, previous: str, ends_range: bool) -> str:
    """A lone letter continues the number before it, as in `100b-d`, and so do the last digits in `105-12`."""
    if lettered := _LETTER.fullmatch(label) and _LETTERED.fullmatch(previous):
        return lettered[1] + label
    return unshortened(label, previous) if ends_range else label


@cache
def _parser() -> Lark:
    grammar = files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", postlex=_Separators(), transformer=_Parts())


class _Separators:
    """Decides which dots, commas and colons divide levels and which make a list."""

    always_accept = ("SEPARATOR", "ROMAN")

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        tokens = list(stream)
        divider, levels, listing = "", set[str](), False
        for token, following in zip(tokens, [*tokens[1:], None], strict=False):
            if token == ";":
                divider, levels, listing = "", set(), False
            elif token.type == "LEVEL":
                levels.add(name := level_name(token))
                listing = name == WORD or token.strip(". ").casefold() in _PLURALS

            if token.type == "ROMAN":
                yield token.update("LABEL", token.strip().removesuffix("."))
                yield token.update("_DOWN")
            elif token.type != "SEPARATOR":
                yield token
            elif following and following.type == "LEVEL":
                if level_name(following) in levels:
                    yield token.update("_AND")
            elif listing and token == ",":
                yield token.update("_AND")
            else:
                divider = divider or token
                yield token.update("_AND" if token not in (divider, ":") else "_DOT" if token == "." else "_DOWN")


@v_args(inline=True)
class _Parts(Transformer[Token, Sequence[_Part]]):
    def start(self, *parts: _Part) -> Sequence[_Part]:
        return parts

    def exclusion(self, kept: _Part, excluded: _Part) -> _Part:
        return _Part(kept.items, excluded=excluded.items)

    def precision(self, whole: _Part, only: _Part) -> _Part:
        return _Part(whole.items, only=only)

    def list(self, *items: _Item) -> _Part:
        return _Part(items)

    def item(self, start: Path, end: Path | None = None) -> _Item:
        return _Item(start, end)

    def path(self, *steps: Coordinate) -> Path:
        return steps

    def named(self, level: Token, step: Coordinate) -> Coordinate:
        return replace(step, level=level_name(level))

    def dotted(self, step: Coordinate) -> Coordinate:
        return Coordinate(step.label, may_be_word=True, alternative=step.alternative)

    def subreference(self, token: Token) -> Coordinate:
        form, _, occurrence = token[1:].removesuffix("]").partition("[")
        return Coordinate(form, WORD, occurrence=int(occurrence or 1))

    def step(self, token: Token, alternative: Token | None) -> Coordinate:
        if token.type == "LAST":
            return Coordinate(Position.LAST)
        label = _Quoted(token[1:-1].replace('""', '"')) if token.type == "QUOTED" else token.removesuffix(".")
        return Coordinate(label, alternative=alternative[1:-1] if alternative else None)


def _reference(part: _Part, full_paths: bool) -> Reference:
    only = part.only and _reference(part.only, full_paths)
    references: list[Reference] = []
    previous: Path = ()
    for item in (*part.items, *part.excluded):
        previous = start = item.start if full_paths else _completed(item.start, previous, ends_range=False)
        if item.end is None:
            references.append(_point(start, only))
        else:
            previous = end = item.end if full_paths else _completed(item.end, start, ends_range=True)
            references.append(_interval(start, end, only))
    if len(references) == 1:
        return references[0]
    count = len(part.items)
    return replace(references[0], inclusions=tuple(references[1:count]), exclusions=tuple(references[count:]))


def _completed(path: Path, previous: Path, ends_range: bool) -> Path:
    """The path with the leading coordinates that it shares with the one before."""
    levels = [coordinate.level for coordinate in previous]
    unnamed = next((index for index, coordinate in enumerate(path) if coordinate.level), len(path))
    named = path[unnamed].level if unnamed < len(path) else None
    shared = (levels.index(named) if named and named in levels else len(previous)) - unnamed
    if not previous or shared < 0:
        return path
    if unnamed:
        first, replaced = path[0], previous[shared]
        label = first.label
        if isinstance(label, str) and not isinstance(label, _Quoted) and isinstance(replaced.label, str):
            label = continued_label(label, replaced.label, ends_range)
        path = (Coordinate(label, replaced.level, replaced.may_be_word, first.alternative), *path[1:])
    return (*previous[:shared], *path)


def _point(path: Path, precision: Reference | None = None) -> Point:
    return Point(path[0], precision=_point(path[1:], precision) if len(path) > 1 else precision)


def _interval(start: Path, end: Path, precision: Reference | None) -> Reference:
    if len(start) > 1 and len(end) > 1 and start[0] == end[0]:
        return Point(start[0], precision=_interval(start[1:], end[1:], precision))
    return Interval(_point(start), _point(end), precision=precision)
