"""Where the style of a text changes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from florilegium.models.style.model import Model
from florilegium.models.style.pairwise import Matrix
from florilegium.models.style.verification import Verification
from florilegium.models.style.wording import Wording
from florilegium.schema.progress import Progress
from florilegium.schema.style import SAMPLE_WORDS

BREAK = 0.3
"""The style breaks at a peak where at most this share of one author's different works are so far apart."""

_STEPS_A_WINDOW = 4
_WINDOWS_A_BATCH = 200


class Changes(NamedTuple):
    """At the middle of each window."""

    changes: Matrix
    """The share of one author's pairs that are nearer than the windows before and after. NaN near either end."""
    breaks: NDArray[np.bool_]
    precisions: Matrix
    """Of the window (down) with each candidate."""


def rolling_windows(wording: Wording) -> list[Wording]:
    return wording.windows(range(0, len(wording) - SAMPLE_WORDS + 1, SAMPLE_WORDS // _STEPS_A_WINDOW))


def changes_of_style(
    model: Model, windows: Sequence[Wording], candidates: Sequence[Sequence[Matrix]], progress: Progress
) -> Changes:
    """The middle of one window is the end of an earlier one and the start of a later one, and those are compared.

    Each candidate is given as the embeddings of some works, and has the other candidates as colleagues.
    """
    member, gaps = model.members[0], np.full(len(windows), np.nan, np.float32)
    tests = [Verification(member, works, [each for each in candidates if each is not works]) for works in candidates]
    precisions: list[list[float]] = []
    for start in range(0, len(windows), _WINDOWS_A_BATCH):
        progress("Comparing windows", start, len(windows))
        [embeddings] = model.embed([windows[start : start + _WINDOWS_A_BATCH + _STEPS_A_WINDOW]])
        precisions += ([test.test(row[None]).chance for test in tests] for row in embeddings[:_WINDOWS_A_BATCH])
        distances = member.cautious.distances(embeddings, embeddings)
        across = (distances + distances.T).diagonal(_STEPS_A_WINDOW) / 2
        gaps[start + _STEPS_A_WINDOW // 2 :][: len(across)] = across
    farther = np.where(np.isnan(gaps), np.nan, member.curve(1).farther(gaps))
    padded = np.pad(np.nan_to_num(gaps), _STEPS_A_WINDOW - 1)
    highest = np.lib.stride_tricks.sliding_window_view(padded, 2 * _STEPS_A_WINDOW - 1).max(axis=1)
    return Changes(
        np.asarray(1 - farther, np.float32), (farther <= BREAK) & (gaps == highest), np.array(precisions, np.float32)
    )
