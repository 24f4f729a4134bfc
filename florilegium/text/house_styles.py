"""House styles: how a publisher prints references. One is built in for each language, and a file may change it."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from florilegium.schema.errors import InputError, RefusedError
from florilegium.schema.reference import CitationStyle, Numbering
from florilegium.schema.settings import OwnStyle
from florilegium.schema.value import Value
from florilegium.text.books import BOOK_ORDERS, BOOKS, Book, books_named
from florilegium.text.names import name_key

LARGEST_STYLE_FILE = 100_000

_HISTORY = "GEN EXO LEV NUM DEU JOS JDG RUT 1SA 2SA 1KI 2KI 1CH 2CH EZR NEH TOB JDT EST"
_WISDOM_AND_PROPHETS = (
    "JOB PSA PRO ECC SNG WIS SIR ISA JER LAM BAR LJE EZK DAN SUS BEL HOS JOL AMO OBA JON MIC NAM HAB ZEP HAG ZEC MAL"
)
_ORDERS: dict[str, Sequence[str]] = {
    **{name.casefold(): codes for name, codes in BOOK_ORDERS.items()},
    "septuagint": tuple(BOOKS),
    "vulgate": f"{_HISTORY} {_WISDOM_AND_PROPHETS} 1MA 2MA".split(),
    "catholic": f"{_HISTORY} 1MA 2MA {_WISDOM_AND_PROPHETS}".split(),
}
# After a chapter, between verses, between sources, for "compare", and the order of the books.
_BUILT_IN = {
    CitationStyle.ENGLISH: (":", ", ", "; ", "cf.", "septuagint"),
    CitationStyle.FRENCH: (", ", ".", " ; ", "cf.", "catholic"),
    CitationStyle.GERMAN: (",", ".", "; ", "vgl.", "catholic"),
    CitationStyle.ITALIAN: (",", ".", "; ", "cfr.", "catholic"),
    CitationStyle.LATIN: (", ", ". ", "; ", "cf.", "vulgate"),
    CitationStyle.SPANISH: (",", ".", "; ", "cf.", "catholic"),
}
_ROMAN_ORDINALS = {"1": "I", "2": "II", "3": "III", "4": "IV"}


class HouseStyle(Value):
    """All that decides how a reference is printed. Books are given by their codes."""

    language: CitationStyle
    abbreviations: dict[str, str]
    names: dict[str, str]
    order: tuple[str, ...]
    after_chapter: str
    between_verses: str
    between_sources: str
    dash: str = "-"
    short_ranges: bool = False
    """Whether 105-112 is printed as 105-12."""
    compare: str
    numberings: tuple[Numbering, ...] = ()
    """That in which every Bible is cited, and another to stand beside it. With none, each edition has its own."""

    def book_name(self, code: str) -> str:
        """In full, for a heading."""
        return self.names[code]

    def book_rank(self, code: str) -> int:
        return self.order.index(code)


@cache
def house_style(style: CitationStyle | OwnStyle | None) -> HouseStyle:
    """A built-in style, or one with a publisher's changes. Without either it is the English one."""
    if not isinstance(style, OwnStyle):
        return _built_in(style or CitationStyle.ENGLISH)
    base = _built_in(style.based_on)
    changes = style.model_dump(exclude={"based_on", "numbering"}, exclude_none=True)
    changes |= {"abbreviations": base.abbreviations | style.abbreviations, "names": base.names | style.names}
    changes |= {"order": _completed(style.order or base.order), "numberings": style.numbering or ()}
    # Whichever of the comma and the full stop does not follow the chapter is left for lists.
    if style.after_chapter and not style.between_verses:
        changes["between_verses"] = "." if style.after_chapter[0] == "," else ", "
    elif style.between_verses and not style.after_chapter and style.between_verses[0] == base.after_chapter[0]:
        changes["after_chapter"] = ":"
    return base.model_copy(update=changes)


def style_named(style: CitationStyle | OwnStyle | str | Path) -> CitationStyle | OwnStyle:
    """A built-in style by its name, or a publisher's from its TOML file."""
    if isinstance(style, OwnStyle):
        return style
    if isinstance(style, str) and style.casefold() in tuple(CitationStyle):
        return CitationStyle(style.casefold())
    if not (path := Path(style).expanduser()).is_file():
        raise RefusedError(
            f"{str(style)!r} is no citation style and no file. Use {', '.join(CitationStyle)} or a file."
        )
    if path.stat().st_size > LARGEST_STYLE_FILE:
        raise InputError(path, f"a style has at most {LARGEST_STYLE_FILE:,} bytes")
    try:
        return _own_style(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except UnicodeDecodeError:
        raise InputError(path, "it is not UTF-8; save it as plain text in UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(path, f'{error}; write each line like based_on = "french", with straight quotes') from None
    except ValidationError as error:
        raise InputError(path, _cause(error)) from None
    except ValueError as error:
        raise InputError(path, str(error)) from None


def _own_style(written: dict[str, Any]) -> OwnStyle:
    """The file may name books in any way, and give a single numbering or the name of an order."""
    base = str(written.get("based_on", "")).casefold()
    if base not in tuple(CitationStyle):
        raise ValueError(
            f'it must begin with a line like based_on = "french"; the styles are {", ".join(CitationStyle)}'
        )
    language, fields = CitationStyle(base), written | {"based_on": base}
    for table in ("abbreviations", "names"):
        if isinstance(books := written.get(table), dict):
            fields[table] = {_code(name, language): printed for name, printed in books.items()}
    if isinstance(order := written.get("order"), str):
        if order.casefold() not in _ORDERS:
            raise ValueError(f"order: {order!r} is not known; use {', '.join(_ORDERS)} or a list of books")
        fields["order"] = _ORDERS[order.casefold()]
    elif isinstance(order, list):
        fields["order"] = [_code(str(name), language) for name in order]
    if isinstance(numbering := written.get("numbering"), str | list):
        fields["numbering"] = [
            str(each).casefold() for each in ([numbering] if isinstance(numbering, str) else numbering)
        ]
    style = OwnStyle.model_validate(fields)
    _check_names(house_style(style))
    return style


def _check_names(style: HouseStyle) -> None:
    bearers: dict[str, str] = {}
    for code, name in (*style.abbreviations.items(), *style.names.items()):
        if (other := bearers.setdefault(name_key(name), code)) != code:
            raise ValueError(f"{name} would be both {BOOKS[other].name} and {BOOKS[code].name}; give each its own name")


def _cause(error: ValidationError) -> str:
    fault = error.errors()[0]
    key = str(fault["loc"][0]) if fault["loc"] else ""
    if fault["type"] == "extra_forbidden":
        return f"{key} is not part of a style; these are: {', '.join(OwnStyle.model_fields)}"
    if fault["type"] == "string_pattern_mismatch":
        return f"{key}: {fault['input']!r} could not be read back as a reference"
    return ": ".join(filter(None, [key, fault["msg"].removeprefix("Value error, ")]))


def _code(name: str, language: CitationStyle) -> str:
    if len(books := books_named(name, language)) != 1:
        raise ValueError(f"{name!r} does not name one biblical book; give its full name")
    return books[0].code


def _built_in(language: CitationStyle) -> HouseStyle:
    after_chapter, between_verses, between_sources, compare, order = _BUILT_IN[language]
    names = {code: _printed_names(book, language) for code, book in BOOKS.items()}
    return HouseStyle(
        language=language,
        abbreviations={code: short for code, (short, _) in names.items()},
        names={code: full for code, (_, full) in names.items()},
        order=_completed(_ORDERS[order]),
        after_chapter=after_chapter,
        between_verses=between_verses,
        between_sources=between_sources,
        compare=compare,
    )


def _printed_names(book: Book, language: CitationStyle) -> tuple[str, str]:
    short, full = book.styles[language][:2]
    if language is not CitationStyle.LATIN:
        return short, full
    short, full = (_ROMAN_ORDINALS.get(name[0], name[0]) + name[1:] for name in (short, full))
    return short if short == full else f"{short.replace('Ps ', 'Ps. ').replace('Ep ', 'Ep. ')}.", full


def _completed(order: Sequence[str]) -> tuple[str, ...]:
    """Every book. Those that an order leaves out come at the end of their testament."""
    codes = list(dict.fromkeys([*order, *BOOKS]))
    return tuple(sorted(codes, key=lambda code: BOOKS[code].new_testament))
