"""Reviewers' rulings: checked under a lock, applied, and appended to each quotation's history."""

from collections.abc import Callable, Iterable, Sequence

from neo4j import ManagedTransaction

from florilegium.engine.quotations import rulings
from florilegium.engine.quotations.history import REGROUPING, History, words_of
from florilegium.engine.quotations.rulings import Step
from florilegium.queries import cypher
from florilegium.schema.document import Edition
from florilegium.schema.errors import RefusedError, UnresolvedError
from florilegium.schema.ids import QUOTATION, new_id
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import (
    Action,
    Alternative,
    Decision,
    Find,
    Fragment,
    Origin,
    Quotation,
    Ruling,
    State,
    UnloadedSource,
)
from florilegium.store.connection import Store
from florilegium.store.fragments import Shelf
from florilegium.store.histories import append, locked_histories
from florilegium.store.quotations import create, locked, rewrite, unknown_quotation

NO_SOURCE = "—"


def decide(store: Store, asked: Sequence[Ruling], step: Step, seen: Sequence[Edition]) -> list[Decision]:
    """Apply all the rulings in order, or none. `seen` is the catalogue in which any new bounds were chosen."""

    def work(deciding: _Deciding) -> None:
        deciding.open(ruling.quotation for ruling in asked)
        for ruling in asked:
            deciding.rule(ruling)

    bounded = {side.document for ruling in asked for side in (ruling.quoting, ruling.source) if side}
    return _decided(store, step, seen, bounded, work)


def undo_step(store: Store, undone: str, step: Step, note: str | None) -> list[Decision]:
    """Take back what still stands of an earlier step."""

    def work(deciding: _Deciding) -> None:
        if not (histories := deciding.open_step(undone)):
            raise UnresolvedError(f"No quotation or step has the id {undone!r}. `florilegium history` shows them.")
        if not deciding.take_back(undone, histories, note):
            raise RefusedError(f"Nothing of the step {undone} is left to undo.")

    return _decided(store, step, (), (), work)


def regroup(
    store: Store,
    action: Action,
    old: Sequence[Quotation],
    new: Sequence[Find],
    step: Step,
    note: str | None,
    seen: Sequence[Edition],
) -> list[str]:
    """Put new quotations in the place of some that are joined or split, and give their ids."""
    finds = {new_id(QUOTATION): find for find in new}
    done = "joined" if action is Action.JOIN else "split"
    state = State.VALID if all(each.state is State.VALID for each in old) else State.REFINABLE

    def work(deciding: _Deciding) -> None:
        deciding.open(each.id for each in old)
        for each in old:
            ruling = Ruling(
                quotation=each.id, action=Action.SUPERSEDE, version=each.version, words=words_of(each), value=state
            )
            deciding.rule(ruling, f"{done} into {' and '.join(finds)}")
        deciding.create(finds)
        for made in finds:
            origin = f"{done} from {' and '.join(part.id for part in old)}"
            deciding.rule(Ruling(quotation=made, action=action, note=note), origin)
            if state is State.VALID:
                deciding.rule(Ruling(quotation=made, action=Action.VALIDATE))

    _decided(store, step, seen, {urn for find in new for urn in find.documents}, work)
    return list(finds)


def dismiss(store: Store, words: Passage, step: Step, note: str | None, seen: Sequence[Edition]) -> Decision:
    """Record that some words quote nothing. It is stored as a quotation is, so that it follows them as one does."""
    made = new_id(QUOTATION)

    def work(deciding: _Deciding) -> None:
        deciding.create({made: Find(quoting=words, source=UnloadedSource(cited_as=NO_SOURCE))})
        deciding.rule(Ruling(quotation=made, action=Action.DISMISS, note=note))

    return _decided(store, step, seen, [words.document], work)[0]


def _decided(
    store: Store, step: Step, seen: Sequence[Edition], bounded: Iterable[str], work: "Callable[[_Deciding], None]"
) -> list[Decision]:
    shelf, urns = Shelf(seen), set(bounded) - {""}
    shelf.fetch(store, urns)

    def in_transaction(transaction: ManagedTransaction) -> list[Decision]:
        if urns:
            shelf.lock(transaction, urns)
        work(deciding := _Deciding(transaction, shelf, step))
        return deciding.write()

    return store.transaction(in_transaction)


class _Deciding:
    """The quotations that one transaction holds, as they are stored and as its decisions leave them."""

    def __init__(self, transaction: ManagedTransaction, shelf: Shelf, step: Step) -> None:
        self._transaction, self._shelf, self._step = transaction, shelf, step
        self._stored: dict[str, Quotation] = {}
        self._current: dict[str, History] = {}
        self._decisions: list[Decision] = []

    def open(self, ids: Iterable[str]) -> None:
        for history in locked_histories(self._transaction, set(ids) - self._stored.keys(), self._shelf):
            self._stored[history.quotation.id], self._current[history.quotation.id] = history.quotation, history

    def open_step(self, step: str) -> list[History]:
        self.open(ids := self._transaction.run(cypher("decisions.of_step"), step=step).value()[0])
        return [self._current[each] for each in sorted(ids) if each in self._current]

    def create(self, finds: dict[str, Find]) -> None:
        create(self._transaction, self._shelf, finds, Origin.USER)
        self.open(finds)

    def rule(self, ruling: Ruling, detail: str | None = None) -> None:
        if (history := self._current.get(ruling.quotation)) is None:
            raise unknown_quotation(ruling.quotation)
        rulings.check(history, ruling)
        if ruling.action is Action.UNDO:
            self._undo(history, ruling)
        elif ruling.action is Action.REBOUND:
            moved = self._rebound(history.quotation, ruling)
            self._record(History(moved, history.decisions), ruling, detail=_change(history.quotation, moved))
        else:
            self._record(history, ruling, detail=detail)

    def take_back(self, step: str, histories: Sequence[History], note: str | None) -> int:
        """Undo a step in these quotations, and count those in which it still stood."""
        for history in histories:
            made = any(each.step == step for each in history.standing(Action.JOIN, Action.SPLIT))
            if made and any(each.step != step for each in (*history.verdicts, *history.standing(Action.SUPERSEDE))):
                story = f"{history.quotation.id} came of it, and {rulings.standing_of(history)}"
                raise RefusedError(f"Cannot undo that step: {story}. Undo that first.")
        standing = [(history, own) for history in histories if (own := rulings.of_step(history, step))]
        for history, own in standing:
            self._record(history, Ruling(quotation=history.quotation.id, action=Action.UNDO, note=note), own)
        return len(standing)

    def write(self) -> list[Decision]:
        changed = dict.fromkeys(each.quotation for each in self._decisions)
        append(self._transaction, ((self._stored[each], self._current[each]) for each in changed))
        judged = (self._current[each.quotation].quotation for each in self._decisions if each.action.is_verdict)
        if emended := [f"{each.id}:{name}" for each in judged for name, side in _sides(each) if side.emended]:
            self._transaction.run(cypher("decisions.adopt_emendations"), ids=emended).consume()
        return self._decisions

    def _record(
        self, history: History, ruling: Ruling, undone: Sequence[Decision] = (), detail: str | None = None
    ) -> None:
        self._current[ruling.quotation] = new = self._step.record(history, ruling, undone=undone, detail=detail)
        self._decisions.append(new.decisions[-1])

    def _undo(self, history: History, ruling: Ruling) -> None:
        undone = rulings.last_step(history, ruling.verdict_only)
        step = undone[-1].step
        if any(each.action in REGROUPING for each in undone):
            self.take_back(step, self.open_step(step), ruling.note)
            return
        self._record(history, ruling, undone)
        # The other sources of the same words were put in order with it.
        for other in self.open_step(step) if undone[-1].action is Action.ORDER else ():
            ordered = [each for each in other.standing(Action.ORDER) if each.step == step]
            if ordered and other.quotation.quoting.overlaps(history.quotation.quoting):
                self._record(other, Ruling(quotation=other.quotation.id, action=Action.UNDO), ordered)

    def _rebound(self, old: Quotation, ruling: Ruling) -> Quotation:
        quoting, source = ruling.quoting or old.quoting, ruling.source or old.source
        if quoting.document != old.quoting.document:
            raise RefusedError(f"{old.id} is made by {old.quoting.document}, so it cannot move to {quoting.document}.")
        chosen = next((each for each in old.alternatives if each.source.overlaps(source)), None)
        alternatives = [each for each in old.alternatives if each is not chosen]
        if old.source.placed and not source.overlaps(old.source):
            # The source that was passed over stays as a parallel, so that detecting again does not offer it anew.
            passed_over = Alternative(source=old.source.passage, score=old.score or 0, alignment=old.alignment)
            alternatives.insert(0, passed_over)
        find = old.find
        if chosen:
            find = find.model_copy(update={"source": chosen.source, "alignment": chosen.alignment})
        changes = {"quoting": quoting, "source": source, "alignment": find.alignment_within(quoting, source)}
        new = find.model_copy(update=changes | {"alternatives": tuple(alternatives)})
        rewrite(self._transaction, self._shelf, [(old, new)])
        (stored,) = locked(self._transaction, [old.id], self._shelf.editions)
        return stored.model_copy(update={"state": old.state, "version": old.version})


def _sides(quotation: Quotation) -> tuple[tuple[str, Fragment], ...]:
    return ("quoting", quotation.quoting), ("source", quotation.source)


def _change(old: Quotation, new: Quotation) -> str | None:
    def written(side: Fragment) -> str:
        return f"{side.document}:{side.start}-{side.end} “{side.text}”" if side.document else str(side.cited_as)

    pairs = zip(_sides(old), _sides(new), strict=True)
    changes = [f"{name} from {written(one)} to {written(other)}" for (name, one), (_, other) in pairs if one != other]
    return "; ".join(changes) or None
