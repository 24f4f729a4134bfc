"""Whether two texts have one author, with the evidence."""

from collections.abc import Sequence
from itertools import chain

from florilegium.api.authorship.features import Feature, leading_features
from florilegium.api.authorship.impostors import ImpostorsVerdict, impostors_verdict
from florilegium.api.authorship.models import named_model
from florilegium.api.authorship.pool import Side, background, distinct_parts
from florilegium.api.authorship.rivals import Likenesses, weighings
from florilegium.api.authorship.texts import caveats_of, read_texts, sampled_works, trained_on
from florilegium.models.style.member import Weighing
from florilegium.schema.errors import RefusedError
from florilegium.schema.impostors import DEFAULT_METHOD
from florilegium.schema.progress import Progress, silent
from florilegium.schema.style import DEFAULT_MODEL, Answer, Basis
from florilegium.schema.value import Value
from florilegium.store.connection import Store

SURE = 0.9
"""The precision that "same author" needs in both directions."""
RARE = 0.02
"""For "different authors", at most this share of one author's pairs may be so far apart."""
LIKELY = 0.75
"""From this precision on, an undecided case is said to lean to one author."""
STEADY = 0.8
"""The share of reruns that must give the same answer."""

_UNUSUAL = 0.1


class Direction(Value):
    distance: float
    precision: float
    farther: float
    """The share of pairs with one author that are this far apart or farther."""


class StyleVerdict(Value):
    """The evidence is left empty where the texts cannot be judged."""

    first: str
    second: str
    model: str
    answer: Answer
    reason: str
    words: tuple[int, int] | None = None
    """How many of each text's words were compared."""
    basis: Basis | None = None
    """What they were measured against."""
    likenesses: Likenesses | None = None
    forward: Direction | None = None
    backward: Direction | None = None
    reruns: tuple[Answer, ...] = ()
    seeds: int = 1
    """With several, each rerun is another seed's. With one, each leaves out a different tenth of the words."""
    impostors: ImpostorsVerdict | None = None
    without_impostors: str | None = None
    """Why there is no impostors score, where there is none."""
    features: tuple[Feature, ...] = ()
    trained_on: tuple[str, ...] = ()
    """Those of the texts that the model learnt from, of which it will repeat what it was told."""


def authorship_verify(
    store: Store,
    first: str,
    second: str,
    model: str = DEFAULT_MODEL,
    impostors: str | None = None,
    progress: Progress = silent,
) -> StyleVerdict:
    """Answer "same author", "different authors" or "undecided" for two selections. Nothing is written.

    A selection of several works is taken as one author's. A text that both hold counts only in the smaller.
    `impostors` selects the works from which rival authors and impostors are drawn, in place of the whole store.
    """
    style = named_model(model).model

    def undecided(reason: str) -> StyleVerdict:
        return StyleVerdict(first=first, second=second, model=model, answer=Answer.UNDECIDED, reason=reason)

    names, parts = (first, second), distinct_parts(store, first, second)
    if not all(parts):
        return undecided("They share much of their wording, which hides their styles.")
    texts = [read_texts(store, [part.passage for part in side], style.card.network, progress) for side in parts]
    works = [sampled_works(style, side) for side in texts]
    for name, side, sound in zip(names, texts, works, strict=True):
        if not sound:
            return undecided(f"{name} {caveats_of(style, side)[0]}.")
    sides = [Side.of([part for part in side if part.edition.language == style.card.language]) for side in parts]
    pool = background(store, sides, impostors, progress)

    progress("Comparing", 0, None)
    samples = [list(chain.from_iterable(side)) for side in works]
    asked = int(len(works[0]) > len(works[1]))
    weighing, reruns, rivals = weighings(style, samples[asked], works[1 - asked], sides, pool)
    answers = [answer_of(rerun) for rerun in reruns]
    second_opinion, without_impostors = None, None
    try:
        second_opinion = impostors_verdict(names, sides, pool, DEFAULT_METHOD)
    except RefusedError as refusal:
        without_impostors = str(refusal)
    answer, reason = _weighed(weighing, answers, second_opinion)
    ways = [
        Direction(distance=distance, precision=precision, farther=farther)
        for distance, precision, farther in zip(weighing.distances, weighing.precisions, weighing.farther, strict=True)
    ]
    return StyleVerdict(
        first=first,
        second=second,
        model=model,
        answer=answer,
        reason=reason,
        words=(sum(map(len, samples[0])), sum(map(len, samples[1]))),
        basis=weighing.basis,
        likenesses=weighing.case and Likenesses.of(weighing.case, names[asked], names[1 - asked], rivals),
        forward=ways[asked],
        backward=ways[1 - asked],
        reruns=tuple(answers),
        seeds=len(style.members),
        impostors=second_opinion,
        without_impostors=without_impostors,
        features=leading_features(style, samples[0], samples[1]),
        trained_on=trained_on(style, chain.from_iterable(texts)),
    )


def answer_of(weighing: Weighing) -> Answer:
    if weighing.precisions.min() >= SURE:
        return Answer.SAME
    rare = weighing.farther.max() <= RARE and weighing.precisions.max() < LIKELY
    return Answer.DIFFERENT if rare else Answer.UNDECIDED


def _weighed(weighing: Weighing, reruns: Sequence[Answer], pool: ImpostorsVerdict | None) -> tuple[Answer, str]:
    answer, precision, farther = answer_of(weighing), weighing.precisions.min(), weighing.farther.max()
    if answer is Answer.UNDECIDED:
        return answer, _leaning(precision, farther) + " The impostors method joins them." * bool(
            pool and pool.same_author
        )
    if reruns.count(answer) < STEADY * len(reruns):
        return Answer.UNDECIDED, f"The model says {answer}, but only in {reruns.count(answer)} of {len(reruns)} reruns."
    if answer is Answer.SAME:
        return answer, f"The precision is at least {precision:.2f} in both directions."
    if pool and pool.same_author:
        return Answer.UNDECIDED, "The model sets them apart, but the impostors method joins them."
    return answer, f"At most {max(farther, 0.001):.1%} of the pairs that have one author are as far apart."


def _leaning(precision: float, farther: float) -> str:
    if precision >= LIKELY:
        return f"The evidence leans to one author, but a precision of {precision:.2f} is short of {SURE}."
    rarity = f"{farther:.0%} of the pairs that have one author are as far apart"
    if farther <= _UNUSUAL:
        return f"The evidence leans to two authors, but {rarity}."
    return f"The precision is only {precision:.2f}, yet {rarity}."
