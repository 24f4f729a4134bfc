"""From selections to the two sides and the pool of impostors that the impostors method compares."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from florilegium.api.authorship.texts import StyleText, background_works, in_one_language, read_texts, selected_works
from florilegium.models.impostors.choice import nearest_works
from florilegium.models.impostors.texts import AuthoredText, copies
from florilegium.models.style.model import Reading
from florilegium.schema.document import Edition
from florilegium.schema.errors import RefusedError
from florilegium.schema.progress import Progress
from florilegium.schema.selection import Selection
from florilegium.schema.style import FEWEST_WORDS
from florilegium.store.connection import Store

UNMASKED = Reading(network=None, masked=False)
"""As the method was published, with names and addresses, but in one spelling and without known quotations."""


class Side(NamedTuple):
    """One of the texts in question, which may be made of several works."""

    name: str
    edition: Edition
    """That of its longest part, which gives its genre and period."""
    authored: AuthoredText

    @classmethod
    def of(cls, name: str, parts: Sequence[StyleText]) -> Self:
        longest = max(parts, key=lambda part: len(part.wording))
        return cls(name, longest.edition, AuthoredText.joined([part.authored for part in parts]))


def long_enough(name: str, parts: Sequence[StyleText], fewest: int = FEWEST_WORDS) -> Side:
    if (words := sum(len(part.wording) for part in parts)) < fewest:
        raise RefusedError(f"{name} has {words:,} words of its own, and the method needs {fewest:,}. Select more.")
    return Side.of(name, parts)


def repeats(firsts: Sequence[StyleText], seconds: Sequence[StyleText]) -> NDArray[np.bool_]:
    """Which pairs hold the same text, so that their likeness says nothing of style."""
    copied = copies([part.authored for part in firsts], [part.authored for part in seconds])
    known = [
        [one.passage.overlaps(other.passage) or other.edition.urn in one.copies for other in seconds] for one in firsts
    ]
    return copied | np.array(known, dtype=np.bool_).reshape(copied.shape)


def two_sides(store: Store, first: Selection, second: Selection, fewest: int = FEWEST_WORDS) -> tuple[Side, Side]:
    """A text that both selections hold counts only in the smaller, so a work can be set against its author's others."""
    selected = selected_works(store, first), selected_works(store, second)
    names, (firsts, seconds) = (
        [name for name, _ in selected],
        (read_texts(store, each, UNMASKED) for _, each in selected),
    )
    in_one_language(part.edition for part in (*firsts, *seconds))
    repeated = repeats(firsts, seconds)
    if len(firsts) > len(seconds):
        firsts = [part for part, row in zip(firsts, repeated, strict=True) if not row.any()]
    else:
        seconds = [part for part, column in zip(seconds, repeated.T, strict=True) if not column.any()]
    if not firsts or not seconds:
        raise RefusedError(f"{' and '.join(names)} share much of their text, which hides their styles. Select others.")
    return long_enough(names[0], firsts, fewest), long_enough(names[1], seconds, fewest)


class Pool(NamedTuple):
    """The works that may be impostors."""

    parts: Sequence[StyleText]
    suited: NDArray[np.bool_] | None = None
    """Which of them are near each side in genre and period, if not all are."""

    @property
    def texts(self) -> list[AuthoredText]:
        return [part.authored for part in self.parts]


def impostor_pool(store: Store, sides: Sequence[Side], selection: Selection | None, progress: Progress) -> Pool:
    works = background_works(store, selection, in_one_language(side.edition for side in sides))
    usable = [edition for edition, passage in works.items() if passage.size >= FEWEST_WORDS]
    # In a larger set, each pair bars its own two authors later.
    pair = frozenset().union(*(side.authored.ties for side in sides)) if len(sides) == 2 else frozenset()
    nearest = [{work.urn for work in nearest_works(side.edition, usable, side.authored.ties | pair)} for side in sides]
    wanted = set().union(*nearest)
    chosen = [edition for edition in usable if edition.urn in wanted]
    suited = np.array([[edition.urn in urns for edition in chosen] for urns in nearest], dtype=np.bool_)
    return Pool(read_texts(store, [works[edition] for edition in chosen], UNMASKED, progress), suited)
