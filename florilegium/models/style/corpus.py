"""Works of known authorship, and the samples that each preset draws from them."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from florilegium.models.style.wording import Wording
from florilegium.schema.errors import RefusedError
from florilegium.schema.style import SAMPLE_WORDS, Network

SHORTEST_SAMPLE = 800
MOST_SAMPLES = 4000
"""More are not drawn, since the default preset's cost grows with their square."""

_SAMPLES_A_WORK = 20
_SAMPLES_AN_AUTHOR = 240
_PAPER_MARGIN = 500
_PAPER_SAMPLES = 5


class Work(NamedTuple):
    """A text of known authorship."""

    key: str
    author: str
    wording: Wording
    passes_for: str = ""
    """The author under whose name it was handed down, if that is another."""
    series: str = ""
    """A name shared by works on one subject, such as a course of sermons, which count as one work."""


class Corpus(NamedTuple):
    works: Sequence[Work]
    description: str
    language: str = "grc"

    @property
    def digest(self) -> str:
        digest = hashlib.sha256()
        for work in sorted(self.works, key=lambda work: work.key):
            digest.update(f"{work.key}\n{work.author}\n{' '.join(work.wording.words)}\n".encode())
        return digest.hexdigest()


class Labelled(NamedTuple):
    """Samples, each with its work, its author and any other author for whose it passes."""

    samples: list[Wording]
    works: NDArray[np.str_]
    authors: NDArray[np.str_]
    passes_for: NDArray[np.str_]

    @classmethod
    def of(cls, works: Sequence[Work], samples: Sequence[Sequence[Wording]]) -> Self:
        """From works, and the samples of each."""
        counts = [len(each) for each in samples]
        return cls(
            [sample for each in samples for sample in each],
            np.repeat(np.array([work.series or work.key for work in works], str), counts),
            np.repeat(np.array([work.author for work in works], str), counts),
            np.repeat(np.array([work.passes_for for work in works], str), counts),
        )

    def require(self, authors: int, with_several: int) -> None:
        """Refuse unless there are so many authors, and so many with several works."""
        works = Counter(author for author, _ in set(zip(self.authors, self.works, strict=True)))
        several = sum(count > 1 for count in works.values())
        if len(works) < authors or several < with_several:
            raise RefusedError(
                f"This needs {authors} known authors, {with_several} of them with two works of {SAMPLE_WORDS:,} words "
                f"or more, and the selection has {len(works)} and {several}. Select more works."
            )


def _samples_in(wording: Wording) -> int:
    """A text of a sample's length is still one when a few quotations have gone."""
    return max(len(wording) // SAMPLE_WORDS, int(len(wording) >= SHORTEST_SAMPLE))


def random_samples(wording: Wording, most: int, random: np.random.Generator) -> list[Wording]:
    """Up to `most` samples that do not overlap, one from each equal stretch of the text."""
    count = min(most, _samples_in(wording))
    if len(wording) < SAMPLE_WORDS:
        return [wording] * count
    stretch = len(wording) // max(count, 1)
    return wording.windows(place * stretch + int(random.integers(stretch - SAMPLE_WORDS + 1)) for place in range(count))


def paper_samples(wording: Wording, random: np.random.Generator) -> list[Wording]:
    """The middle of a text under 2,000 words, or else up to five samples from all but its first and last 500."""
    if len(wording) < SAMPLE_WORDS + 2 * _PAPER_MARGIN:
        return wording.windows([(len(wording) - SAMPLE_WORDS) // 2] if len(wording) >= SAMPLE_WORDS else [])
    return random_samples(wording[_PAPER_MARGIN:-_PAPER_MARGIN], _PAPER_SAMPLES, random)


def draw_samples(works: Sequence[Work], network: Network | None, seed: int) -> Labelled:
    """The samples that a preset takes from these works. The same seed gives the same samples of a work."""
    randoms = [np.random.default_rng([seed, *work.key.encode()]) for work in works]
    if network:
        return Labelled.of(works, list(map(paper_samples, (work.wording for work in works), randoms)))
    # Each work gets a first sample before any gets a second, and likewise among authors.
    turns = sorted(
        (turn, number)
        for number, work in enumerate(works)
        for turn in range(min(_SAMPLES_A_WORK, _samples_in(work.wording)))
    )
    taken: Counter[str] = Counter()
    queue = []
    for _, number in turns:
        taken[works[number].author] += 1
        queue.append((taken[works[number].author], number))
    shares = Counter(number for place, number in sorted(queue)[:MOST_SAMPLES] if place <= _SAMPLES_AN_AUTHOR)
    return Labelled.of(works, [random_samples(work.wording, shares[n], randoms[n]) for n, work in enumerate(works)])
