"""A concordance for the console."""

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.text import Text

from florilegium.api.texts.search import Concordance, Hit

_NARROWEST_CONTEXT = 12


def concordance_view(concordance: Concordance, width: int) -> RenderableType:
    """One line for each match, with the matches under one another, and then the count."""
    hits = concordance.hits
    if not concordance.total:
        return Text(f"No match for {concordance.query}.")
    references = max((cell_len(hit.reference) for hit in hits), default=0)
    matches = max((cell_len(hit.match) for hit in hits), default=0)
    room = max(_NARROWEST_CONTEXT, (width - references - matches - 2) // 2)
    before = min(room, max((len(hit.before) for hit in hits), default=0))
    lines = [_line(hit, references, before, room) for hit in hits]
    return Group(*lines, Text(_summary(concordance), "dim"))


def _line(hit: Hit, references: int, before: int, after: int) -> Text:
    left = hit.before if len(hit.before) <= before else "…" + hit.before[1 - before :]
    right = hit.after if len(hit.after) <= after else hit.after[: after - 1] + "…"
    padding = " " * (references + 2 + before - cell_len(hit.reference) - cell_len(left))
    return Text.assemble((hit.reference, "cyan"), padding, left, (hit.match, "bold yellow"), right)


def _summary(concordance: Concordance) -> str:
    total, documents, shown = concordance.total, len(concordance.counts), len(concordance.hits)
    summary = f"{total:,} match{'' if total == 1 else 'es'} in {documents:,} document{'' if documents == 1 else 's'}."
    return summary if shown == total else f"{summary} The first {shown:,} are shown; --all shows every one."
