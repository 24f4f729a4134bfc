"""The search of features and distances for the paper's network (Clérice and Glaise 2023, section 5.1)."""

from collections.abc import Sequence
from itertools import product

from florilegium.api.authorship.texts import known_works
from florilegium.models.device import require_ml
from florilegium.models.style.calibration import Trials, all_pairs
from florilegium.models.style.corpus import Work, draw_samples
from florilegium.models.style.measures import auroc
from florilegium.models.style.model import Model, Reading
from florilegium.models.style.paper import train_paper
from florilegium.schema.distance import Distance
from florilegium.schema.errors import RefusedError
from florilegium.schema.progress import Progress, silent
from florilegium.schema.selection import Selection
from florilegium.schema.style import Network, Part
from florilegium.schema.value import Value
from florilegium.store.connection import Store

PAPER_SIZES = (0, 250, 500, 750, 1000)
PAPER_POS_SIZES = (0, 100, 200)
PAPER_SEEDS = (42, 128, 256)


class SweepRun(Value):
    """One choice of features and distance, with the AUROC over all pairs that each seed gave."""

    network: Network
    dev: tuple[float, ...]
    test: tuple[float, ...]


def authorship_sweep(
    store: Store,
    selection: Selection,
    words: Sequence[int] | None = None,
    affixes: Sequence[int] | None = None,
    pos_trigrams: Sequence[int] | None = None,
    distances: Sequence[Distance] | None = None,
    seeds: Sequence[int] | None = None,
    base: Network | None = None,
    progress: Progress = silent,
) -> list[SweepRun]:
    """Train the paper's network with each choice of features and distance. The best on dev comes first.

    A list that is not given is the paper's.
    """
    require_ml("The paper's network")
    settings = (base or Network()).model_dump()
    networks = [
        Network(**settings | dict(zip(("words", "affixes", "pos_trigrams", "distance"), choice, strict=True)))
        for choice in product(
            words or PAPER_SIZES, affixes or PAPER_SIZES, pos_trigrams or PAPER_POS_SIZES, distances or Distance
        )
        if any(choice[:3])
    ]
    if not networks:
        raise RefusedError("The sweep has nothing to train. Ask for some words, affixes or POS trigrams.")
    known = known_works(
        store, selection, Reading.for_training(max(networks, key=lambda network: network.pos_trigrams)), progress
    )
    runs: list[SweepRun] = []
    for network in networks:
        progress("Sweeping", len(runs), len(networks))
        model = train_paper(known.corpus, network, seeds or PAPER_SEEDS, known.unfiltered)
        dev, test = (
            _aurocs(model, [work for work in known.corpus.works if model.card.parts[work.key] is part])
            for part in (Part.DEV, Part.TEST)
        )
        runs.append(SweepRun(network=network, dev=dev, test=test))
    return sorted(runs, key=lambda run: -sum(run.dev))


def _aurocs(model: Model, works: Sequence[Work]) -> tuple[float, ...]:
    drawn = draw_samples(works, model.card.network, model.card.seeds[0])
    measured = model.measure(drawn.samples)
    matrices = (member.compare_samples(member.encoder.embed(*measured)).distances for member in model.members)
    trials = (Trials.within(distances, drawn.authors, all_pairs(len(distances))) for distances in matrices)
    return tuple(map(auroc, trials))
