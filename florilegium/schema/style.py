"""The settings of a style model, and the words in which it answers."""

from enum import StrEnum
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, PlainSerializer, PlainValidator

from florilegium.schema.distance import Distance
from florilegium.schema.value import Value

DEFAULT_MODEL = "default"
OWN_REFERENCE = "default"
"""The name of the reference corpus that comes with a model: the authors whom it was trained on."""
SAMPLE_WORDS = 1000
FEWEST_WORDS = 500
"""Nothing is claimed of a text with fewer words of its own."""
THRESHOLDS = (0.99, 0.95, 0.9, 0.85, 0.8, 0.75)
"""The precisions at which results are tabulated."""


def _array(rows: Any) -> NDArray[Any]:
    return rows if isinstance(rows, np.ndarray) else np.array(rows, float)


Figures = Annotated[
    NDArray[Any],
    PlainValidator(_array, json_schema_input_type=list[list[float | None]]),
    PlainSerializer(np.ndarray.tolist, return_type=list[list[Any]], when_used="json"),
]
"""A figure for each pair of texts: an array in Python, and a list of rows in JSON, where NaN is null."""


class PairTable(Value):
    """A value that holds `Figures`, which do not compare as other fields do."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.model_dump_json() == other.model_dump_json()


class Preset(StrEnum):
    DEFAULT = "default"
    PAPER = "paper"


class Mining(StrEnum):
    PAPER = "paper"
    """All positive pairs, with the hard and semi-hard negative ones."""
    CODE = "code"
    """As in the paper's code: each sample's easiest positive and one semi-hard negative."""


class Network(Value):
    """The Siamese network of Clérice and Glaise 2023. The defaults are the paper's."""

    words: int = Field(1000, ge=0, le=20_000)
    affixes: int = Field(1000, ge=0, le=20_000)
    pos_trigrams: int = Field(100, ge=0, le=20_000)
    tagger: str = "fast"
    distance: Distance = Distance.SNR
    mining: Mining = Mining.PAPER
    dimensions: int = Field(64, ge=2, le=512)
    batch: int = Field(64, ge=4)
    samples_per_author: int = Field(2, ge=2)
    dropout: float = Field(0.3, ge=0, lt=1)
    learning_rate: float = Field(1e-4, gt=0)
    fewest_epochs: int = Field(100, ge=1)
    most_epochs: int = Field(1000, ge=1)
    patience: int = Field(20, ge=1)


class Part(StrEnum):
    """What a model did with a work."""

    TRAIN = "train"
    DEV = "dev"
    TEST = "test"
    CALIBRATION = "calibration"
    UNSEEN = "unseen"


class Basis(StrEnum):
    """What a text was set against. Each basis has its own calibration of the likelihood ratio."""

    PAIR = "one other text"
    PAIR_AMONG_COLLEAGUES = "one other text and the nearest colleagues"
    AUTHOR = "the author's works"
    AUTHOR_AMONG_COLLEAGUES = "the author's works and the nearest colleagues"


class Answer(StrEnum):
    SAME = "same author"
    DIFFERENT = "different authors"
    UNDECIDED = "undecided"


class Standing(StrEnum):
    """The verdicts of the paper's Table 5. A group that is unconfirmed is not refuted."""

    CONFIRMED = "confirmed"
    HIGH = "high probability"
    LOW = "low probability"
    UNCONFIRMED = "unconfirmed"
    UNTESTED = "untested"
