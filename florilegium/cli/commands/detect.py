"""Detecting quotations."""

from pathlib import Path
from typing import Annotated, Any

import typer

from florilegium.cli.citation_style import StyleOption
from florilegium.cli.console import Format, FormatOption, console, opened_store, print_json, progress_bar
from florilegium.cli.filters import NumberingOption
from florilegium.cli.metadata import EncodingOption
from florilegium.engine.detection.settings import (
    Granularity,
    Marks,
    Nonquotes,
    Order,
    Preset,
    Processing,
    Settings,
    Similarity,
    Sources,
    StopWords,
    Tolerance,
)

app = typer.Typer()


def _method(description: str) -> Any:
    return typer.Option(
        help=description, rich_help_panel="Method: for comparing algorithms; the preset sets each of these"
    )


@app.command()
def detect(
    within: Annotated[
        list[str],
        typer.Option(
            "--in",
            metavar="SELECTION",
            help="The texts that quote: a collection, an author, a work or a reference. May be repeated.",
        ),
    ],
    against: Annotated[
        list[str], typer.Option(metavar="SELECTION", help="The sources, such as bible or Homer. May be repeated.")
    ],
    preset: Annotated[
        Preset, typer.Option(help="Florilegium's own method, or that of Gesche et al. 2017.")
    ] = Preset.DEFAULT,
    threshold: Annotated[
        float | None,
        typer.Option(help="The least score of a find, from 0 to 1. Lower it to see more allusions, and more mistakes."),
    ] = None,
    lemmas: Annotated[
        list[Path] | None, typer.Option(help="A table of forms and lemmas. Repeat it in order of priority.")
    ] = None,
    show: Annotated[
        int, typer.Option(min=0, help="How many of the best finds, and of the shared verses, to show.")
    ] = 5,
    marks: Annotated[Marks | None, typer.Option(help="Whether quotation marks and italics are evidence.")] = None,
    numbering: NumberingOption = None,
    processing: Annotated[Processing | None, _method("What two words must share to match.")] = None,
    stop_words: Annotated[
        StopWords | None, _method("Keep articles and particles, or skip a short list of them or the commonest words.")
    ] = None,
    nonquotes: Annotated[
        Nonquotes | None, _method("Which formulae and common words are never a quotation by themselves.")
    ] = None,
    order: Annotated[Order | None, _method("Whether words must keep their order.")] = None,
    ngram: Annotated[int | None, _method("Compare runs of so many words (n-grams), as Gesche et al. do.")] = None,
    differences: Annotated[int | None, _method("How many words of an n-gram may differ.")] = None,
    tolerance: Annotated[Tolerance | None, _method("Allow no difference, that many, or that proportion.")] = None,
    similarity: Annotated[
        Similarity | None, _method("Whether words that keep the same neighbours count as alike.")
    ] = None,
    similarity_threshold: Annotated[float | None, _method("The least similarity that counts, up to 1.")] = None,
    spectrum_size: Annotated[int | None, _method("By how many common words those neighbours are compared.")] = None,
    max_words: Annotated[int | None, _method("The longest stretch that is aligned in one piece.")] = None,
    merge_within: Annotated[int | None, _method("Merge finds with at most so many words between them.")] = None,
    sources: Annotated[Sources | None, _method("Whether the same words may quote several passages.")] = None,
    granularity: Annotated[Granularity | None, _method("Exact words, or whole verses and lines.")] = None,
    encoding: EncodingOption = None,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Find quotations and allusions, and store them for review. What you have already judged is never changed."""
    from florilegium.api.quotations import detection
    from florilegium.reports.quotations.detection import detection_report

    settings = Settings.of(
        preset,
        threshold=threshold,
        marks=marks,
        processing=processing,
        stop_words=stop_words,
        nonquotes=nonquotes,
        order=order,
        ngram=ngram,
        differences=differences,
        tolerance=tolerance,
        similarity=similarity,
        similarity_threshold=similarity_threshold,
        spectrum_size=spectrum_size,
        max_words=max_words,
        merge_within=merge_within,
        sources=sources,
        granularity=granularity,
    )
    with opened_store(style) as store:
        with progress_bar() as progress:
            result = detection.detect(
                store,
                within,
                against,
                settings,
                lemma_tables=lemmas or (),
                encoding=encoding,
                numbering=numbering,
                best=show,
                progress=progress,
            )
        if format is Format.JSON:
            print_json(result)
            return
        for part in detection_report(store, result, show):
            console.print(part)
