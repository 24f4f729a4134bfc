"""From matches to finds: their kind, and their offsets in the documents."""

from florilegium.engine.detection.choice import Match
from florilegium.engine.detection.corpus import PARENTHETIC, Corpus
from florilegium.engine.detection.settings import Granularity
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Alignment, Alternative, Find, Reuse
from florilegium.schema.spans import Span

ALLUSIVE = 0.55
"""A reuse is an allusion when its words, counting those inflected as half, make less than this part of it."""


def kind_of(match: Match, span: Span, quoting: Corpus, sources: Corpus) -> Reuse:
    """Verbatim is word for word, but for spelling and the author's own φησί or γάρ."""
    source, words = match.source, quoting.words[span.start : span.stop]
    mine, theirs = words["form"].tolist(), sources.words["form"][source.start : source.stop].tolist()
    if mine == theirs:
        return Reuse.VERBATIM
    shared = {place - span.start: other - source.start for place, other in match.pairs}
    asides = words["traits"].tolist()
    own = [form for place, form in enumerate(mine) if form and (place in shared or not asides[place] & PARENTHETIC)]
    if own == theirs:
        return Reuse.VERBATIM
    exact = sum(mine[place] == theirs[other] for place, other in shared.items())
    return Reuse.ALLUSION if (len(shared) + exact) / (len(own) + len(theirs)) < ALLUSIVE else Reuse.ALTERED


def passage_of(span: Span, corpus: Corpus, whole_units: bool = False) -> Passage:
    document = corpus.documents[corpus.document[span.start]]
    start, stop = corpus.offset.item(span.start), corpus.offset.item(span.stop - 1) + 1
    if whole_units:
        start, stop = document.citation.leaf_at(start).start, document.citation.leaf_at(stop - 1).stop
    return Passage.between(document.urn, start, stop)


def alignment_of(match: Match, quoting: Corpus, sources: Corpus) -> Alignment:
    mine, theirs = quoting.offset.item, sources.offset.item
    return tuple([(mine(place), theirs(other)) for place, other in match.pairs])


def find_of(match: Match, span: Span, quoting: Corpus, sources: Corpus, granularity: Granularity) -> Find:
    whole_source = granularity is not Granularity.WORD
    return Find(
        quoting=passage_of(span, quoting, granularity is Granularity.UNIT),
        source=passage_of(match.source, sources, whole_source),
        score=round(match.probability, 3),
        kind=kind_of(match, span, quoting, sources),
        alignment=alignment_of(match, quoting, sources),
        alternatives=tuple(
            Alternative(
                source=passage_of(parallel.source, sources, whole_source),
                score=round(parallel.probability, 3),
                alignment=alignment_of(parallel, quoting, sources),
            )
            for parallel in match.alternatives
        ),
    )
