"""One test of a text against an author's works, and the same test of those works and of the colleagues' as controls."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from florilegium.models.style.features import Counts
from florilegium.models.style.likelihood import Case, resampled_ratios
from florilegium.models.style.member import Member
from florilegium.models.style.model import Model
from florilegium.models.style.network import StyleNetwork
from florilegium.models.style.pairwise import Matrix
from florilegium.models.style.reference import Reference
from florilegium.models.style.wording import Wording
from florilegium.schema.style import Basis
from florilegium.schema.value import Value


class Counted(NamedTuple):
    """The features in each sample of a work, or of the text in question."""

    counts: Counts
    lengths: Matrix
    ties: frozenset[str]
    """The names of its author and of itself."""

    @classmethod
    def each(cls, model: Model, texts: Sequence[tuple[Wording, frozenset[str]]]) -> list[Self]:
        """The texts are counted together, so that each distinct word is analysed once."""
        samples = [model.samples(wording) for wording, _ in texts]
        (counts, lengths), bounds = model.measure(list(chain(*samples))), np.cumsum([0, *map(len, samples)])
        cuts = zip(pairwise(bounds), texts, strict=True)
        return [cls(counts[start:stop], lengths[start:stop], ties) for (start, stop), (_, ties) in cuts]

    @classmethod
    def joined(cls, texts: Sequence[Self]) -> Self:
        counts, lengths, ties = zip(*texts, strict=True)
        return cls(sparse.vstack(counts, format="csr"), np.concatenate(lengths), frozenset().union(*ties))


class Direction(Value):
    distance: float
    precision: float
    farther: float
    """The share of pairs with one author that are this far apart or farther."""


class Outcome(NamedTuple):
    """Of the test of one text."""

    forward: Direction
    backward: Direction
    """From the text to the works, and back."""
    basis: Basis | None
    ratio: float | None
    """Both are None where the model has no calibration of likelihood ratios."""

    @property
    def chance(self) -> float:
        """That the text is the author's: from even odds if there is a ratio, and else the precision."""
        return self.forward.precision if self.ratio is None else self.ratio / (1 + self.ratio)

    @property
    def strength(self) -> float:
        """Orders the outcomes of one model."""
        return -max(self.forward.distance, self.backward.distance) if self.ratio is None else self.ratio


@dataclass(frozen=True, eq=False)
class Verification:
    """Every text is given as the embeddings of its samples."""

    member: Member
    works: Sequence[Matrix]
    colleagues: Sequence[Sequence[Matrix]]
    """The works of each."""

    @classmethod
    def embedding(
        cls,
        model: Model,
        text: Counted,
        works: Sequence[Counted],
        colleagues: Sequence[Sequence[Counted]],
        reference: Reference | None,
        member: int = 0,
    ) -> tuple[Self, Matrix]:
        """The test, and the text as it is to be put to it."""
        texts = [text, *works, *chain.from_iterable(colleagues)]
        encoder, cuts = model.members[member].encoder, np.cumsum([len(each.lengths) for each in texts[:-1]])
        rows = encoder.embed(*Counted.joined(texts)[:2])
        if reference:
            for embeddings, each in zip(np.split(rows, cuts), texts, strict=True):
                # Ratios were calibrated with the model's own reference, and an unsuitable one would inflate them.
                embeddings[:, -1] = np.maximum(embeddings[:, -1], reference.typicality(embeddings, each.ties, member))
        embedded = np.split(encoder.compact(rows) if isinstance(encoder, StyleNetwork) else rows, cuts)
        rest = iter(embedded[1:])
        known = [next(rest) for _ in works]
        return cls(model.members[member], known, [[next(rest) for _ in each] for each in colleagues]), embedded[0]

    @cached_property
    def _work_means(self) -> Matrix:
        return np.stack([work.mean(axis=0) for work in self.works])

    @cached_property
    def _colleague_means(self) -> Matrix:
        means = [np.vstack(works).mean(axis=0) for works in self.colleagues]
        return np.array(means, np.float32).reshape(-1, self._work_means.shape[1])

    def test(self, text: Matrix, without_work: int | None = None, without_colleague: int | None = None) -> Outcome:
        encoder, mean = self.member.encoder, text.mean(axis=0, keepdims=True)
        kept = [number for number in range(len(self.works)) if number != without_work]
        sizes = np.array([len(self.works[number]) for number in kept], np.float32)
        centre = (sizes / sizes.sum())[None] @ self._work_means[kept]
        curve = self.member.curve(min(len(text), int(sizes.sum())))

        def direction(start: Matrix, end: Matrix) -> Direction:
            cautious = self.member.cautious.distances(start, end)
            precision, farther = curve.precision(cautious).item(), max(curve.farther(cautious).item(), 0)
            return Direction(distance=encoder.distances(start, end).item(), precision=precision, farther=farther)

        forward = direction(mean, centre)
        backward = forward if isinstance(encoder, StyleNetwork) else direction(centre, mean)
        if not (isinstance(encoder, StyleNetwork) and self.member.regressions):
            return Outcome(forward, backward, None, None)
        colleagues = self._colleague_means[np.arange(len(self.colleagues)) != without_colleague]
        case = Case.of(encoder, mean[0], self._work_means[kept], colleagues)
        return Outcome(forward, backward, case.basis, case.ratio(self.member.regressions))

    def resampled(self, text: Matrix) -> list[float]:
        encoder, regressions = self.member.encoder, self.member.regressions
        if not (isinstance(encoder, StyleNetwork) and regressions):
            return []
        return list(resampled_ratios(encoder, regressions, text, self._work_means, self._colleague_means))

    def own_controls(self) -> list[Outcome]:
        """Each of the author's works against the others."""
        return [self.test(work, without_work=number) for number, work in enumerate(self.works) if len(self.works) > 1]

    def colleague_controls(self) -> list[Outcome]:
        """Each work of each colleague against the author's, as if that colleague were not known."""
        return [
            self.test(work, without_colleague=number) for number, works in enumerate(self.colleagues) for work in works
        ]
