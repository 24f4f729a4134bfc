"""The settings of a store."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from florilegium.schema.reference import CitationStyle, Numbering
from florilegium.schema.value import Value

_Name = Annotated[str, Field(max_length=60, pattern=r"^([1-4]\.? ?)?[^\W\d][^\d:;,()\[\]\x00-\x1f]*$")]


class OwnStyle(Value):
    """A publisher's style, as its differences from one of the built-in ones. Books are given by their codes."""

    based_on: CitationStyle
    abbreviations: dict[str, _Name] = Field(default_factory=dict)
    names: dict[str, _Name] = Field(default_factory=dict)
    order: tuple[str, ...] | None = None
    after_chapter: Annotated[str, Field(pattern=r"^[:.,] ?$")] | None = None
    between_verses: Annotated[str, Field(pattern=r"^[.,] ?$")] | None = None
    between_sources: Annotated[str, Field(pattern=r"^\s?; ?$")] | None = None
    dash: Annotated[str, Field(pattern=r"^[-–—]$")] | None = None
    short_ranges: bool | None = None
    compare: Annotated[str, Field(pattern=r"^[^\W\d]{1,12}\.?$")] | None = None
    numbering: Annotated[tuple[Numbering, ...], Field(max_length=2)] | None = None

    @model_validator(mode="after")
    def _has_two_marks(self) -> Self:
        if self.after_chapter and self.between_verses and self.after_chapter[0] == self.between_verses[0]:
            raise ValueError("after_chapter and between_verses must be different marks")
        return self

    def __hash__(self) -> int:
        return hash(self.model_dump_json())


class CitationSettings(Value):
    """How the users of a store write and print references."""

    style: CitationStyle | OwnStyle | None = None
    """Without one, an abbreviation that names different books in different languages is an error."""
    schemes: dict[str, str] = Field(default_factory=dict)
    """By the key of a work, the scheme in which it is to be printed, such as `page`."""
