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
            | features.of_popularity(found, weights, library, self.search.popularity)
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
        arrays = {f"counts/{language}": table.astype(np.float16) for language, table in self.counts.by_language.items()}
        names = {"verses": list(self.counts.verses)}
        for name in NETWORKS:
            network: Network = getattr(self, name)
            arrays |= {f"{name}/{number}": each for number, each in enumerate((network.ranges, *network.layers))}
            names[name] = list(network.inputs)
        path.write_bytes(save(arrays, {"names": json.dumps(names, separators=(",", ":"))}))

    @classmethod
    def read(cls, path: Path) -> Self:
        with safe_open(path, "numpy") as file:
            names, keys = json.loads(file.metadata()["names"]), sorted(file.keys())
            groups = {
                group: {key.partition("/")[2]: file.get_tensor(key) for key in keys if key.startswith(f"{group}/")}
                for group in (*NETWORKS, "counts")
            }
        networks = {name: Network(names[name], groups[name].pop("0"), list(groups[name].values())) for name in NETWORKS}
        return cls(**networks, counts=Counts(names["verses"], groups["counts"]))


@cache
def fitted_ranker() -> Ranker:
    return Ranker.read(FITTED / "ranker.safetensors")
