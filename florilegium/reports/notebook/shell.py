"""Teaching IPython to show a list of results. A list stays a plain list, and so has no method to show itself."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

Formatter = Callable[[Sequence[object]], str | None]


def show_lists(shell: Any) -> None:
    """Any other list is shown as it was before."""
    html = shell.display_formatter.formatters["text/html"]
    for kind in (list, tuple):
        earlier = None
        with suppress(KeyError):
            earlier = html.lookup_by_type(kind)
        html.for_type(kind, _formatter(earlier))


def _formatter(earlier: Formatter | None) -> Formatter:
    def shown(items: Any) -> str | None:
        from florilegium.reports.notebook.display import to_html
        from florilegium.schema.value import Value

        if items and all(isinstance(item, Value) for item in items):
            return to_html(items)
        return earlier(items) if earlier else None

    return shown
