"""The apparatus of sources laid out, as text and as a table."""

import textwrap
from collections.abc import Iterator, Sequence

from florilegium.api.quotations.apparatus import Apparatus, ApparatusEntry, ApparatusSection
from florilegium.reports.quotations.layout import Anchor, Block, Heading, Layout, Note, Paragraph
from florilegium.reports.quotations.legends import UNBROKEN, legend_of, listed, marked, title_of, wording, working_notes
from florilegium.reports.tables import Cell

APPARATUS_HEADER = ("work", "place", "first_words", "last_words", "sources", "quotations")

_LINE = 100


def apparatus_layout(apparatus: Apparatus) -> Layout:
    blocks: list[Block] = []
    works = apparatus.works
    for work in works:
        notes = [_note(apparatus, entry) for entry in work.entries]
        blocks += [Heading(work.name)] * (len(works) > 1)
        paragraphs = [Paragraph(each.place, work.language, list(_pieces(each, notes))) for each in work.sections]
        blocks += paragraphs or notes
    return Layout(
        title_of(apparatus, "apparatus", [work.name for work in works]),
        legend_of(apparatus, [source for work in works for entry in work.entries for source in entry.sources]),
        wording(apparatus.conventions.language)["code"],
        blocks,
    )


def _note(apparatus: Apparatus, entry: ApparatusEntry) -> Note:
    conventions = apparatus.conventions
    sources = (marked(conventions, each.reference, each.allusion, each.suggested) for each in entry.sources)
    lemma = f"{entry.first_words}{UNBROKEN}– {entry.last_words}" if entry.last_words else entry.first_words
    return Note(entry.place, lemma, listed(conventions, sources))


def _pieces(section: ApparatusSection, notes: Sequence[Note]) -> Iterator[str | Anchor]:
    starts = ((position, True, number) for number, position in section.starts.items())
    ends = ((position, False, number) for number, position in section.ends.items())
    reached = 0
    for position, is_start, number in sorted([*starts, *ends]):
        yield section.text[reached:position]
        yield Anchor(number, notes[number], not is_start)
        reached = position
    yield section.text[reached:]


def apparatus_text(apparatus: Apparatus) -> str:
    layout = apparatus_layout(apparatus)
    width = max((len(entry.place) for work in apparatus.works for entry in work.entries), default=0)
    lines = [layout.title, *layout.legend, *working_notes(apparatus)]
    for number, block in enumerate(layout.blocks):
        if isinstance(block, Heading):
            lines += ["", block.title]
        elif isinstance(block, Paragraph):
            lines += ["", textwrap.fill(f"{block.place}  {block.text}", _LINE)]
            lines += (_line(note, width) for note in block.notes)
        elif isinstance(block, Note):
            lines += [""] * (number == 0) + [_line(block, width)]
    return "\n".join(lines).replace(UNBROKEN, " ") + "\n"


def _line(note: Note, width: int) -> str:
    return f"  {note.place:{width}}  {note.lemma}] {note.sources}"


def apparatus_rows(apparatus: Apparatus) -> Iterator[list[Cell]]:
    for work in apparatus.works:
        for entry in work.entries:
            sources = _note(apparatus, entry).sources.replace(UNBROKEN, " ")
            ids = " ".join(id for source in entry.sources for id in source.quotations)
            yield [work.name, entry.place, entry.first_words, entry.last_words, sources, ids]
