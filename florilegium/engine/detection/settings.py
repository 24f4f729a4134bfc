"""What a user can choose about detection. Section numbers are those of Gesche et al. 2017."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, Self

from pydantic import Field, ValidationError

from florilegium.schema.errors import RefusedError
from florilegium.schema.value import Value

THRESHOLD = 0.4
"""Where F1 is highest in cross-validation."""


class Preset(StrEnum):
    DEFAULT = "default"
    PAPER = "paper"


class Processing(StrEnum):
    """What two words must share to be the same term."""

    NONE = "none"
    NORMALISATION = "normalisation"
    LEMMATISATION = "lemmatisation"
    STEMMING = "stemming"


class StopWords(StrEnum):
    """Whether stop words are kept, or else which list of them is skipped."""

    KEEP = "keep"
    SHORT = "short"
    CORPUS = "corpus"


class Nonquotes(StrEnum):
    """Which terms and expressions cannot alone make a quotation. `CORPUS` adds the learned to the listed."""

    NONE = "none"
    LISTED = "listed"
    CORPUS = "corpus"


class Marks(StrEnum):
    """Whether quotation marks, and the italics or elements that stand for them, are evidence."""

    USE = "use"
    IGNORE = "ignore"


class Order(StrEnum):
    KEPT = "kept"
    FREE = "free"


class Tolerance(StrEnum):
    """How the differences allowed in an n-gram carry over to a longer passage."""

    STRICT = "strict"
    STATIC = "static"
    PROPORTIONAL = "proportional"


class Similarity(StrEnum):
    """The use made of co-occurrence spectra (4.2)."""

    IDLE = "idle"
    CLUSTERING = "clustering"
    PASSAGE = "passage"


class Sources(StrEnum):
    """Whether the same words may quote several passages."""

    SINGLE = "single"
    MULTIPLE = "multiple"


class Granularity(StrEnum):
    """Whether a find keeps its exact words, or grows to whole verses or lines on one side or both."""

    WORD = "word"
    SOURCE_UNIT = "source-unit"
    UNIT = "unit"


class Settings(Value):
    """The options of the pipeline. `Settings.of("paper", order="kept")` starts from a preset."""

    threshold: float = Field(default=THRESHOLD, ge=0, le=1)
    """The least probability of a find. Unless it is raised, parallels that share a high one are also a find."""
    processing: Processing = Processing.STEMMING
    stop_words: StopWords = StopWords.KEEP
    nonquotes: Nonquotes = Nonquotes.LISTED
    marks: Marks = Marks.USE
    order: Order = Order.FREE
    ngram: int | None = Field(default=None, ge=1, le=50)
    """The size of the n-grams that are compared (4.1.2). With none, words are aligned by their rarity instead."""
    tolerance: Tolerance = Tolerance.STATIC
    differences: int = Field(default=0, ge=0)
    """How many words of an n-gram may differ."""
    similarity: Similarity = Similarity.IDLE
    similarity_threshold: float = Field(default=0.9, gt=0, le=1)
    spectrum_size: int = Field(default=100, ge=1, le=2000)
    max_words: int = Field(default=500, ge=2, le=5000)
    """The longest stretch that is aligned in one piece. Without n-grams, the pieces of a longer one are joined."""
    merge_within: int = Field(default=5, ge=0)
    """Finds with at most so many words between them, in both texts, become one."""
    sources: Sources = Sources.SINGLE
    granularity: Granularity = Granularity.WORD

    @classmethod
    def of(cls, preset: Preset | str = Preset.DEFAULT, **changes: Any) -> Self:
        """A preset with some options changed. An option that is None keeps the preset's value."""
        if preset not in _PRESETS:
            raise RefusedError(f"There is no preset {preset!r}. Choose {' or '.join(Preset)}.")
        given = {name: value for name, value in changes.items() if value is not None}
        try:
            settings = cls(**_PRESETS[preset] | given)
        except ValidationError as error:
            problem = error.errors()[0]
            raise RefusedError(f"{problem['loc'][0]} cannot be {problem['input']!r}: {problem['msg']}.") from None
        settings.check()
        return settings

    def check(self) -> None:
        """Refuse options that contradict each other."""
        if self.ngram is None:
            if self.differences or self.tolerance is not Tolerance.STATIC or self.similarity is Similarity.PASSAGE:
                raise RefusedError(
                    "Tolerance, differences and passage similarity apply to n-grams. "
                    "Give an n-gram size too, or use the preset paper."
                )
        elif self.allowed_differences >= self.ngram:
            raise RefusedError(
                f"{self.differences} differences leave nothing in common in n-grams of {self.ngram} words. "
                f"Allow at most {self.ngram - 1}."
            )
        elif self.ngram > self.max_words:
            raise RefusedError(f"N-grams of {self.ngram} words exceed the limit of {self.max_words}. Raise the limit.")

    @property
    def allowed_differences(self) -> int:
        return 0 if self.tolerance is Tolerance.STRICT else self.differences


_PRESETS: dict[str, dict[str, Any]] = {
    Preset.DEFAULT: {},
    # Three common terms within ten words (5.3.2). The paper keeps every match, however unlikely.
    Preset.PAPER: {
        "processing": Processing.LEMMATISATION,
        "stop_words": StopWords.SHORT,
        "marks": Marks.IGNORE,
        "ngram": 10,
        "differences": 7,
        "threshold": 0,
    },
}


class Feedback(Value):
    """What experts have taught the engine (4.1.3)."""

    lemmas: Mapping[str, str] = {}
    """Forms with the lemmas that override the dictionary's."""
    nonquotes: tuple[str, ...] = ()
    """Terms and expressions, in any inflection."""
