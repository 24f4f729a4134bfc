"""Quotations and their life: found or known, then judged (Gesche et al. 2017, section 3.5)."""

from datetime import datetime
from enum import StrEnum

from florilegium.schema.passage import Passage
from florilegium.schema.value import Value

Alignment = tuple[tuple[int, int], ...]
"""Pairs of word offsets, quoting then source, of the words that the two texts share."""


class State(StrEnum):
    REFINABLE = "refinable"
    SUGGESTED = "suggested"
    VALID = "valid"
    INVALID = "invalid"

    @property
    def is_verdict(self) -> bool:
        return self in (State.VALID, State.INVALID)


class Origin(StrEnum):
    """Where a quotation came from."""

    DETECTED = "detected"
    EDITION = "edition"
    LIST = "list"
    USER = "user"

    @property
    def state(self) -> State:
        """The state in which such a quotation starts, and to which undoing a verdict returns it."""
        return State.SUGGESTED if self is Origin.DETECTED else State.REFINABLE


class Reuse(StrEnum):
    VERBATIM = "verbatim"
    ALTERED = "altered"
    ALLUSION = "allusion"


class Action(StrEnum):
    VALIDATE = "validate"
    REJECT = "reject"
    UNDO = "undo"
    REBOUND = "rebound"
    NOTE = "note"


class Alternative(Value):
    """A parallel passage that might be the source instead."""

    source: Passage
    score: float
    alignment: Alignment = ()


class Find(Value):
    """A quotation before it is stored. One that is known, not detected, has no score."""

    quoting: Passage
    source: Passage
    score: float | None = None
    """The probability that the find is right."""
    kind: Reuse | None = None
    alignment: Alignment = ()
    alternatives: tuple[Alternative, ...] = ()
    """Best first."""

    @property
    def documents(self) -> set[str]:
        return {self.quoting.document, self.source.document, *(each.source.document for each in self.alternatives)}

    def alignment_within(self, quoting: Passage, source: Passage) -> Alignment:
        """The pairs that lie in other bounds."""
        if source.document != self.source.document:
            return ()
        ours, theirs = set(quoting.offsets()), set(source.offsets())
        return tuple(pair for pair in self.alignment if pair[0] in ours and pair[1] in theirs)


class Fragment(Passage):
    """One side of a stored quotation. It keeps its wording, so it outlives the edition's words."""

    work: str
    text: str
    units: tuple[str, ...]
    """Dotted coordinates of the verses or lines that it touches."""
    start: str
    end: str
    """Dotted coordinates of the first and last word."""
    lost: bool = False
    """Whether the words are gone from the edition. The spans then name nothing in the stored text."""

    @property
    def passage(self) -> Passage:
        return Passage(document=self.document, spans=self.spans)


class Quotation(Value):
    """A stored quotation."""

    id: str
    state: State
    origin: Origin
    quoting: Fragment
    source: Fragment
    score: float | None = None
    kind: Reuse | None = None
    alignment: Alignment = ()
    alternatives: tuple[Alternative, ...] = ()
    version: int = 0
    """The number of decisions taken on it."""

    @property
    def lost(self) -> bool:
        return self.quoting.lost or self.source.lost

    @property
    def find(self) -> Find:
        """The quotation without its history."""
        return Find(
            quoting=self.quoting.passage,
            source=self.source.passage,
            score=self.score,
            kind=self.kind,
            alignment=self.alignment,
            alternatives=self.alternatives,
        )

    @property
    def untouched(self) -> bool:
        """Whether it is only the engine's word, which the engine may take back."""
        return self.origin is Origin.DETECTED and self.version == 0

    @property
    def reviewed(self) -> bool:
        """Whether a person decided on it or added it, so that no detection or import could make it again."""
        return self.version > 0 or self.origin is Origin.USER

    def state_after(self, action: Action) -> State | None:
        """The state to which an action leads, or None if it is illegal. A verdict must be undone before any other."""
        if action is Action.NOTE:
            return self.state
        if self.state.is_verdict:
            return self.origin.state if action is Action.UNDO else None
        return {Action.VALIDATE: State.VALID, Action.REJECT: State.INVALID, Action.REBOUND: self.state}.get(action)


class Ruling(Value):
    """What a reviewer asks to have done to one quotation."""

    quotation: str
    action: Action
    note: str | None = None
    version: int | None = None
    """The version that the reviewer saw. If it is given and has passed, the ruling is refused."""
    quoting: Passage | None = None
    source: Passage | None = None
    """For `REBOUND`: the new words of either side."""


class Decision(Value):
    """One step in a quotation's history. Decisions are only ever appended."""

    quotation: str
    number: int
    action: Action
    before: State
    after: State
    by: str
    at: datetime
    note: str | None = None
    detail: str | None = None
    """For a change of bounds or source: what they were and what they became."""
