"""Quotations and their life: found or known, then judged (Gesche et al. 2017, section 3.5)."""

from datetime import datetime
from enum import StrEnum

from florilegium.schema.passage import Passage
from florilegium.schema.spans import Span
from florilegium.schema.value import Value

Alignment = tuple[tuple[int, int], ...]
"""Pairs of word offsets, quoting then source, of the words that the two texts share."""


class State(StrEnum):
    REFINABLE = "refinable"
    SUGGESTED = "suggested"
    VALID = "valid"
    INVALID = "invalid"
    DISPUTED = "disputed"
    """Two colleagues have decided differently, and neither has settled it."""

    @property
    def is_verdict(self) -> bool:
        return self in (State.VALID, State.INVALID)


class Origin(StrEnum):
    """Where a quotation came from. Each has more authority than the one before."""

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
    KIND = "kind"
    ORDER = "order"
    JOIN = "join"
    SPLIT = "split"
    """These two begin the history of a quotation that was made from others."""
    SUPERSEDE = "supersede"
    """It ends the history of those others."""
    DISMISS = "dismiss"
    """Words in quotation marks quote nothing. The record of that is never in use as a quotation."""

    @property
    def is_verdict(self) -> bool:
        return self in (Action.VALIDATE, Action.REJECT)


class UnloadedSource(Passage):
    """A source whose text is lost or not in the store. It has no words, and is known only by its reference."""

    document: str = ""
    spans: tuple[Span, ...] = ()
    cited_as: str
    numbering: str | None = None
    """That in which the reference was written."""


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
    rank: int = 1

    @property
    def documents(self) -> set[str]:
        sides = self.quoting, self.source, *(each.source for each in self.alternatives)
        return {side.document for side in sides if side.document}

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
    emended: bool = False
    """Whether a later text of the edition has corrected the words since they were chosen."""
    verses: tuple[str, ...] = ()
    """For a biblical source, what its verses are called in every edition and numbering."""
    cited_as: str | None = None
    """The reference to a source that was not loaded when it was cited. Until it is, there is no document."""
    numbering: str | None = None
    """That in which such a reference was written."""

    @property
    def placed(self) -> bool:
        """Whether the words are in a loaded text."""
        return bool(self.document) and not self.lost

    @property
    def passage(self) -> Passage:
        if not self.document:
            return UnloadedSource(cited_as=self.cited_as or "", numbering=self.numbering)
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
    rank: int = 1
    """Its place among the sources of the same words."""
    retired: bool = False
    """Whether it was joined or split into others, or came of a step that was undone. Only its id still finds it."""

    @property
    def lost(self) -> bool:
        return self.quoting.lost or self.source.lost

    @property
    def placed(self) -> bool:
        """Whether the words of both sides are in loaded texts."""
        return self.quoting.placed and self.source.placed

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
            rank=self.rank,
        )

    @property
    def untouched(self) -> bool:
        """Whether it is only the engine's word, which the engine may take back."""
        return self.origin is Origin.DETECTED and self.version == 0

    @property
    def reviewed(self) -> bool:
        """Whether a person decided on it or added it, so that no detection or import could make it again."""
        return self.version > 0 or self.origin is Origin.USER


class Ruling(Value):
    """What a reviewer asks to have done to one quotation."""

    quotation: str
    action: Action
    note: str | None = None
    version: int | None = None
    words: tuple[str, str] | None = None
    """The version and the wording of the two sides that the reviewer saw. If either has changed, it is refused."""
    quoting: Passage | None = None
    source: Passage | None = None
    """For `REBOUND`: the new words of either side."""
    value: str | None = None
    """For `KIND` and `ORDER`: the new kind or rank."""
    verdict_only: bool = False
    """For `UNDO`: take back the verdict, and not whatever was done last."""
    by: str | None = None
    """Who decides, if not the one who brings the ruling."""


class Decision(Value):
    """One line in a quotation's history. Decisions are only ever appended."""

    quotation: str
    number: int
    action: Action
    before: State
    after: State
    by: str
    at: datetime
    note: str | None = None
    detail: str | None = None
    """What changed, in words, where that is not the state."""
    id: str
    """It is the same in every store that has the decision."""
    step: str
    """Shared by the decisions that one command made, which can be undone together."""
    takes_back: tuple[str, ...] = ()
    """The ids of the decisions that it undoes or overrules."""
    value: str | None = None
    was: str | None = None
    """For `KIND` and `ORDER`: the kind or rank after it and before it. For `SUPERSEDE`: its successor's state."""
    quoting_text: str
    source_text: str
    """The words that it is about."""
