"""Going through a queue of quotations one at a time. Each decision is stored as it is taken."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from florilegium.api.quotations import entries
from florilegium.api.quotations.decisions import as_seen, reviewer, rulings_on
from florilegium.api.quotations.refinement import propose
from florilegium.api.texts.passages import resolver
from florilegium.engine.quotations.drafts import Draft, Side, after_edit
from florilegium.engine.quotations.history import History, oldest_first
from florilegium.engine.quotations.regrouping import NEIGHBOURHOOD
from florilegium.engine.quotations.rulings import Step, standing_of
from florilegium.engine.references.resolver import Resolver
from florilegium.schema.errors import ConflictError, RefusedError, UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Action, Decision, Quotation, Reuse, Ruling, State
from florilegium.schema.spans import Span
from florilegium.store import decisions
from florilegium.store.connection import Store
from florilegium.store.histories import histories
from florilegium.store.library import editions
from florilegium.store.quotations import quotations_at, quotations_by_id


class _Taken(NamedTuple):
    """A step of this sitting, with the quotation that was shown, and the queue if the step changed it."""

    step: str
    shown: str
    queue: tuple[str, ...] | None = None


class Review:
    """One reviewer's place in a queue.

    `current` is None at the end. `drafts` are the ways to read it, of which the first is shown: the engine's proposal
    for a refinable quotation, the stored bounds, and each parallel verse. One whose words are gone has none.
    """

    def __init__(
        self, store: Store, queue: Iterable[Quotation], *, by: str | None = None, start: str | None = None
    ) -> None:
        self.store, self.by = store, reviewer(by)
        self.queue = [quotation.id for quotation in queue]
        self.verdicts: dict[str, State] = {}
        """Those of this sitting that stand, in the order in which they were given."""
        self.drafts: list[Draft] = []
        self._shown: History | None = None
        self._taken: list[_Taken] = []
        if start is not None and start not in self.queue:
            raise UnresolvedError(f"{start!r} is not in this queue. Leave out --from to start with the first.")
        self._open(range(self.queue.index(start) if start else 0, len(self.queue)))

    @property
    def current(self) -> Quotation | None:
        return self._shown.quotation if self._shown else None

    @property
    def history(self) -> Sequence[Decision]:
        return oldest_first(self._shown.decisions) if self._shown else ()

    @property
    def disagreement(self) -> Sequence[Decision]:
        """If the quotation is disputed, the decisions that contradict each other."""
        return self._shown.disagreement if self._shown else ()

    @property
    def quotation(self) -> Quotation:
        if self.current is None:
            raise RefusedError("This is the end of the queue.")
        return self.current

    @property
    def draft(self) -> Draft:
        if self.quotation.lost:
            raise RefusedError("Its words are gone from the edition. `florilegium refine` can give it others.")
        return self.drafts[0]

    @property
    def source_references(self) -> Resolver:
        """What reads a source that the reviewer types."""
        return self.references.for_sources_of(self.quotation.quoting.document)

    @property
    def sources(self) -> list[Quotation]:
        """The quotations that give the same words a source, in their order, less the rejected."""
        ours = self.quotation.quoting
        near = () if ours.lost else quotations_at(self.store, ours.document, ours.extent)
        return [each for each in near if each.quoting.spans == ours.spans and each.state is not State.INVALID]

    def accept(self) -> None:
        """Make the quotation valid as it is shown, and go on."""
        as_stored = self.quotation.lost or self.draft.passages == _passages(self.quotation)
        self._judge([*([] if as_stored else [self._new_bounds()]), {"action": Action.VALIDATE}])

    def reject(self) -> None:
        self._judge([{"action": Action.REJECT}])

    def rest(self) -> list[Quotation]:
        """The undecided quotations from here to the end of the queue, less the disputed."""
        self.save()
        found = quotations_by_id(self.store, self.queue[self.position :]).values()
        return [each for each in found if each.state is each.origin.state and not each.retired]

    def judge_all(self, chosen: Sequence[Quotation], action: Action) -> None:
        """Give one verdict to what `rest` gave, with their stored bounds, as one step."""
        self._take(rulings_on(chosen, action))
        self._open(range(self.position, len(self.queue)), undecided=True)

    def undo(self) -> None:
        """Take back the verdict on the quotation that is shown, or else go back to the last step and undo it."""
        is_last = bool(self._taken) and self._taken[-1].step in (each.step for each in self.history)
        if self.current and self.current.state.is_verdict and not is_last:
            undone, *_ = self._stored(self._rulings([{"action": Action.UNDO, "verdict_only": True}]))
            self.verdicts.pop(undone.quotation, None)
            steps = {each.step for each in self.history if each.id in undone.takes_back}
            self._taken = [each for each in self._taken if each.shown != undone.quotation or each.step not in steps]
            self._open([self.position])
            return
        self.save()
        if not self._taken:
            raise RefusedError("There is nothing to undo.")
        step, shown, queue = self._taken.pop()
        try:
            for decision in decisions.undo_step(self.store, step, Step(self.by), None):
                if not decision.after.is_verdict:
                    self.verdicts.pop(decision.quotation, None)
            self.queue = list(queue or self.queue)
        except RefusedError as error:
            self._open(self._from(shown))
            story = standing_of(self._shown) if self._shown else error
            raise ConflictError(f"It has been decided on since: {story}. Look at it again.") from error
        self._open(self._from(shown))

    def annotate(self, note: str) -> None:
        """Add a note. It is stored even if someone else has decided meanwhile, and their decision is then shown."""
        ruling = Ruling(quotation=self.quotation.id, action=Action.NOTE, note=note)
        self._keep_drafts(decisions.decide(self.store, [ruling], Step(self.by), ()))

    def set_kind(self, kind: Reuse) -> None:
        self._keep_drafts(self._take(self._rulings([{"action": Action.KIND, "value": kind.value}])))

    def add_source(self, reference: str, numbering: str | None = None) -> None:
        """Give the same words another source, or several. They come next in the queue."""
        if not self.draft.is_parallel and self.draft.passages != _passages(self.quotation):
            self._store_bounds()
        self._queue_next(entries.add_sources(self.store, self.quotation, reference, numbering=numbering, by=self.by))

    def take_in(self, entered: Sequence[Quotation]) -> None:
        """Count valid quotations that the reviewer has just made of these words, so that `undo` reaches them."""
        self._queue_next(entered)
        for made in histories(self.store, entered):
            self.verdicts[made.quotation.id] = made.quotation.state
            self._taken += [_Taken(each.step, made.quotation.id) for each in made.verdicts[-1:] if each.by == self.by]
        self._open(range(self.position, len(self.queue)))

    def _queue_next(self, added: Iterable[Quotation]) -> None:
        ids = [each.id for each in added if each.id not in self.queue]
        self.queue[self.position + 1 : self.position + 1] = ids

    def move_source(self, places: int) -> None:
        """Put this source earlier or later among those of its words."""
        sources = self.sources
        ids = [each.id for each in sources]
        place = ids.index(self.quotation.id) if self.quotation.id in ids else -1
        if place < 0 or not 0 <= place + places < len(ids):
            raise RefusedError("These words have no other source on that side.")
        sources.insert(place + places, sources.pop(place))
        ordered = entries.order_sources(self.store, sources, by=self.by)
        self._taken.append(_Taken(ordered[0].step, self.quotation.id))
        self._keep_drafts([each for each in ordered if each.quotation == self.quotation.id])

    def join(self) -> None:
        """Join the quotation to the one before it that quotes the same text."""
        self.save()
        own, start = self.quotation, self.draft.passages[Side.QUOTING].extent.start
        earlier = [
            each
            for each in quotations_at(self.store, own.quoting.document, Span(start - NEIGHBOURHOOD - 1, start))
            if each.source.document == own.source.document and each.state is not State.INVALID and each.id != own.id
        ]
        if not earlier:
            raise RefusedError(f"No quotation of the same text ends within {NEIGHBOURHOOD} words before this one.")
        self._replace([earlier[-1], own], [entries.join(self.store, [earlier[-1], own], by=self.by)])

    def split(self, offset: int) -> None:
        """Split the quotation, as it is shown, before one of its quoting words."""
        if self.draft.passages != _passages(self.quotation):
            self._store_bounds()
        at = Passage.between(self.quotation.quoting.document, offset, offset + 1)
        self._replace([self.quotation], entries.split(self.store, self.quotation, at, by=self.by))

    def forward(self) -> None:
        self.save()
        self._open(range(self.position + 1, len(self.queue)))

    def back(self) -> None:
        self.save()
        self._open([*range(self.position - 1, -1, -1), *range(self.position, len(self.queue))])

    def next_draft(self) -> None:
        """Show the next parallel verse, or the bounds that were not shown."""
        shown = self.draft
        if len(self.drafts) == 1:
            raise RefusedError("It has no parallel verse.")
        self.drafts = [*self.drafts[1:], shown]

    def edit(self, side: Side, passage: Passage) -> None:
        """Show other words on one side. They are stored with a verdict, or on leaving the quotation."""
        if self.quotation.state.is_verdict:
            raise RefusedError(f"It is {self.quotation.state}. Undo that verdict first.")
        self.drafts = after_edit([self.draft, *self.drafts[1:]], side, passage)

    def discard_edits(self) -> None:
        self.drafts = list(self._drafts(self._shown)) if self._shown else []

    def save(self) -> None:
        """Store the bounds that are shown, if they are the reviewer's own."""
        if self.drafts and self.draft.edited and self.draft.passages != _passages(self.quotation):
            self._store_bounds()

    def _new_bounds(self) -> dict[str, object]:
        return {"action": Action.REBOUND, **dict(zip(("quoting", "source"), self.draft.passages, strict=True))}

    def _rulings(self, steps: Sequence[dict[str, object]]) -> list[Ruling]:
        first, *later = steps
        rulings = [first | as_seen(self.quotation), *({"quotation": self.quotation.id} | fields for fields in later)]
        return list(map(Ruling.model_validate, rulings))

    def _judge(self, steps: Sequence[dict[str, object]]) -> None:
        self._take(self._rulings(steps))
        self._open(range(self.position + 1, len(self.queue)), undecided=True)

    def _take(self, rulings: Sequence[Ruling]) -> list[Decision]:
        """Store a step that `undo` can take back."""
        decided = self._stored(rulings)
        self._taken.append(_Taken(decided[0].step, self.quotation.id))
        self.verdicts |= {each.quotation: each.after for each in decided if each.action.is_verdict}
        return decided

    def _store_bounds(self) -> None:
        self._stored(self._rulings([self._new_bounds()]))
        self._open([self.position])

    def _stored(self, rulings: Sequence[Ruling]) -> list[Decision]:
        try:
            return decisions.decide(self.store, rulings, Step(self.by), self._seen)
        except (ConflictError, UnresolvedError) as error:
            # Another reviewer, a detection or a new edition came first, so show what is there now.
            self._open(range(self.position, len(self.queue)))
            if isinstance(error, UnresolvedError):
                raise ConflictError("A detection has moved its bounds or withdrawn it. Nothing was stored.") from error
            raise

    def _keep_drafts(self, decided: Sequence[Decision]) -> None:
        """After decisions that leave the words as they are, unless someone else's came in between."""
        if self._shown and decided[0].number == self.quotation.version + 1:
            self._shown = self._shown.outcome([*self._shown.decisions, *decided])
        else:
            self._open([self.position])

    def _replace(self, old: Sequence[Quotation], new: Sequence[Quotation]) -> None:
        (made,) = histories(self.store, new[:1])
        self._taken.append(_Taken(made.decisions[0].step, self.quotation.id, tuple(self.queue)))
        self._queue_next(new)
        retired = {quotation.id for quotation in old}
        self.queue = [each for each in self.queue if each not in retired]
        self.verdicts = {key: state for key, state in self.verdicts.items() if key not in retired}
        self.verdicts |= {each.id: each.state for each in new if each.state.is_verdict}
        self._open(self._from(new[0].id))

    def _from(self, quotation_id: str) -> range:
        return range(self.queue.index(quotation_id) if quotation_id in self.queue else self.position, len(self.queue))

    def _open(self, positions: Iterable[int], undecided: bool = False) -> None:
        """Read the first of these quotations that still exists, since others may have been at work on the queue."""
        self._seen, self.references = editions(self.store), resolver(self.store)
        for position in positions:
            quotation = quotations_by_id(self.store, [self.queue[position]]).get(self.queue[position])
            if quotation and not (quotation.retired or (undecided and quotation.state.is_verdict)):
                (shown,) = histories(self.store, [quotation])
                self.position, self._shown, self.drafts = position, shown, list(self._drafts(shown))
                return
        self.position, self._shown, self.drafts = len(self.queue), None, []

    def _drafts(self, history: History) -> Iterator[Draft]:
        if (quotation := history.quotation).lost:
            return
        quoting, source = _passages(quotation)
        alignment = quotation.alignment
        unrefined = quotation.state is State.REFINABLE and not history.has_chosen_bounds
        if unrefined and (proposal := propose(self.store, quotation)):
            alignment = proposal.alignment
            if proposal.changes:
                yield Draft("proposed bounds", (proposal.quoting, proposal.source), alignment)
        yield Draft("stored bounds", (quoting, source), alignment)
        for parallel in () if quotation.state.is_verdict else quotation.alternatives:
            label = f"parallel, score {parallel.score:.2f}"
            yield Draft(label, (quoting, parallel.source), parallel.alignment, is_parallel=True)


def _passages(quotation: Quotation) -> tuple[Passage, Passage]:
    return quotation.quoting.passage, quotation.source.passage
