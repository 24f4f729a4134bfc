"""A console report as HTML, so that a page says what the console says."""

from collections.abc import Iterable, Iterator

from markupsafe import Markup
from rich.align import Align
from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

_CONSOLE = Console(markup=False, highlight=False, emoji=False, width=100)


def as_html(*parts: RenderableType) -> Markup:
    """Paragraphs and tables that a browser can wrap and a screen reader can follow. All text is escaped."""
    return Markup().join(map(_block, parts))


def _block(part: RenderableType) -> Markup:
    match part:
        case Group() | Columns():
            return as_html(*part.renderables)
        case Padding() | Align():
            return _block(part.renderable)
        case Panel():
            title, subtitle = (_block(each or "") for each in (part.title, part.subtitle))
            return Markup("<section>{}{}{}</section>").format(title, _block(part.renderable), subtitle)
        case Table():
            return Markup('<div class="table"><table>{}</table></div>').format(Markup().join(_rows(part)))
        case Text() | str():
            return Markup("<p>{}</p>").format(_inline(part)) if part else Markup()
    return Markup("<pre>{}</pre>").format("".join(segment.text for segment in _CONSOLE.render(part)))


def _rows(table: Table) -> Iterator[Markup]:
    def row(tag: str, cells: Iterable[RenderableType]) -> Markup:
        sides = (' class="number"' * (column.justify == "right") for column in table.columns)
        own = (
            Markup(f"<{tag}{side}>{{}}</{tag}>").format(_inline(cell)) for side, cell in zip(sides, cells, strict=True)
        )
        return Markup("<tr>{}</tr>").format(Markup().join(own))

    if table.title:
        yield Markup("<caption>{}</caption>").format(_inline(table.title))
    if table.show_header:
        yield row("th", (column.header for column in table.columns))
    yield from (row("td", cells) for cells in zip(*(column.cells for column in table.columns), strict=True))


def _inline(part: RenderableType) -> Markup:
    if not isinstance(part, Text | str):
        return _block(part)
    text, pieces = Text(part) if isinstance(part, str) else part, []
    for words, style, _ in text.render(_CONSOLE):
        own = _CONSOLE.get_style(text.style) + style
        tag = "strong" if own.bold else "small" if own.dim else "em" if own.italic else "span"
        pieces.append(Markup(f"<{tag}>{{}}</{tag}>").format(Markup("<br>").join(words.split("\n"))))
    return Markup().join(pieces)
