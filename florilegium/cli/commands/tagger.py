"""Part-of-speech taggers."""

from pathlib import Path
from typing import Annotated

import typer

from florilegium.cli.citation_style import StyleOption
from florilegium.cli.console import ForceOption, Format, FormatOption, console, opened_store, print_json, progress_bar

app = typer.Typer(name="tagger", help="Tag parts of speech, and train and measure taggers.", no_args_is_help=True)

AnnotatedOption = Annotated[str, typer.Option("--in", help="A selection of editions that have parts of speech.")]
TaggerOption = Annotated[
    str, typer.Option(help="fast, a fast tagger's file, or the hub id or folder of a token classifier.")
]


@app.command()
def tag(
    selection: Annotated[str, typer.Argument(help="A collection, an author, a work or a reference.")],
    tagger: TaggerOption = "fast",
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Print each word with its part of speech."""
    from florilegium.api.texts.tagging import tagger_tag
    from florilegium.reports.texts.tagging import tagged_texts

    with opened_store(style) as store, progress_bar() as progress:
        tagged = tagger_tag(store, selection, tagger, progress)
    if format is Format.JSON:
        print_json(tagged)
    else:
        console.print(*tagged_texts(tagged), sep="\n", soft_wrap=True)


@app.command()
def evaluate(
    within: AnnotatedOption,
    tagger: TaggerOption = "fast",
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Measure a tagger against annotated editions. Choose some that it was not trained on."""
    from florilegium.api.texts.tagging import tagger_evaluate
    from florilegium.reports.texts.tagging import accuracy_line

    with opened_store(style) as store:
        result = tagger_evaluate(store, within, tagger)
    print_json(result) if format is Format.JSON else console.print(accuracy_line(result))


@app.command()
def train(
    within: AnnotatedOption,
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder, or NAME.safetensors for --base fast.")],
    base: Annotated[
        str | None,
        typer.Option(help="The hub id or folder of an encoder, or fast for the fast kind.", show_default="GreBerta"),
    ] = None,
    hold_out: Annotated[str | None, typer.Option(help="A selection to measure on, and not to train on.")] = None,
    epochs: Annotated[int, typer.Option(min=1, max=1000, help="Passes over the texts.")] = 3,
    rate: Annotated[float, typer.Option(help="The learning rate for fine-tuning.")] = 5e-5,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Fixes the order of training.")] = 0,
    force: ForceOption = False,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Fine-tune an encoder as a tagger, or train a fast tagger, on annotated editions in the store."""
    from florilegium.api.texts.tagging import tagger_train
    from florilegium.models.tagging import DEFAULT_BASE
    from florilegium.reports.texts.tagging import training_summary

    with opened_store(style) as store, progress_bar() as progress:
        trained = tagger_train(
            store,
            within,
            output,
            base=base or DEFAULT_BASE,
            hold_out=hold_out,
            epochs=epochs,
            rate=rate,
            seed=seed,
            force=force,
            progress=progress,
        )
    print_json(trained) if format is Format.JSON else console.print(training_summary(trained), soft_wrap=True)
