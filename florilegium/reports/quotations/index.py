"""The scripture index laid out, as text and as a table."""

import textwrap
from collections.abc import Iterator
from itertools import groupby

from florilegium.api.quotations.index import IndexEntry, ScriptureIndex
from florilegium.reports.quotations.layout import Block, Heading, IndexLine, Layout, Part
from florilegium.reports.quotations.legends import UNBROKEN, legend_of, listed, marked, title_of, wording, working_notes
from florilegium.reports.tables import Cell

INDEX_HEADER = ("book", "passage", "work", "place", "allusion", "suggested", "quotations")

_LINE = 100


def index_layout(index: ScriptureIndex) -> Layout:
    words, blocks = wording(index.conventions.language), list[Block]()
    for part, books in groupby(index.books, lambda book: book.part):
        blocks.append(Part(words[part]))
        for book in books:
            blocks.append(Heading(book.name))
            blocks += (IndexLine(entry.passage, list(_by_work(index, entry))) for entry in book.entries)
    loci = [locus for book in index.books for entry in book.entries for locus in entry.loci]
    legend = legend_of(index, loci, counts=any(not locus.place for locus in loci))
    return Layout(title_of(index, "index", index.works), legend, words["code"], blocks)


def _by_work(index: ScriptureIndex, entry: IndexEntry) -> Iterator[tuple[str, str]]:
    conventions = index.conventions
    for work, loci in groupby(entry.loci, lambda locus: locus.work):
        places = (
            marked(conventions, locus.place or f"({len(locus.quotations):,})", locus.allusion, locus.suggested)
            for locus in loci
        )
        yield work if len(index.works) > 1 else "", listed(conventions, places)


def index_text(index: ScriptureIndex) -> str:
    layout = index_layout(index)
    lines = [layout.title, *layout.legend, *working_notes(index)]
    for _, group in groupby(layout.blocks, type):
        blocks = list(group)
        entries = [block for block in blocks if isinstance(block, IndexLine)]
        width = min(max((len(entry.passage) for entry in entries), default=0), 16)
        for block in blocks:
            if isinstance(block, Part | Heading):
                lines += ["", block.title.upper() if isinstance(block, Part) else block.title]
        for entry in entries:
            label = f"  {entry.passage:{width}}  "
            for work, places in entry.works:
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
