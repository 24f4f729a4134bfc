"""The settings of a style model, and the words in which it answers."""

from enum import StrEnum

from pydantic import Field

from florilegium.schema.distance import Distance
from florilegium.schema.value import Value

DEFAULT_MODEL = "default"
SAMPLE_WORDS = 1000
FEWEST_WORDS = 500
"""Nothing is claimed of a text with fewer words of its own."""
THRESHOLDS = (0.99, 0.95, 0.9, 0.85, 0.8, 0.75)
"""The precisions at which results are tabulated."""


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
    """What two texts were measured against. Each basis has its own distances and precisions."""

    SAMPLES = "the model's corpus, as short texts"
    WORKS = "the model's corpus, as long texts"
    COMPANY = "the other selected texts"
    OEUVRE = "the author's other works"
    RIVALS = "the author's other works and the nearest other authors"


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
