"""The paper's preset: its split by work, its features, and its precision threshold (Clérice and Glaise 2023)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from florilegium.models.device import require_ml
from florilegium.models.style.calibration import Curve, Trials, all_pairs
from florilegium.models.style.corpus import Corpus, Labelled, draw_samples
from florilegium.models.style.features import Vocabulary, lengths_of, paper_sizes
from florilegium.models.style.member import Length, Member
from florilegium.models.style.model import Card, Model
from florilegium.models.style.pairwise import Matrix
from florilegium.models.style.paper_network import PaperEncoder, relative_frequencies
from florilegium.models.style.wording import Wording
from florilegium.schema.errors import RefusedError
from florilegium.schema.progress import Progress, silent
from florilegium.schema.style import Network, Part

_SHUFFLES = 100


def split_by_work(drawn: Labelled, seed: int) -> dict[str, Part]:
    """Eight tenths of the works to train on, and a tenth each for dev and test.

    The works are shuffled until every part has pairs of samples with one author and with two.
    """
    works, random = np.unique(drawn.works), np.random.default_rng(seed)
    tenth = max(2, round(len(works) / 10))
    for _ in range(_SHUFFLES):
        shuffled = random.permutation(works)
        parts = dict(zip((Part.DEV, Part.TEST, Part.TRAIN), np.split(shuffled, [tenth, 2 * tenth]), strict=True))
        authors = (drawn.authors[np.isin(drawn.works, part)] for part in parts.values())
        if all(1 < len(set(each)) < len(each) for each in authors):
            return {work: part for part, keys in parts.items() for work in keys.tolist()}
    raise RefusedError(f"{len(works)} works are too few to split into train, dev and test. Select more works.")


def train_paper(
    corpus: Corpus,
    network: Network,
    seeds: Sequence[int] = (0,),
    unfiltered: Sequence[Wording] = (),
    progress: Progress = silent,
) -> Model:
    """The first seed fixes the samples and the split. Features are chosen on `unfiltered`, if it is given."""
    require_ml("The paper's network")
    from florilegium.models.style.paper_training import Examples, fit_network

    if not (sizes := paper_sizes(network)):
        raise RefusedError("The network has no features. Ask for some words, affixes or POS trigrams.")
    drawn = draw_samples(corpus.works, network, seeds[0])
    drawn.require(2, 2)
    parts = split_by_work(drawn, seeds[0])
    train, dev = (np.array([parts[work] is part for work in drawn.works]) for part in (Part.TRAIN, Part.DEV))
    progress("Choosing features", 0, None)
    vocabulary = Vocabulary.learn(unfiltered or [work.wording for work in corpus.works], sizes, by_spread=False)
    counts, lengths = vocabulary.count(drawn.samples), lengths_of(drawn.samples)
    frequencies = relative_frequencies(counts, lengths)
    examples = [Examples(frequencies[part], drawn.authors[part]) for part in (train, dev)]
    fitted = [fit_network(examples[0], examples[1], network, seed, progress) for seed in seeds]
    members = tuple(
        observed_member(encoder, encoder.embed(counts[dev], lengths[dev]), drawn.authors[dev]) for encoder, _ in fitted
    )
    update = {"network": network, "parts": parts, "epochs": tuple(epochs for _, epochs in fitted)}
    return Model(Card.of(corpus, drawn, vocabulary, seeds).model_copy(update=update), vocabulary, members)


def observed_member(encoder: PaperEncoder, embeddings: Matrix, authors: NDArray[np.str_]) -> Member:
    """The paper counts all pairs, those within a work too."""
    trials = Trials.within(encoder.distances(embeddings, embeddings), authors, all_pairs(len(authors)))
    return Member(encoder, {Length.SAMPLES: Curve.observed(trials)}, {})
