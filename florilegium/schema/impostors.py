"""The settings of the impostors method."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from florilegium.schema.style import FEWEST_WORDS
from florilegium.schema.value import Value


class Unit(StrEnum):
    CHARACTER = "character"
    WORD = "word"


class Measure(StrEnum):
    MINMAX = "minmax"
    COSINE = "cosine"


class Method(Value):
    """How texts are compared. The defaults are Koppel and Winter's features."""

    unit: Unit = Unit.CHARACTER
    sizes: tuple[Annotated[int, Field(ge=1, le=10)], ...] = Field((4,), min_length=1)
    """The lengths of the n-grams."""
    features: int = Field(100_000, ge=10, le=1_000_000)
    """How many of the commonest n-grams are kept. Each round uses a random half of them."""
    measure: Measure = Measure.MINMAX
    rounds: int = Field(100, ge=1, le=1_000)
    impostors: int = Field(25, ge=1, le=1_000)
    """How many a text faces in a round."""
    words: int = Field(5_000, ge=FEWEST_WORDS)
    """The most words taken from a text."""
    threshold: float = Field(0.5, ge=0, le=1)
    """A score above this says that two texts have one author."""
    majority: float = Field(0.9, ge=0, le=1)
    """The many-candidates method names an author who wins more than this share of the rounds."""
    seed: int = Field(0, ge=0)


DEFAULT_METHOD = Method()
APULEIUS_METHOD = Method(unit=Unit.WORD, sizes=(1, 2), features=250_000, impostors=50, threshold=0.2)
"""The settings with which Stover, Winter, Koppel and Kestemont (2016) gave the *Expositio* to Apuleius."""
