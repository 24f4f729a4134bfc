"""The base of all that the API returns."""

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    """A frozen domain value with a JSON form."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
