"""The screen of the review loop."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.text import Text

from florilegium.api.quotations.entries import entries
from florilegium.api.quotations.excerpts import excerpt, pieces_in, same_words, word_roles
from florilegium.api.quotations.listing import cited
from florilegium.api.quotations.review import Review
from florilegium.api.quotations.source_review import SourceReview
from florilegium.api.quotations.suggestion import Suggestion
from florilegium.engine.quotations.drafts import Side
from florilegium.engine.quotations.duplicates import cited_as
from florilegium.engine.references.resolver import Resolver
from florilegium.reports.quotations.listing import heading, marked, quotation_panel, side_by_side
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import State
from florilegium.schema.reference import Granularity
from florilegium.schema.spans import Span

_CONTEXT = 20
_DECISIONS_SHOWN = 3


class Cursor(NamedTuple):
    side: Side
    offset: int


def review_screen(review: Review, cursor: Cursor | None, room: int) -> RenderableType:
    """The quotation with at most `room` words on each side, its other readings, and its latest decisions."""
    place = f"{review.position + 1:,} of {len(review.queue):,}" if review.current else "End of the queue"
    top = Text.assemble((place, "bold"), f"   {_counts(review)}")
    if review.current is None:
        return top
    if review.current.lost:
        texts = next(side_by_side(review.store, cited(review.references, [review.current])))
    else:
        references = (heading(_cite(review, passage)) for passage in review.draft.passages)
        texts = quotation_panel(review.current, references, _texts(review, cursor, room))
    return Group(top, texts, *_readings(review), *_sources(review), *_history(review))


def marked_screen(review: Review, sources: SourceReview, suggestions: Sequence[Suggestion]) -> RenderableType:
    """After the quotations: the next words in quotation marks that have no source."""
    if (words := sources.current) is None:
        left = len(sources.marked) - len(sources.settled)
        marks = f"Marked words with no source: {left:,}." if sources.marked else ""
        return Text.assemble(("End of the queue", "bold"), f"   {_counts(review)} {marks}")
    place = f"{sources.position + 1:,} of {len(sources.marked):,}"
    shared = (ours for each in suggestions[:1] for ours, _ in each.alignment)
    text = marked(excerpt(review.references.document(words.quoting.document), words.quoting, shared, _CONTEXT))
    return Group(
        Text.assemble((place, "bold"), "   Words in quotation marks that have no source"),
        Panel(
            text, box.ROUNDED, title=heading(words.quoting_reference), title_align="left", border_style="bright_black"
        ),
        *suggestion_list(review.references, suggestions),
    )


def suggestion_list(references: Resolver, suggestions: Sequence[Suggestion]) -> Iterator[Text]:
    """A line for each, behind the key that takes it."""
    for number, each in enumerate(suggestions, 1):
        shared = (theirs for _, theirs in each.alignment)
        wording = marked(excerpt(references.document(each.source_document), each.source, shared, 3))
        label = (f"{number} ", "bold cyan"), (f"{each.score:.2f} ", "dim"), heading(each.source_reference)
        yield Text.assemble(*label, "  ", wording, no_wrap=True, overflow="ellipsis")


def farewell(review: Review, marked_left: int = 0) -> Text:
    """What was done, and how to go on from the same place."""
    nothing = "No quotation waits for review. `florilegium detect` and `florilegium import` bring in more."
    words = [_counts(review) if review.queue else nothing]
    if marked_left:
        words.append(f"Passages in quotation marks with no source: {marked_left:,}.")
    if left := len(review.queue) - len(review.verdicts):
        words.append(f"{left:,} left. Run the same command to resume.")
    if review.current and not review.verdicts.keys() >= set(review.queue[: review.position]):
        words.append(f"Add --from {review.current.id} to pass over those that you skipped.")
    return Text(" ".join(words))


def _counts(review: Review) -> str:
    counts = Counter(review.verdicts.values())
    return f"{counts[State.VALID]:,} accepted, {counts[State.INVALID]:,} rejected."


def _texts(review: Review, cursor: Cursor | None, room: int) -> Iterator[Text]:
    quoting, source = passages = review.draft.passages
    documents = [review.references.document(passage.document) for passage in passages if passage.document]
    pairs = review.draft.alignment + (same_words(documents[0], quoting, documents[1], source) if source.spans else ())
    for side, passage, document in zip(Side, passages, documents, strict=False):
        focus = cursor.offset if cursor and cursor.side is side else None
        window = _window(passage.extent, focus, room, len(document.text))
        roles = word_roles(passage.spans, (pair[side] for pair in pairs))
        cut_before, cut_after = (edge - 1 in roles and edge in roles for edge in window)
        at = None if focus is None else 2 * (focus - window.start) + 1
        text = marked(pieces_in(document, window, roles), at, (cut_before, cut_after))
        hidden = window.start - passage.extent.start, passage.extent.stop - window.stop
        before, after = (f"({count:,} more)" if count > 0 else "" for count in hidden)
        yield Text(" ").join(filter(None, (Text(before, "magenta"), text, Text(after, "magenta"))))


def _window(extent: Span, focus: int | None, room: int, words: int) -> Span:
    """The words to show. They stay still until the cursor comes near their end."""
    context = min(_CONTEXT, max(3, (room - extent.size) // 2))
    start, size = extent.start - context, min(room, extent.size + 2 * context)
    if focus is not None:
        start = min(max(start, focus + 3 - size), focus - 2)
    return Span(max(0, start), min(words, start + size))


def _readings(review: Review) -> Iterator[Text]:
    if len(review.drafts) > 1:
        others = (
            f"{_cite(review, draft.passages[Side.SOURCE], Granularity.VERSE)} ({draft.label})"
            for draft in review.drafts[1:]
        )
        yield Text.assemble("Shown: ", (review.draft.label, "bold cyan"), (f". Also: {', '.join(others)}.", "dim"))


def _cite(review: Review, passage: Passage, granularity: Granularity = Granularity.WORD) -> str:
    return review.references.cite(passage, granularity) if passage.document else f"{cited_as(passage)} (not loaded)"


def _sources(review: Review) -> Iterator[Text]:
    if len(sources := review.sources) > 1:
        yield from (Text.assemble(("These words: ", "dim"), entry.sources) for entry in entries(review.store, sources))


def _history(review: Review) -> Iterator[Text]:
    if review.disagreement:
        for each in review.disagreement:
            view = Text(f"{each.by} says {each.value or each.after}", "bold magenta")
            other_words = each.quoting_text != review.quotation.quoting.text
            yield Text.assemble(view, f" of “{each.quoting_text}”" * other_words, f" {each.note or ''}")
        yield Text("Your verdict settles it.", "dim")
        return
    for each in [each for each in review.history if each.note or each is review.history[-1]][-_DECISIONS_SHOWN:]:
        story = f"{each.at.astimezone():%Y-%m-%d %H:%M} {each.action} by {each.by}"
        yield Text.assemble((story, "dim"), f" {each.note or ''}")
