"""An index or an apparatus as HTML: a page for printing, or a fragment for another page."""

from collections.abc import Sequence

from florilegium.reports.quotations.layout import Block, Heading, Layout, Part
from florilegium.reports.templating import templates

_Books = list[tuple[str, list[Block]]]


def html_fragment(layout: Layout, notes: list[str]) -> str:
    """One element with its own styles, which touch nothing outside it. The `notes` follow the legend."""
    return templates().get_template("publication.html").render(layout=layout, notes=notes, parts=_nested(layout.blocks))


def html_page(layout: Layout, notes: list[str]) -> str:
    # In a style sheet, only escapes of its own keep a title from being read as code.
    running_head = "".join(f"\\{ord(letter):06x}" for letter in layout.title)
    page = templates().get_template("printed.html")
    return page.render(layout=layout, running_head=running_head, fragment=html_fragment(layout, notes))


def _nested(blocks: Sequence[Block]) -> list[tuple[str, _Books]]:
    """Each part with its books, and each book with its entries. A part or book with no heading has an empty title."""
    parts: list[tuple[str, _Books]] = []
    for block in blocks:
        if isinstance(block, Part) or not parts:
            parts.append((block.title if isinstance(block, Part) else "", []))
        books = parts[-1][1]
        if isinstance(block, Heading):
            books.append((block.title, []))
        elif not isinstance(block, Part):
            books += [("", [])] * (not books)
            books[-1][1].append(block)
    return parts
