"""Where a text's style changes."""

from collections.abc import Sequence

import numpy as np

from florilegium.api.authorship.models import named_model
from florilegium.api.authorship.texts import StyleText, read_texts, sampled_works, selected_works, sound_text
from florilegium.api.texts.passages import resolver
from florilegium.models.style.model import Model
from florilegium.models.style.pairwise import Matrix
from florilegium.schema.errors import RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress, silent
from florilegium.schema.reference import Granularity
from florilegium.schema.style import DEFAULT_MODEL, SAMPLE_WORDS, Basis
from florilegium.schema.value import Value
from florilegium.store.connection import Store

STEPS_A_WINDOW = 4
BREAK = 0.3
"""The style breaks at a peak where at most this share of one author's different works are so far apart."""

_STEP = SAMPLE_WORDS // STEPS_A_WINDOW
_WINDOWS_A_BATCH = 200


class Position(Value):
    """A place in the text."""

    offset: int
    reference: str
    change: float | None
    """How unlike the thousand words before it and after it are: the share of one author's pairs that are nearer.

    It is None near either end of the text."""
    is_break: bool
    precisions: tuple[float, ...]
    """Of the thousand words around it with each candidate."""


class RollingStyle(Value):
    reference: str
    model: str
    candidates: tuple[str, ...]
    positions: tuple[Position, ...]


def authorship_rolling(
    store: Store, reference: str, against: Sequence[str] = (), model: str = DEFAULT_MODEL, progress: Progress = silent
) -> RollingStyle:
    """Move a window through a text, comparing it with the next and with the other works of each candidate."""
    style, references = named_model(model).model, resolver(store)
    text, member = sound_text(store, reference, style), style.members[0]
    if len(text.wording) < (needed := SAMPLE_WORDS * (1 if against else 2)):
        raise RefusedError(f"{reference} has {len(text.wording):,} words of its own, and this needs {needed:,}.")
    candidates = [_embedded_works(store, style, candidate, text) for candidate in against]
    windows = text.wording.windows(range(0, len(text.wording) - SAMPLE_WORDS + 1, _STEP))

    # A position is the middle of one window, the end of an earlier one and the start of a later one.
    half = STEPS_A_WINDOW // 2
    gaps, precisions = np.full(len(windows), np.nan, np.float32), np.empty((len(windows), len(against)))
    for start in range(0, len(windows), _WINDOWS_A_BATCH):
        progress("Embedding windows", start, len(windows))
        batch = windows[start : start + _WINDOWS_A_BATCH + STEPS_A_WINDOW]
        [embeddings] = style.embed([batch])
        distances = member.encoder.distances(embeddings, embeddings)
        across = (distances + distances.T).diagonal(STEPS_A_WINDOW) / 2
        gaps[start + half :][: len(across)] = across
        for column, works in enumerate(candidates):
            others = [np.vstack(other) for other in candidates if other is not works]
            weighings = member.weigh(np.split(embeddings, len(embeddings)), works, others)
            precisions[start : start + len(batch), column] = [each.precisions[0] for each in weighings]

    farther, positions = member.curves[Basis.SAMPLES].farther(gaps), []
    for number, window in enumerate(windows):
        offset, measured = int(window.offsets[SAMPLE_WORDS // 2]), not np.isnan(gaps[number])
        around = slice(max(0, number - STEPS_A_WINDOW + 1), number + STEPS_A_WINDOW)
        positions.append(
            Position(
                offset=offset,
                reference=references.cite(Passage.between(text.edition.urn, offset, offset + 1), Granularity.LINE),
                change=1 - farther[number] if measured else None,
                is_break=bool(measured and farther[number] <= BREAK and gaps[number] == np.nanmax(gaps[around])),
                precisions=precisions[number].tolist(),
            )
        )
    return RollingStyle(reference=reference, model=model, candidates=tuple(against), positions=tuple(positions))


def _embedded_works(store: Store, style: Model, candidate: str, questioned: StyleText) -> list[Matrix]:
    """The samples of each of the candidate's works, without the words in question."""
    references = resolver(store)
    others = [
        passage
        for passage in selected_works(store, candidate)
        if references.edition(passage.document).work != questioned.edition.work
        or (passage.document == questioned.edition.urn and not passage.overlaps(questioned.passage))
    ]
    if not (works := sampled_works(style, read_texts(store, others, style.card.network))):
        raise RefusedError(f"{candidate} has no other text that the model can judge. Name another candidate.")
    return list(style.embed(works))
