"""The scripture index as text and as a table."""

import textwrap
from collections.abc import Iterator
from itertools import groupby

from florilegium.api.quotations.index import IndexEntry, Locus, ScriptureIndex
from florilegium.reports.tables import Cell

INDEX_HEADER = ("book", "passage", "work", "place", "allusion", "suggested", "quotations")

_LINE = 100
_UNBROKEN = "\N{NO-BREAK SPACE}"


def by_work(index: ScriptureIndex, entry: IndexEntry) -> Iterator[tuple[str, str]]:
    """Each work that quotes a passage, with its places. The index of one work does not name it."""
    for work, loci in groupby(entry.loci, lambda locus: locus.work):
        yield work if len(index.works) > 1 else "", "; ".join(map(_written, loci))


def _written(locus: Locus) -> str:
    place = locus.place or f"({len(locus.quotations):,})"
    return f"cf.{_UNBROKEN}" * locus.allusion + place + "?" * locus.suggested


def legend(index: ScriptureIndex) -> list[str]:
    """What the signs mean that this index uses, and what it leaves out."""
    loci = [locus for book in index.books for entry in book.entries for locus in entry.loci]
    notes = {
        "The Old Testament is numbered as in the Septuagint.": any(
            book.part == "Old Testament" for book in index.books
        ),
        "“cf.” marks an allusion.": any(locus.allusion for locus in loci),
        "“?” marks a suggestion that no one has reviewed.": any(locus.suggested for locus in loci),
        "A number in brackets counts quotations.": any(not locus.place for locus in loci),
        f"Left out because their words are gone from an edition: {index.lost:,}.": index.lost,
        f"Left out until a disagreement on them is settled: {index.disputed:,}.": index.disputed,
        "No quotation matches.": not loci,
    }
    return [note for note, applies in notes.items() if applies]


def index_text(index: ScriptureIndex) -> str:
    lines = ["Scripture index" + (f" to {index.works[0]}" if len(index.works) == 1 else ""), *legend(index)]
    for part, books in groupby(index.books, lambda book: book.part):
        lines += ["", part.upper()]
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
    text = f"{work} {places}".strip()
    for line in textwrap.wrap(
        text, _LINE, initial_indent=label, subsequent_indent=" " * indent, break_on_hyphens=False
    ):
        yield line.replace(_UNBROKEN, " ")


def index_rows(index: ScriptureIndex) -> Iterator[list[Cell]]:
    for book in index.books:
        for entry in book.entries:
            for locus in entry.loci:
                flags = "yes" * locus.allusion, "yes" * locus.suggested
                yield [book.name, entry.passage, locus.work, locus.place, *flags, " ".join(locus.quotations)]
