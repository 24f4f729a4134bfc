"""A trained style model: how it was made, its features, and a member for each seed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from florilegium.models.style.corpus import Corpus, Labelled
from florilegium.models.style.features import Counts, Vocabulary, lengths_of
from florilegium.models.style.member import Member
from florilegium.models.style.pairwise import Matrix
from florilegium.models.style.wording import Wording, covering_samples, without_tenth
from florilegium.schema.style import FEWEST_WORDS, SAMPLE_WORDS, Network, Part, Preset
from florilegium.schema.value import Value
from florilegium.system.batches import by_size

_WORDS_A_BATCH = 500_000


class Reading(NamedTuple):
    """How a model reads a text."""

    network: Network | None
    """The paper's network reads every word as it is printed."""
    masked: bool
    """Whether forms of address, and wording that any loaded text has too, are left out besides known quotations."""

    @classmethod
    def for_training(cls, network: Network | None) -> Self:
        return cls(network, masked=network is None)


class Card(Value):
    """How a model was made."""

    network: Network | None
    """None for the default preset."""
    seeds: tuple[int, ...]
    epochs: tuple[int, ...] = ()
    corpus: str
    """In words."""
    corpus_hash: str
    language: str
    authors: int
    samples: int
    parts: dict[str, Part]
    """What was done with each work."""
    least_known: float
    least_variety: float
    """The shares of known words and of distinct words below which only one sample in a hundred fell."""

    @classmethod
    def of(cls, corpus: Corpus, drawn: Labelled, vocabulary: Vocabulary, seeds: Sequence[int]) -> Self:
        gauges = [_familiarity(each, vocabulary.known_words) for each in drawn.samples]
        least_known, least_variety = np.quantile(gauges, 0.01, axis=0)
        sampled = set(drawn.works.tolist())
        return cls(
            network=None,
            seeds=tuple(seeds),
            corpus=corpus.description,
            corpus_hash=corpus.digest,
            language=corpus.language,
            authors=len(set(drawn.authors)),
            samples=len(drawn.samples),
            parts={work.key: Part.TRAIN for work in corpus.works if (work.series or work.key) in sampled},
            least_known=least_known,
            least_variety=least_variety,
        )

    @property
    def preset(self) -> Preset:
        return Preset.PAPER if self.network else Preset.DEFAULT


def _familiarity(sample: Wording, known: frozenset[str]) -> tuple[float, float]:
    """The share of a sample's words that are known, and the share that are distinct."""
    words = sample.words.tolist()
    return sum(map(known.__contains__, words)) / len(words), len(set(words)) / len(words)


@dataclass(frozen=True, eq=False)
class Model:
    card: Card
    vocabulary: Vocabulary
    members: tuple[Member, ...]
    """The first gives the scores, and the others show how far they depend on the seed."""

    @property
    def reading(self) -> Reading:
        return Reading(self.card.network, masked=self.vocabulary.names is not None)

    def samples(self, wording: Wording) -> list[Wording]:
        """The paper does not sample the texts that it asks about."""
        return [wording] if self.card.network else covering_samples(wording)

    def measure(self, samples: Sequence[Wording]) -> tuple[Counts, Matrix]:
        return self.vocabulary.count(samples), lengths_of(samples)

    def embed(self, texts: Iterable[Sequence[Wording]], member: int = 0) -> Iterator[Matrix]:
        """Embed the samples of each text, in batches so that memory does not grow with the corpus."""
        for batch in by_size(texts, _cost, _WORDS_A_BATCH):
            embeddings = self.members[member].encoder.embed(*self.measure([each for text in batch for each in text]))
            yield from np.split(embeddings, np.cumsum([len(text) for text in batch[:-1]], dtype=int))

    def reruns(self, texts: Sequence[Sequence[Wording]]) -> Iterator[tuple[int, Iterator[Matrix]]]:
        """Each member's number and embeddings or, if there is only one, those without each tenth of the words."""
        if len(self.members) > 1:
            yield from ((number, self.embed(texts, number)) for number in range(len(self.members)))
            return
        for tenth in range(10):
            yield 0, self.embed([[without_tenth(each, tenth) for each in text] for text in texts])

    def caveat(self, wording: Wording, language: str) -> str | None:
        """Why nothing can be claimed of this text, if that is so."""
        if language != self.card.language:
            return "is not in the language that the model was trained on"
        if len(wording) < FEWEST_WORDS:
            return f"is too short: it has {len(wording)} words of its own, and {FEWEST_WORDS} are needed"
        gauges = [_familiarity(sample, self.vocabulary.known_words) for sample in covering_samples(wording)]
        known, variety = np.mean(gauges, axis=0)
        if known < 0.95 * self.card.least_known:
            return f"is unlike anything that the model has seen: it knows only {known:.0%} of the words"
        if variety < 0.8 * self.card.least_variety:
            return (
                "is unlike anything that the model has seen: "
                f"it has only {variety * SAMPLE_WORDS:.0f} distinct words in a thousand"
            )
        return None


def _cost(samples: Sequence[Wording]) -> int:
    """In words. A short sample has as long an embedding as any."""
    return sum(max(len(sample), SAMPLE_WORDS) for sample in samples)
