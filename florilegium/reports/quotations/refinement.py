"""Proposed bounds in the console."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from florilegium.api.quotations.excerpts import excerpt
from florilegium.api.quotations.refinement import Proposal, Refinement
from florilegium.reports.quotations.listing import heading, marked, quotation_panel
from florilegium.store.connection import Store
from florilegium.store.library import document


def proposal_panels(store: Store, proposals: Sequence[Proposal]) -> Iterator[RenderableType]:
    """For each proposal, the references as they are, then the new bounds in their context."""
    for each in proposals:
        old = each.quotation
        texts = (
            marked(excerpt(document(store, side.document), side, (pair[index] for pair in each.alignment)))
            for index, side in enumerate((each.quoting, each.source))
        )
        yield quotation_panel(
            old,
            (Text(f"was {reference}", "dim") for reference in (old.quoting_reference, old.source_reference)),
            (heading(each.quoting_reference), heading(each.source_reference)),
            texts,
        )


def refinement_summary(result: Refinement, shown: int, accepted: bool) -> Text:
    if not (result.proposals or result.exact or result.unaligned):
        return Text("No refinable quotation matches. `florilegium import` loads known references.")
    counts = {
        "with new bounds" + (", now stored" if accepted else " proposed"): len(result.proposals),
        "exact already": len(result.exact),
        "with too few shared words to tell": len(result.unaligned),
    }
    lines = ["Refinable quotations: " + "; ".join(f"{count:,} {fate}" for fate, count in counts.items() if count) + "."]
    if shown < len(result.proposals):
        lines.append(f"The first {shown:,} are shown; --limit 0 shows all.")
    if result.proposals and not accepted:
        lines.append("Nothing is stored yet. --accept stores them, and `florilegium review` takes them one by one.")
    return Text("\n".join(lines))
