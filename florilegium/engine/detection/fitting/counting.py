"""Counting what works quote, from their editors' references or else from the engine's own finds."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from florilegium.engine.detection.fitting.examples import Known
from florilegium.engine.detection.popularity import Counts
from florilegium.schema.document import Document
from florilegium.schema.quotation import Find

WHOLE_PASSAGE = 5
"""A reference to so many verses says nothing of any one's popularity."""


class Tally(NamedTuple):
    """What one work quotes."""

    work: str
    author: str
    language: str
    verses: Mapping[str, float]


def tally(
    text: Document, author: str, finds: Iterable[Find], books: Mapping[str, Document], known: Iterable[Known] = ()
) -> Tally:
    """A reference counts as one and a find as its score. Repeats count ever less."""
    sums: dict[str, float] = defaultdict(float)
    for name in (
        name for each in known if each.is_reference and len(each.verses) < WHOLE_PASSAGE for name in each.verses
    ):
        sums[name] += 1
    for find in () if sums else finds:
        book = books[find.source.document]
        for verse in book.citation.leaves_in(find.source.extent):
            sums[f"{book.metadata.book} {verse.dotted}"] += find.score or 0
    counts = {name: min(count, count**0.5) for name, count in sums.items()}
    return Tally(text.metadata.work_ids[0], author, text.metadata.language, counts)


def total(tallies: Iterable[Tally]) -> Counts:
    sums: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for each in tallies:
        for name, count in each.verses.items():
            sums[each.language][name] += count
    return {language: {name: round(own[name], 2) for name in sorted(own)} for language, own in sums.items()}
