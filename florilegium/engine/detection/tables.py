"""The tables of each language that ship with the engine."""

import json
from functools import cache
from pathlib import Path

FITTED = Path(__file__).parent / "fitted"


@cache
def common_words(language: str) -> dict[str, float]:
    """The commonest forms of the language's prose, each with its count in a million words."""
    words: dict[str, float] = json.loads((FITTED / f"words.{language}.json").read_text(encoding="utf-8"))
    return words


@cache
def substitutes(language: str) -> dict[str, str]:
    """Roots that authors put for one another, each with the root that stands for its group."""
    roots: dict[str, str] = json.loads((FITTED / f"substitutes.{language}.json").read_text(encoding="utf-8"))
    return roots
