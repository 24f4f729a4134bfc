"""The scripture index as text and as a table."""

import textwrap
from collections.abc import Iterator
from itertools import groupby

from florilegium.api.quotations.index import IndexEntry, ScriptureIndex
from florilegium.reports.quotations.legends import UNBROKEN, legend_of, listed, marked, title_of, wording, working_notes
from florilegium.reports.tables import Cell

INDEX_HEADER = ("book", "passage", "work", "place", "allusion", "suggested", "quotations")

_LINE = 100


def by_work(index: ScriptureIndex, entry: IndexEntry) -> Iterator[tuple[str, str]]:
    """Each work that quotes a passage, with its places. The index of one work does not name it."""
    conventions = index.conventions
    for work, loci in groupby(entry.loci, lambda locus: locus.work):
        places = (
            marked(conventions, locus.place or f"({len(locus.quotations):,})", locus.allusion, locus.suggested)
            for locus in loci
        )
        yield work if len(index.works) > 1 else "", listed(conventions, places)


def legend(index: ScriptureIndex) -> list[str]:
    """What the numbers and signs mean that this index uses, and what it leaves out."""
    loci = [locus for book in index.books for entry in book.entries for locus in entry.loci]
    return legend_of(index, loci, counts=any(not locus.place for locus in loci)) + working_notes(index)


def index_text(index: ScriptureIndex) -> str:
    words = wording(index.conventions.language)
    lines = [title_of(index, "index", index.works), *legend(index)]
    for part, books in groupby(index.books, lambda book: book.part):
        lines += ["", words[part].upper()]
        for book in books:
            lines += ["", book.name]
            width = min(max(len(entry.passage) for entry in book.entries), 16)
            for entry in book.entries:
                label = f"  {entry.passage:{width}}  "
                for work, places in by_work(index, entry):
                    lines += _wrapped(label, work, places, indent=width + 6)
                    label = " " * (width + 4)
    return "\n".join(lines) + "\n"


def _wrapped(label: str, work: str, places: str, indent: int) -> Iterator[str]:
    text = f"{work}: {places}" if work else places
    for line in textwrap.wrap(
        text, _LINE, initial_indent=label, subsequent_indent=" " * indent, break_on_hyphens=False
    ):
        yield line.replace(UNBROKEN, " ")


def index_rows(index: ScriptureIndex) -> Iterator[list[Cell]]:
    for book in index.books:
        for entry in book.entries:
            for locus in entry.loci:
                flags = "yes" * locus.allusion, "yes" * locus.suggested
                yield [book.name, entry.passage, locus.work, locus.place, *flags, " ".join(locus.quotations)]
