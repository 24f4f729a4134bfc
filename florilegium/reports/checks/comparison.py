"""A verse's editions and its quotations, with each word marked by the editions that support it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, cycle, product
from pathlib import Path
from string import ascii_uppercase

from rich import box
from rich.cells import cell_len, set_cell_size
from rich.console import Console, ConsoleOptions, RenderableType
from rich.table import Column, Table
from rich.text import Text

from florilegium.api.checks.comparison import CollatedRow, Comparison, Witness
from florilegium.api.outputs import OutputFile
from florilegium.reports.dates import years
from florilegium.reports.tables import write_table
from florilegium.schema.passage import Passage
from florilegium.schema.spans import Span
from florilegium.schema.text import GAP
from florilegium.store.connection import Store
from florilegium.store.library import document

_COLOURS = ("cyan", "yellow", "magenta", "green", "blue")
_SAME, LACKING = "·", "—"


def comparison_tables(store: Store | None, result: Comparison) -> Iterator[RenderableType]:
    letters = {
        version.passage.document: Text(letter, f"bold {colour}")
        for version, letter, colour in zip(result.versions, sigla(), cycle(_COLOURS), strict=False)
    }
    rivals = len(result.versions) > len(result.collations)
    editions = Table(
        "", Column("Edition", ratio=1), Column(Text(result.reference), ratio=3), box=box.SIMPLE_HEAD, expand=True
    )
    for version in result.versions:
        name = Text("\n".join([version.title, version.reference]))
        editions.add_row(letters[version.passage.document], name, Text(version.text))
    yield editions
    if result.witnesses:
        yield _witnesses(store, result, letters, rivals)
        yield Text("A word in (brackets) is in no edition." + " One marked [A] agrees best with A." * rivals)
        yield from _editions_followed(result, letters) if rivals else ()
    elif not result.distant:
        yield Text("No stored quotation has it as its source. `florilegium detect` finds them.")
    if result.distant:
        yield Text(f"Left out, as sharing too few words with it: {len(result.distant):,}.")
    names = {each.passage: Text(str(number)) for number, each in enumerate(result.witnesses, 1)}
    names |= {each.passage: letters[each.passage.document] for each in result.versions}
    if collations := [rows for rows in result.collations.values() if len(rows) > 1]:
        yield Text(f"\nWord by word. {_SAME} is the word of the first row, and {LACKING} a word that is lacking.")
        yield from (_WordByWord(rows, names) for rows in collations)


def write_comparison(result: Comparison, path: str | Path | OutputFile) -> None:
    """Write the collation as CSV or XLSX: a row for each edition and quotation, and a column for each word."""
    about = {each.passage: [each.edition or each.title, "", each.reference] for each in result.versions}
    about |= {each.passage: [each.author or "", _date(each), each.reference] for each in result.witnesses}
    collated = {row.passage: row for rows in result.collations.values() for row in rows}
    rows = [[*about[passage], *map(_cell, row.words)] for passage, row in collated.items()]
    rows += [[*about[each.passage], each.text] for each in result.witnesses if each.passage not in collated]
    header = ["witness", "date", "reference"]
    words = [str(number) for number in range(1, max(map(len, rows)) - len(header) + 1)]
    write_table(path, header + words, rows, dict.fromkeys(words, 16) | {"witness": 30, "date": 12, "reference": 36})


def sigla() -> Iterator[str]:
    return ("".join(each) for length in count(1) for each in product(ascii_uppercase, repeat=length))


def _cell(word: str | None) -> str:
    return "" if word is None else word or LACKING


@dataclass(frozen=True)
class _WordByWord:
    """The rows of a collation one under another, in as many blocks as the console's width calls for."""

    rows: Sequence[CollatedRow]
    names: Mapping[Passage, Text]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[RenderableType]:
        first, *others = self.rows
        cells = [[_cell(word) for word in first.words], *map(_differences, others)]
        margin = max(len(self.names[row.passage]) for row in self.rows) + 1
        widths = [max(map(cell_len, column)) + 1 for column in zip(*cells, strict=True)]
        blocks: list[list[int]] = [[]]
        for column, width in enumerate(widths):
            if blocks[-1] and margin + sum(widths[each] for each in blocks[-1]) + width > options.max_width:
                blocks.append([])
            blocks[-1].append(column)
        for block in blocks:
            yield Text()
            for row, own in zip(self.rows, cells, strict=True):
                if line := "".join(set_cell_size(own[each], widths[each]) for each in block).rstrip():
                    name = self.names[row.passage]
                    yield Text.assemble(name, " " * (margin - len(name) + 1), line)


def _differences(row: CollatedRow) -> list[str]:
    pairs = zip(row.words, row.differs, strict=True)
    return [_cell(word) if differs else _SAME if word else "" for word, differs in pairs]


def _witnesses(store: Store | None, result: Comparison, letters: Mapping[str, Text], rivals: bool) -> Table:
    columns = "", "Date", Column("Quoted in", ratio=1), Column("Wording", ratio=2), Column("Same words", no_wrap=True)
    table = Table(*columns, *["Follows"] * rivals, box=box.SIMPLE_HEAD, expand=True, leading=1)
    for number, each in enumerate(result.witnesses, 1):
        counts = (
            letters[one.edition] + Text(f" {len(one.identical)}/{each.passage.size}", "not bold")
            for one in each.agreements
        )
        place = Text.assemble((each.author or "Anonymous", "bold"), "\n", each.reference, (f"\n{each.state}", "dim"))
        follows = [letters.get(each.closest or "", Text("unclear" * (len(each.agreements) > 1), "dim"))] * rivals
        wording = _wording(store, each, letters) if store and each.agreements else Text(each.text)
        table.add_row(str(number), Text(_date(each)), place, wording, Text("\n").join(counts), *follows)
    return table


def _date(witness: Witness) -> str:
    return years(witness.not_before, witness.not_after) or "undated"


def _wording(store: Store, witness: Witness, letters: Mapping[str, Text]) -> Text:
    text = document(store, witness.passage.document).text
    support = {
        each.edition: Counter([*(ours for ours, _ in each.alignment), *each.identical]) for each in witness.agreements
    }

    def word(offset: int) -> Text:
        most = max(levels[offset] for levels in support.values())
        best = [letters[urn] for urn, levels in support.items() if levels[offset] == most]
        if not most:
            return Text(f"({text.words[offset]})", "dim")
        if len(best) == len(support):
            return Text(text.words[offset])
        return Text(f"{text.words[offset]}[{','.join(letter.plain for letter in best)}]", best[0].style)

    def running(span: Span) -> Text:
        pieces = enumerate(text.pieces(span))
        return Text.assemble(*(word(span.start + index // 2) if index % 2 else piece for index, piece in pieces))

    return Text(GAP).join(map(running, witness.passage.spans))


def _editions_followed(result: Comparison, letters: Mapping[str, Text]) -> Iterator[Text]:
    authors: dict[str, Counter[str]] = {}
    for each in (each for each in result.witnesses if len(each.agreements) > 1):
        verdict = f"closest to {letters[each.closest].plain}" if each.closest else "unclear"
        authors.setdefault(each.author or "Anonymous works", Counter())[verdict] += 1
    for author, verdicts in authors.items():
        yield Text(
            f"{author}: " + ", ".join(f"{number:,} {verdict}" for verdict, number in verdicts.most_common()) + "."
        )
