"""The settings of a store."""

from pydantic import Field

from florilegium.schema.reference import CitationStyle
from florilegium.schema.value import Value


class CitationSettings(Value):
    """How the users of a store write and print references."""

    style: CitationStyle | None = None
    """Without one, an abbreviation that names different books in different languages is an error."""
    schemes: dict[str, str] = Field(default_factory=dict)
    """By the key of a work, the scheme in which it is to be printed, such as `page`."""
