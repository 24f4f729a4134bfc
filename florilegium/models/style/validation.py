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

_CIRCLE = 4
_WORKS_ASKED = 12
_CLAIMANTS = 3
"""A work is put to its own author and to so many others, the likest, since only those would ever be proposed."""
_TURNS = 4
_SAMPLES, _WORKS, _ABSENT = (1, 3, 6, 20), (1, 3, 6, MOST_WORKS), (0, 0, 2, 6)
"""In turn: how much of the work is asked about, how many works it is put to, and how many colleagues a store lacks."""

_Samples = NDArray[np.intp]


class Split(NamedTuple):
    held: NDArray[np.bool_]
    """The samples that the network of a fold never sees."""
    circles: NDArray[np.intp] | None
    """A number that each author held out shares with near colleagues held out too, and -1 for the others.

    It is None where a whole kind of writing is held out, so that the reference corpus has nothing like it."""


def splits(drawn: Labelled, centroids: Matrix) -> Iterator[Split]:
    """Four that hold out a quarter of the authors, of the others' works and every imitation, then four of new kinds."""
    from scipy.cluster.hierarchy import leaves_list, linkage

    names, authors = np.unique(drawn.authors, return_inverse=True)
    places = np.argsort(leaves_list(linkage(unit_rows(centroids), "ward")))[authors]
    circles = places // np.clip(len(names) // (2 * FOLDS), 1, _CIRCLE)
    works_of = [list(dict.fromkeys(drawn.works[drawn.authors == name])) for name in names]
    for fold in range(FOLDS):
        unknown = circles % FOLDS == fold
        works = [work for works in works_of if len(works) > 2 for work in works[fold::FOLDS]]
        yield Split(unknown | np.isin(drawn.works, works) | (drawn.passes_for != ""), np.where(unknown, circles, -1))
    for fold in range(FOLDS):
        yield Split(places * FOLDS // len(names) == fold, None)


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
    circles: NDArray[np.intp] | None = None

    @cached_property
    def _works_of(self) -> dict[str, list[_Samples]]:
        """The samples of each work of each author."""
        works: dict[str, list[_Samples]] = {}
        for work in np.unique(self.drawn.works):
            samples = np.flatnonzero(self.drawn.works == work)
            works.setdefault(str(self.drawn.authors[samples[0]]), []).append(samples)
        return works

    def pairs(self) -> tuple[Matrix, Trials, NDArray[np.bool_]]:
        """The pairs of held-out samples from different works.

        These are their terms, a pair to a column, their authors, and whether both are of one circle of colleagues.
        """
        parts, works = self.network.parts(self.embeddings[self.held]), self.drawn.works[self.held]
        terms, wanted = pair_terms(parts, parts), np.triu(across_works(works))
        circles = np.full(len(works), -1) if self.circles is None else self.circles[self.held]
        near = (circles[:, None] == circles) & (circles >= 0)
        trials = Trials.within(terms[0], self.drawn.authors[self.held], wanted)
        return np.stack([term[wanted] for term in terms]), trials, near[wanted]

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
