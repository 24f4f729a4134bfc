"""How well a style model does on works of known authorship (Clérice and Glaise 2023, section 5)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from florilegium.api.authorship.models import named_model
from florilegium.api.authorship.texts import known_works, part_played
from florilegium.models.style.calibration import Trials, across_works, all_pairs
from florilegium.models.style.company import company_weights
from florilegium.models.style.corpus import Labelled, draw_samples
from florilegium.models.style.measures import auroc, fleiss_kappa, plane, roc
from florilegium.models.style.model import Model
from florilegium.models.style.wording import spread
from florilegium.schema.errors import RefusedError
from florilegium.schema.progress import Progress, silent
from florilegium.schema.style import DEFAULT_MODEL, THRESHOLDS, Part
from florilegium.schema.value import Value
from florilegium.store.connection import Store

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


class Assessment(Value):
    model: str
    seeds: int
    parts: tuple[PartAssessment, ...]
    left_out: dict[str, int]


def authorship_evaluate(
    store: Store, selection: str | Sequence[str], model: str = DEFAULT_MODEL, progress: Progress = silent
) -> Assessment:
    """Measure a model on the works of known authors, apart for those that it was trained on and those it never saw."""
    style = named_model(model).model
    known = known_works(store, selection, style.card.network, progress)
    parts = []
    for part in Part:
        works = [work for work in known.corpus.works if part_played(style, known.editions[work.key]) is part]
        if len((drawn := draw_samples(works, style.card.network, style.card.seeds[0])).samples) > 2:
            progress(f"Measuring the {part} works", 0, None)
            parts.append(_assessed(style, part, drawn))
    if not parts:
        raise RefusedError(f"{known.corpus.description} has too few samples to measure a model on. Select more works.")
    return Assessment(model=model, seeds=len(style.members), parts=tuple(parts), left_out=known.left_out)


def _assessed(style: Model, part: Part, drawn: Labelled) -> PartAssessment:
    measured, wanted = style.measure(drawn.samples), across_works(drawn.works)
    company = company_weights(drawn.authors.tolist(), np.ones(len(wanted), bool))
    runs = (member.compare_samples(member.encoder.embed(*measured), company) for member in style.members)
    distances, first_precisions, _ = next(runs)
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
