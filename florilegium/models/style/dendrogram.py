"""Texts clustered by a style model and by the two Deltas, with the bootstrap support of each branch."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from florilegium.models.style.calibration import all_pairs
from florilegium.models.style.delta import burrows_delta, cosine_delta
from florilegium.models.style.features import WORD, Counts, Vocabulary, lengths_of, readable
from florilegium.models.style.member import pooled
from florilegium.models.style.model import Model
from florilegium.models.style.pairwise import Matrix
from florilegium.models.style.wording import Wording, spread
from florilegium.schema.distance import ClusterMeasure
from florilegium.schema.progress import Progress
from florilegium.schema.value import Value

REPLICATES = 100

_BLOCK = 100
"""The bootstrap draws runs of this many words, since neighbouring words are not independent."""
_SAMPLES_RESAMPLED = 300
"""Of longer texts the model redraws only a part, which understates their support."""


class Branch(Value):
    """The joining of two texts or branches. With n texts, 0 to n - 1 are the texts, and the branches follow."""

    left: int
    right: int
    height: float
    support: dict[ClusterMeasure, float]
    """The share of bootstrap trees, under each measure, in which just these texts form a branch."""


class _Blocks(NamedTuple):
    """Passages, each cut into runs of words that can be drawn at random."""

    counts: Counts
    lengths: Matrix
    sizes: Sequence[int]
    """How many runs each passage has."""

    @classmethod
    def of(cls, passages: Sequence[Wording], vocabulary: Vocabulary) -> Self:
        cut = [passage.windows(range(0, len(passage), _BLOCK), _BLOCK) for passage in passages]
        runs = [run for passage in cut for run in passage]
        return cls(vocabulary.count(runs), lengths_of(runs), [len(passage) for passage in cut])

    def drawn(self, random: np.random.Generator) -> tuple[Counts, Matrix]:
        """The counts and lengths of the passages, with their runs drawn with replacement."""
        owners = np.repeat(np.arange(len(self.sizes)), self.sizes)
        runs = np.searchsorted(owners, owners) + random.integers(np.array(self.sizes)[owners])
        shape = len(self.sizes), len(owners)
        mixture = sparse.csr_array((np.ones(len(owners), np.float32), (owners, runs)), shape)
        return mixture @ self.counts, mixture @ self.lengths


class Tree(NamedTuple):
    branches: list[Branch]
    distances: dict[ClusterMeasure, Matrix]
    words: list[str]
    frequencies: Matrix


def _percentages(counts: Counts, lengths: Matrix) -> Matrix:
    return np.asarray(100 * counts.toarray() / lengths[:, None], np.float32)


def _distances(model: Model, means: Matrix, frequencies: Matrix) -> dict[ClusterMeasure, Matrix]:
    matrices = model.members[0].encoder.distances(means, means), burrows_delta(frequencies), cosine_delta(frequencies)
    return {measure: matrix * all_pairs(len(means)) for measure, matrix in zip(ClusterMeasure, matrices, strict=True)}


def _joins(distances: Matrix) -> Iterator[tuple[int, int, float, frozenset[int]]]:
    """By average linkage: what each step joins, at what height, and the texts that it then holds."""
    from scipy.cluster.hierarchy import linkage

    condensed = ((distances + distances.T) / 2)[np.triu_indices(len(distances), 1)]
    members = [frozenset([text]) for text in range(len(distances))]
    for left, right, height, _ in linkage(condensed, "average").tolist():
        members.append(members[int(left)] | members[int(right)])
        yield int(left), int(right), height, members[-1]


def _bootstrap(
    model: Model, texts: Sequence[Wording], words: Vocabulary, progress: Progress
) -> Counter[tuple[ClusterMeasure, frozenset[int]]]:
    """How often each set of texts is a branch, under each measure, when the words of the texts are redrawn."""
    samples = [spread(model.samples(text), max(1, _SAMPLES_RESAMPLED // len(texts))) for text in texts]
    for_model, for_delta = _Blocks.of(list(chain(*samples)), model.vocabulary), _Blocks.of(texts, words)
    cuts, random = np.cumsum([len(each) for each in samples[:-1]]), np.random.default_rng(0)
    found: Counter[tuple[ClusterMeasure, frozenset[int]]] = Counter()
    for done in range(REPLICATES):
        progress("Resampling the texts", done, REPLICATES)
        means = pooled(np.split(model.members[0].encoder.embed(*for_model.drawn(random)), cuts)).means
        matrices = _distances(model, means, _percentages(*for_delta.drawn(random)))
        found.update((measure, members) for measure, matrix in matrices.items() for *_, members in _joins(matrix))
    return found


def clustered(model: Model, texts: Sequence[Wording], measure: ClusterMeasure, words: int, progress: Progress) -> Tree:
    """The Deltas count so many of the texts' most frequent words, of which none is a name that the model masks."""
    masked = [model.vocabulary.masked(text) for text in texts]
    vocabulary = Vocabulary.learn(masked, {WORD: words}, by_spread=False)
    frequencies = _percentages(vocabulary.count(masked), lengths_of(masked))
    distances = _distances(model, pooled(model.embed(map(model.samples, texts))).means, frequencies)
    found = _bootstrap(model, masked, vocabulary, progress)
    branches = [
        Branch(left=left, right=right, height=height, support={by: found[by, members] / REPLICATES for by in distances})
        for left, right, height, members in _joins(distances[measure])
    ]
    return Tree(branches, distances, [readable(*feature) for feature in vocabulary.features], frequencies)
