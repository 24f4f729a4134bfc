"""The apparatus of sources, as it stands under the text of an edition."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby

from florilegium.api.quotations.publishing import Numberings, Publication, Selected
from florilegium.api.texts.passages import resolver
from florilegium.engine.references.resolver import Resolver
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Quotation, Reuse, State
from florilegium.schema.reference import Granularity
from florilegium.schema.selection import Selection
from florilegium.schema.spans import Span, joined
from florilegium.schema.text import GAP, Text
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.system.bulk import in_bulk

LEMMA_WORDS = 2
"""The words printed from each end of a quotation. One alone is too often an article."""
_OPENING = re.compile(r"(?<= )(?:[«‹“(\[] )*\S*$")


class ApparatusSource(Value):
    reference: str
    allusion: bool
    suggested: bool
    """Whether it rests only on the engine's word."""
    quotations: tuple[str, ...]
    """Their ids. There are several if the verse was found in several Bibles."""


class ApparatusEntry(Value):
    """Some words of a work, with all their sources in the editor's order."""

    quoting: Passage
    place: str
    first_words: str
    last_words: str
    """Empty if the quotation is so short that `first_words` has all of it."""
    sources: tuple[ApparatusSource, ...]


class ApparatusSection(Value):
    """A paragraph, page or verse of the text."""

    place: str
    text: str
    starts: dict[int, int]
    ends: dict[int, int]
    """By their index among the work's entries, those that start or end here, each with its position in `text`."""


class ApparatusWork(Value):
    name: str
    language: str
    entries: tuple[ApparatusEntry, ...]
    sections: tuple[ApparatusSection, ...] = ()
    """The text, if it was asked for."""


class Apparatus(Publication):
    works: tuple[ApparatusWork, ...]


@in_bulk()
def apparatus(
    store: Store,
    chosen: Iterable[Quotation],
    granularity: Granularity | str = Granularity.LINE,
    *,
    text: Selection | bool = False,
    numbering: Numberings = None,
    limits: Iterable[str] = (),
) -> Apparatus:
    """These quotations in the order of the text, as one entry for each run of words.

    With `text=True` it has the whole text of the quoting works too, and with a selection that part of it. The rest is
    as in `scripture_index`: a disputed quotation, and one whose words are gone, is in no apparatus.
    """
    references = resolver(store)
    selected = Selected(references, chosen, granularity, numbering)
    quotations, shown = defaultdict[str, list[Quotation]](list), defaultdict[str, list[Span]](list)
    for each in selected.quotations:
        quotations[each.quoting.document].append(each)
    for passage in () if isinstance(text, bool) else references.select(text, next(iter(selected.asked), None)):
        shown[passage.document] += passage.spans
    works = []
    for urn in sorted(quotations.keys() | shown.keys(), key=references.shelf_key):
        document = references.document(urn)
        entries = tuple(_entries(selected, document.text, quotations[urn]))
        spans = document.whole.spans if text is True else joined([*shown[urn], *(e.quoting.extent for e in entries)])
        sections = tuple(_sections(references, selected, Passage(document=urn, spans=spans), entries)) if text else ()
        language = document.metadata.language
        works.append(ApparatusWork(name=selected.name(urn), language=language, entries=entries, sections=sections))
    return Apparatus(**vars(selected.account(store, limits)), works=tuple(works))


def _entries(selected: Selected, text: Text, quotations: Iterable[Quotation]) -> list[ApparatusEntry]:
    ordered = sorted(quotations, key=lambda each: (each.quoting.spans, each.rank))
    groups = [list(group) for _, group in groupby(ordered, lambda each: each.quoting.spans)]
    # Of two entries that begin together, the editor's first source leads, and else the longer.
    groups.sort(key=lambda group: (group[0].quoting.extent.start, group[0].rank, -group[0].quoting.extent.stop))
    entries = []
    for group in groups:
        quoting = group[0].quoting
        first, last = _lemma(text, quoting)
        place, sources = selected.located(quoting).place, tuple(_sources(selected, group))
        entries.append(
            ApparatusEntry(quoting=quoting.passage, place=place, first_words=first, last_words=last, sources=sources)
        )
    return entries


def _lemma(text: Text, quoting: Passage) -> tuple[str, str]:
    if quoting.size <= 2 * LEMMA_WORDS:
        return GAP.join(" ".join(text.words.between(*span)) for span in quoting.spans), ""
    first, last = quoting.spans[0], quoting.spans[-1]
    return (
        " ".join(text.words.between(first.start, min(first.stop, first.start + LEMMA_WORDS))),
        " ".join(text.words.between(max(last.start, last.stop - LEMMA_WORDS), last.stop)),
    )


def _sources(selected: Selected, quotations: Iterable[Quotation]) -> Iterator[ApparatusSource]:
    by_reference = defaultdict(list)
    for each in quotations:
        source = selected.located(each.source)
        by_reference[f"{source.work} {source.place}".rstrip()].append(each)
    for reference, alike in by_reference.items():
        yield ApparatusSource(
            reference=reference,
            allusion=all(each.kind is Reuse.ALLUSION for each in alike),
            suggested=all(each.state is State.SUGGESTED for each in alike),
            quotations=tuple(each.id for each in alike),
        )


def _sections(
    references: Resolver, selected: Selected, shown: Passage, entries: Sequence[ApparatusEntry]
) -> Iterator[ApparatusSection]:
    text = references.document(shown.document).text
    starting, ending = defaultdict(list), defaultdict(list)
    for number, entry in enumerate(entries):
        starting[entry.quoting.spans[0].start].append(number)
        ending[entry.quoting.spans[-1].stop - 1].append(number)
    for span in _units(references, shown):
        pieces = _pieces(text, span)
        positions = list(accumulate(map(len, pieces)))
        starts, ends = {}, {}
        for word, offset in enumerate(range(*span)):
            for number in starting.get(offset, ()):
                starts[number] = positions[2 * word]
            for number in ending.get(offset, ()):
                # A note's mark follows the punctuation that touches the last word.
                ends[number] = positions[2 * word + 1] + len(pieces[2 * word + 2].partition(" ")[0])
        place = selected.located(Passage.between(shown.document, span.start, span.start + 1), Granularity.VERSE).place
        yield ApparatusSection(place=place, text="".join(pieces), starts=starts, ends=ends)


def _units(references: Resolver, shown: Passage) -> Iterator[Span]:
    """The whole paragraphs, pages or verses that a passage touches."""
    reached = 0
    for span in shown.spans:
        while (offset := max(reached, span.start)) < span.stop:
            unit = references.whole_units(Passage.between(shown.document, offset, offset + 1), Granularity.VERSE).extent
            yield Span(max(reached, unit.start), unit.stop)
            reached = unit.stop


def _pieces(text: Text, span: Span) -> list[str]:
    """As `Text.pieces`, but two neighbouring spans share out all the punctuation between them."""
    pieces, before, after = text.pieces(span), text.gaps[span.start], text.gaps[span.stop]
    pieces[0] = (before[_opening(before) :] if span.start else before).lstrip()
    pieces[-1] = (after[: _opening(after)] if span.stop < len(text) else after).rstrip()
    return pieces


def _opening(gap: str) -> int:
    """Where the marks begin that belong to the next word."""
    return marks.start() if (marks := _OPENING.search(gap)) else len(gap)
