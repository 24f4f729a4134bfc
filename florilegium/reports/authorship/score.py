"""What style models find about texts, as tables and as CSV."""

from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO

from rich import box
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from florilegium.api.authorship.models import SavedModel
from florilegium.api.authorship.rolling import RollingStyle
from florilegium.api.authorship.score import Neighbour, StyleScores
from florilegium.reports.tables import Cell, write_csv
from florilegium.schema.style import Part

SHOWN = 20

_CAVEATS_SHOWN = 5
_BAR = 20


def figures_table(
    names: Sequence[str], figures: Sequence[str], rows: Iterable[Sequence[str | Text]], title: str | None = None
) -> Table:
    """Columns of names, then columns of figures."""
    columns = [*(Column(Text(name)) for name in names), *(Column(Text(name), justify="right") for name in figures)]
    table = Table(*columns, box=box.SIMPLE_HEAD, title=title and Text(title, "bold"), title_justify="left")
    for row in rows:
        table.add_row(*(Text(cell) if isinstance(cell, str) else cell for cell in row))
    return table


def left_out_lines(left_out: dict[str, int]) -> list[Text]:
    reasons = "; ".join(f"{count:,} {reason}" for reason, count in left_out.items())
    return [Text(f"Works left out: {reasons}.")] if left_out else []


def trained_on_lines(titles: Sequence[str]) -> list[Text]:
    named = ", ".join(titles[:2]) + f" and {len(titles) - 2:,} more" * (len(titles) > 2)
    return [Text(f"The model learnt from {named}, and takes their attribution on trust.")] if titles else []


def company_line(in_company: bool) -> Text:
    return Text(
        "The texts were measured against one another, so the figures depend on the selection."
        if in_company
        else "Each pair was measured alone. Ten texts or more, of several authors and one kind, give surer figures."
    )


def models_table(models: Iterable[SavedModel]) -> Table:
    rows = (
        (
            saved.name,
            card.preset,
            card.corpus,
            *(f"{count:,}" for count in (card.authors, len(card.parts), card.samples, len(card.seeds))),
        )
        for saved in models
        for card in [saved.card]
    )
    return figures_table(("Model", "Preset", "Trained on"), ("Authors", "Works", "Samples", "Seeds"), rows)


def saved_report(saved: SavedModel) -> RenderableType:
    parts = list(saved.card.parts.values())
    lines = [Text("Works: " + ", ".join(f"{parts.count(part):,} {part}" for part in Part if part in parts) + ".")]
    if saved.card.epochs:
        lines.append(Text(f"Epochs: {', '.join(map(str, saved.card.epochs))}."))
    lines += [*left_out_lines(saved.left_out), Text(f"Saved in {saved.file}")]
    return Group(models_table([saved]), *lines)


def scores_report(scores: StyleScores) -> RenderableType:
    nearest = scores.nearest(SHOWN)
    directed = any(scores.precisions[pair].round(2) != scores.precisions[pair[::-1]].round(2) for pair in nearest)
    rows = (
        (
            *(scores.references[each] for each in pair),
            f"{scores.distances[pair]:.4f}",
            *(f"{scores.precisions[way]:.2f}" for way in ((pair, pair[::-1]) if directed else (pair,))),
        )
        for pair in nearest
    )
    precisions = ("Precision A to B", "B to A") if directed else ("Precision",)
    table = figures_table(("A", "B"), ("Distance", *precisions), rows, "The nearest works")
    caveats = [f"{name} {caveat}." for name, caveat in zip(scores.references, scores.caveats, strict=True) if caveat]
    count = len(scores.documents)
    summary = f"Scored {count * (count - 1):,} ordered pairs of {count:,} texts with the model {scores.model}."
    if caveats:
        summary += f" Nothing is claimed of {len(caveats):,}{', among them' * (len(caveats) > _CAVEATS_SHOWN)}:"
    notes = company_line(scores.in_company), *trained_on_lines(scores.trained_on)
    return Group(table, *notes, *map(Text, [summary, *caveats[:_CAVEATS_SHOWN]]))


def write_scores(file: BinaryIO, scores: StyleScores) -> None:
    """Every ordered pair."""
    texts = list(zip(scores.documents, scores.references, scores.caveats, strict=True))

    def rows() -> Iterator[Sequence[Cell]]:
        for number, (urn, name, caveat) in enumerate(texts):
            distances = scores.distances[number].astype(float).round(8).tolist()
            precisions = scores.precisions[number].astype(float).round(4).tolist()
            for other, (other_urn, other_name, other_caveat) in enumerate(texts):
                if other != number:
                    note = f"A {caveat}" if caveat else other_caveat and f"B {other_caveat}"
                    yield urn, other_urn, distances[other], precisions[other], name, other_name, note

    write_csv(
        file, ("document_a", "document_b", "distance", "precision", "reference_a", "reference_b", "caveat"), rows()
    )


def neighbours_table(neighbours: Iterable[Neighbour]) -> Table:
    rows = ((each.reference, each.author or "", f"{each.distance:.4f}", f"{each.precision:.2f}") for each in neighbours)
    return figures_table(("Nearest sample of each work", "Author"), ("Distance", "Precision"), rows)


def reruns_phrase(seeds: int) -> str:
    return f"{seeds} seeds" if seeds > 1 else "10 reruns, each without a tenth of the words"


def rolling_report(rolling: RollingStyle) -> RenderableType:
    rows: Iterable[tuple[str | Text, ...]] = (
        (
            position.reference,
            Text(
                "" if position.change is None else f"{position.change:.2f} " + "█" * round(position.change * _BAR)
            ).append(" break" * position.is_break, "bold red"),
            *(f"{precision:.2f}" for precision in position.precisions),
        )
        for position in rolling.positions
    )
    breaks = "; ".join(position.reference for position in rolling.positions if position.is_break)
    lines = [f"The style breaks near {breaks}." if breaks else "No break of style stands out."]
    if rolling.candidates:
        lines.append("Under each candidate is the precision of the 1,000 words around the place.")
    return Group(figures_table(("Place", "Change"), rolling.candidates, rows), *map(Text, lines))
