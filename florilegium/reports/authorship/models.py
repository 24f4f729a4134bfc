"""Style models and what they were trained on."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from florilegium.api.authorship.models import SavedModel
from florilegium.reports.authorship.tables import figures_table, left_out_lines
from florilegium.schema.style import Part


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
