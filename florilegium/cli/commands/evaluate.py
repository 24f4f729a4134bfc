"""Measuring detection."""

from pathlib import Path
from typing import Annotated

import typer

from florilegium.cli import filters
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
from florilegium.cli.metadata import EncodingOption
from florilegium.engine.detection.settings import Preset, Settings
from florilegium.schema.errors import RefusedError

app = typer.Typer()


@app.command()
def evaluate(
    within: Annotated[
        list[str], typer.Option("--in", metavar="SELECTION", help="The texts whose quotations are known.")
    ],
    against: Annotated[list[str], typer.Option(metavar="SELECTION", help="The sources.")],
    preset: Annotated[
        Preset, typer.Option(help="Florilegium's own method, or that of Gesche et al. 2017.")
    ] = Preset.DEFAULT,
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="OPTION=VALUE", help="A method option of detect, such as threshold=0.7."),
    ] = None,
    lemmas: Annotated[list[Path] | None, typer.Option(help="A table of forms and lemmas, as for detect.")] = None,
    most_candidates: Annotated[
        int, typer.Option(min=1, help="Where parallels count as right, words with more of them count as wrong.")
    ] = 5,
    ceiling: Annotated[
        bool, typer.Option("--ceiling", help="Add how many quotations share 1 to 6 words with their source.")
    ] = False,
    sweep: Annotated[bool, typer.Option("--sweep", help="Also try 46 other settings. This is slow.")] = False,
    plot: Annotated[
        Path | None, typer.Option(help="Sweep, and plot precision against recall: PNG, SVG or PDF.")
    ] = None,
    force: ForceOption = False,
    numbering: filters.NumberingOption = None,
    encoding: EncodingOption = None,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """See how many of your known references detect finds, and how many of its finds are right. Nothing is stored."""
    from florilegium.api.checks import evaluation
    from florilegium.api.outputs import OutputFile
    from florilegium.reports.checks.evaluation import evaluation_tables

    settings = Settings.of(preset, **dict(map(_change, changes or ())))
    if plot:
        from florilegium.reports.checks.evaluation_plot import plot_format, plot_sweep

        plot_format(plot)
    with opened_store(style) as store:
        file = OutputFile(plot, store, force) if plot else None
        with progress_bar() as progress:
            result = evaluation.evaluate(
                store,
                within,
                against,
                settings,
                most_candidates=most_candidates,
                ceiling=ceiling,
                sweep=sweep or plot is not None,
                lemma_tables=lemmas or (),
                encoding=encoding,
                numbering=numbering,
                progress=progress,
            )
        if format is Format.JSON:
            print_json(result)
        else:
            for part in evaluation_tables(result):
                console.print(part)
        if file:
            plot_sweep(result, file)
            messages.print(f"Wrote {plot}.")


def _change(written: str) -> tuple[str, str]:
    name, _, value = written.partition("=")
    name = name.strip().removeprefix("--").replace("-", "_")
    if name not in Settings.model_fields or not value.strip():
        options = ", ".join(field.replace("_", "-") for field in Settings.model_fields)
        raise RefusedError(f"--set cannot be {written!r}. Write OPTION=VALUE, with one of {options}.")
    return name, value.strip()
