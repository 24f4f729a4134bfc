"""The two baselines against which Koppel and Winter set the impostors method."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from florilegium.models.device import require_ml
from florilegium.models.impostors.profiles import profiles
from florilegium.models.impostors.rounds import similarities
from florilegium.models.impostors.texts import AuthoredText, sample_size, unrelated_to
from florilegium.schema.errors import RefusedError
from florilegium.schema.impostors import Method

_FEWEST_PAIRS = 10
_MOST_PAIRS = 500


def similarity(
    texts: Sequence[AuthoredText], background: Sequence[AuthoredText], method: Method
) -> NDArray[np.float32]:
    """The similarity of every pair of texts over all the features. The background only sets their rarity."""
    size = sample_size(texts, method)
    vectors = profiles([sample for text in (*texts, *background) for sample in text.samples(size)], method)
    every_feature = np.ones((vectors.width, 1), dtype=np.uint8)
    tables = similarities(vectors, range(len(texts)), every_feature, method.measure)
    return np.array([table[: len(texts), 0] for table in tables])


def _labelled_pairs(known: Sequence[AuthoredText], seed: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """As many pairs of works by one author as pairs by two."""
    pairs = np.array([*combinations(range(len(known)), 2)], dtype=np.intp).reshape(-1, 2)
    pairs = np.random.default_rng(seed).permutation(pairs)
    same = np.array([not known[a].ties.isdisjoint(known[b].ties) for a, b in pairs], dtype=np.bool_)
    count = min(_MOST_PAIRS, int(same.sum()), int((~same).sum()))
    if count < _FEWEST_PAIRS:
        raise RefusedError(
            f"The SVM needs {_FEWEST_PAIRS} pairs of works by one author and as many by two, besides the authors in "
            f"question, and has {count}. Load more works of known authorship."
        )
    return pairs[same][:count], pairs[~same][:count]


def svm_margins(
    texts: Sequence[AuthoredText], pairs: Sequence[tuple[int, int]], background: Sequence[AuthoredText], method: Method
) -> NDArray[np.float64]:
    """For each pair of texts, a margin that is positive for one author.

    A linear SVM learns from the background how the profiles of one author's works differ. It sees no work by the
    texts' own authors.
    """
    require_ml("The SVM baseline")
    from scipy.sparse import csr_matrix
    from sklearn.preprocessing import normalize
    from sklearn.svm import LinearSVC

    size = sample_size(texts, method)
    unrelated = unrelated_to(texts, background).T
    known = [other for other, row in zip(background, unrelated, strict=True) if row.all() and len(other) >= size]
    same, different = _labelled_pairs(known, method.seed)
    bounds, features, weights, _ = profiles([text.sample(size) for text in (*known, *texts)], method)
    vectors = normalize(csr_matrix((weights, features, bounds)))

    def differences(rows: NDArray[np.intp]) -> csr_matrix:
        return abs(vectors[rows[:, 0]] - vectors[rows[:, 1]])

    svm = LinearSVC(random_state=method.seed)
    svm.fit(differences(np.concatenate([same, different])), [True] * len(same) + [False] * len(different))
    return np.concatenate(
        [
            svm.decision_function(differences(np.array(pairs[start : start + _MOST_PAIRS]) + len(known)))
            for start in range(0, len(pairs), _MOST_PAIRS)
        ]
    )
