"""A text set against an author's works, and against the other authors of the store."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import NamedTuple, Self

import numpy as np

from florilegium.api.authorship.pool import Pool, Side
from florilegium.models.impostors.choice import by_author, is_vouched_for
from florilegium.models.impostors.texts import unrelated_to
from florilegium.models.style.member import Member, Weighing
from florilegium.models.style.model import Model
from florilegium.models.style.oeuvre import Case
from florilegium.models.style.pairwise import Matrix
from florilegium.models.style.wording import Wording, spread
from florilegium.schema.value import Value

_SAMPLES_A_WORK = 12
_SAMPLES_A_RIVAL = 24


class Rival(Value):
    name: str
    to_text: float
    to_author: float


class Likenesses(Value):
    """A text set against an author's several works. Two texts that share nothing have a likeness of 0."""

    text: str
    author: str
    """The two selections. The one with more works stands for the author."""
    likeness: float
    own: tuple[float, ...]
    """Of each of the author's works to the others."""
    rivals: tuple[Rival, ...]
    """The other authors of the store who come nearest."""

    @classmethod
    def of(cls, case: Case, text: str, author: str, rivals: Sequence[str]) -> Self:
        figures = zip(rivals, case.to_text, case.to_works, strict=True)
        nearest = tuple(Rival(name=name, to_text=to_text, to_author=to_works) for name, to_text, to_works in figures)
        return cls(text=text, author=author, likeness=case.likeness, own=case.own.tolist(), rivals=nearest)


class _Author(NamedTuple):
    name: str
    samples: list[Wording]


def weighings(
    style: Model, text: list[Wording], works: Sequence[list[Wording]], sides: Sequence[Side], pool: Pool
) -> tuple[Weighing, list[Weighing], list[str]]:
    """The model's own weighing of the samples, one for each rerun, and the names of the nearest rivals."""

    def weigh(member: Member, embedded: Iterable[Matrix]) -> Weighing:
        questioned, *rest = embedded
        return member.weigh([questioned], rest[: len(works)], rest[len(works) :])[0]

    others = _other_authors(style, sides, pool) if len(works) > 1 and not style.card.network else []
    weighing = weigh(style.members[0], style.embed([text, *works, *(other.samples for other in others)]))
    rivals = [others[number] for number in weighing.case.rivals] if weighing.case else []
    reruns = style.reruns([text, *works, *(rival.samples for rival in rivals)])
    return weighing, [weigh(*rerun) for rerun in reruns], [rival.name for rival in rivals]


def _other_authors(style: Model, sides: Sequence[Side], pool: Pool) -> list[_Author]:
    """Those of the impostors. A work whose author is in doubt, if it was named as an impostor, stands alone."""
    unrelated = np.asarray(unrelated_to([side.authored for side in sides], pool.authored_texts).all(axis=0))
    samples = {
        part.edition: spread(style.samples(part.wording), _SAMPLES_A_WORK)
        for part in compress(pool.parts, unrelated)
        if not style.caveat(part.wording, part.edition.language)
    }
    oeuvres = [(str(works[0].author), works) for works in by_author(samples)]
    oeuvres += [(edition.title, [edition]) for edition in samples if not is_vouched_for(edition)]
    return [
        _Author(name, spread([each for work in works for each in samples[work]], _SAMPLES_A_RIVAL))
        for name, works in oeuvres
    ]
