"""Bringing in known quotations and verdicts."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from florilegium.cli.console import (
    Format,
    FormatOption,
    NoteOption,
    ReviewerOption,
    console,
    messages,
    opened_store,
    print_json,
    progress_bar,
)
from florilegium.cli.filters import NumberingOption
from florilegium.schema.reference import Numbering

app = typer.Typer()


@app.command("import")
def import_(
    file: Annotated[Path | None, typer.Argument(help="A CSV or XLSX list, or an export that was edited.")] = None,
    within: Annotated[
        str | None,
        typer.Option(
            "--in",
            metavar="SELECTION",
            help="Take the editors' references in these texts. With a file: the quoting work of rows that name none.",
        ),
    ] = None,
    numbering: NumberingOption = Numbering.SEPTUAGINT,
    by: ReviewerOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Import known quotations from an edition's markup or from a list, or verdicts from an edited export."""
    from florilegium.api.quotations.importing import import_list, import_markup
    from florilegium.reports.quotations.importing import import_summary, problem_lines

    if file is None and within is None:
        raise typer.BadParameter("give a FILE, or --in SELECTION for the editors' references.")
    with opened_store() as store, progress_bar() as progress:
        if file:
            report = import_list(store, file, work=within, numbering=numbering, by=by, progress=progress)
        else:
            report = import_markup(store, within or "", numbering=numbering, progress=progress)
    if report.problems:
        messages.print(problem_lines(report.problems))
    print_json(report) if format is Format.JSON else console.print(import_summary(report), soft_wrap=True)
    raise typer.Exit(1 if report.problems else 0)


@app.command()
def add(
    quoting: Annotated[str, typer.Argument(help="The quoting words, such as 'Quis dives 17.2'.")],
    source: Annotated[str, typer.Argument(help="What they quote, such as 'Lk 6:45'.")],
    kind: Annotated[Literal["verbatim", "altered", "allusion"] | None, typer.Option(help="The kind of reuse.")] = None,
    valid: Annotated[bool, typer.Option("--valid", help="Accept it at once, with these bounds.")] = False,
    note: NoteOption = None,
    numbering: NumberingOption = Numbering.SEPTUAGINT,
    by: ReviewerOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Add a quotation by reference. It is refinable until it has a verdict."""
    from florilegium.api.quotations.importing import add
    from florilegium.reports.quotations.listing import side_by_side
    from florilegium.schema.quotation import Reuse

    reuse = Reuse(kind) if kind else None
    with opened_store() as store:
        added = add(store, quoting, source, kind=reuse, valid=valid, note=note, numbering=numbering, by=by)
        print_json(added) if format is Format.JSON else console.print(*side_by_side(store, [added]))
