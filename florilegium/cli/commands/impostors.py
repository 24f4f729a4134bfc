"""The impostors method and its relatives."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from florilegium.cli.citation_style import StyleOption
from florilegium.cli.console import ForceOption, Format, FormatOption, console, opened_store, print_json, progress_bar

if TYPE_CHECKING:
    from florilegium.schema.impostors import Method

app = typer.Typer(name="impostors", help="Verify authorship by the impostors method.", no_args_is_help=True)

Selection = Annotated[str, typer.Argument(help="A collection, an author, a work or a reference.")]
Drawn = Annotated[
    str | None,
    typer.Option("--from", help="Draw the impostors from this selection, anonymous works too, and not from the store."),
]
Preset = Annotated[
    Literal["default", "apuleius"],
    typer.Option(help="default: character 4-grams. apuleius: word unigrams and bigrams, as in Stover et al. 2016."),
]
Unit = Annotated[Literal["character", "word"] | None, typer.Option(help="What the n-grams are made of.")]
Sizes = Annotated[list[int] | None, typer.Option("--size", min=1, max=10, help="An n-gram length. Repeat it for more.")]
Features = Annotated[int | None, typer.Option(min=10, max=1_000_000, help="How many n-grams to keep.")]
Measure = Annotated[Literal["minmax", "cosine"] | None, typer.Option(help="The similarity.")]
Rounds = Annotated[int | None, typer.Option(min=1, max=1000, help="How many random halves of the features to try.")]
Impostors = Annotated[int | None, typer.Option(min=1, max=1000, help="How many impostors a text faces in a round.")]
Words = Annotated[int | None, typer.Option(min=500, help="The most words to take from each text.")]
Threshold = Annotated[float | None, typer.Option(min=0, max=1, help="The score above which the answer is yes.")]
Majority = Annotated[float | None, typer.Option(min=0, max=1, help="The share of rounds that an author must win.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Fixes the random choices.")]


def _method(context: typer.Context) -> "Method":
    """The command's preset, changed by those of its options that are named as a method's settings are."""
    from florilegium.schema.impostors import APULEIUS_METHOD, DEFAULT_METHOD, Method

    preset = APULEIUS_METHOD if context.params["preset"] == "apuleius" else DEFAULT_METHOD
    given = {name: value for name in Method.model_fields if (value := context.params.get(name)) not in (None, ())}
    return Method(**preset.model_dump() | given)


@app.command()
def verify(
    context: typer.Context,
    first: Selection,
    second: Selection,
    drawn_from: Drawn = None,
    preset: Preset = "default",
    unit: Unit = None,
    sizes: Sizes = None,
    features: Features = None,
    measure: Measure = None,
    rounds: Rounds = None,
    impostors: Impostors = None,
    words: Words = None,
    threshold: Threshold = None,
    seed: Seed = 0,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Ask whether two texts pick each other out from a pool of impostors."""
    from florilegium.api.authorship.impostors import impostors_verify
    from florilegium.reports.authorship.impostors import verdict_report

    with opened_store(style) as store, progress_bar() as progress:
        verdict = impostors_verify(store, first, second, drawn_from, _method(context), progress)
    print_json(verdict) if format is Format.JSON else console.print(verdict_report(verdict))


@app.command()
def score(
    context: typer.Context,
    within: Annotated[str, typer.Option("--in", help="The texts to compare.")],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A CSV file for every ordered pair.")] = None,
    drawn_from: Drawn = None,
    preset: Preset = "default",
    unit: Unit = None,
    sizes: Sizes = None,
    features: Features = None,
    measure: Measure = None,
    rounds: Rounds = None,
    impostors: Impostors = None,
    words: Words = None,
    threshold: Threshold = None,
    seed: Seed = 0,
    force: ForceOption = False,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Score every pair of texts in a selection, and write the best matches into the graph."""
    from florilegium.api.authorship.impostors import impostors_score
    from florilegium.api.outputs import OutputFile
    from florilegium.reports.authorship.impostors import scores_report, write_scores
    from florilegium.reports.authorship.tables import csv_file

    with opened_store(style) as store, progress_bar() as progress:
        file = output and csv_file(OutputFile(output, store, force))
        scores = impostors_score(store, within, drawn_from, _method(context), progress)
        if file:
            write_scores(scores, file)
    if format is Format.JSON:
        print_json({"too_short": scores.too_short, "pairs": scores.matches()})
    else:
        console.print(scores_report(scores))


@app.command()
def attribute(
    context: typer.Context,
    text: Selection,
    among: Annotated[str | None, typer.Option(help="The candidates' works. The default is the whole store.")] = None,
    preset: Preset = "default",
    unit: Unit = None,
    sizes: Sizes = None,
    features: Features = None,
    measure: Measure = None,
    rounds: Rounds = None,
    words: Words = None,
    majority: Majority = None,
    seed: Seed = 0,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Name a text's author among many candidates, or answer "don't know"."""
    from florilegium.api.authorship.attribution import impostors_attribute
    from florilegium.reports.authorship.impostors import ascription_report

    with opened_store(style) as store, progress_bar() as progress:
        ascription = impostors_attribute(store, text, among, _method(context), progress)
    print_json(ascription) if format is Format.JSON else console.print(ascription_report(ascription))


@app.command()
def baselines(
    context: typer.Context,
    first: Selection,
    second: Selection,
    drawn_from: Drawn = None,
    preset: Preset = "default",
    unit: Unit = None,
    sizes: Sizes = None,
    features: Features = None,
    words: Words = None,
    seed: Seed = 0,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Compare two texts by plain similarity and by an SVM."""
    from florilegium.api.authorship.attribution import impostors_baselines
    from florilegium.reports.authorship.impostors import baselines_report

    with opened_store(style) as store, progress_bar() as progress:
        result = impostors_baselines(store, first, second, drawn_from, _method(context), progress)
    print_json(result) if format is Format.JSON else console.print(baselines_report(result))


@app.command()
def unmask(
    text: Selection,
    others: Annotated[list[str], typer.Argument(help="The selections to set it against, one at a time.")],
    seed: Seed = 0,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Show how fast long texts become alike as their most telling words are removed."""
    from florilegium.api.authorship.attribution import impostors_unmask
    from florilegium.reports.authorship.impostors import unmasking_report

    with opened_store(style) as store, progress_bar() as progress:
        curves = impostors_unmask(store, text, others, seed, progress)
    print_json(curves) if format is Format.JSON else console.print(unmasking_report(curves))
