"""Merging two stores' quotations in one document. Whichever store is `ours`, the outcome is the same but for ids."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from florilegium.engine.quotations.duplicates import Places, Stored, holds_most_of, same_source, shared_words, words_key
from florilegium.engine.quotations.history import History
from florilegium.schema.ids import QUOTATION, new_id
from florilegium.schema.quotation import Action, Origin, Quotation, State

_AUTHORITY = {origin: place for place, origin in enumerate(Origin)}


@dataclass
class Merged:
    """One quotation as the merge leaves it."""

    history: History
    ours: History | None
    theirs: History | None
    """What it was in each store."""
    has_their_words: bool = False


@dataclass
class MergePlan:
    quotations: list[Merged] = field(default_factory=list)
    absorbed: list[History] = field(default_factory=list)
    """Those of ours that go, because another quotation now has their words and all their decisions."""


def merge(ours: Sequence[History], theirs: Sequence[History], place_of: Places, ids: Collection[str]) -> MergePlan:
    """`ids` are all those that our store uses."""
    candidates = _Candidates(ours, theirs, place_of)
    merged: dict[History, Merged] = {}
    for one, other in candidates.best_first():
        if one not in merged and other not in merged:
            merged[one] = merged[other] = _joined(one, other)
    paired = set(merged)
    merged |= {one: Merged(one, one, None) for one in ours if one not in paired}
    merged |= {other: Merged(other, None, other, has_their_words=True) for other in theirs if other not in paired}

    # One store may have two quotations where the other has one.
    absorbed, in_both = set(), _decision_ids(ours) & _decision_ids(theirs)
    for pair in candidates.overlapping:
        for one, other in (pair, pair[::-1]):
            if merged[one] is not merged[other] and _opposed(one, other, in_both):
                merged[other].history = merged[other].history.with_decisions(one.decisions)
                absorbed.add(one)
            elif one.quotation.untouched and not other.quotation.untouched:
                absorbed.add(one)
    absorbed |= {other for one, other in candidates.related if _adds_nothing(other, merged[one].history)}
    absorbed -= paired
    kept = {id(each): each for history, each in merged.items() if history not in absorbed}
    for each in kept.values():
        own = each.history.quotation
        if own.id in ids and not (each.ours and each.ours.quotation.id == own.id):
            # Each of the two gave it other words and a verdict, so it has become two quotations.
            renamed = own.model_copy(update={"id": new_id(QUOTATION)})
            each.history = History(renamed).with_decisions(each.history.decisions)
    return MergePlan(list(kept.values()), [one for one in ours if one in absorbed])


class _Candidates:
    """The pairs, one from each store, that may be one quotation."""

    def __init__(self, ours: Sequence[History], theirs: Sequence[History], place_of: Places) -> None:
        self._place_of = place_of
        by_id, by_words, by_origin = {}, defaultdict(list), defaultdict(list)
        for one in ours:
            by_id[one.quotation.id] = one
            by_words[words_key(one.quotation)].append(one)
            for name in _names(one):
                by_origin[name].append(one)
        stored = Stored([one.quotation for one in ours if not one.quotation.retired], place_of)
        self.identical = {(one, other) for other in theirs for one in by_words.get(words_key(other.quotation), ())}
        self.related = {(one, other) for other in theirs for name in _names(other) for one in by_origin.get(name, ())}
        """Those that were one before: they share an id or a decision."""
        self.overlapping = [
            (by_id[old.id], other)
            for other in theirs
            if not (other.quotation.retired or other.quotation.quoting.lost)
            for old in stored.same_as(other.quotation)
        ]

    def best_first(self) -> Iterator[tuple[History, History]]:
        pairs = sorted({*self.identical, *self.related, *self.overlapping}, key=self._rank)
        return (pair for pair in pairs if self._can_be_one(*pair))

    def _rank(self, pair: tuple[History, History]) -> tuple[object, ...]:
        one, other = (each.quotation for each in pair)
        shared = one.quoting.size if pair in self.identical else shared_words(one.quoting, other.quoting)
        return (
            pair not in self.related and (one.untouched or other.untouched),
            pair not in self.identical,
            pair not in self.related,
            -shared / (one.quoting.size + other.quoting.size - shared),
            sorted([_position(one), _position(other)]),
        )

    def _can_be_one(self, one: History, other: History) -> bool:
        """Not if the words of either would go while a verdict that only it has stands on them."""
        ours, theirs = one.quotation, other.quotation
        if (one, other) in self.identical:
            undone = any(
                each.quotation.retired and not each.standing(Action.SUPERSEDE, Action.DISMISS) for each in (one, other)
            )
            return not undone or (one, other) in self.related
        standing = {each.id for each in History(ours, one.decisions + other.decisions).verdicts}
        own, others = ({each.id for each in side.verdicts} & standing for side in (one, other))
        if own <= others or others <= own:
            return True
        if ours.quoting.lost or theirs.quoting.lost or not ours.quoting.overlaps(theirs.quoting):
            return False
        if not same_source(ours.source, theirs.source, self._place_of):
            return False
        verses, their_verses = (set(self._place_of(each.source).verses) for each in (ours, theirs))
        both_valid = ours.state is theirs.state is State.VALID and ours.source.document == theirs.source.document
        return not both_valid or verses <= their_verses or their_verses <= verses


def _names(history: History) -> list[str]:
    return [history.quotation.id, *(each.id for each in history.decisions)]


def _position(quotation: Quotation) -> tuple[object, ...]:
    return quotation.quoting.spans, quotation.source.document, quotation.source.spans, quotation.source.cited_as or ""


def _joined(one: History, other: History) -> Merged:
    """The decisions of both, on the words of the one with the better claim."""
    better = one
    if words_key(one.quotation) != words_key(other.quotation) and not other.quotation.untouched:
        both = History(one.quotation, one.decisions + other.decisions)
        better = max(one, other, key=lambda each: _claim(each, both))
    # An id stands for the words that it was made for, unless a decision has moved them.
    kept = other if better is other and not one.decisions else one
    given = [each.as_given for each in (one, other)]
    first = max(given, key=_authority)
    rank = max(each.rank for each in given)
    facts = {"id": kept.quotation.id, "origin": first.origin, "kind": first.kind, "rank": rank}
    history = History(better.quotation.model_copy(update=facts), kept.decisions)
    return Merged(history.with_decisions(one.decisions + other.decisions), one, other, better is other)


def _authority(quotation: Quotation) -> tuple[object, ...]:
    return _AUTHORITY[quotation.origin], quotation.kind or ""


def _claim(history: History, both: History) -> tuple[object, ...]:
    """Words that are accepted come first, then the rejected, then the latest that were chosen, and then the widest."""
    quotation, judged = history.quotation, {each.action for each in both.verdicts if history.is_about(each)}
    moved = [] if judged else [each.at for each in history.standing(Action.REBOUND)]
    return (
        Action.VALIDATE in judged,
        Action.REJECT in judged,
        not quotation.lost,
        moved[-1:],
        not quotation.untouched,
        _AUTHORITY[history.quotation.origin] if not judged else 0,
        len(quotation.source.units),
        quotation.quoting.size + quotation.source.size,
        _position(quotation),
    )


def _decision_ids(histories: Sequence[History]) -> set[str]:
    return {each.id for history in histories for each in history.decisions}


def _opposed(rejected: History, accepted: History, in_both: Collection[str]) -> bool:
    """Two verdicts that already stand side by side in one store were meant to."""
    against, one, other = rejected.standing(Action.REJECT), rejected.quotation, accepted.quotation
    if one.state is not State.INVALID or not (given := accepted.standing(Action.VALIDATE)):
        return False
    is_news = all(any(each.id not in in_both for each in verdicts) for verdicts in (against, given))
    return is_news and (holds_most_of(other, one) or holds_most_of(one, other))


def _adds_nothing(other: History, history: History) -> bool:
    return bool(other.decisions) and _decision_ids([other]) <= _decision_ids([history])
