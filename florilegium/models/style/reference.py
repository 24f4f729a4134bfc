"""A reference corpus: fixed authors, whose likeness to a text shows how much it owes to its genre and period."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from florilegium.models.style.model import Model
from florilegium.models.style.network import NEAREST_AUTHORS, StyleNetwork, typicality
from florilegium.models.style.pairwise import Matrix
from florilegium.models.style.wording import Wording
from florilegium.schema.errors import RefusedError

FEWEST_AUTHORS = NEAREST_AUTHORS + 1
"""A text's own author does not count for it."""


@dataclass(frozen=True, eq=False)
class Reference:
    """One that takes the place of the model's own."""

    name: str
    model: Model
    authors: Sequence[Sequence[Wording]]
    """The samples of each."""
    ties: Sequence[frozenset[str]]
    """The names of each author and of each of the works."""
    _centroids: dict[int, Matrix] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not isinstance(self.model.members[0].encoder, StyleNetwork):
            raise RefusedError("This model measures against its training corpus only. Leave out --reference.")
        if len(self.authors) < FEWEST_AUTHORS:
            raise RefusedError(
                f"A reference corpus needs {FEWEST_AUTHORS} authors or anonymous works that the model can judge, "
                f"and {self.name} has {len(self.authors)}. Select more."
            )

    def typicality(self, embeddings: Matrix, ties: frozenset[str], member: int = 0) -> Matrix:
        """Of each sample of a text, among the authors who are not its own."""
        if member not in self._centroids:
            self._centroids[member] = np.stack([each.mean(axis=0) for each in self.model.embed(self.authors, member)])
        width = len(self.model.vocabulary.rates)
        likenesses = embeddings[:, :width] @ self._centroids[member][:, :width].T
        if not any(others := [ties.isdisjoint(each) for each in self.ties]):
            raise RefusedError(f"{self.name} holds nothing but the texts in question. Select other authors.")
        return typicality(likenesses[:, others])
