"""Detecting quotations."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from florilegium.cli.console import Format, FormatOption, console, opened_store, print_json, progress_bar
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
from florilegium.schema.reference import Numbering

if TYPE_CHECKING:
    from florilegium.api.quotations.detection import Detection

app = typer.Typer()


def _method(description: str) -> Any:
    return typer.Option(help=description, rich_help_panel="Method (the preset gives each its default)")


@app.command()
def detect(
    within: Annotated[
        list[str], typer.Option("--in", help="The quoting collection, author, work or reference. May be repeated.")
    ],
    against: Annotated[list[str], typer.Option(help="The sources, selected in the same way. May be repeated.")],
    preset: Annotated[Preset, typer.Option(help="The fitted engine, or that of Gesche et al. 2017.")] = Preset.DEFAULT,
    threshold: Annotated[float | None, typer.Option(help="The least probability of a find, from 0 to 1.")] = None,
    lemmas: Annotated[
        list[Path] | None, typer.Option(help="A table of forms and lemmas. Repeat it in order of priority.")
    ] = None,
    show: Annotated[int, typer.Option(min=0, help="How many of the best finds to show.")] = 5,
    marks: Annotated[Marks | None, typer.Option(help="Whether quotation marks and italics are evidence.")] = None,
    numbering: Annotated[Numbering | None, typer.Option(help="The verse numbering of the selections.")] = None,
    processing: Annotated[Processing | None, _method("What two words must share to match.")] = None,
    stop_words: Annotated[StopWords | None, _method("Keep stop words, or skip the short list or the corpus's.")] = None,
    nonquotes: Annotated[Nonquotes | None, _method("What cannot alone make a quotation.")] = None,
    order: Annotated[Order | None, _method("Whether words must keep their order.")] = None,
    ngram: Annotated[int | None, _method("Compare n-grams of this size, and not words by their rarity.")] = None,
    differences: Annotated[int | None, _method("How many words of an n-gram may differ.")] = None,
    tolerance: Annotated[Tolerance | None, _method("Allow no difference, that many, or that proportion.")] = None,
    similarity: Annotated[Similarity | None, _method("How to use the similarity of terms.")] = None,
    similarity_threshold: Annotated[float | None, _method("The least similarity that counts, up to 1.")] = None,
    spectrum_size: Annotated[int | None, _method("How many common terms similarity is measured by.")] = None,
    max_words: Annotated[int | None, _method("The length at which a find stops growing.")] = None,
    merge_within: Annotated[int | None, _method("Merge finds with at most so many words between them.")] = None,
    sources: Annotated[Sources | None, _method("Whether the same words may quote several passages.")] = None,
    granularity: Annotated[Granularity | None, _method("Exact words, or whole verses and lines.")] = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Find quotations, and store them as suggestions. Reviewed quotations are never changed."""
    from florilegium.api.quotations import detection
    from florilegium.reports.quotations.listing import side_by_side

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
    with opened_store() as store:
        with progress_bar() as progress:
            result = detection.detect(
                store,
                within,
                against,
                settings,
                lemma_tables=lemmas or (),
                numbering=numbering,
                best=show,
                progress=progress,
            )
        if format is Format.JSON:
            print_json(result)
            return
        for panel in side_by_side(store, result.best):
            console.print(panel)
    console.print(summary(result))


def summary(result: "Detection") -> str:
    searched = f"{result.words:,} words, against {result.source_words:,} words of sources"
    kinds = ", ".join(f"{count:,} {kind}" for kind, count in sorted(result.kinds.items(), reverse=True))
    fates = {
        "new": result.added,
        "suggested before": result.renewed,
        "already known or reviewed": result.joined,
        "withdrawn, since not found again": result.withdrawn,
    }
    lines = [f"Found {result.found:,} quotation{'s' * (result.found != 1)} in {searched}{kinds and ': '}{kinds}."]
    if any(fates.values()):
        lines.append("; ".join(f"{count:,} {fate}" for fate, count in fates.items() if count) + ".")
    if result.found > len(result.best):
        lines.append("`florilegium quotations` lists them all, and `florilegium export` writes them to a file.")
    return "\n".join(lines)
