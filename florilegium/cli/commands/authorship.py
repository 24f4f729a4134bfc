"""Authorship verification with a style model."""

from pathlib import Path
from typing import Annotated

import typer

from florilegium.cli.citation_style import StyleOption
from florilegium.cli.commands import style_models
from florilegium.cli.commands.style_models import ModelName, Picture, Plot, Plots
from florilegium.cli.console import (
    ForceOption,
    Format,
    FormatOption,
    console,
    messages,
    opened_store,
    print_json,
    progress_bar,
)
from florilegium.cli.metadata import EncodingOption
from florilegium.schema.distance import ClusterMeasure

app = typer.Typer(name="authorship", help="Ask who wrote a text, by its style.", no_args_is_help=True)
app.add_typer(style_models.app)

Selection = Annotated[str, typer.Argument(help="A collection, an author, a work or a reference.")]
Place = Annotated[str, typer.Argument(help="A work or a passage.")]
Texts = Annotated[list[str], typer.Option("--in", help="The texts to compare. Repeat it for more.")]
ReferenceCorpus = Annotated[
    list[str] | None,
    typer.Option(
        "--reference", help="Other authors of the texts' kind, as the reference corpus in place of the model's own."
    ),
]


@app.command()
def score(
    within: Texts,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A CSV file for every ordered pair.")] = None,
    model: ModelName = "default",
    reference: ReferenceCorpus = None,
    force: ForceOption = False,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Give every pair of texts a distance and the chance that it has one author, and record them in the graph."""
    from florilegium.api.authorship.score import authorship_score
    from florilegium.api.outputs import OutputFile
    from florilegium.reports.authorship.score import SHOWN, scores_report, write_scores
    from florilegium.reports.authorship.tables import csv_file

    with opened_store(style) as store, progress_bar() as progress:
        file = output and csv_file(OutputFile(output, store, force))
        scores = authorship_score(store, within, model, progress, reference=reference)
        if file:
            write_scores(scores, file)
    if format is Format.JSON:
        caveats = {urn: caveat for urn, caveat in zip(scores.documents, scores.caveats, strict=True) if caveat}
        nearest = [scores.match(*pair) for pair in scores.nearest(SHOWN)]
        about = scores.model_dump(include={"model", "reference", "documents", "quoted_words", "copies"})
        print_json(about | {"nearest": nearest, "caveats": caveats})
    else:
        console.print(scores_report(scores))


@app.command()
def verify(
    first: Selection,
    second: Selection,
    model: ModelName = "default",
    impostors: Annotated[
        str | None, typer.Option(help="Draw the author's colleagues from this selection, not the whole store.")
    ] = None,
    reference: ReferenceCorpus = None,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Ask whether a text is by an author: same author, different authors or undecided, and how sure that is."""
    from florilegium.api.authorship.verify import authorship_verify
    from florilegium.reports.authorship.verify import style_verdict_report

    with opened_store(style) as store, progress_bar() as progress:
        verdict = authorship_verify(store, first, second, model, impostors, progress, reference=reference)
    print_json(verdict) if format is Format.JSON else console.print(style_verdict_report(verdict))


@app.command()
def neighbours(
    reference: Place,
    count: Annotated[int, typer.Option(min=1, max=100, help="How many works to list.")] = 10,
    model: ModelName = "default",
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """List the works nearest in style to a passage, among those that have been scored."""
    from florilegium.api.authorship.score import authorship_neighbours
    from florilegium.reports.authorship.score import neighbours_report

    with opened_store(style) as store:
        found = authorship_neighbours(store, reference, count, model)
    print_json(found) if format is Format.JSON else console.print(neighbours_report(found))


@app.command()
def rolling(
    reference: Place,
    against: Annotated[list[str] | None, typer.Option(help="A candidate author's works. Repeat it for more.")] = None,
    model: ModelName = "default",
    plot: Plot = None,
    force: ForceOption = False,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Show where a text's style changes, and which candidate each stretch resembles."""
    from florilegium.api.authorship.rolling import authorship_rolling
    from florilegium.reports.authorship.rolling import rolling_report

    with opened_store(style) as store, progress_bar() as progress:
        picture = style_models.picture_file(plot, store, force)
        result = authorship_rolling(store, reference, against or (), model, progress)
        if picture:
            from florilegium.reports.authorship.plots import plot_rolling

            plot_rolling(result, picture)
    print_json(result) if format is Format.JSON else console.print(rolling_report(result))


@app.command()
def study(
    groups: Annotated[Path, typer.Argument(help="A table with the columns group, text and, if you like, hypothesis.")],
    known: Annotated[list[str] | None, typer.Option(help="Measure the model on these works of known authors.")] = None,
    model: ModelName = "default",
    output: Plots = None,
    picture: Picture = "png",
    reference: ReferenceCorpus = None,
    encoding: EncodingOption = None,
    force: ForceOption = False,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Test whether each group of texts in a table has one author, against random groups."""
    from florilegium.api.authorship.study import authorship_study
    from florilegium.reports.authorship.study import study_tables

    with opened_store(style) as store, progress_bar() as progress:
        folder = style_models.plot_folder(output, store, force, picture)
        result = authorship_study(store, groups, model, known or (), progress, reference=reference, encoding=encoding)
        if folder:
            from florilegium.reports.authorship.plots import plot_study

            messages.print(f"Wrote {len(plot_study(result, folder))} plots in {output}.")
    print_json(result) if format is Format.JSON else console.print(*study_tables(result), sep="\n")


@app.command()
def cluster(
    within: Texts,
    measure: Annotated[
        ClusterMeasure, typer.Option(help="Build the tree on the model, Burrows's Delta or Cosine Delta.")
    ] = ClusterMeasure.MODEL,
    words: Annotated[
        int, typer.Option(min=1, max=5000, help="How many of the most frequent words the Deltas count.")
    ] = 300,
    model: ModelName = "default",
    plot: Plot = None,
    frequencies: Annotated[Path | None, typer.Option(help="A CSV file for the table of word frequencies.")] = None,
    distances: Annotated[Path | None, typer.Option(help="A CSV file for the matrix of distances.")] = None,
    force: ForceOption = False,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Draw a dendrogram with bootstrap support, by the model and by Burrows's and Cosine Delta."""
    from florilegium.api.authorship.cluster import authorship_cluster
    from florilegium.api.outputs import OutputFile
    from florilegium.reports.authorship.cluster import clustering_report, write_distances, write_frequencies
    from florilegium.reports.authorship.tables import csv_file

    if frequencies and distances and frequencies.resolve() == distances.resolve():
        raise typer.BadParameter("name another file than that of --frequencies", param_hint="--distances")
    with opened_store(style) as store, progress_bar() as progress:
        picture = style_models.picture_file(plot, store, force)
        writers = (write_frequencies, frequencies), (write_distances, distances)
        tables = [(write, csv_file(OutputFile(path, store, force))) for write, path in writers if path]
        result = authorship_cluster(store, within, model, measure, words, progress)
        for write, file in tables:
            write(result, file)
        if picture:
            from florilegium.reports.authorship.plots import plot_dendrogram

            plot_dendrogram(result, picture)
    print_json(result) if format is Format.JSON else console.print(clustering_report(result))
