"""One quotation with all that bears on a verdict, for a reviewer who decides some time after she has seen it."""

import hashlib

from florilegium.api.quotations.differences import Difference, differences
from florilegium.api.quotations.excerpts import Role, pieces_in, room_for, same_words, word_roles
from florilegium.api.quotations.listing import CitedQuotation, cited, quotation
from florilegium.api.quotations.review import Review
from florilegium.engine.quotations.drafts import Draft
from florilegium.engine.quotations.rulings import standing_of
from florilegium.schema.document import Edition
from florilegium.schema.errors import ConflictError, UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Decision, Quotation
from florilegium.schema.reference import Granularity
from florilegium.schema.spans import Span
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.histories import histories

CONTEXT = 24
"""The words shown on each side of a source."""


class Choice(Value):
    """One way to read a quotation: its stored bounds, those that the engine proposes, or a parallel verse."""

    label: str
    quoting: Passage
    source: Passage
    source_reference: str


class SourceInContext(Value):
    edition: Edition
    start: int
    pieces: tuple[tuple[Role, str], ...]
    """Gaps and words in turn."""


class Details(Value):
    quotation: CitedQuotation
    seen: str
    """It changes with anything that a reviewer sees of the quotation."""
    choices: tuple[Choice, ...]
    """The first is shown. There is none if its words are gone."""
    source: SourceInContext | None
    shared: tuple[int, ...]
    """The quoting words that the source has too."""
    differences: tuple[Difference, ...]
    sources: tuple[CitedQuotation, ...]
    """All that the same words have, in their order."""
    history: tuple[Decision, ...]


def details(store: Store, quotation_id: str, choice: int = 0) -> Details:
    """A quotation in one of the ways to read it, which are counted from 0."""
    review = _review(store, quotation(store, quotation_id), choice, None)
    references, own = review.references, review.quotation
    source, shared = _in_context(review, review.draft) if own.placed else (None, ())
    as_stored = own.placed and review.draft.passages == (own.quoting.passage, own.source.passage)
    disagreement = "; ".join(f"{each.by}: {each.after}" for each in review.disagreement) or None
    return Details(
        quotation=cited(references, [own], Granularity.LINE)[0].model_copy(update={"disagreement": disagreement}),
        seen=_fingerprint(review),
        choices=tuple(
            Choice(
                label=each.label,
                quoting=each.passages[0],
                source=each.passages[1],
                source_reference=references.cite(each.passages[1], Granularity.LINE)
                if each.passages[1].document
                else own.source.cited_as or "",
            )
            for each in review.drafts
        ),
        source=source,
        shared=shared,
        differences=tuple(differences(store, own.id)) if as_stored else (),
        sources=tuple(cited(references, review.sources, Granularity.LINE)),
        history=tuple(review.history),
    )


def review_as_seen(store: Store, quotation_id: str, seen: str, choice: int = 0, *, by: str | None = None) -> Review:
    """A review of just this quotation, unless it is no longer as `details` gave it."""
    try:
        review = _review(store, quotation(store, quotation_id), choice, by)
    except UnresolvedError as error:
        raise ConflictError("It has been withdrawn, joined or split meanwhile. Nothing was saved.") from error
    if _fingerprint(review) != seen:
        raise decided_meanwhile(store, review.quotation)
    return review


def decided_meanwhile(store: Store, stored: Quotation) -> ConflictError:
    (history,) = histories(store, [stored])
    return ConflictError(f"It has changed meanwhile: {standing_of(history)}. Nothing was saved.")


def _review(store: Store, stored: Quotation, choice: int, by: str | None) -> Review:
    review = Review(store, [stored], by=by)
    if review.current is None:
        raise UnresolvedError(f"{stored.id} has been joined or split into others.")
    for _ in range(choice % max(len(review.drafts), 1)):
        review.next_draft()
    return review


def _fingerprint(review: Review) -> str:
    own = review.quotation
    shown = [side for draft in review.drafts[:1] for side in draft.passages if side.document]
    words = [(side, review.references.document(side.document).text.quote(side.spans)) for side in shown]
    return hashlib.sha256(repr((own.id, own.version, own.quoting, own.source, words)).encode()).hexdigest()[:32]


def _in_context(review: Review, draft: Draft) -> tuple[SourceInContext, tuple[int, ...]]:
    quoting, source = draft.passages
    ours, theirs = map(review.references.document, (quoting.document, source.document))
    pairs = draft.alignment + same_words(ours, quoting, theirs, source)
    start, stop = source.extent
    window = Span(start, min(stop, start + room_for(quoting, source))).widened(CONTEXT, len(theirs.text))
    roles = word_roles((span.within(window) for span in source.spans), (offset for _, offset in pairs))
    shown = SourceInContext(
        edition=review.references.edition(source.document), start=window.start, pieces=pieces_in(theirs, window, roles)
    )
    return shown, tuple(sorted({offset for offset, _ in pairs} & set(quoting.offsets())))
