"""Unmasking: how fast two texts become alike as their most telling words are removed (Koppel and Schler 2004)."""

import numpy as np

from florilegium.models.device import require_ml
from florilegium.models.impostors.texts import AuthoredText
from florilegium.schema.text import Column

FEWEST_WORDS = 10_000
STEPS = 10
REMOVED = 6
"""The words that go at each step: half of them favour one text, and half the other."""

_CHUNK = 500
_MOST_CHUNKS = 100
_WORDS = 250
_FOLDS = 10


def unmasking_curve(first: AuthoredText, second: AuthoredText, seed: int = 0) -> list[float]:
    """The cross-validated accuracy with which chunks of the two are told apart, before each removal."""
    require_ml("Unmasking")
    from sklearn.model_selection import StratifiedKFold
    from sklearn.svm import SVC

    # Equal numbers of chunks make 0.5 the accuracy of a guess.
    count = min(len(first) // _CHUNK, len(second) // _CHUNK, _MOST_CHUNKS)
    words = Column.of(
        word
        for text in (first, second)
        for start in (number * (len(text) // _CHUNK) // count * _CHUNK for number in range(count))
        for word in text.words.between(start, start + _CHUNK)
    )
    commonest = np.argsort(-np.bincount(words.indexes), kind="stable")[:_WORDS]
    chunks = words.indexes.reshape(-1, _CHUNK)
    counts = np.array([np.bincount(chunk, minlength=len(words.values))[commonest] for chunk in chunks])
    counts = (counts - counts.mean(axis=0)) / np.maximum(counts.std(axis=0), 1e-9)
    sides = np.repeat([0, 1], count)

    accuracies = []
    for training, testing in StratifiedKFold(_FOLDS, shuffle=True, random_state=seed).split(counts, sides):
        # Each fold chooses its own removals, so that its test chunks have no say in them.
        remaining = counts
        curve: list[float] = []
        while len(curve) < STEPS and remaining.shape[1]:
            svm = SVC(kernel="linear").fit(remaining[training], sides[training])
            curve.append(svm.score(remaining[testing], sides[testing]))
            remaining = remaining[:, np.argsort(svm.coef_[0])[REMOVED // 2 : -REMOVED // 2]]
        accuracies.append(curve + [0.5] * (STEPS - len(curve)))
    return [float(accuracy) for accuracy in np.mean(accuracies, axis=0)]
