"""Measuring a style model on the works of known authors in a store."""

from florilegium.api.authorship.models import named_model
from florilegium.api.authorship.texts import known_works, part_played
from florilegium.models.style.assessment import PartAssessment, assessed
from florilegium.models.style.corpus import draw_samples
from florilegium.schema.errors import RefusedError
from florilegium.schema.progress import Progress, silent
from florilegium.schema.selection import Selection
from florilegium.schema.style import DEFAULT_MODEL, OWN_REFERENCE, Part
from florilegium.schema.value import Value
from florilegium.store.connection import Store


class Assessment(Value):
    model: str
    reference: str = OWN_REFERENCE
    seeds: int
    parts: tuple[PartAssessment, ...]
    left_out: dict[str, int]


def authorship_evaluate(
    store: Store, selection: Selection, model: str = DEFAULT_MODEL, progress: Progress = silent
) -> Assessment:
    """Measure a model on the works of known authors, apart for those that it was trained on and those it never saw."""
    style = named_model(model).model
    known = known_works(store, selection, style.reading, progress)
    parts = []
    for part in Part:
        works = [work for work in known.corpus.works if part_played(style, known.editions[work.key]) is part]
        if len((drawn := draw_samples(works, style.card.network, style.card.seeds[0])).samples) > 2:
            progress(f"Measuring the {part} works", 0, None)
            parts.append(assessed(style, part, drawn))
    if not parts:
        raise RefusedError(f"{known.corpus.description} has too few samples to measure a model on. Select more works.")
    return Assessment(model=model, seeds=len(style.members), parts=tuple(parts), left_out=known.left_out)
