"""Whether a group of texts is by one author: the paper's pairing figures, and random groups as controls."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from florilegium.models.style.calibration import all_pairs
from florilegium.models.style.pairwise import Matrix
from florilegium.schema.style import THRESHOLDS, Standing
from florilegium.schema.value import Value

STANDINGS = ((Standing.CONFIRMED, 0.9, 0.9), (Standing.HIGH, 0.85, 0.5), (Standing.LOW, 0.75, 0.25))
"""Each standing needs, at a precision threshold, a share of the group's ordered pairs."""
SIGNIFICANCE = 0.01

_DRAWS = 999
_FEWEST_TEXTS, _TEXTS_A_MEMBER = 30, 4
"""Controls are drawn from so many texts, or from so many for each member of a large group."""
_SHARE_OF_ONE_AUTHOR = 0.2


class Pairing(Value):
    """The share of a group's ordered pairs that reach a precision threshold."""

    threshold: float
    share: float
    mean: float
    median: float
    spread: float
    """Over the reruns, the last as a standard deviation."""


class Controls(Value):
    """Groups of the same size, drawn at random from the texts that are nearest in kind."""

    texts: int
    groups: int
    """How many different ones were drawn."""
    as_close: int
    """How many of those hold together as closely as the group."""
    p_value: float
    confirmed: float | None
    """The share of them that the pairing figures alone would confirm."""

    @property
    def are_enough(self) -> bool:
        return (1 + self.groups) * SIGNIFICANCE >= 1


def pairings(precisions: Matrix) -> list[Pairing]:
    """From a group's matrix in the model's own run and then in each rerun."""
    if (size := precisions.shape[1]) < 2:
        return []
    pairs = precisions[:, all_pairs(size)]
    shares = ((threshold, (pairs >= threshold).mean(axis=1)) for threshold in THRESHOLDS)
    return [
        Pairing(threshold=at, share=each[0], mean=each[1:].mean(), median=np.median(each[1:]), spread=each[1:].std())
        for at, each in shares
    ]


def raw_standing(precisions: Matrix) -> Standing:
    """From a group's precisions alone."""
    if len(precisions) < 2:
        return Standing.UNTESTED
    pairs = precisions[all_pairs(len(precisions))]
    reached = (standing for standing, threshold, share in STANDINGS if (pairs >= threshold).mean() >= share)
    return next(reached, Standing.UNCONFIRMED)


def standing(raw: Standing, controls: Controls) -> Standing:
    """A group that does not beat its controls is unconfirmed, and one that does has at least a low probability."""
    if controls.p_value > SIGNIFICANCE:
        return Standing.UNCONFIRMED
    return Standing.LOW if raw is Standing.UNCONFIRMED else raw


def _looseness(distances: Matrix, group: Sequence[int]) -> float:
    """The mean distance to the others of the text that fits worst, since one intruder makes a group wrong."""
    within = distances[np.ix_(group, group)] * all_pairs(len(group))
    return float((within + within.T).sum(axis=1).max())


def _same_kind(distances: Matrix, group: Sequence[int], hands: Sequence[str]) -> list[int]:
    """The group, and the texts nearest to it, with no one hand filling the list."""
    wanted = max(_FEWEST_TEXTS, _TEXTS_A_MEMBER * len(group))
    taken, texts = Counter(hands[text] for text in group), list(group)
    for text in np.argsort(distances[group].mean(axis=0) + distances[:, group].mean(axis=1)).tolist():
        if len(texts) < wanted and text not in group and taken[hands[text]] < _SHARE_OF_ONE_AUTHOR * wanted:
            taken[hands[text]] += 1
            texts.append(text)
    return texts


def _mixed_group(
    texts: NDArray[np.intp], size: int, hands: Sequence[str], random: np.random.Generator
) -> tuple[int, ...]:
    """Texts at random, with a second by one hand only when every hand has given a first."""
    turns: Counter[str] = Counter()
    queue: list[tuple[int, int, int]] = []
    for text in random.permutation(texts).tolist():
        turns[hands[text]] += 1
        queue.append((turns[hands[text]], len(queue), text))
    return tuple(sorted(text for *_, text in sorted(queue)[:size]))


def controls_of(group: Sequence[int], distances: Matrix, precisions: Matrix, hands: Sequence[str]) -> Controls:
    """`hands` names the known or supposed author of each text, so that a control is not by chance a true group."""
    texts, random = np.array(_same_kind(distances, list(group), hands)), np.random.default_rng(0)
    drawn = {_mixed_group(texts, len(group), hands, random) for _ in range(_DRAWS)} - {tuple(sorted(group))}
    own = _looseness(distances, group)
    as_close = sum(_looseness(distances, each) <= own for each in drawn)
    confirmed = [raw_standing(precisions[np.ix_(each, each)]) is Standing.CONFIRMED for each in drawn]
    return Controls(
        texts=len(texts),
        groups=len(drawn),
        as_close=as_close,
        p_value=(1 + as_close) / (1 + len(drawn)),
        confirmed=np.mean(confirmed) if drawn else None,
    )
