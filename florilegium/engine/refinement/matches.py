"""The matches between the text near a reference and the source that it cites."""

from collections.abc import Sequence

from florilegium.engine.detection.alignment import Aligned, align
from florilegium.schema.document import Document
from florilegium.schema.spans import Span, widened, without

NEAR = 20
"""A quotation is looked for this many words beyond those given, which may be only its start or its end."""
LONGEST = 500
MOST = 6
"""So many matches are weighed, since an author repeats his text."""


def matches_in(quoting: Document, window: Sequence[Span], source: Document, cited: Sequence[Span]) -> list[Aligned]:
    """The best alignment in the window, then the best in what is left of it, and so on."""
    found: list[Aligned] = []
    while window and cited and len(found) < MOST and (match := align(quoting, window, source, cited)):
        found.append(match)
        window = without(window, [match.quoting.extent])
    return found


def followed(match: Aligned, quoting: Document, source: Document) -> Aligned:
    """Follow a match out of the cited verses, for as long as the two texts agree."""
    while match.quoting.size < LONGEST:
        ours = widened(match.quoting.spans, NEAR, len(quoting.text))
        theirs = widened(match.source.spans, NEAR, len(source.text))
        longer = align(quoting, ours, source, theirs)
        if not longer or longer.strength <= match.strength:
            break
        if 2 * len(set(longer.alignment) & set(match.alignment)) <= len(match.alignment):
            break
        match = longer
    return match
