"""Quoted words with the shared ones marked, from the wording that a result itself holds. No store need be open."""

from collections.abc import Collection

from rapidfuzz.distance import LCSseq
from rich.panel import Panel
from rich.text import Text

from florilegium.api.quotations.excerpts import Role
from florilegium.api.quotations.listing import CitedQuotation
from florilegium.reports.quotations.listing import ROLE_STYLES, heading, quotation_panel
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Quotation
from florilegium.text.keys import normal_form
from florilegium.text.tokens import words_in


def quotation_view(quotation: Quotation) -> Panel:
    sides = quotation.quoting, quotation.source
    if isinstance(quotation, CitedQuotation):
        references = [quotation.quoting_reference, quotation.source_reference]
    else:
        references = [side.cited_as or f"{side.work} {side.start}-{side.end}" for side in sides]
    forms = ([normal_form(word, "lat" if word.isascii() else "grc") for word in words_in(side.text)] for side in sides)
    # The engine has not aligned a known quotation.
    blocks = LCSseq.editops(*forms).as_matching_blocks()
    same = [(block.a + step, block.b + step) for block in blocks for step in range(block.size)]
    texts = (
        marked_wording(side.text, side, [pair[index] for pair in quotation.alignment], [pair[index] for pair in same])
        if side.document
        else Text("not loaded", "dim")
        for index, side in enumerate(sides)
    )
    panel = quotation_panel(quotation, map(heading, references, (side.lost for side in sides)), texts)
    if isinstance(quotation, CitedQuotation) and quotation.disagreement:
        panel.subtitle = Text(quotation.disagreement)
    return panel


def marked_wording(wording: str, passage: Passage, offsets: Collection[int], numbers: Collection[int] = ()) -> Text:
    """Mark the words at these offsets of the document, and those with these numbers in the wording, from 0."""
    words, shared = words_in(wording), set(numbers)
    if len(words) == passage.size:
        shared |= {number for number, offset in enumerate(passage.offsets()) if offset in offsets}
    marked, position = Text(wording), 0
    for number, word in enumerate(words):
        if (start := wording.find(word, position)) >= 0:
            position = start + len(word)
            marked.stylize(ROLE_STYLES[Role.SHARED if number in shared else Role.QUOTED], start, position)
    return marked
