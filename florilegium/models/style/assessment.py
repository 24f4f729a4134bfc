"""How well a style model does on samples of known authorship (Clérice and Glaise 2023, section 5)."""

import numpy as np
from numpy.typing import NDArray

from florilegium.models.style.calibration import Trials, across_works, all_pairs
from florilegium.models.style.corpus import Labelled
from florilegium.models.style.measures import auroc, fleiss_kappa, plane, roc
from florilegium.models.style.model import Model
from florilegium.models.style.wording import spread
from florilegium.schema.style import THRESHOLDS, Part
from florilegium.schema.value import Value

_ROC_POINTS = 300
_MAP_POINTS = 500


class Claim(Value):
    """The pairs that were given at least some precision."""

    threshold: float
    pairs: int
    right: float | None
    recall: float | None
    kappa: float | None
    """Fleiss's, over the model's seeds."""


class PartAssessment(Value):
    """A row of the paper's Table 4, with its ROC curve and its map."""

    part: Part
    authors: int
    texts: int
    samples: int
    auroc: float | None
    """Over pairs from different works."""
    auroc_all_pairs: float | None
    """As the paper counts, with the pairs within a work."""
    first_false_distance: float | None
    first_false_authors: tuple[str, str] | None
    claims: tuple[Claim, ...]
    roc: tuple[tuple[float, float, float], ...]
    """False positive rate, true positive rate and distance."""
    map: tuple[tuple[str, float, float], ...]
    """Each sample's author and place."""


def assessed(model: Model, part: Part, drawn: Labelled) -> PartAssessment:
    measured, wanted = model.measure(drawn.samples), across_works(drawn.works)
    runs = (member.compare_samples(member.encoder.embed(*measured)) for member in model.members)
    distances, first_precisions = next(runs)
    precisions = np.stack([first_precisions[wanted], *(run.precisions[wanted] for run in runs)])
    fair, every = (Trials.within(distances, drawn.authors, pairs) for pairs in (wanted, all_pairs(len(wanted))))
    wrong = np.flatnonzero(~fair.same)
    nearest = wrong[fair.distances[wrong].argmin()] if len(wrong) else None
    shown = spread(range(len(distances)), _MAP_POINTS)
    return PartAssessment(
        part=part,
        authors=len(set(drawn.authors)),
        texts=len(set(drawn.works)),
        samples=len(drawn.samples),
        auroc=auroc(fair) if fair.has_both_kinds else None,
        auroc_all_pairs=auroc(every) if every.has_both_kinds else None,
        first_false_distance=None if nearest is None else fair.distances[nearest],
        first_false_authors=None if nearest is None else (fair.first[nearest], fair.second[nearest]),
        claims=tuple(_claim(threshold, precisions >= threshold, fair.same) for threshold in THRESHOLDS),
        roc=_thinned_roc(fair) if fair.has_both_kinds else (),
        map=tuple(zip(drawn.authors[shown], *plane(distances[np.ix_(shown, shown)]).T.tolist(), strict=True)),
    )


def _claim(threshold: float, votes: NDArray[np.bool_], same: NDArray[np.bool_]) -> Claim:
    claimed = votes[0]
    return Claim(
        threshold=threshold,
        pairs=claimed.sum(),
        right=same[claimed].mean() if claimed.any() else None,
        recall=claimed[same].mean() if same.any() else None,
        kappa=fleiss_kappa(votes),
    )


def _thinned_roc(trials: Trials) -> tuple[tuple[float, float, float], ...]:
    """Points at even steps along the curve."""
    false, true, distances = roc(trials)
    kept = np.unique(np.searchsorted(false + true, np.linspace(0, 2, _ROC_POINTS)))
    return tuple(zip(false[kept].tolist(), true[kept].tolist(), distances[kept].tolist(), strict=True))
