"""Word-exact bounds for a quotation of which only the line, the verse or the start is known (Gesche et al., 3.5)."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from florilegium.engine.detection.alignment import Aligned, align
from florilegium.engine.refinement.ends import choices, pause_before
from florilegium.engine.refinement.matches import NEAR, followed, matches_in
from florilegium.schema.document import Document
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Alignment, Find
from florilegium.schema.spans import Span, joined, widened, without
from florilegium.text.lemmas import lemmatise
from florilegium.text.stopwords import PARENTHETIC_WORDS, SPEECH_WORDS

LEAST_STRENGTH, SURE_STRENGTH = 5.0, 15.0
"""An alignment between the two may be chance, unless it takes in half the quoting words."""
PART_STRENGTH, PART_GAP = 20.0, 25
"""Other words of the cited verses are a further part of the quotation if they align this well and stand this near."""
SHORT_WORD = 3
INSERTION = 4
"""So many words in a row that the other text lacks are no part of the quotation."""


def refine(quoting: Document, given: Passage, source: Document, cited: Passage) -> Aligned | None:
    """The words of the two texts that make the quotation, or None if they share too little to tell.

    Where the edition's own markup encloses just the given words, the editors' bounds stand in the quoting text.
    """
    stands = any(each.bounded and (each.span,) == given.spans for each in quoting.marked)
    parts = list(given.spans) if stands else _parts(quoting, given, source, cited)
    found = align(quoting, parts, source, cited.spans) if parts else None
    if found is None:
        return None
    found = _completed(found, quoting, parts, source, cited)
    scattered = 2 * len(found.alignment) < sum(part.size for part in parts)
    if found.strength < (SURE_STRENGTH if scattered else LEAST_STRENGTH):
        return None
    firm = _firm(found.alignment, quoting)
    ours = given.spans if stands else without(parts, _insertions(firm, quoting, asides=True))
    reverse = sorted((theirs, ours) for ours, theirs in firm)
    before, after = firm[0][0] - ours[0].start, ours[-1].stop - 1 - firm[-1][0]
    extent = Span(_clause_edge(source, reverse[0][0], -1, before), _clause_edge(source, reverse[-1][0] + 1, 1, after))
    theirs = without([extent], _insertions(reverse, source, asides=False))
    bounds = {
        "quoting": Passage(document=quoting.urn, spans=joined(ours)),
        "source": Passage(document=source.urn, spans=joined(theirs)),
    }
    whole = Find(quoting=found.quoting, source=found.source, alignment=found.alignment)
    return found.model_copy(update={**bounds, "alignment": whole.alignment_within(**bounds)})


def candidates(quoting: Document, given: Passage, source: Document, cited: Passage) -> list[Aligned]:
    """The matches among which the quotation is chosen."""
    found = matches_in(quoting, widened(given.spans, NEAR, len(quoting.text)), source, cited.spans)
    return [followed(match, quoting, source) for match in found]


def _parts(quoting: Document, given: Passage, source: Document, cited: Passage) -> list[Span]:
    """The likeliest bounds, and any further parts among the given words that take up the source elsewhere."""
    found = candidates(quoting, given, source, cited)
    ranked = sorted((choices(each, quoting, given, source, cited).best() for each in found), reverse=True)
    parts: list[Span] = []
    used: set[int] = set()
    for _, span in ranked:
        part = align(quoting, [span], source, cited.spans)
        words = {theirs for _, theirs in part.alignment} if part else set()
        gap = min((span.gap_to(other) for other in parts), default=0)
        further = part and part.strength >= PART_STRENGTH and part.quoting.overlaps(given) and used.isdisjoint(words)
        if not parts or (further and 0 <= gap <= PART_GAP):
            parts.append(span)
            used |= words
    return list(joined(parts))


def _completed(found: Aligned, quoting: Document, parts: list[Span], source: Document, cited: Passage) -> Aligned:
    """Align the rest of the parts too: with the verses that follow, and with words that were left out between."""
    reach = widened(cited.spans, sum(part.size for part in parts), len(source.text))
    wider = align(quoting, parts, source, reach)
    if wider and wider.strength > found.strength and wider.source.overlaps(cited):
        found = wider
    rest = without(parts, [found.quoting.extent])
    pairs, strength = list(found.alignment), found.strength
    for other in matches_in(quoting, rest, source, without(cited.spans, [found.source.extent])):
        if len(other.alignment) > 1 and {b for _, b in pairs}.isdisjoint(b for _, b in other.alignment):
            pairs += other.alignment
            strength += other.strength
    return found.model_copy(update={"alignment": tuple(sorted(pairs)), "strength": round(strength, 1)})


def _firm(alignment: Alignment, quoting: Document) -> list[tuple[int, int]]:
    """The pairs, less each short word that aligns alone in the middle: an article can be paired anywhere."""
    pairs = set(alignment)
    return [
        (ours, theirs)
        for ours, theirs in alignment
        if (ours, theirs) in (alignment[0], alignment[-1])
        or len(quoting.text.words[ours]) > SHORT_WORD
        or not pairs.isdisjoint([(ours - 1, theirs - 1), (ours + 1, theirs + 1)])
    ]


def _clause_edge(source: Document, edge: int, step: int, reworded: int) -> int:
    """Move an edge of the source out to that of its clause, if the author has about as many words of his own there."""
    for place in range(edge, edge + step * (reworded + 2), step) if reworded else ():
        if pause_before(source, place) or source.citation.leaf_at(place).start == place:
            return place
    return edge


def _insertions(pairs: Sequence[tuple[int, int]], document: Document, asides: bool) -> Iterator[Span]:
    """The runs of the first text for which the second has nothing: long ones, and asides such as φησί."""
    language = document.metadata.language
    for (place, other), (next_place, next_other) in pairwise(pairs):
        run, counterpart = Span(place + 1, next_place), max(0, next_other - other - 1)
        if run.size <= counterpart:
            continue
        marks = [edge for edge in range(run.start, run.stop + 1) if pause_before(document, edge)]
        set_off = Span(marks[0], marks[-1]) if len(marks) > 1 else None
        if run.size - counterpart >= INSERTION and (set_off or not asides):
            yield set_off if set_off and counterpart else run
        elif asides:
            lemmas = set(lemmatise(document.text.words.between(*run), language))
            if lemmas & set(SPEECH_WORDS[language]) & set(PARENTHETIC_WORDS[language]) and (set_off or not counterpart):
                yield set_off or run
