"""Authorship verification with a style model."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from florilegium.cli.commands import style_models
from florilegium.cli.commands.style_models import ModelName, Picture, Plot, Plots
from florilegium.cli.console import Format, FormatOption, console, messages, opened_store, print_json, progress_bar

app = typer.Typer(name="authorship", help="Verify authorship with a style model.", no_args_is_help=True)
app.add_typer(style_models.app)

Selection = Annotated[str, typer.Argument(help="A collection, an author, a work or a reference.")]
Reference = Annotated[str, typer.Argument(help="A work or a passage.")]


@app.command()
def score(
    within: Annotated[str, typer.Option("--in", help="The texts to compare.")],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A CSV file for every ordered pair.")] = None,
    model: ModelName = "default",
    format: FormatOption = Format.TEXT,
) -> None:
    """Score every pair of texts in a selection, and write samples and matches into the graph."""
    from florilegium.api.authorship.score import authorship_score
    from florilegium.reports.authorship.score import SHOWN, scores_report, write_scores
    from florilegium.system.files import replacing

    if output and output.suffix.lower() != ".csv":
        raise typer.BadParameter("end the file's name in .csv", param_hint="--output")
    with opened_store() as store, replacing(output) if output else nullcontext() as draft, progress_bar() as progress:
        scores = authorship_score(store, within, model, progress)
        if draft:
            with draft.open("wb") as file:
                write_scores(file, scores)
    if format is Format.JSON:
        caveats = {urn: caveat for urn, caveat in zip(scores.documents, scores.caveats, strict=True) if caveat}
        nearest = [scores.match(*pair) for pair in scores.nearest(SHOWN)]
        about = {"model": scores.model, "in_company": scores.in_company, "documents": scores.documents}
        print_json(about | {"nearest": nearest, "caveats": caveats})
    else:
        console.print(scores_report(scores))


@app.command()
def verify(
    first: Selection,
    second: Selection,
    model: ModelName = "default",
    impostors: Annotated[
        str | None, typer.Option(help="Draw other authors from this selection, not the store.")
    ] = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Answer same author, different authors or undecided, with the evidence."""
    from florilegium.api.authorship.verify import authorship_verify
    from florilegium.reports.authorship.verify import style_verdict_report

    with opened_store() as store, progress_bar() as progress:
        verdict = authorship_verify(store, first, second, model, impostors, progress)
    print_json(verdict) if format is Format.JSON else console.print(style_verdict_report(verdict))


@app.command()
def neighbours(
    reference: Reference,
    count: Annotated[int, typer.Option(min=1, max=100, help="How many works to list.")] = 10,
    model: ModelName = "default",
    format: FormatOption = Format.TEXT,
) -> None:
    """List the works nearest in style to a passage, among those that have been scored."""
    from florilegium.api.authorship.score import authorship_neighbours
    from florilegium.reports.authorship.score import neighbours_table

    with opened_store() as store:
        found = authorship_neighbours(store, reference, count, model)
    print_json(found) if format is Format.JSON else console.print(neighbours_table(found))


@app.command()
def rolling(
    reference: Reference,
    against: Annotated[list[str] | None, typer.Option(help="A candidate author's works. Repeat it for more.")] = None,
    model: ModelName = "default",
    plot: Plot = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Show where a text's style changes, and which candidate each stretch resembles."""
    from florilegium.api.authorship.rolling import authorship_rolling
    from florilegium.reports.authorship.score import rolling_report

    with opened_store() as store, progress_bar() as progress:
        result = authorship_rolling(store, reference, against or (), model, progress)
    if plot:
        from florilegium.reports.authorship.plots import plot_rolling

        plot_rolling(result, plot)
    print_json(result) if format is Format.JSON else console.print(rolling_report(result))


@app.command()
def study(
    groups: Annotated[Path, typer.Argument(help="A table with the columns group, text and, if you like, hypothesis.")],
    known: Annotated[list[str] | None, typer.Option(help="Measure the model on these works of known authors.")] = None,
    model: ModelName = "default",
    output: Plots = None,
    picture: Picture = "png",
    format: FormatOption = Format.TEXT,
) -> None:
    """Test hypothesised groups of texts, as Clérice and Glaise test the pseudo-Chrysostoms."""
    from florilegium.api.authorship.study import authorship_study
    from florilegium.reports.authorship.study import study_tables

    with opened_store() as store, progress_bar() as progress:
        result = authorship_study(store, groups, model, known or (), progress)
    print_json(result) if format is Format.JSON else console.print(*study_tables(result), sep="\n")
    if output:
        from florilegium.reports.authorship.plots import plot_study

        messages.print(f"Wrote {len(plot_study(result, output, picture))} plots in {output}.")
