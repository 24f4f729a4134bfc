"""Tables with a verse to a row: which of their columns give its place, and which its words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from florilegium.loaders.draft import Draft
from florilegium.loaders.languages import language_in
from florilegium.loaders.omissions import Omissions, Omitted
from florilegium.loaders.options import ReadOptions
from florilegium.loaders.rows import LEVELS
from florilegium.loaders.sources import Source
from florilegium.loaders.tables import AS_TEXT, Record, Row, records_in, rows_in
from florilegium.loaders.verses import Verse, book_of_file, cited, drafts_of
from florilegium.schema.errors import InputError
from florilegium.text.books import books_named
from florilegium.text.names import name_key

_TEXTS = {
    "text": ("texte", "testo", "texto", "content", "verse text"),
    "greek": ("grec", "Griechisch", "greco", "griego", "greek text"),
    "latin": ("Latein", "Lateinisch", "latino", "latin text"),
}
_COLUMNS = {
    "reference": ("ref", "citation", "locus", "passage", "Stelle", "riferimento", "referencia"),
    "book": ("work", "livre", "Buch", "libro", "book name"),
    "chapter": ("chapitre", "Kapitel", "capitolo", "capítulo", "chap", "ch", "cap", "Kap"),
    "section": ("paragraph", "paragraphe", "Abschnitt", "paragrafo"),
    "verse": ("verset", "Vers", "versetto", "versículo"),
    "line": ("ligne", "Zeile", "riga"),
    **_TEXTS,
}
_LABEL = re.compile(r"\w+(?:[–-]\d\w*)?|\d+\.0+")
_TABBED_ROW = re.compile(r"^[^\t\n]{0,40}\d[a-z]?\t+\S", re.MULTILINE)
_HEADING_WORDS = 2
_SAMPLE = 200
_NAME_THEM = "add a header row that names them: 'text', and 'reference' or 'book', 'chapter' and 'verse'"


def is_verse_table(text: str) -> bool:
    """Whether most lines at the start of a text file are a reference, a tab and more."""
    lines = [line for line in text[:20_000].split("\n") if line.strip()]
    return 2 * sum(bool(_TABBED_ROW.match(line)) for line in lines) > len(lines)


def _referenced(name: str, line: int, reference: str, words: str) -> Verse:
    if not (place := cited(reference)):
        cause = f"'{reference[:40]}' is not a reference such as 'Gen 1:1'; quote any text that holds a separator"
        raise InputError(name, cause, line)
    return place[0], (line, place[1], words)


def _check_as_typed(name: str, row: Row, cells: Iterable[str]) -> None:
    for cell in cells:
        if cell in row.decimals or cell in row.dates:
            cause = f"the spreadsheet holds the place {cell} as a number or a date, which may not be what was typed"
            raise InputError(name, f"{cause}; {AS_TEXT}", row.line)


def _original(columns: Sequence[Iterable[str]], options: ReadOptions) -> int | None:
    """Which of some columns of words is the one in Greek or, if none is, in Latin. None if several are."""
    languages = [language_in(" ".join(column)) for column in columns]
    wanted = options.language or ("grc" if "grc" in languages else "lat")
    others = ("modern", "lat") if wanted == "lat" and not options.language else (wanted,)
    is_clear = languages.count(wanted) == 1 and (wanted == "grc" or all(languages) or "modern" not in others)
    return languages.index(wanted) if is_clear else None


def _text_column(name: str, rows: Sequence[Row], options: ReadOptions, omissions: Omissions) -> int | None:
    """Where several columns follow the reference, the one that is the text. With None it is each row's last cell."""
    sample = rows[:_SAMPLE]
    first = max(rows, key=lambda row: len(row.cells))
    width, sample = len(first.cells), [*sample, first]
    start = next((stop for stop in range(width - 1, 0, -1) if cited(" ".join(first.cells[:stop]))), width - 1)
    if start >= width - 1:
        return None
    chosen = _original([[row.cell(place) for row in sample] for place in range(start, width)], options)
    if chosen is None:
        cause = f"has {width - start} columns of words; quote any text that holds a separator, or {_NAME_THEM}"
        raise InputError(name, cause, first.line)
    for place in set(range(start, width)) - {start + chosen}:
        omissions.add(Omitted.COLUMN, first.cells[place], first.line)
    return start + chosen


def _bare_verses(name: str, rows: Sequence[Row], options: ReadOptions, omissions: Omissions) -> Iterator[Verse]:
    """With no known header, the cells before the text are its reference. A title or a header may stand above."""

    def is_verse(row: Row) -> bool:
        starts = (" ".join(row.cells[:stop]) for stop in range(1, len(row.cells)))
        return any(map(cited, starts)) or (len(row.cells) > 1 and len(row.cells[-1].split()) > _HEADING_WORDS)

    first = next((index for index, row in enumerate(rows) if is_verse(row)), None)
    if first is None:
        return
    header = rows[first - 1] if first and len(rows[first - 1].cells) > 1 else None
    column = _text_column(name, rows[first:], options, omissions)
    width = next((stop for stop in range(column or 0, 0, -1) if cited(" ".join(rows[first].cells[:stop]))), None)
    places = rows[first].cells[: width or -1]
    is_named = header is not None and name_key(header.cells[-1]) in map(name_key, ("text", *_TEXTS["text"]))
    # Bare numbers may be ids or counts as well as chapters and verses.
    if all(map(str.isdecimal, places)) and (len(places) > 3 or (header and not (is_named and len(places) == 1))):
        said = f"the columns {', '.join(header.cells)[:80]}" if header else f"{len(places)} columns of numbers"
        raise InputError(name, f"has {said}, which are not recognised; {_NAME_THEM}", (header or rows[first]).line)
    sample = [row.cell(column) if column else row.cells[-1] for row in rows[first : first + _SAMPLE]]
    if 2 * sum(bool(cited(cell)) or not any(map(str.isalpha, cell)) for cell in sample if cell) > len(sample):
        cause = (
            f"has no column of text, only ones such as '{sample[0][:40]}'; if it is a list of quotations, use `import`"
        )
        raise InputError(name, cause, rows[first].line)
    for row in rows[first:]:
        places = row.cells[: width or -1] or row.cells
        _check_as_typed(name, row, places)
        words = row.cell(column) if column else row.cells[-1] if row.cells[1:] else ""
        if not header or row.cells != header.cells:
            yield _referenced(name, row.line, " ".join(places), words)


def _headed_verses(name: str, records: Sequence[Record], options: ReadOptions, omissions: Omissions) -> Iterator[Verse]:
    texts = [column for column in _TEXTS if column in records[0].cells]
    chosen = _original([[each.cells[column] for each in records[:_SAMPLE]] for column in texts], options)
    text = texts.pop(chosen or 0)
    for column in texts:
        omissions.add(Omitted.COLUMN, records[0].cells[column], records[0].line)
    for line, cells, row, fault in records:
        if fault:
            raise InputError(name, fault, line)
        _check_as_typed(name, row, (cell for column, cell in cells.items() if column not in _TEXTS))
        if "reference" in cells:
            yield _referenced(name, line, f"{cells.get('book', '')} {cells['reference']}".strip(), cells[text])
            continue
        book = "" if cells.get("book", "").isdecimal() else cells.pop("book", "")
        labels = {level: unicodedata.normalize("NFKC", cells[level]) for level in LEVELS if level in cells}
        if not labels or not all(map(_LABEL.fullmatch, labels.values())):
            said = ", ".join(f"{level} '{label[:20]}'" for level, label in labels.items()) or "a book alone"
            raise InputError(name, f"{said} is not a place; give each level a number such as 3 or 3a", line)
        yield book, (line, tuple((level, label.partition(".")[0]) for level, label in labels.items()), cells[text])


def _check_places_differ(name: str, verses: Sequence[Verse], records: Sequence[Record]) -> None:
    """Where the count starts again and again, a column that was passed over may be the book or the chapter."""
    places = [place for place, _ in groupby((book, row[1]) for book, row in verses)]
    lacks_chapters = any(
        len(place) == 1 and not each.has_one_chapter for book, place in places[:1] for each in books_named(book)
    )
    if len(records[0].row.cells) > len(records[0].cells) and (lacks_chapters or 4 * len(set(places)) < 3 * len(places)):
        raise InputError(
            name, f"has columns that are not recognised, and the others do not give whole places; {_NAME_THEM}"
        )


def read_verse_table(source: Source, data: bytes, options: ReadOptions) -> list[Draft]:
    """One draft for each book that the table names."""
    table, omissions = rows_in(source.name, data, options.encoding), Omissions()
    records = next(filter(None, (records_in(table, _COLUMNS, required=[column]) for column in _TEXTS)), None)
    book = None
    if records and records[0].cells.keys() - _TEXTS.keys():
        columns = set(records[0].cells)
        verses = list(_headed_verses(source.name, records, options, omissions))
        _check_places_differ(source.name, verses, records)
        book = book_of_file(source, options) if columns - _TEXTS.keys() == {"chapter", "verse"} else None
    else:
        verses = list(_bare_verses(source.name, table, options, omissions))
    if table and not verses:
        raise InputError(source.name, f"has no row with a reference and then a text; {_NAME_THEM}")
    return drafts_of(source, verses, options, omissions, book)
