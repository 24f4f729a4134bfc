"""The probability that each candidate is right: judged alone first, then in the light of the others."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save

from florilegium.engine.detection import features
from florilegium.engine.detection.candidates import Candidates
from florilegium.engine.detection.competitors import Competitors
from florilegium.engine.detection.context import of_context, probability
from florilegium.engine.detection.corpus import Floats
from florilegium.engine.detection.features import Features
from florilegium.engine.detection.network import Network
from florilegium.engine.detection.popularity import Counts
from florilegium.engine.detection.surroundings import of_surroundings
from florilegium.engine.detection.tables import FITTED
from florilegium.engine.detection.weighted import Search

NETWORKS = ("alone", "in_context", "given")


@dataclass(frozen=True, eq=False)
class Evidence:
    """The candidates in one block of quoting text, with all that bears on them."""

    found: Candidates
    search: Search

    @cached_property
    def competitors(self) -> Competitors:
        return Competitors.of(self.found)

    @cached_property
    def of_words(self) -> Features:
        """All that does not depend on quotation marks, or on other quotations."""
        found, block, weights, library = self.found, self.search.block, self.search.weights, self.search.library
        own = (
            features.of_alignment(found, block, weights, library)
            | features.of_setting(found, block, weights, library)
            | features.of_attribution(found, block, library)
            | features.of_popularity(found, library, self.search.popularity)
            | of_surroundings(found, block, weights, library)
        )
        return own | features.of_competitors(found, self.competitors, own, library)

    @cached_property
    def alone(self) -> Features:
        return self.of_words | features.of_marks(self.found, self.search.block, self.search.weights)

    def odds(self, merit: Floats) -> Floats:
        """The log odds of each candidate, which must outweigh its competitors as well as there being no quotation."""
        return np.asarray(merit - np.log1p(self.competitors.total(np.exp(merit.astype(float)))))

    def in_context(self, odds: Floats, alone: Features) -> Features:
        search = self.search
        return alone | of_context(self.found, odds, alone, self.competitors, search.block, search.library)


@dataclass(frozen=True, eq=False)
class Ranker:
    alone: Network
    in_context: Network
    given: Network
    """For words that someone takes to be a quotation."""
    counts: Counts

    def __call__(self, evidence: Evidence) -> Floats:
        first = evidence.odds(self.alone(evidence.alone))
        return probability(evidence.odds(self.in_context(evidence.in_context(first, evidence.alone))))

    def save(self, path: Path) -> None:
        networks: dict[str, Network] = {name: getattr(self, name) for name in NETWORKS}
        arrays = {
            f"{name}/{number}": array
            for name, network in networks.items()
            for number, array in enumerate((network.ranges, *network.layers))
        }
        tables = {"inputs": {name: network.inputs for name, network in networks.items()}, "counts": self.counts}
        path.write_bytes(save(arrays, {"tables": json.dumps(tables, separators=(",", ":"))}))

    @classmethod
    def read(cls, path: Path) -> Self:
        with safe_open(path, "numpy") as file:
            tables, keys = json.loads(file.metadata()["tables"]), sorted(file.keys())
            arrays = {name: [file.get_tensor(key) for key in keys if key.startswith(f"{name}/")] for name in NETWORKS}
        networks = (Network(tables["inputs"][name], ranges, layers) for name, (ranges, *layers) in arrays.items())
        return cls(**dict(zip(NETWORKS, networks, strict=True)), counts=tables["counts"])


@cache
def fitted_ranker(language: str) -> Ranker:
    return Ranker.read(FITTED / f"ranker.{language}.safetensors")
