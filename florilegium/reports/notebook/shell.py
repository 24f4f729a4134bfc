"""Making results show themselves. It runs whenever the package is imported, and so imports nothing heavy."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from florilegium.schema import display

Formatter = Callable[[Any], str | None]


def show_results() -> None:
    """Give every value its HTML form. A list of them is a plain list, so a running IPython is told how to show it."""
    display.to_html = _to_html
    if "IPython" not in sys.modules or not (shell := sys.modules["IPython"].get_ipython()):
        return
    html = shell.display_formatter.formatters["text/html"]
    for kind in (list, tuple):
        earlier = None
        with suppress(KeyError):
            earlier = html.lookup_by_type(kind)
        html.for_type(kind, _of_lists(earlier))


def _to_html(result: Any) -> str:
    from florilegium.reports.notebook.display import to_html

    return to_html(result)


def _of_lists(earlier: Formatter | None) -> Formatter:
    """Any other list is shown as it was before."""

    def shown(items: Any) -> str | None:
        from florilegium.schema.value import Value

        if items and all(isinstance(item, Value) for item in items):
            return _to_html(items)
        return earlier(items) if earlier else None

    return shown
