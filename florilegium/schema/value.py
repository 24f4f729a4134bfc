"""The base of all that the API returns."""

from pydantic import BaseModel, ConfigDict

from florilegium.schema import display


class Value(BaseModel):
    """A frozen domain value with a JSON form."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def _repr_html_(self) -> str:
        return display.to_html(self)
