"""What the reports on authorship share."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from rich import box
from rich.table import Column, Table
from rich.text import Text

from florilegium.api.outputs import OutputFile
from florilegium.reports.tables import Cell, write_csv
from florilegium.schema.errors import InputError
from florilegium.schema.style import OWN_REFERENCE


def figures_table(
    names: Sequence[str], figures: Sequence[str], rows: Iterable[Sequence[str | Text]], title: str | None = None
) -> Table:
    """Columns of names, then columns of figures."""
    columns = [*(Column(Text(name)) for name in names), *(Column(Text(name), justify="right") for name in figures)]
    table = Table(*columns, box=box.SIMPLE_HEAD, title=title and Text(title, "bold"), title_justify="left")
    for row in rows:
        table.add_row(*(Text(cell) if isinstance(cell, str) else cell for cell in row))
    return table


def figure(value: float | None, form: str) -> str:
    return "–" if value is None else format(value, form)


def left_out_lines(left_out: dict[str, int]) -> list[Text]:
    reasons = "; ".join(f"{count:,} {reason}" for reason, count in left_out.items())
    return [Text(f"Works left out: {reasons}.")] if left_out else []


def trained_on_lines(titles: Sequence[str]) -> list[Text]:
    named = ", ".join(titles[:2]) + f" and {len(titles) - 2:,} more" * (len(titles) > 2)
    return [Text(f"The model learnt from {named}, and takes their attribution on trust.")] if titles else []


def provenance(model: str, reference: str, quoted_words: int | None = None) -> str:
    """What a figure in print must be cited with."""
    corpus = f"{reference} (the model's training authors)" if reference == OWN_REFERENCE else reference
    quoted = "" if quoted_words is None else f" Quoted words left out: {quoted_words:,}."
    return f"Model: {model}. Reference corpus: {corpus}.{quoted}"


def reruns_phrase(seeds: int) -> str:
    return f"{seeds} seeds" if seeds > 1 else "10 reruns, each without a tenth of the words"


def csv_file(output: str | Path | OutputFile) -> OutputFile:
    """Call it before a long job, to refuse a bad name at once."""
    if (file := OutputFile.of(output)).suffix != ".csv":
        raise InputError(file.path, "is not a CSV file's name; end it in .csv")
    return file


def write_table(output: str | Path | OutputFile, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    with csv_file(output).opened() as file:
        write_csv(file, header, rows)
