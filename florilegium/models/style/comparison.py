"""Every pair of some texts, measured against a reference corpus."""

from collections.abc import Iterable, Sequence

import numpy as np

from florilegium.models.style.member import Comparison, Pooled
from florilegium.models.style.model import Model
from florilegium.models.style.pairwise import Matrix
from florilegium.models.style.reference import Reference


def compare_texts(
    model: Model,
    embedded: Iterable[Matrix],
    ties: Sequence[frozenset[str]],
    reference: Reference | None,
    member: int = 0,
) -> Comparison:
    """Each text is given as the embeddings of its samples, which are not kept, and the names of its author and work."""
    means, counts, typical = [], [], []
    for embeddings, own in zip(embedded, ties, strict=True):
        means.append(embeddings.mean(axis=0))
        counts.append(len(embeddings))
        typical.append(reference.typicality(embeddings, own, member).mean() if reference else 0)
    typicality = np.array(typical, np.float32) if reference else None
    return model.members[member].compare(Pooled(np.stack(means), np.array(counts), typicality))
