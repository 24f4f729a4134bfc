"""Decisions, each stored at once. A form carries what the page showed, and is refused if that has changed."""

from flask import Blueprint, abort, request
from werkzeug import Response

from florilegium.api.quotations import decisions, entries
from florilegium.api.quotations.details import decided_meanwhile, review_as_seen
from florilegium.api.quotations.listing import quotation
from florilegium.api.quotations.reading import SeenWords, as_it_was_seen, queue_at
from florilegium.api.quotations.review import Review
from florilegium.engine.quotations.drafts import Side, toggled
from florilegium.engine.quotations.sources import one_source
from florilegium.schema.errors import RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Quotation, Reuse
from florilegium.web.room import asked, go_to, room

pages = Blueprint("reviewing", __name__)


@pages.post("/quotation/<id>/verdict")
def judge(id: str) -> Response:
    review = _review(id)
    own = review.quotation
    {"valid": review.accept, "invalid": review.reject}.get(asked("state"), lambda: abort(400))()
    following = queue_at(room().store, own.quoting.document, id).undecided
    return _show(own, q=following or id, after=id)


@pages.post("/quotation/<id>/undo")
def undo(id: str) -> Response:
    store, by = room()
    if (own := quotation(store, id)).version != request.form.get("version", type=int):
        raise decided_meanwhile(store, own)
    undone = decisions.undo(store, own, verdict=bool(asked("verdict")), by=by)
    standing = (each for each in (quotation(store, one.quotation) for one in undone) if not each.retired)
    return _show(next(standing, own))


@pages.post("/quotation/<id>/note")
def annotate(id: str) -> Response:
    """A note is kept even if someone has decided meanwhile."""
    store, by = room()
    decisions.annotate(store, id, asked("note"), by=by)
    return _show(quotation(store, id))


@pages.post("/quotation/<id>/kind")
def set_kind(id: str) -> Response:
    review = _review(id)
    review.set_kind(_kind() or abort(400))
    return _show(review.quotation, choice=asked("choice"))


@pages.post("/quotation/<id>/source")
def add_source(id: str) -> Response:
    review = _review(id)
    if asked("replace"):
        review.edit(Side.SOURCE, one_source(review.source_references, asked("source")))
        review.save()
    else:
        review.add_source(asked("source"))
    return _show(review.quotation, q=review.queue[-1])


@pages.post("/quotation/<id>/order")
def move_source(id: str) -> Response:
    review = _review(id)
    review.move_source(request.form.get("places", 1, int))
    return _show(review.quotation)


@pages.post("/quotation/<id>/join")
def join(id: str) -> Response:
    review = _review(id)
    review.join()
    return _show(review.quotation, after=review.quotation.id)


@pages.post("/quotation/<id>/words")
def change_words(id: str) -> Response:
    """Make the chosen words one side's bounds, leave them out or take them in, or split the quotation before them."""
    review, words = _review(id), _words("words")
    side = Side.SOURCE if asked("side") == "source" else Side.QUOTING
    passage = review.draft.passages[side]
    if words.document != passage.document:
        raise RefusedError("Choose the words in the text or in its source.")
    if asked("change") == "split":
        if side is Side.SOURCE:
            raise RefusedError("Choose the first word of the second part in the text, and not in its source.")
        review.split(words.extent.start)
        return _show(review.quotation, after=review.quotation.id)
    review.edit(side, toggled(passage, *words.offsets()) if asked("change") == "toggle" else words)
    review.save()
    return _show(review.quotation)


@pages.post("/entries")
def enter() -> Response:
    """Give some words a suggested source, or one that is typed, as a valid quotation."""
    store, by = room()
    source = _words("suggestion") if asked("suggestion") else asked("source")
    made = entries.add(store, _words("words"), source, kind=_kind(), valid=True, by=by)
    return _show(made, after=made.id)


@pages.post("/dismissals")
def dismiss() -> Response:
    store, by = room()
    words = _words("words")
    record = entries.dismiss(store, words, by=by).quotation
    return go_to("reading.read", {"urn": words.document, "word": words.extent.start, "after": record})


def _review(id: str) -> Review:
    store, by = room()
    return review_as_seen(store, id, asked("seen"), request.form.get("choice", 0, int), by=by)


def _words(field: str) -> Passage:
    if not asked(field):
        raise RefusedError("Choose some words first, with the mouse or with Shift and the arrow keys.")
    return as_it_was_seen(room().store, SeenWords.model_validate_json(asked(field)))


def _kind() -> Reuse | None:
    return next((kind for kind in Reuse if kind == asked("kind")), None)


def _show(own: Quotation, **values: str) -> Response:
    place = {"word": str(own.quoting.extent.start)} if own.retired else {"q": own.id}
    return go_to("reading.read", {"urn": own.quoting.document, **place, **values})
