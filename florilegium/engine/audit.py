"""Checking the references of one edition against its words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from operator import itemgetter
from string import ascii_lowercase
from typing import NamedTuple

from florilegium.engine.detection.alignment import Aligned, align
from florilegium.engine.quotations.duplicates import sources_of
from florilegium.engine.references.resolver import Resolver
from florilegium.engine.refinement.matches import NEAR
from florilegium.schema.citation import CitationScheme, Unit
from florilegium.schema.document import Document
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Alignment, Find
from florilegium.schema.spans import Span, SpanIndex, joined, widened, without

LEAST_STRENGTH, LEAD, RATIO = 20.0, 14.0, 1.8
"""Another verse fits much better if it aligns this well, and beats the cited one by this much and this factor."""
LEAST_SHARE = 0.5
"""It must also account for this part of the quoting words."""
AMPLE_SHARE = 0.8
"""A reference that accounts for this part of them is not questioned."""
OWN_STRENGTH = 12.0
"""A cited verse that aligns this well with words that the other leaves over is a source too."""
PARALLEL_STRENGTH = 14.0
"""A cited verse that aligns this well with the very same words is a true parallel, and no error."""
NEIGHBOURHOOD, NEIGHBOUR_SHARE = 100, 0.7
"""The verses within so many words of the cited ones are tried too, and win with this part of the best strength."""
SOURCE_GAP = 12
"""Aligned words further apart than this in the source are not one passage."""


class Fault(StrEnum):
    MISPLACED = "misplaced"
    """The words fit another verse much better."""
    INCOMPLETE = "incomplete"
    """The cited verse has some of the words, and another has most."""
    UNRESOLVED = "unresolved"
    """The reference names nothing that is loaded."""
    MISSED = "missed"
    """A likely quotation has no reference."""


class Citation(NamedTuple):
    """A reference that the edition or a reviewer gives."""

    quoting: Passage
    source: Passage | None
    """None if it does not resolve."""
    doubtable: bool
    """False for an allusion, which need share no words, and for what a reviewer has confirmed."""
    elsewhere: bool = False
    """Whether an editor has cited a text that is not loaded, so that having no source is no fault."""


class Doubt(NamedTuple):
    fault: Fault
    citation: int | None
    """The index of the reference at fault."""
    quoting: Passage
    source: Passage | None = None
    """The better source."""
    alignment: Alignment = ()
    score: float | None = None
    strength: float | None = None
    cited_strength: float | None = None


class Auditor:
    """Compares the references in one document with what detection found in it."""

    def __init__(
        self,
        text: Document,
        citations: Sequence[Citation],
        finds: Sequence[Find],
        references: Resolver,
        document: Callable[[str], Document],
    ) -> None:
        self._text, self._citations, self._finds = text, citations, finds
        self._references, self._document = references, document
        self._cited_at = SpanIndex([citation.quoting.extent for citation in citations])
        self._found_at = SpanIndex([find.quoting.extent for find in finds])

    def doubts(self, least_score: float) -> Iterator[Doubt]:
        for index, citation in enumerate(self._citations):
            if citation.elsewhere:
                continue
            if citation.source is None:
                find = max(self._finds_on(citation.quoting), key=lambda find: find.quoting.size, default=None)
                evidence = (find.source, find.alignment, find.score) if find else (None, (), None)
                yield Doubt(Fault.UNRESOLVED, index, citation.quoting, *evidence)
            elif citation.doubtable and (doubt := self._better_source(index, citation.quoting, citation.source)):
                yield doubt
        for find in self._finds:
            if (find.score or 0) >= least_score and not self._is_cited(find):
                yield Doubt(Fault.MISSED, None, find.quoting, find.source, find.alignment, find.score)

    def _finds_on(self, quoting: Passage) -> list[Find]:
        return [self._finds[index] for index in self._found_at.on(quoting.extent)]

    def _cited_on(self, span: Span) -> list[Passage]:
        """The whole verses that the references on some words name, in every edition of their works."""
        sources = (source for index in self._cited_at.on(span) if (source := self._citations[index].source))
        return [verses for source in sources for verses in self._in_every_edition(source)]

    def _in_every_edition(self, source: Passage) -> Iterator[Passage]:
        for edition in self._references.editions_of(source.document):
            if carried := self._references.carry(source, edition.urn):
                scheme = self._document(edition.urn).citation
                verses = (leaf for span in carried.spans for leaf in scheme.leaves_in(span))
                yield Passage(document=edition.urn, spans=joined(_with_additions(verse, scheme) for verse in verses))

    def _is_cited(self, find: Find) -> bool:
        """A reference that marks only a place may stand a little way from its words."""
        around = find.quoting.extent.widened(NEAR, len(self._text.text))
        near = any(cited.overlaps(source) for cited in self._cited_on(around) for source in sources_of(find))
        return near or bool(self._cited_at.on(find.quoting.extent))

    def _best(self, spans: Sequence[Span], sources: Iterable[Passage]) -> Aligned | None:
        found = (align(self._text, spans, self._document(each.document), each.spans) for each in sources)
        return max(filter(None, found), key=lambda each: each.strength, default=None) if spans else None

    def _better_source(self, index: int, quoting: Passage, source: Passage) -> Doubt | None:
        if self._document(source.document).metadata.language != self._text.metadata.language:
            return None
        own = list(self._in_every_edition(source))
        fit = self._best(quoting.spans, own)
        if fit and len(fit.alignment) >= AMPLE_SHARE * quoting.size:
            return None
        cited_strength = fit.strength if fit else 0.0
        offered = (source for find in self._finds_on(quoting) for source in sources_of(find))
        around = (self._widened(verses, NEIGHBOURHOOD) for verses in own)
        cited = self._cited_on(quoting.extent)
        neighbour, distant = (self._other_source(quoting, sources, cited) for sources in (around, offered))
        least = max(LEAST_STRENGTH, cited_strength + LEAD, RATIO * cited_strength)
        others = [
            (each.strength / share, each)
            for each, share in ((neighbour, NEIGHBOUR_SHARE), (distant, 1))
            if each and each.strength >= least and len(each.alignment) >= LEAST_SHARE * quoting.size
        ]
        if not others:
            return None
        _, better = max(others, key=itemgetter(0))
        if self._strength(better.quoting.spans, cited) >= PARALLEL_STRENGTH:
            return None
        has_the_rest = self._strength(without(quoting.spans, better.quoting.spans), own) >= OWN_STRENGTH
        fault = Fault.INCOMPLETE if has_the_rest else Fault.MISPLACED
        return Doubt(fault, index, quoting, better.source, better.alignment, None, better.strength, cited_strength)

    def _strength(self, spans: Sequence[Span], sources: Iterable[Passage]) -> float:
        return best.strength if (best := self._best(spans, sources)) else 0.0

    def _widened(self, passage: Passage, words: int) -> Passage:
        text = self._document(passage.document).text
        return Passage(document=passage.document, spans=widened(passage.spans, words, len(text)))

    def _other_source(self, quoting: Passage, sources: Iterable[Passage], cited: Sequence[Passage]) -> Aligned | None:
        """The one passage of the sources that fits best, leaving out every verse that is cited for these words."""
        best = self._best(
            quoting.spans,
            (
                Passage(document=source.document, spans=(span,))
                for source in sources
                for span in without(
                    source.spans, (span for each in cited if each.document == source.document for span in each.spans)
                )
            ),
        )
        if best is None or best.strength < LEAST_STRENGTH:
            return None
        places = [place for _, place in best.alignment]
        runs = joined(Span(place, place + SOURCE_GAP + 1) for place in places)
        parts = (Passage.between(best.source.document, start, stop - SOURCE_GAP) for start, stop in runs)
        return best if len(runs) == 1 else self._best(quoting.spans, parts)


def _with_additions(verse: Unit, scheme: CitationScheme) -> Span:
    """The Septuagint's additions, such as Proverbs 6:8a, are commonly cited by the number alone."""
    stop = verse.stop
    while (
        stop < scheme.leaves[-1].stop and (after := scheme.leaf_at(stop)).dotted.rstrip(ascii_lowercase) == verse.dotted
    ):
        stop = after.stop
    return Span(verse.start, stop)
