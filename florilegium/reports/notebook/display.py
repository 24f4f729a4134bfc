"""A result as a notebook shows it."""

from base64 import b64encode
from collections.abc import Mapping, Sequence

from florilegium.schema.value import Value

# The colours are translucent or inherited, to suit a light page and a dark one.
_STYLE = """
.florilegium p { margin: 0.3em 0; white-space: pre-wrap; text-align: left }
.florilegium small { font-size: inherit; opacity: 0.65 }
.florilegium div.table { overflow-x: auto }
.florilegium div.table > table { table-layout: auto; margin: 0.3em 0; font-size: inherit }
.florilegium div.table :is(td, th, caption) { text-align: left; vertical-align: top; padding: 0.15em 0.6em }
.florilegium div.table .number { text-align: right }
.florilegium section { border: 1px solid #8888; border-radius: 6px; padding: 0.3em 0.6em; margin: 0.5em 0 }
.florilegium section div.table > table { table-layout: fixed; width: 100% }
.florilegium section tr + tr strong { background: #2a62; font-weight: 600 }
.florilegium img { max-width: 100% }
"""
# Jupyter would read the text between two dollar signs as a formula.
_NO_FORMULAE = "tex2jax_ignore mathjax_ignore"


def to_html(result: Value | Sequence[Value | Mapping[str, object]]) -> str:
    """Any result or list of results, with its plots, as HTML that needs no other file and no open store."""
    from florilegium.reports.html import as_html
    from florilegium.reports.notebook.pictures import pictures
    from florilegium.reports.notebook.views import view

    plots = (f'<img alt="Plot" src="data:image/png;base64,{b64encode(png).decode()}">' for png in pictures(result))
    body = f"<style>{_STYLE}</style>{as_html(view(result))}{''.join(plots)}"
    return f'<div class="florilegium {_NO_FORMULAE}">{body}</div>'
