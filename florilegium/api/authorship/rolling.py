"""Where a text's style changes."""

from collections.abc import Sequence

import numpy as np

from florilegium.api.authorship.models import named_model
from florilegium.api.authorship.texts import StyleText, read_texts, selected_works, sound_text, sound_texts
from florilegium.api.texts.passages import resolver
from florilegium.models.style.breaks import changes_of_style, rolling_windows
from florilegium.models.style.likelihood import MOST_WORKS
from florilegium.models.style.model import Model
from florilegium.models.style.pairwise import Matrix
from florilegium.models.style.wording import spread
from florilegium.schema.errors import RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress, silent
from florilegium.schema.reference import Granularity
from florilegium.schema.selection import Selection
from florilegium.schema.style import DEFAULT_MODEL, OWN_REFERENCE, SAMPLE_WORDS
from florilegium.schema.value import Value
from florilegium.store.connection import Store

_SAMPLES_A_CANDIDATE = 120


class Position(Value):
    """A place in the text."""

    offset: int
    reference: str
    change: float | None
    """How unlike the thousand words before it and after it are: the share of one author's pairs that are nearer.

    It is None near either end of the text."""
    is_break: bool
    precisions: tuple[float, ...]
    """The chance that the thousand words around it are each candidate's, from even odds beforehand."""


class RollingStyle(Value):
    reference: str
    model: str
    reference_corpus: str = OWN_REFERENCE
    quoted_words: int
    candidates: tuple[str, ...]
    positions: tuple[Position, ...]


def authorship_rolling(
    store: Store,
    reference: str,
    against: Sequence[Selection] = (),
    model: str = DEFAULT_MODEL,
    progress: Progress = silent,
) -> RollingStyle:
    """Move a window through a text, comparing it with the next and with the other works of each candidate."""
    style, references = named_model(model).model, resolver(store)
    text = sound_text(store, reference, style)
    if len(text.wording) < (needed := SAMPLE_WORDS * (1 if against else 2)):
        raise RefusedError(f"{reference} has {len(text.wording):,} words of its own, and this needs {needed:,}.")
    candidates = [selected_works(store, each) for each in ([against] if isinstance(against, str) else against)]
    works = [_embedded_works(store, style, *candidate, text) for candidate in candidates]
    windows = rolling_windows(text.wording)
    changes, breaks, precisions = changes_of_style(style, windows, works, progress)
    offsets = [int(window.offsets[SAMPLE_WORDS // 2]) for window in windows]
    positions = (
        Position(
            offset=offset,
            reference=references.cite(Passage.between(text.edition.urn, offset, offset + 1), Granularity.LINE),
            change=None if np.isnan(change) else change,
            is_break=is_break,
            precisions=row,
        )
        for offset, change, is_break, row in zip(offsets, changes, breaks.tolist(), precisions.tolist(), strict=True)
    )
    return RollingStyle(
        reference=reference,
        model=model,
        quoted_words=text.quoted,
        candidates=tuple(name for name, _ in candidates),
        positions=tuple(positions),
    )


def _embedded_works(store: Store, model: Model, name: str, works: Sequence[Passage], asked: StyleText) -> list[Matrix]:
    """The samples of each of a candidate's works, without the words in question."""
    references = resolver(store)
    others = [
        passage
        for passage in works
        if (references.edition(passage.document).work != asked.edition.work and passage.document not in asked.copies)
        or (passage.document == asked.edition.urn and not passage.overlaps(asked.passage))
    ]
    others = spread(others, MOST_WORKS)
    shares = [_SAMPLES_A_CANDIDATE // len(others) for _ in others]
    if not (texts := sound_texts(model, read_texts(store, others, model.reading, samples=shares))):
        raise RefusedError(f"{name} has no other text that the model can judge. Name another candidate.")
    return list(model.embed(model.samples(text.wording) for text in texts))
