"""Counting what works quote, from their editors' references and from the engine's own finds."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from florilegium.engine.detection.corpus import Floats
from florilegium.engine.detection.examples import Known
from florilegium.engine.detection.popularity import PARTS, Counts
from florilegium.schema.document import Document
from florilegium.schema.quotation import Find

WHOLE_PASSAGE = 5
"""A reference to so many verses says nothing of any one's popularity."""


class Tally(NamedTuple):
    """What one work quotes."""

    work: str
    author: str
    language: str
    verses: Sequence[str]
    counts: Floats
    """As a table of `Counts`."""


def tally(
    text: Document, author: str, finds: Iterable[Find], books: Mapping[str, Document], known: Iterable[Known] = ()
) -> Tally:
    """A find counts as its score, and repeats ever less. Where references are known, they alone count the verses."""
    sums: dict[str, Floats] = defaultdict(lambda: np.zeros(1 + PARTS))
    references = [each for each in known if each.is_reference and len(each.verses) < WHOLE_PASSAGE]
    for find in finds:
        book, shared = books[find.source.document], [place for _, place in find.alignment]
        for verse in book.citation.leaves_in(find.source.extent):
            middles = verse.start + ((np.arange(PARTS) + 0.5) * verse.span.size / PARTS).astype(int)
            quoted = np.array([not references, *np.isin(middles, shared)])
            sums[f"{book.metadata.book} {verse.dotted}"] += (find.score or 0) * quoted
    for verse_name in (name for each in references for name in each.verses):
        sums[verse_name][0] += 1
    counts = np.array(list(sums.values())).reshape(-1, 1 + PARTS)
    return Tally(text.metadata.work_ids[0], author, text.metadata.language, list(sums), np.minimum(counts, counts**0.5))


def total(tallies: Sequence[Tally]) -> Counts:
    rows = {name: row for row, name in enumerate(sorted({name for each in tallies for name in each.verses}))}
    tables: dict[str, Floats] = defaultdict(lambda: np.zeros((len(rows), 1 + PARTS), np.float32))
    for each in tallies:
        tables[each.language][[rows[name] for name in each.verses]] += each.counts
    return Counts(list(rows), dict(tables))
