"""A user's table of forms and their lemmas."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from florilegium.loaders.tables import Row, each_record, each_row
from florilegium.schema.errors import InputError
from florilegium.text.tokens import GREEK_LETTER

_COLUMNS = {
    "form": ("word", "token", "word form", "forme", "mot", "Wort", "Wortform", "forma", "parola", "palabra"),
    "lemma": ("lemme", "lema", "headword", "lexeme", "Grundform"),
}
_SAMPLE = 200
_NAME_THEM = "give it a header row that names the columns 'form' and 'lemma'"


def _is_word(cell: str) -> bool:
    """Parts of speech, such as `N-GSM` or `v3sfia---`, and numbers are not."""
    return bool(cell) and (
        bool(GREEK_LETTER.search(cell)) or (cell.rstrip("0123456789#").isalpha() and not cell.isupper())
    )


def _places(path: str | Path, sample: list[Row]) -> list[int]:
    """With no header, the two columns that hold words, if only two do. Beside Greek, Latin letters are a gloss."""
    is_greek = any(GREEK_LETTER.search(cell) for row in sample for cell in row.cells)
    is_word = GREEK_LETTER.search if is_greek else _is_word
    full = [row.cells for row in sample if row.cells[1:]] or [row.cells for row in sample]
    places = [
        place
        for place in range(max(map(len, full)))
        if 2 * sum(bool(is_word(cell)) for cells in full for cell in cells[place : place + 1]) >= len(full)
    ]
    if len(places) > 2:
        raise InputError(path, f"has {len(places)} columns of words; {_NAME_THEM}", sample[0].line)
    if len(places) < 2:
        raise InputError(
            path, f"'{' '.join(full[0])[:40]}' is not a form and a lemma; give them a column each", sample[0].line
        )
    if is_greek and not any(map(is_word, sample[0].cells)) and sample[0].cells[1:]:
        raise InputError(
            path, f"has the unknown columns {', '.join(sample[0].cells)[:60]}; {_NAME_THEM}", sample[0].line
        )
    return places


def read_lemmas(path: str | Path, encoding: str | None = None) -> Iterator[tuple[str, str]]:
    """Each form with its lemma, in that order unless a header says otherwise. The table is never held whole."""
    rows = each_row(path, encoding)
    sample = list(islice(rows, _SAMPLE))
    if not sample:
        raise InputError(path, "has no lemmas; give a form and its lemma on each row")
    if (records := each_record(chain(sample, rows), _COLUMNS, required=_COLUMNS)) is not None:
        pairs = ((record.line, record.fault, list(map(record.cells.get, _COLUMNS))) for record in records)
    else:
        places = _places(path, sample)
        pairs = ((row.line, None, [row.cell(place) for place in places]) for row in chain(sample, rows))
    line = None
    for line, fault, (form, lemma) in pairs:
        if fault or not (form and lemma):
            raise InputError(
                path, fault or f"'{form or lemma}' is not a form and a lemma; give them a column each", line
            )
        yield form, lemma
    if line is None:
        raise InputError(path, "has no lemmas; give a form and its lemma on each row")
