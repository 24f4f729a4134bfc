"""The places near a reference where the quoting text resembles the cited source."""

from collections.abc import Sequence

from florilegium.engine.detection.alignment import Aligned, align
from florilegium.schema.document import Document
from florilegium.schema.spans import Span, widened, without

NEAR = 20
"""A quotation is looked for this many words beyond those given, which may be only its start or its end."""
LONGEST = 500
MOST = 6
"""So many likenesses are weighed, since an author repeats his text."""


def likenesses(quoting: Document, window: Sequence[Span], source: Document, cited: Sequence[Span]) -> list[Aligned]:
    """The best alignment in the window, then the best in what is left of it, and so on."""
    found: list[Aligned] = []
    while window and cited and len(found) < MOST and (likeness := align(quoting, window, source, cited)):
        found.append(likeness)
        window = without(window, [likeness.quoting.extent])
    return found


def followed(likeness: Aligned, quoting: Document, source: Document) -> Aligned:
    """Follow a likeness out of the cited verses, for as long as the two texts agree."""
    while likeness.quoting.size < LONGEST:
        ours = widened(likeness.quoting.spans, NEAR, len(quoting.text))
        theirs = widened(likeness.source.spans, NEAR, len(source.text))
        longer = align(quoting, ours, source, theirs)
        if not longer or longer.strength <= likeness.strength:
            break
        if 2 * len(set(longer.alignment) & set(likeness.alignment)) <= len(likeness.alignment):
            break
        likeness = longer
    return likeness
