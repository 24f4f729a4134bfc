"""Going through a queue of quotations one at a time. Each decision is stored as it is taken."""

from collections.abc import Iterable, Iterator, Sequence

from florilegium.api.quotations import decisions as verdicts
from florilegium.api.quotations.refinement import propose
from florilegium.api.texts.passages import resolver
from florilegium.engine.quotations.drafts import Draft, Side, after_edit
from florilegium.schema.errors import ConflictError, RefusedError, UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Action, Decision, Quotation, Ruling, State
from florilegium.store import decisions
from florilegium.store.connection import Store
from florilegium.store.library import editions
from florilegium.store.quotations import quotations_by_id


class Review:
    """One reviewer's place in a queue.

    `current` is None at the end. `drafts` are the ways to read it, of which the first is shown: the engine's proposal
    for a refinable quotation, the stored bounds, and each parallel verse. One whose words are gone has none.
    """

    def __init__(
        self, store: Store, queue: Iterable[Quotation], *, by: str | None = None, start: str | None = None
    ) -> None:
        self.store, self.by = store, verdicts.reviewer(by)
        self.queue = [quotation.id for quotation in queue]
        self.verdicts: dict[str, State] = {}
        """Those of this sitting that stand, in the order in which they were given."""
        self.current: Quotation | None = None
        self.history: Sequence[Decision] = ()
        self.drafts: list[Draft] = []
        if start is not None and start not in self.queue:
            raise UnresolvedError(f"{start!r} is not in this queue. Leave out --from to start with the first.")
        self._open(range(self.queue.index(start) if start else 0, len(self.queue)))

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

    def accept(self) -> None:
        """Make the quotation valid as it is shown, and go on."""
        as_stored = self.quotation.lost or self.draft.passages == _passages(self.quotation)
        self._judge(*[Action.REBOUND] * (not as_stored), Action.VALIDATE)

    def reject(self) -> None:
        self._judge(Action.REJECT)

    def undo(self) -> None:
        """Take back the verdict on the quotation that is shown, or else go back to the last one given and undo it."""
        if not (self.current and self.current.state.is_verdict):
            if not self.verdicts:
                raise RefusedError("There is no verdict to undo.")
            self.save()
            last, given = self.verdicts.popitem()
            self._open([self.queue.index(last)])
            if self.quotation.state is not given or self.history[-1].by != self.by:
                raise ConflictError(f"{self.history[-1].by} has decided on it since. Look at it again.")
        self._decide(Action.UNDO)
        self.verdicts.pop(self.quotation.id, None)
        self._open([self.position])

    def annotate(self, note: str) -> None:
        """Add a note. It is stored even if someone else has decided meanwhile, and their decision is then shown."""
        (decision,) = verdicts.annotate(self.store, self.quotation.id, note, by=self.by)
        if decision.number != self.quotation.version + 1:
            self._open([self.position])
            return
        self.current = self.quotation.model_copy(update={"version": decision.number})
        self.history = [*self.history, decision]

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
        self.drafts = list(self._drafts(self.quotation, self.history))

    def save(self) -> None:
        """Store the bounds that are shown, if they are the reviewer's own."""
        if self.drafts and self.draft.edited and self.draft.passages != _passages(self.quotation):
            self._decide(Action.REBOUND)
            self._open([self.position])

    def _judge(self, *actions: Action) -> None:
        self.verdicts[self.quotation.id] = self._decide(*actions).after
        self._open(range(self.position + 1, len(self.queue)), undecided=True)

    def _decide(self, *actions: Action) -> Decision:
        quotation = self.quotation
        rulings = [
            Ruling(quotation=quotation.id, action=action, version=quotation.version + step)
            for step, action in enumerate(actions)
        ]
        if actions[0] is Action.REBOUND:
            rulings[0] = rulings[0].model_copy(
                update=dict(zip(("quoting", "source"), self.draft.passages, strict=True))
            )
        try:
            return decisions.decide(self.store, rulings, self.by, self._seen)[-1]
        except (ConflictError, UnresolvedError):
            # Another reviewer, a detection or a new edition came first, so show what is there now.
            self._open(range(self.position, len(self.queue)))
            raise

    def _open(self, positions: Iterable[int], undecided: bool = False) -> None:
        """Read the first of these quotations that still exists, since others may have been at work on the queue."""
        self._seen, self.references = editions(self.store), resolver(self.store)
        for position in positions:
            quotation = quotations_by_id(self.store, [self.queue[position]]).get(self.queue[position])
            if quotation and not (undecided and quotation.state.is_verdict):
                history = decisions.history(self.store, [quotation.id]) if quotation.version else ()
                drafts = list(self._drafts(quotation, history))
                self.position, self.current, self.history, self.drafts = position, quotation, history, drafts
                return
        self.position, self.current, self.history, self.drafts = len(self.queue), None, (), []

    def _drafts(self, quotation: Quotation, history: Sequence[Decision]) -> Iterator[Draft]:
        if quotation.lost:
            return
        quoting, source = _passages(quotation)
        alignment = quotation.alignment
        unsettled = quotation.state is State.REFINABLE and all(each.action is not Action.REBOUND for each in history)
        if unsettled and (proposal := propose(self.store, quotation)):
            alignment = proposal.alignment
            if proposal.changes:
                yield Draft("proposed bounds", (proposal.quoting, proposal.source), alignment)
        yield Draft("stored bounds", (quoting, source), alignment)
        for parallel in () if quotation.state.is_verdict else quotation.alternatives:
            label = f"parallel, score {parallel.score:.2f}"
            yield Draft(label, (quoting, parallel.source), parallel.alignment, is_parallel=True)


def _passages(quotation: Quotation) -> tuple[Passage, Passage]:
    return quotation.quoting.passage, quotation.source.passage
