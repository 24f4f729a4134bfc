"""What a quotation's decisions come to.

A decision names those that it undoes or overrules. The outcome thus depends only on which decisions there are, and not
on the order in which a store learnt of them, so two histories are merged by taking the decisions of both.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from florilegium.schema.quotation import Action, Decision, Fragment, Quotation, Reuse, State
from florilegium.text.wording import resembles, same_wording

REGROUPING = (Action.JOIN, Action.SPLIT, Action.SUPERSEDE)


@dataclass(frozen=True, eq=False)
class History:
    """A quotation with its decisions, in the order in which its store learnt of them."""

    quotation: Quotation
    decisions: tuple[Decision, ...] = ()

    @cached_property
    def _standing(self) -> list[Decision]:
        undone = {id for each in self.decisions if each.action is Action.UNDO for id in each.takes_back}
        kept = [each for each in self.decisions if each.action is not Action.UNDO and each.id not in undone]
        overruled = {id for each in kept for id in each.takes_back}
        return oldest_first(each for each in kept if each.id not in overruled)

    def standing(self, *actions: Action) -> list[Decision]:
        """The decisions of these kinds that are neither undone nor overruled, oldest first."""
        return [each for each in self._standing if each.action in actions]

    @property
    def verdicts(self) -> list[Decision]:
        return self.standing(Action.VALIDATE, Action.REJECT)

    @property
    def disagreement(self) -> list[Decision]:
        """The standing decisions that contradict each other: on the verdict, or else on the kind."""
        if len(given := {each.action for each in self.verdicts}) > 1:
            return self.verdicts
        kinds = self.standing(Action.KIND)
        return kinds if Action.REJECT not in given and len({each.value for each in kinds}) > 1 else []

    @property
    def state(self) -> State:
        if self.disagreement:
            return State.DISPUTED
        if verdicts := self.verdicts:
            return State.VALID if verdicts[0].action is Action.VALIDATE else State.INVALID
        return self.quotation.origin.state

    @property
    def retired(self) -> bool:
        """A colleague's verdict that a join or a split did not know of keeps it in use.

        Not so if what took its place is valid, since the verdict then agrees with that or disputes it.
        """
        if any(each.action is Action.DISMISS for each in self.decisions):
            return True
        if superseded := self.standing(Action.SUPERSEDE):
            return superseded[-1].value == State.VALID or not self.verdicts
        made = any(each.action in (Action.JOIN, Action.SPLIT) for each in self.decisions)
        return made and not self.standing(Action.JOIN, Action.SPLIT) and not self.verdicts

    @property
    def has_chosen_bounds(self) -> bool:
        """Whether a reviewer chose its words, so that the engine should not propose others."""
        return bool(self.standing(Action.REBOUND, Action.JOIN, Action.SPLIT))

    @property
    def note(self) -> str:
        """The latest."""
        return next((each.note for each in reversed(oldest_first(self.decisions)) if each.note), "")

    @property
    def reviewers(self) -> str:
        """Who gave its verdict. In a disagreement, also what each of them says."""
        if disagreement := self.disagreement:
            return "; ".join(dict.fromkeys(f"{each.by}: {each.value or each.after}" for each in disagreement))
        return "; ".join(dict.fromkeys(each.by for each in self.verdicts))

    def outcome(self, decisions: Iterable[Decision]) -> Self:
        """The quotation as it would be with these decisions and no others."""
        history = type(self)(self.quotation, tuple(decisions))
        changes: dict[str, object] = {"state": history.state, "retired": history.retired}
        for action, field, parse in ((Action.KIND, "kind", Reuse), (Action.ORDER, "rank", int)):
            if standing := history.standing(action):
                changes[field] = standing[-1].value and parse(standing[-1].value)
            elif ever := [each for each in (*self.decisions, *history.decisions) if each.action is action]:
                first = oldest_first(ever)[0].was
                changes[field] = first and parse(first)
        quotation = self.quotation.model_copy(update=changes | {"version": len(history.decisions)})
        return type(self)(quotation, history.decisions)

    @property
    def as_given(self) -> Quotation:
        """With the kind and the rank that it had before anyone changed them."""
        changed = any(each.action in (Action.KIND, Action.ORDER) for each in self.decisions)
        return self.as_of(0).quotation if changed else self.quotation

    def as_of(self, version: int) -> Self:
        return self if version == len(self.decisions) else self.outcome(self.decisions[:version])

    def with_decisions(self, others: Iterable[Decision]) -> Self:
        """With those of another history that it lacks, numbered after its own."""
        known = {each.id for each in self.decisions}
        new = oldest_first({each.id: each for each in others if each.id not in known}.values())
        return self.outcome([*self.decisions, *_renumbered(new, self.quotation.id, len(self.decisions))])

    def is_about(self, decision: Decision) -> bool:
        """Whether the quotation still has the words that a decision was taken on."""
        return has_words(self.quotation, decision.quoting_text, decision.source_text)


def oldest_first(decisions: Iterable[Decision]) -> list[Decision]:
    return sorted(decisions, key=lambda each: (each.at, each.id))


def words_of(quotation: Quotation) -> tuple[str, str]:
    """What a decision on it is about. A source that was cited before it was loaded is known by its reference."""
    return quotation.quoting.text, quotation.source.cited_as or quotation.source.text


def has_words(quotation: Quotation, quoting: str, source: str) -> bool:
    def has(side: Fragment, words: str) -> bool:
        if same_wording(side.text, words) or (side.cited_as and same_wording(side.cited_as, words)):
            return True
        return side.emended and resembles(side.text, words)

    return has(quotation.quoting, quoting) and has(quotation.source, source)


def _renumbered(decisions: Sequence[Decision], quotation: str, after: int) -> list[Decision]:
    places = ({"quotation": quotation, "number": number} for number in range(after + 1, after + 1 + len(decisions)))
    return [
        each if place.items() <= vars(each).items() else each.model_copy(update=place)
        for each, place in zip(decisions, places, strict=True)
    ]
