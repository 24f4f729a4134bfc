"""Deciding on quotations by id."""

from typing import TYPE_CHECKING, Annotated

import typer

from florilegium.cli.console import Format, FormatOption, NoteOption, ReviewerOption, console, opened_store, print_json

if TYPE_CHECKING:
    from florilegium.schema.quotation import Decision

app = typer.Typer()

Id = Annotated[str, typer.Argument(metavar="ID", help="A quotation's id, as reports and exports give it.")]
Ids = Annotated[list[str], typer.Argument(metavar="ID...", help="Quotations' ids. All change, or none.")]


@app.command()
def validate(ids: Ids, note: NoteOption = None, by: ReviewerOption = None, format: FormatOption = Format.TEXT) -> None:
    """Accept suggested or refinable quotations."""
    from florilegium.api.quotations import decisions as verdicts

    with opened_store() as store:
        _print(verdicts.validate(store, ids, by=by, note=note), format)


@app.command()
def reject(ids: Ids, note: NoteOption = None, by: ReviewerOption = None, format: FormatOption = Format.TEXT) -> None:
    """Reject suggested or refinable quotations. They will not be suggested again."""
    from florilegium.api.quotations import decisions as verdicts

    with opened_store() as store:
        _print(verdicts.reject(store, ids, by=by, note=note), format)


@app.command()
def undo(ids: Ids, note: NoteOption = None, by: ReviewerOption = None, format: FormatOption = Format.TEXT) -> None:
    """Take back verdicts. Each quotation returns to the state that it came from."""
    from florilegium.api.quotations import decisions as verdicts

    with opened_store() as store:
        _print(verdicts.undo(store, ids, by=by, note=note), format)


@app.command()
def annotate(
    id: Id,
    note: Annotated[str, typer.Argument(help="The note.")],
    by: ReviewerOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Add a note to a quotation's history."""
    from florilegium.api.quotations import decisions as verdicts

    with opened_store() as store:
        _print(verdicts.annotate(store, id, note, by=by), format)


@app.command()
def history(id: Id, format: FormatOption = Format.TEXT) -> None:
    """Show who decided what on a quotation, and when."""
    from florilegium.api.quotations import decisions as verdicts

    with opened_store() as store:
        _print(verdicts.history(store, id), format)


def _print(decisions: "list[Decision]", format: Format) -> None:
    from florilegium.reports.quotations.decisions import decision_table

    print_json(decisions) if format is Format.JSON else console.print(decision_table(decisions))
