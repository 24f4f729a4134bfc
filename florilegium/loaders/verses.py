"""Tables with a verse to a row: its reference, in one column or several, and then its text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from florilegium.loaders import plain
from florilegium.loaders.draft import Description, Draft
from florilegium.loaders.identity import describe_book
from florilegium.loaders.limits import CITATION_LEVELS
from florilegium.loaders.options import ReadOptions
from florilegium.loaders.sources import Source
from florilegium.loaders.tables import AS_TEXT, Record, Row, records_in, rows_in
from florilegium.schema.errors import InputError

_COLUMNS = {
    "reference": ("ref", "citation", "locus", "passage", "Stelle"),
    "book": ("work", "livre", "Buch"),
    "chapter": ("chapitre", "Kapitel"),
    "section": ("paragraph", "paragraphe", "Abschnitt"),
    "verse": ("verset", "Vers"),
    "line": ("ligne", "Zeile"),
    "text": ("texte", "greek", "grec", "Griechisch", "latin", "content", "verse text"),
}
_LEVELS = {1: ("verse",), 2: ("chapter", "verse"), 3: ("book", "chapter", "verse")}
_REFERENCE = re.compile(r"(?:((?:[1-4]\.? ?)?[^\W\d_][^\d]*?)[\s._]*)?(\d[0-9a-z]*(?:[.:,\s]+[0-9a-z]+)*)")
_LABEL = re.compile(r"\w+|\d+\.0+")
_SEPARATOR = re.compile(r"[.:,\s]+")
_TABBED_ROW = re.compile(r"^[^\t\n]{0,40}\d[a-z]?\t+\S", re.MULTILINE)
_REFERENCE_LENGTH = 80
_HEADING_WORDS = 2


def is_verse_table(text: str) -> bool:
    """Whether most lines at the start of a text file are a reference, a tab and more."""
    lines = [line for line in text[:20_000].split("\n") if line.strip()]
    return 2 * sum(bool(_TABBED_ROW.match(line)) for line in lines) > len(lines)


def _cited(reference: str) -> tuple[str, tuple[tuple[str, str], ...]] | None:
    """The book and the place in `Gen 1:1`, `Gn 1,1` or `1.1`."""
    if len(reference) > _REFERENCE_LENGTH or not (found := _REFERENCE.fullmatch(reference)):
        return None
    labels = _SEPARATOR.split(found[2])
    levels = _LEVELS.get(len(labels), ("part",) * CITATION_LEVELS)
    return (found[1] or "").strip(), tuple(zip(levels, labels, strict=False))


def _referenced(name: str, line: int, reference: str, words: str) -> tuple[str, plain.Row]:
    if not (cited := _cited(reference)):
        cause = f"'{reference[:40]}' is not a reference such as 'Gen 1:1'; quote any text that holds a separator"
        raise InputError(name, cause, line)
    return cited[0], (line, cited[1], words)


def _check_as_typed(name: str, row: Row, cells: Iterable[str]) -> None:
    for cell in cells:
        if cell in row.decimals or cell in row.dates:
            cause = f"the spreadsheet holds the place {cell} as a number or a date, which may not be what was typed"
            raise InputError(name, f"{cause}; {AS_TEXT}", row.line)


def _bare_verses(name: str, rows: Sequence[Row]) -> Iterator[tuple[str, plain.Row]]:
    """With no known header, the last cell is the text and those before it are the reference."""
    started = False
    for row in rows:
        cells = row.cells
        _check_as_typed(name, row, cells[:-1])
        reference, words = (" ".join(cells[:-1]), cells[-1]) if cells[1:] else (cells[0], "")
        # A title or a header may stand above the first verse.
        if started := started or bool(words and _cited(reference)) or len(words.split()) > _HEADING_WORDS:
            yield _referenced(name, row.line, reference, words)


def _headed_verses(name: str, records: Sequence[Record]) -> Iterator[tuple[str, plain.Row]]:
    for line, cells, row, fault in records:
        if fault:
            raise InputError(name, fault, line)
        _check_as_typed(name, row, (cell for column, cell in cells.items() if column != "text"))
        if "reference" in cells:
            yield _referenced(name, line, f"{cells.get('book', '')} {cells['reference']}".strip(), cells["text"])
            continue
        book = "" if cells.get("book", "").isdecimal() else cells.pop("book", "")
        labels = {level: cells[level] for level in plain.LEVELS if level in cells}
        if not labels or not all(map(_LABEL.fullmatch, labels.values())):
            said = ", ".join(f"{level} '{label[:20]}'" for level, label in labels.items()) or "a book alone"
            raise InputError(name, f"{said} is not a place; give each level a number such as 3 or 3a", line)
        yield book, (line, tuple((level, label.partition(".")[0]) for level, label in labels.items()), cells["text"])


def read_verses(source: Source, data: bytes, options: ReadOptions) -> list[Draft]:
    """One draft for each book that the table names."""
    table = rows_in(source.name, data, options.encoding)
    records = records_in(table, _COLUMNS, required=["text"])
    is_headed = records and len(records[0].cells) > 1
    verses = _headed_verses(source.name, records) if records and is_headed else _bare_verses(source.name, table)
    works: dict[str | None, tuple[Description, list[plain.Row]]] = {}
    described = cache(lambda book: describe_book(book, source.stem) if book else Description())
    for book, row in verses:
        description = described(book)
        works.setdefault(description.urn and description.urn.casefold(), (description, []))[1].append(row)
    if table and not works:
        raise InputError(source.name, "has no row with a reference and then a text; add a header that names them")
    return [plain.draft_from_rows(description, rows, options) for description, rows in works.values()]
