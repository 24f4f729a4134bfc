"""Texts with a verse to a row or a line: its reference, and then its words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from statistics import median

from florilegium.loaders.divisions import Place, leaves, number_of
from florilegium.loaders.draft import Description, Draft
from florilegium.loaders.headings import is_title
from florilegium.loaders.identity import describe_book, slug
from florilegium.loaders.languages import language_in
from florilegium.loaders.limits import CITATION_LEVELS
from florilegium.loaders.lines import Line
from florilegium.loaders.numerals import ROMAN, number_in
from florilegium.loaders.omissions import Omissions, Omitted
from florilegium.loaders.options import ReadOptions
from florilegium.loaders.printed import RAISED_FIGURES, text_lines
from florilegium.loaders.rows import Row, draft_from_rows
from florilegium.loaders.sources import Source
from florilegium.schema.errors import InputError
from florilegium.text.books import BOOKS, Book, book_for, books_named

Verse = tuple[str, Row]
"""The name of its book, which may be empty, and its row."""

_LEVELS = {1: ("verse",), 2: ("chapter", "verse"), 3: ("book", "chapter", "verse")}
_BOOK = r"(?:[1-4]\.? ?)?[^\W\d_]"
_REFERENCE = re.compile(
    rf"(?:({_BOOK}[^\d]*?)[\s._]*)?((?:\b{ROMAN}(?=[.:,] ?\d)|\d[0-9a-z]*)(?:[.:,\s]+[0-9a-z]+)*(?:[–-]\d+[a-z]?)?)"
)
_SEPARATOR = re.compile(r"[.:,\s]+")
_REFERENCE_LENGTH = 80
_VERSE_LINE = re.compile(
    rf"\s*[(\[]?((?:{_BOOK}[^\W\d]*[.,]? ?){{0,4}}?(?:\d{{1,3}}|\b{ROMAN})(?:[.:]|, ?)\d{{1,4}}"
    r"(?:\.\d{1,4})?[a-z]?(?:[–-]\d+)?)[.:)\]]?(?:\s+|$)"
)
_TESSERAE_LINE = re.compile(r"\s*<([^<>]*[^\W\d][^<>]*?)\s(\w[\w.-]*)\s*>\s*")
_VERSE_NUMBER = re.compile(rf"(?<!\S)(?:\d{{1,3}}(?![\d.,:;)\]–-])|[{RAISED_FIGURES}]{{1,3}})")
_FIGURES = str.maketrans(RAISED_FIGURES, "0123456789")
_WORK_ID = re.compile(r"tlg\d{4}\.tlg\d{3}|pta\d{4}\.pta\d{3}")
_VERSE_WORDS = 60
"""Half the verses of any biblical book have far fewer."""
_VERSE_LENGTH = 70
_TITLE_LINES = 3
_HYPHEN_AND_SPACE = re.compile(r"(?<!\S)(\S+)-(?= (\S+))")
_DIACRITIC = re.compile("[\\u0300\\u0301\\u0313\\u0314\\u0342]")
_BYZANTINE = "Byzantine text"
# The names of Robinson and Pierpont's files, where they are not those of any style.
_FILE_NAMES = {"JOH": "JHN", "MAR": "MRK", "JAM": "JAS", "1JO": "1JN", "2JO": "2JN", "3JO": "3JN"}


def cited(reference: str) -> tuple[str, Place] | None:
    """The book and the place in `Gen 1:1`, `Gn 1,1`, `Joan. III, 5`, `John 1:2-3` or `1.1`."""
    found = len(reference) <= _REFERENCE_LENGTH and _REFERENCE.fullmatch(unicodedata.normalize("NFKC", reference))
    if not found:
        return None
    first, *others = _SEPARATOR.split(found[2])
    labels = [first if first[0].isdecimal() else str(number_in(first)), *others]
    levels = _LEVELS.get(len(labels), ("part",) * CITATION_LEVELS)
    return (found[1] or "").strip(" ,"), tuple(zip(levels, labels, strict=False))


def _one_book(source: Source, name: str, line: int | None, remedy: str) -> Book | None:
    books = [BOOKS[code]] if (code := _FILE_NAMES.get(name, name)) in BOOKS else books_named(name)
    if len(books) > 1:
        raise InputError(source.name, f"'{name}' may be {' or '.join(book.name for book in books)}; {remedy}", line)
    return books[0] if books else None


def book_of_file(source: Source, options: ReadOptions) -> Book | None:
    """The biblical book that the title, or else the name of a file of chapters and verses, is that of."""
    return _one_book(source, options.title or source.stem, None, "name it with --title")


def _describe_file(source: Source, book: Book) -> Description:
    """Robinson and Pierpont's files say nothing of themselves, but the folders in which they come do."""
    if source.suffix != ".csv" or "byz" not in source.name.lower():
        return describe_book(book, source.stem)
    return replace(describe_book(book, "byzantine"), edition=_BYZANTINE, licence="Public domain")


def _with_dashes(row: Row) -> Row:
    """A verse has no line ends, so a hyphen between two accented words is a dash, as in the Byzantine text."""

    def parted(found: re.Match[str]) -> str:
        are_words = all(_DIACRITIC.search(unicodedata.normalize("NFD", word)) for word in found.groups())
        return f"{found[1]}—" if are_words else found[0]

    line, place, text = row
    return (line, place, _HYPHEN_AND_SPACE.sub(parted, text)) if "- " in text else row


def drafts_of(
    source: Source, verses: Iterable[Verse], options: ReadOptions, omissions: Omissions, book: Book | None = None
) -> list[Draft]:
    """One draft for each work that the verses name. `book` is that of those that name none."""
    works: dict[str | None, tuple[Description, list[Row]]] = {}
    described = {"": _describe_file(source, book) if book else Description()}
    for name, row in verses:
        if name not in described:
            named = _one_book(source, name, row[0], "write the book's name in full")
            described[name] = describe_book(named if named and named.work_ids else name, source.stem)
        description = described[name]
        works.setdefault(description.urn and description.urn.casefold(), (description, []))[1].append(_with_dashes(row))
    # What the file as a whole leaves out is counted with its first work.
    drafts = [
        draft_from_rows(description, rows, options, Omissions() if index else omissions)
        for index, (description, rows) in enumerate(works.values())
    ]
    for draft in drafts:
        subject = book_for(_WORK_ID.findall(draft.description.urn or ""))
        sizes = [leaf.stop - leaf.start for leaf in leaves(draft.divisions) if leaf.level == "verse"]
        if subject and sizes and median(sizes) > _VERSE_WORDS and all(each.children for each in draft.divisions):
            urn = f"urn:cts:local:{slug(source.stem)}-{slug(subject.name)}"
            draft.description = Description(urn, [f"{source.stem} (on {subject.name})"], comments_on=subject.code)
            draft.notes.append(
                f"taken as a commentary on {subject.name}, since its verses are too long to be that book's"
            )
        elif book and draft.description is described[""] and not (options.title or draft.description.edition):
            draft.notes.append(f"taken as an edition of {book.name}, by its name; if it is not, give its --title")
    return drafts


def _tesserae(lines: Sequence[Line]) -> list[Verse | None]:
    """The `.tess` of the Tesserae project: `<hom. il. 1.1>`, then a line of verse or a section of prose."""
    is_verse = median(len(line.text.partition(">")[2]) for line in lines) <= _VERSE_LENGTH
    names = ("book", "poem", "line") if is_verse else ("book", "chapter", "section")
    verses: list[Verse | None] = []
    for line in lines:
        if found := _TESSERAE_LINE.match(line.text):
            labels = found[2].strip(".").split(".")
            levels = {1: names[2:], 2: names[::2] if is_verse else names[1:], 3: names}.get(len(labels))
            place = tuple(zip(levels or ("part",) * (CITATION_LEVELS + 1), labels, strict=False))
            verses.append((found[1].strip(), (line.number, place, line.text[found.end() :])))
        else:
            verses.append(None)
    return verses


def _verse(line: Line) -> Verse | None:
    found = _VERSE_LINE.match(line.text[:_REFERENCE_LENGTH])
    reference = cited(found[1]) if found else None
    if not (found and reference):
        return None
    # Bible programs put the edition first: `BGT John 1:1`.
    edition, _, rest = reference[0].partition(" ")
    name = rest if edition.isupper() and not books_named(reference[0]) and books_named(rest) else reference[0]
    return name, (line.number, reference[1], line.text[found.end() :])


def _apart(verses: Iterable[Verse]) -> Iterator[Verse]:
    """A verse may go on with the next, under its number alone."""
    above: tuple[str, Place] | None = None
    place: Place = ()
    for name, (line, given, words) in verses:
        place = place if above == (name, given) else given
        above, start = (name, given), 0
        for found in _VERSE_NUMBER.finditer(words):
            if int(found[0].translate(_FIGURES)) - 1 == number_of(place[-1][1].rpartition("-")[2]):
                yield name, (line, place, words[start : found.start()])
                place, start = (*place[:-1], (place[-1][0], found[0].translate(_FIGURES))), found.end()
        yield name, (line, place, words[start:])


def read_verse_lines(source: Source, lines: Sequence[Line], omissions: Omissions, options: ReadOptions) -> list[Draft]:
    """Nothing, unless lines begin with a book and a place in it. A line with none goes on from the one above."""
    opening = lines[: _TITLE_LINES + 1]
    if options.file_lines or any(line.notes or line.listed for line in lines):
        return []
    book = None
    if any(_TESSERAE_LINE.match(line.text) for line in opening):
        verses = _tesserae(lines)
    elif any(map(_verse, opening)):
        verses = [_verse(line) for line in lines]
        if all(":" in line.text[:8] for line, verse in zip(lines, verses, strict=True) if verse):
            book = book_of_file(source, options)
    else:
        return []
    is_biblical = cache(lambda name: bool(books_named(name) if name else book))
    named = [verse[0] for verse in verses if verse and (verse[0] or book)]
    opens_named = book or next(verse[0] for verse in verses if verse)
    several = len(named) > 1 or any(_VERSE_NUMBER.match(line.text.lstrip()) for line in opening)
    if not opens_named or (2 * len(named) <= len(lines) and not (several and all(map(is_biblical, named)))):
        return []
    above = lines[: next(index for index, verse in enumerate(verses) if verse)]
    if not all(line.rank is not None or is_title(line.text) for line in above):
        return []
    kept = {id(line) for line in text_lines(lines, Omissions())[0]}
    rows: list[Verse] = []
    for line, verse in zip(lines, verses, strict=True):
        if verse:
            rows.append(verse if verse[0] or book or not rows else (rows[-1][0], verse[1]))
        elif not rows or line.rank is not None:
            omissions.add(Omitted.HEADING, line.text, line.number)
        elif id(line) not in kept:
            kind = Omitted.OTHER_LANGUAGE if language_in(line.text) == "modern" else Omitted.REMARK
            omissions.add(kind, line.text, line.number)
        else:
            rows.append((rows[-1][0], (line.number, rows[-1][1][1], line.text)))
    return drafts_of(source, _apart(rows), options, omissions, book)
