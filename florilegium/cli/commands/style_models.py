"""The commands of `authorship` that make style models and measure them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from florilegium.cli.citation_style import StyleOption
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
from florilegium.schema.distance import Distance

if TYPE_CHECKING:
    from florilegium.api.outputs import OutputFile
    from florilegium.reports.authorship.plots import PlotFolder
    from florilegium.schema.style import Network
    from florilegium.store.connection import Store

app = typer.Typer()

Known = Annotated[list[str], typer.Option("--in", help="Works of known authors. Repeat it for more.")]
ModelName = Annotated[str, typer.Option("--model", help="A model's name, or its .safetensors file.")]
NewName = Annotated[str, typer.Argument(help="A name for the new model, or a .safetensors file to write.")]
Replace = Annotated[bool, typer.Option("--replace", help="Replace a model of that name.")]
Plots = Annotated[Path | None, typer.Option("--output", "-o", file_okay=False, help="A folder for the plots.")]
Picture = Annotated[Literal["png", "svg", "pdf"], typer.Option(help="The format of the plots.")]
Plot = Annotated[Path | None, typer.Option("--plot", help="Draw it in this PNG, SVG or PDF file.")]
Tagger = Annotated[str | None, typer.Option(help="Paper: the tagger, as `florilegium tagger` names it.")]
Mining = Annotated[
    Literal["paper", "code"] | None, typer.Option(help="Paper: mine pairs as its text or its code does.")
]
Epochs = Annotated[
    int | None, typer.Option(min=1, help="Paper: train for just so many epochs, with no early stopping.")
]


def picture_file(path: Path | None, store: "Store", force: bool) -> "OutputFile | None":
    if path is None:
        return None
    from florilegium.api.outputs import OutputFile
    from florilegium.reports.authorship import plots

    return plots.picture_file(OutputFile(path, store, force))


def plot_folder(path: Path | None, store: "Store", force: bool, picture: str) -> "PlotFolder | None":
    if path is None:
        return None
    from florilegium.reports.authorship.plots import PlotFolder

    return PlotFolder(path, store, force, picture)


def _count(kind: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(min=0, max=20_000, help=f"Paper: how many {kind} to count.")
    return option


def _network(epochs: int | None, **settings: object) -> "Network | None":
    from florilegium.schema.style import Network

    settings |= {"fewest_epochs": epochs, "most_epochs": epochs}
    given = {name: value for name, value in settings.items() if value is not None}
    return Network.model_validate(given) if given else None


@app.command()
def train(
    name: NewName,
    within: Known,
    preset: Annotated[
        Literal["default", "paper"], typer.Option(help="paper: Clérice and Glaise's network.")
    ] = "default",
    seed: Annotated[int, typer.Option(min=0, max=2**31, help="The first seed.")] = 0,
    seeds: Annotated[int, typer.Option(min=1, max=100, help="How many seeds to train with, to measure agreement.")] = 1,
    distance: Annotated[Distance | None, typer.Option(help="Paper: the distance.")] = None,
    mining: Mining = None,
    words: Annotated[int | None, _count("words")] = None,
    affixes: Annotated[int | None, _count("affixes")] = None,
    pos_trigrams: Annotated[int | None, _count("POS trigrams")] = None,
    tagger: Tagger = None,
    epochs: Epochs = None,
    replace: Replace = False,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Train a model on works of known authors, with the ml extra. Doubted and anonymous works are left out."""
    from florilegium.api.authorship.models import authorship_train
    from florilegium.reports.authorship.models import saved_report

    sizes = {"words": words, "affixes": affixes, "pos_trigrams": pos_trigrams}
    network = _network(epochs, distance=distance, mining=mining, tagger=tagger, **sizes)
    with opened_store(style) as store, progress_bar() as progress:
        saved = authorship_train(store, within, name, preset, network, range(seed, seed + seeds), replace, progress)
    print_json(saved) if format is Format.JSON else console.print(saved_report(saved))


@app.command()
def calibrate(
    name: NewName,
    within: Known,
    model: ModelName = "default",
    replace: Replace = False,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Save a copy of a model whose precisions and ratios are refitted on your own works of known authors."""
    from florilegium.api.authorship.models import authorship_calibrate
    from florilegium.reports.authorship.models import saved_report

    with opened_store(style) as store, progress_bar() as progress:
        saved = authorship_calibrate(store, within, name, model, replace, progress)
    print_json(saved) if format is Format.JSON else console.print(saved_report(saved))


@app.command()
def evaluate(
    within: Known,
    model: ModelName = "default",
    output: Plots = None,
    picture: Picture = "png",
    force: ForceOption = False,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Measure how often a model is right about works whose authors are known."""
    from florilegium.api.authorship.evaluation import authorship_evaluate
    from florilegium.reports.authorship.evaluation import assessment_tables

    with opened_store(style) as store, progress_bar() as progress:
        folder = plot_folder(output, store, force, picture)
        result = authorship_evaluate(store, within, model, progress)
        if folder:
            from florilegium.reports.authorship.plots import plot_assessment

            messages.print(f"Wrote {len(plot_assessment(result, folder))} plots in {output}.")
    print_json(result) if format is Format.JSON else console.print(*assessment_tables(result), sep="\n")


@app.command()
def sweep(
    within: Known,
    words: Annotated[list[int] | None, _count("words")] = None,
    affixes: Annotated[list[int] | None, _count("affixes")] = None,
    pos_trigrams: Annotated[list[int] | None, _count("POS trigrams")] = None,
    distances: Annotated[list[Distance] | None, typer.Option("--distance", help="A distance to try.")] = None,
    seeds: Annotated[list[int] | None, typer.Option("--seed", min=0, max=2**31, help="A seed to try.")] = None,
    mining: Mining = None,
    tagger: Tagger = None,
    epochs: Epochs = None,
    plot: Plot = None,
    force: ForceOption = False,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Train the paper's network with each choice of features and distance.

    Repeat an option to list its values. With none, this is the paper's whole search of 666 trainings.
    """
    from florilegium.api.authorship.sweep import authorship_sweep
    from florilegium.reports.authorship.plots import plot_style_sweep
    from florilegium.reports.authorship.sweep import sweep_tables

    base = _network(epochs, mining=mining, tagger=tagger)
    with opened_store(style) as store, progress_bar() as progress:
        picture = picture_file(plot, store, force)
        runs = authorship_sweep(store, within, words, affixes, pos_trigrams, distances, seeds, base, progress)
        if picture:
            plot_style_sweep(runs, picture)
    print_json(runs) if format is Format.JSON else console.print(*sweep_tables(runs), sep="\n")


@app.command()
def models(format: FormatOption = Format.TEXT) -> None:
    """List the models, and what each was trained on."""
    from florilegium.api.authorship.models import authorship_models
    from florilegium.reports.authorship.models import models_table

    found = authorship_models()
    print_json(found) if format is Format.JSON else console.print(models_table(found))
