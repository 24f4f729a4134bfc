"""Deciding on quotations, by their ids or by a filter."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from florilegium.cli import filters
from florilegium.cli.citation_style import StyleOption
from florilegium.cli.console import (
    Format,
    FormatOption,
    NoteOption,
    ReviewerOption,
    console,
    messages,
    opened_store,
    print_json,
)
from florilegium.schema.errors import RefusedError

if TYPE_CHECKING:
    from florilegium.schema.quotation import Decision

app = typer.Typer()
Id = Annotated[str, typer.Argument(metavar="ID", help="A quotation's id, as reports and exports give it.")]
_UNDECIDED = [filters.StateChoice.REFINABLE, filters.StateChoice.SUGGESTED]


def _judge(
    context: typer.Context,
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID...]", help="Quotations' ids. All change, or none.")
    ] = None,
    within: filters.WithinOption = None,
    against: filters.AgainstOption = None,
    state: filters.StateOption = _UNDECIDED,
    min_score: filters.MinScoreOption = None,
    max_score: filters.MaxScoreOption = None,
    numbering: filters.NumberingOption = None,
    style: StyleOption = None,
    yes: Annotated[
        bool, typer.Option("--yes", help="Do not ask before deciding on all that a filter selects.")
    ] = False,
    note: NoteOption = None,
    by: ReviewerOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    from florilegium.api.quotations import decisions
    from florilegium.api.quotations.listing import quotations
    from florilegium.reports.quotations.listing import tally

    verdict = decisions.validate if context.command.name == "validate" else decisions.reject
    filtered = any(each is not None for each in (within, against, min_score, max_score)) or state != _UNDECIDED
    if bool(ids) == filtered:
        raise RefusedError("Give either the quotations' ids, or a filter such as --in WORK --min-score 0.9.")
    with opened_store(style) as store:
        if ids:
            print_decisions(verdict(store, ids, by=by, note=note), format)
            return
        states = filters.states(state)
        found = quotations(store, within, against, states, min_score, max_score=max_score, numbering=numbering)
        chosen = [each for each in found if not (each.lost or each.state.is_verdict)]
        if not chosen:
            raise RefusedError("No undecided quotation matches, so nothing is changed.")
        messages.print(tally(chosen))
        if not yes and not _confirmed(f"{verdict.__name__.capitalize()} them all?"):
            raise RefusedError("Nothing is changed. With --yes it goes ahead without asking.")
        print_decisions(verdict(store, chosen, by=by, note=note), format)


def _confirmed(question: str) -> bool:
    messages.print(f"{question} [y/N] ", end="")
    return sys.stdin.readline().strip().casefold() in ("y", "yes")


app.command("validate", help="Accept quotations: those with these ids, or all that a filter selects.")(_judge)
app.command("reject", help="Reject quotations, by id or by a filter. They will not be suggested again.")(_judge)


@app.command()
def undo(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="Quotations' ids, or the id of one whole step.")],
    verdict: Annotated[bool, typer.Option("--verdict", help="Take back the verdict, whatever was done since.")] = False,
    note: NoteOption = None,
    by: ReviewerOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Take back what was last done to quotations: a verdict, a change of kind or order, a join or a split."""
    from florilegium.api.quotations.decisions import undo

    with opened_store() as store:
        print_decisions(undo(store, ids, verdict=verdict, by=by, note=note), format)


@app.command()
def annotate(
    id: Id,
    note: Annotated[str, typer.Argument(help="The note.")],
    by: ReviewerOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Add a note to a quotation's history."""
    from florilegium.api.quotations.decisions import annotate

    with opened_store() as store:
        print_decisions(annotate(store, id, note, by=by), format)


@app.command()
def history(id: Id, format: FormatOption = Format.TEXT) -> None:
    """Show who decided what on a quotation, when, and on which words."""
    from florilegium.api.quotations.decisions import history
    from florilegium.reports.quotations.decisions import decision_table

    with opened_store() as store:
        decisions = history(store, id)
    print_json(decisions) if format is Format.JSON else console.print(decision_table(decisions, in_full=True))


def print_decisions(decisions: "list[Decision]", format: Format) -> None:
    from florilegium.reports.quotations.decisions import step_summary

    print_json(decisions) if format is Format.JSON else console.print(step_summary(decisions))
