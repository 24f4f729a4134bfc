"""Cross-validation: the questions that users will ask, put to a network about samples that it never saw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from florilegium.models.style.calibration import Trials, across_works
from florilegium.models.style.corpus import Labelled
from florilegium.models.style.likelihood import MOST_COLLEAGUES, MOST_WORKS, Case
from florilegium.models.style.member import pooled
from florilegium.models.style.network import StyleNetwork, pair_terms
from florilegium.models.style.pairwise import Matrix, unit_rows
from florilegium.models.style.wording import spread

FOLDS = 4

_WORKS_ASKED = 12
_CLAIMANTS = 3
"""A work is put to its own author and to so many others, the likest, since only those would ever be proposed."""
_TURNS = 4
_SAMPLES, _WORKS, _ABSENT = (1, 3, 6, 20), (1, 3, 6, MOST_WORKS), (0, 0, 2, 6)
"""In turn: how much of the work is asked about, how many works it is put to, and how many colleagues a store lacks."""

_Samples = NDArray[np.intp]


def dealt_folds(drawn: Labelled) -> Iterator[NDArray[np.bool_]]:
    """For each fold, the samples of a quarter of the authors, of a quarter of the others' works, and of imitators."""
    works_of = {name: list(dict.fromkeys(drawn.works[drawn.authors == name])) for name in np.unique(drawn.authors)}
    authors = sorted(works_of, key=lambda author: -len(works_of[author]))
    for fold in range(FOLDS):
        works = [work for works in works_of.values() if len(works) > 2 for work in works[fold::FOLDS]]
        yield np.isin(drawn.authors, authors[fold::FOLDS]) | np.isin(drawn.works, works) | (drawn.passes_for != "")


def clustered_folds(drawn: Labelled, centroids: Matrix) -> Iterator[NDArray[np.bool_]]:
    """For each fold, the samples of authors who resemble one another, so that a whole kind of writing is new."""
    from scipy.cluster.hierarchy import leaves_list, linkage

    ordered = np.unique(drawn.authors)[leaves_list(linkage(unit_rows(centroids), "ward"))]
    return (np.isin(drawn.authors, cluster) for cluster in np.array_split(ordered, FOLDS))


def held_out_texts(drawn: Labelled, held: NDArray[np.bool_], size: int) -> _Samples:
    """Rows of so many held-out samples of one work."""
    works = (np.flatnonzero(drawn.works == work) for work in np.unique(drawn.works[held]))
    return np.vstack(
        [np.empty((0, size), np.intp), *(work[: len(work) // size * size].reshape(-1, size) for work in works)]
    )


class Question(NamedTuple):
    """A work against an author's works."""

    case: Case
    writer: str
    claimant: str
    is_imitation: bool


@dataclass(frozen=True, eq=False)
class Fold:
    network: StyleNetwork
    embeddings: Matrix
    """Of all the samples."""
    drawn: Labelled
    held: NDArray[np.bool_]
    """Which of them the network never saw."""
    is_new_kind: bool = False

    @cached_property
    def _works_of(self) -> dict[str, list[_Samples]]:
        """The samples of each work of each author."""
        works: dict[str, list[_Samples]] = {}
        for work in np.unique(self.drawn.works):
            samples = np.flatnonzero(self.drawn.works == work)
            works.setdefault(str(self.drawn.authors[samples[0]]), []).append(samples)
        return works

    def pair_terms(self) -> tuple[Matrix, Trials]:
        """The terms of each pair of held-out samples from different works, a pair to a column, and its authors."""
        parts, wanted = (
            self.network.parts(self.embeddings[self.held]),
            np.triu(across_works(self.drawn.works[self.held])),
        )
        terms = pair_terms(parts, parts)
        return np.stack([term[wanted] for term in terms]), Trials.within(
            terms[0], self.drawn.authors[self.held], wanted
        )

    def questions(self) -> Iterator[Question]:
        """Each held-out work against its author, any author whom it imitates, and those who write most alike."""
        authors = list(self._works_of)
        centres = pooled(self.embeddings[np.concatenate(works)] for works in self._works_of.values()).means
        profiles = self.network.parts(centres).profiles
        # A store offers no doubted work as a colleague's.
        undoubted = [not self.drawn.passes_for[works[0][0]] for works in self._works_of.values()]
        for number, (writer, works) in enumerate(self._works_of.items()):
            likest = [each for each in np.argsort(-profiles @ profiles[number]) if each != number and undoubted[each]]
            imitated = str(self.drawn.passes_for[works[0][0]])
            prolific = [authors[each] for each in likest if len(self._works_of[authors[each]]) > 1]
            asked = spread([work for work in works if self.held[work[0]]], _WORKS_ASKED)
            for claimant in dict.fromkeys([writer, imitated or writer, *prolific[:_CLAIMANTS]]):
                others = centres[[each for each in likest if authors[each] != claimant]]
                for case in self._cases(asked, self._works_of[claimant], others):
                    yield Question(case, writer, claimant, claimant == imitated)

    def _cases(self, asked: Sequence[_Samples], works: Sequence[_Samples], others: Matrix) -> Iterator[Case]:
        """Each work with little, some and much of each kind of evidence. The likest other authors come first."""
        for (number, text), turn in product(enumerate(asked), range(_TURNS)):
            if known := spread([each for each in works if each is not text], _WORKS[(number + turn) % _TURNS]):
                absent = min(_ABSENT[(number // 2 + turn) % _TURNS], len(others) // 2)
                samples = self.embeddings[spread(text.tolist(), _SAMPLES[turn])]
                means = pooled(self.embeddings[each] for each in known).means
                for colleagues in (others[absent:][:MOST_COLLEAGUES], others[:0]):
                    yield Case.of(self.network, samples.mean(axis=0), means, colleagues)
