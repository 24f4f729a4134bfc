"""What the package promises to Python users: each result's type can be imported, and has a JSON form."""

import dataclasses
import inspect
import typing
from enum import Enum

import pytest
from pydantic import BaseModel, TypeAdapter

import florilegium as fl

FUNCTIONS = [name for name in fl.__all__ if inspect.isfunction(getattr(fl, name))]
TOOLS = {"connect", "resolver", "load_tagger"}
"""They give something to work with, and no result."""


def returned(name):
    return typing.get_type_hints(getattr(fl, name))["return"]


def own_types(hint, seen):
    """Florilegium's classes in a type, and in their fields."""
    for part in typing.get_args(hint):
        own_types(part, seen)
    if inspect.isclass(hint) and hint.__module__.startswith("florilegium.") and hint not in seen:
        seen.add(hint)
        if issubclass(hint, BaseModel):
            for field in hint.model_fields.values():
                own_types(field.annotation, seen)
        elif dataclasses.is_dataclass(hint) or issubclass(hint, tuple):
            for field in typing.get_type_hints(hint).values():
                own_types(field, seen)
    return seen


def test_every_public_name_exists():
    assert [name for name in fl.__all__ if getattr(fl, name) is None] == []


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_type_in_a_result_can_be_imported_and_has_a_json_form(name):
    types = own_types(returned(name), set())
    assert [each for each in types if getattr(fl, each.__name__, None) is not each] == []
    for each in () if name in TOOLS else types:
        assert issubclass(each, BaseModel | Enum | tuple), each
        assert TypeAdapter(each).json_schema(mode="serialization")
