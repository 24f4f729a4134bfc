"""The fast tagger: a linear model over clues of spelling and context, small enough to ship."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from florilegium.models.tagging.clues import clues, positions
from florilegium.schema.errors import InputError


@dataclass(frozen=True, eq=False)
class FastTagger:
    tags: tuple[str, ...]
    known: NDArray[np.uint32]
    """The clues that have weights, sorted."""
    weights: NDArray[np.int8]
    """A row for each known clue and a last row of zeros, with a column for each tag."""
    source: str
    """What it was trained on."""

    def tag(self, words: Sequence[str]) -> list[str]:
        scores = np.zeros((len(words), len(self.tags)), dtype=np.int16)
        for column in clues(words).T:
            scores += self.weights[positions(self.known, column)]
        return [self.tags[best] for best in scores.argmax(axis=1).tolist()]

    def to_bytes(self) -> bytes:
        about = json.dumps({"tags": self.tags, "source": self.source})
        return save({"known": self.known, "weights": self.weights}, metadata={"tagger": about})

    @classmethod
    def load(cls, file: Path) -> Self:
        try:
            with safe_open(file, framework="numpy") as saved:
                about = json.loads((saved.metadata() or {})["tagger"])
                return cls(
                    tuple(about["tags"]), saved.get_tensor("known"), saved.get_tensor("weights"), about["source"]
                )
        except (OSError, SafetensorError, KeyError) as error:
            raise InputError(file, "there is no fast tagger here; make one with `tagger train --base fast`") from error
