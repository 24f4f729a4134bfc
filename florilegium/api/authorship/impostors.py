"""Authorship verification by the impostors method."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from florilegium.api.authorship.pool import UNMASKED, Pool, Side, impostor_pool, repeats, two_sides
from florilegium.api.authorship.texts import read_texts
from florilegium.api.texts.passages import resolver
from florilegium.api.texts.selections import named
from florilegium.models.impostors.verification import FEWEST_WORKS, impostors_scores
from florilegium.schema.errors import RefusedError
from florilegium.schema.impostors import DEFAULT_METHOD, Method
from florilegium.schema.progress import Progress, silent
from florilegium.schema.selection import Selection
from florilegium.schema.style import FEWEST_WORDS, Figures, PairTable
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.impostors import write_matches

MOST_TEXTS = 2_000
EDGES_FROM_A_DOCUMENT = 20

_TOO_FEW = (
    f"The impostors method needs {FEWEST_WORKS} works of {FEWEST_WORDS} words or more by other authors, and has {{}}. "
    "Load more, or name works that you know to be by others as the impostors."
)


class ImpostorsMatch(Value):
    """How two texts fared against each other's impostors."""

    first: str
    second: str
    score: float
    """The mean of the two directions, from 0 to 1."""
    forward: float
    """The share of rounds in which the first text was nearer to the second than to all the second's impostors."""
    backward: float
    same_author: bool
    """Whether the score is above the threshold. A low score does not show that the authors differ."""
    words: int
    """How many were taken from each text and each impostor."""


class ImpostorsVerdict(ImpostorsMatch):
    impostors: tuple[str, ...]
    """The URNs of the works from which they were drawn."""
    method: Method


class ImpostorsTable(PairTable):
    """The scores among a set of texts."""

    documents: tuple[str, ...]
    references: tuple[str, ...]
    directed: Figures
    """The score from each text (down) to each other. It is NaN for copies, and where impostors were too few."""
    too_short: tuple[str, ...]
    words: Figures
    method: Method

    @property
    def mutual(self) -> NDArray[np.float64]:
        return np.asarray((self.directed + self.directed.T) / 2)

    def match(self, first: int, second: int) -> ImpostorsMatch:
        forward, backward = self.directed[first, second], self.directed[second, first]
        words = self.words[first, second]
        return _match(self.documents[first], self.documents[second], forward, backward, words, self.method)

    def ranked(self) -> Iterator[tuple[int, int]]:
        """Every pair that has a score, once, the best first."""
        mutual = self.mutual
        pairs = np.argwhere(np.triu(~np.isnan(mutual)))
        for first, second in pairs[np.argsort(-mutual[tuple(pairs.T)], kind="stable")]:
            yield int(first), int(second)

    def matches(self) -> Iterator[ImpostorsMatch]:
        return (self.match(*pair) for pair in self.ranked())


def _match(first: str, second: str, forward: float, backward: float, words: int, method: Method) -> ImpostorsMatch:
    score = round((forward + backward) / 2, 4)
    return ImpostorsMatch(
        first=first,
        second=second,
        score=score,
        forward=round(forward, 4),
        backward=round(backward, 4),
        same_author=bool(score > method.threshold),
        words=int(words),
    )


def impostors_verify(
    store: Store,
    first: Selection,
    second: Selection,
    impostors: Selection | None = None,
    method: Method = DEFAULT_METHOD,
    progress: Progress = silent,
) -> ImpostorsVerdict:
    """The impostors score of two selections. Nothing is written.

    The impostors are the works nearest in genre and period, from the selection `impostors` or else from all whose
    authors are known. None is by either text's author or a copy of either text. Raises `RefusedError` where a text is
    too short, the two are copies, or the impostors are too few.
    """
    sides = two_sides(store, first, second)
    return impostors_verdict(sides, impostor_pool(store, sides, impostors, progress), method)


def impostors_verdict(sides: Sequence[Side], pool: Pool, method: Method, pieces: int = 1) -> ImpostorsVerdict:
    """With `pieces`, the mean over so many parts of each side, which is steadier where the impostors are short."""
    firsts, seconds = (side.authored.pieces(pieces) for side in sides)
    suited = None if pool.suited is None else np.repeat(pool.suited, [len(firsts), len(seconds)], axis=0)
    scores = impostors_scores([*firsts, *seconds], pool.texts, method, suited)
    there, back = np.s_[: len(firsts), len(firsts) :], np.s_[len(firsts) :, : len(firsts)]
    if np.isnan(scores.mutual[there]).any():
        raise RefusedError(_TOO_FEW.format(min(scores.works[there].min(), scores.works[back].min())))
    forward, backward, words = scores.directed[there].mean(), scores.directed[back].mean(), scores.words[there].min()
    match = _match(sides[0].name, sides[1].name, forward, backward, words, method)
    return ImpostorsVerdict(
        **match.model_dump(),
        impostors=tuple(pool.parts[number].edition.urn for number in np.flatnonzero(scores.used).tolist()),
        method=method,
    )


def impostors_score(
    store: Store,
    selection: Selection,
    impostors: Selection | None = None,
    method: Method = DEFAULT_METHOD,
    progress: Progress = silent,
) -> ImpostorsTable:
    """Score every pair of texts in a selection, and write each whole document's best matches as STYLE_MATCH edges."""
    references, (name, passages) = resolver(store), named(store, selection)
    drawn_from, works = ("the store", None) if impostors is None else named(store, impostors)
    if len(passages) > MOST_TEXTS:
        raise RefusedError(f"{name} has {len(passages):,} texts, and the limit is {MOST_TEXTS:,}. Select fewer.")
    selected = read_texts(store, passages, UNMASKED, progress)
    parts = [part for part in selected if len(part.authored) >= FEWEST_WORDS]
    if len(parts) < 2:
        raise RefusedError(f"{name} has fewer than two texts of {FEWEST_WORDS} words or more. Select more.")
    pool = impostor_pool(store, [Side(name, part.edition, part.authored) for part in parts], works, progress)
    texts = [part.authored for part in parts]
    scores = impostors_scores(texts, pool.texts, method, pool.suited, progress)
    if np.isnan(scores.mutual[~np.eye(len(parts), dtype=np.bool_)]).all():
        raise RefusedError(_TOO_FEW.format(scores.works.min()))
    table = ImpostorsTable(
        documents=tuple(part.edition.urn for part in parts),
        references=tuple(references.cite(part.passage) for part in parts),
        directed=np.where(repeats(parts, parts), np.nan, scores.directed),
        too_short=tuple(references.cite(part.passage) for part in selected if len(part.authored) < FEWEST_WORDS),
        words=scores.words,
        method=method,
    )
    whole = np.array([number for number, part in enumerate(parts) if part.is_whole], int)
    edges = {
        (match.first, match.second): match.model_dump(exclude={"first", "second"})
        for match in _best_matches(table, whole)
    }
    shared = method.model_dump(mode="json", exclude={"words", "majority"}) | {"reference": drawn_from}
    write_matches(store, [parts[number].edition for number in whole], edges, shared)
    return table


def _best_matches(table: ImpostorsTable, among: NDArray[np.int64]) -> Iterator[ImpostorsMatch]:
    mutual = table.mutual
    for first in among:
        for second in among[np.argsort(-mutual[first, among], kind="stable")[:EDGES_FROM_A_DOCUMENT]]:
            if not np.isnan(mutual[first, second]):
                yield table.match(first, second)
