"""Where a text's style changes, as a table."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.text import Text

from florilegium.api.authorship.rolling import RollingStyle
from florilegium.reports.authorship.tables import figures_table, provenance

_BAR = 20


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
        lines.append(
            "Under each candidate is the chance, from even odds, that the 1,000 words around the place are that "
            "author's. Each is tested alone, so the chances need not add up to 1."
        )
    lines.append(provenance(rolling.model, rolling.reference_corpus, rolling.quoted_words))
    return Group(figures_table(("Place", "Change"), rolling.candidates, rows), *map(Text, lines))
