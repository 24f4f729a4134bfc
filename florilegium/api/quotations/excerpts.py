"""The two texts of a quotation in their context, with the words that they share."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import groupby
from operator import itemgetter

from rapidfuzz.distance import LCSseq

from florilegium.schema.document import Document
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Alignment, Fragment, Quotation
from florilegium.schema.spans import Span, widened
from florilegium.store.connection import Store
from florilegium.store.library import documents
from florilegium.text.keys import normal_form

CONTEXT = 8
"""The words shown on each side of a quotation."""

LONGEST_EXCERPT = 400
"""The words shown of a passage that is far longer than the other. An editor may cite a whole chapter or book."""


class Role(StrEnum):
    CONTEXT = "context"
    QUOTED = "quoted"
    SHARED = "shared"


Excerpt = list[tuple[Role, str]]
"""Running text, cut wherever its role changes."""


def excerpts(store: Store, chosen: Sequence[Quotation], context: int = CONTEXT) -> Iterator[tuple[Excerpt, Excerpt]]:
    """The quoting text and the source of each quotation. A side whose words are gone gives its kept wording alone."""
    urns = {side.document for each in chosen for side in (each.quoting, each.source) if side.placed}
    texts = {document.urn: document for document in documents(store, urns)}

    def side(fragment: Fragment, shared: Iterable[int], room: int) -> Excerpt:
        if not fragment.placed:
            return [(Role.QUOTED, fragment.text)]
        return excerpt(texts[fragment.document], fragment, shared, context, room)

    for each in chosen:
        quoting, source = each.quoting, each.source
        pairs: Alignment = ()
        if each.placed:
            pairs = each.alignment + same_words(texts[quoting.document], quoting, texts[source.document], source)
        room = room_for(quoting, source)
        yield side(quoting, (ours for ours, _ in pairs), room), side(source, (theirs for _, theirs in pairs), room)


def room_for(quoting: Passage, source: Passage) -> int:
    """The words to show of either side, which are all of them in a long parallel."""
    return max(LONGEST_EXCERPT, 2 * min(quoting.size, source.size))


def same_words(quoting_text: Document, quoting: Passage, source_text: Document, source: Passage) -> Alignment:
    """The most words that two passages have in the same order. The engine has not aligned a known quotation."""
    room = room_for(quoting, source)
    (ours, our_forms), (theirs, their_forms) = _forms(quoting_text, quoting, room), _forms(source_text, source, room)
    blocks = LCSseq.editops(our_forms, their_forms).as_matching_blocks()
    return tuple((ours[block.a + step], theirs[block.b + step]) for block in blocks for step in range(block.size))


def excerpt(
    document: Document, passage: Passage, shared: Iterable[int], context: int = CONTEXT, room: int = LONGEST_EXCERPT
) -> Excerpt:
    """A passage among its neighbours. An ellipsis stands for whatever is left out between its ends."""
    shown = _shown(passage, room)
    roles = word_roles(shown, shared)
    pieces: Excerpt = []
    unshown = passage.size - sum(span.size for span in shown)
    for window in widened(shown, context, shown[-1].stop if unshown else len(document.text)):
        if pieces:
            pieces.append((Role.CONTEXT, " … "))
        pieces += pieces_in(document, window, roles)
    if unshown:
        pieces[-1] = Role.QUOTED, f" … ({unshown:,} more)"
    runs = ((role, "".join(text for _, text in run)) for role, run in groupby(pieces, itemgetter(0)))
    return [(role, text) for role, text in runs if text]


def word_roles(spans: Iterable[Span], shared: Iterable[int]) -> dict[int, Role]:
    """The role of each quoted word, by its offset."""
    roles = dict.fromkeys((offset for span in spans for offset in range(*span)), Role.QUOTED)
    return roles | {offset: Role.SHARED for offset in shared if offset in roles}


def pieces_in(document: Document, window: Span, roles: dict[int, Role]) -> Excerpt:
    """Gaps and words in turn, as `Text.pieces` gives them, each with its role."""
    of_words = [roles.get(offset, Role.CONTEXT) for offset in range(window.start - 1, window.stop + 1)]
    of_pieces = [Role.CONTEXT] * (2 * window.size + 1)
    of_pieces[1::2] = of_words[1:-1]
    of_pieces[::2] = map(_between, of_words, of_words[1:])
    return list(zip(of_pieces, document.text.pieces(window), strict=True))


def _between(before: Role, after: Role) -> Role:
    if before is after:
        return before
    return Role.CONTEXT if Role.CONTEXT in (before, after) else Role.QUOTED


def _shown(passage: Passage, room: int) -> tuple[Span, ...]:
    spans = []
    for span in passage.spans:
        if room > 0:
            spans.append(Span(span.start, min(span.stop, span.start + room)))
        room -= span.size
    return tuple(spans)


def _forms(document: Document, passage: Passage, room: int) -> tuple[list[int], list[str]]:
    spans, language = _shown(passage, room), document.metadata.language
    forms = [normal_form(word, language) for span in spans for word in document.text.words.between(*span)]
    return [offset for span in spans for offset in range(*span)], forms
