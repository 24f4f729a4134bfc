"""The methods that stand beside the impostors method: many candidates, its two baselines, and unmasking."""

from collections.abc import Sequence

from florilegium.api.authorship.pool import UNMASKED, Side, impostor_pool, long_enough, repeats, two_sides
from florilegium.api.authorship.texts import background_works, in_one_language, read_texts, selected_works
from florilegium.models.impostors import unmasking
from florilegium.models.impostors.baselines import similarity, svm_margins
from florilegium.models.impostors.candidates import candidate_scores
from florilegium.models.impostors.choice import by_author
from florilegium.schema.errors import RefusedError
from florilegium.schema.impostors import DEFAULT_METHOD, Measure, Method
from florilegium.schema.progress import Progress, silent
from florilegium.schema.selection import Selection, items_of
from florilegium.schema.value import Value
from florilegium.store.connection import Store

FEWEST_CANDIDATES = 10
FEWEST_KNOWN_WORDS = 2_000


class Candidate(Value):
    author: str
    score: float
    """The share of rounds in which this author's known text was the nearest."""


class Ascription(Value):
    """The answer of the many-candidates method."""

    text: str
    author: str | None
    """None for "don't know"."""
    candidates: tuple[Candidate, ...]
    """The best first."""
    method: Method


class Baselines(Value):
    first: str
    second: str
    cosine: float
    minmax: float
    svm: float | None
    """The margin of a linear SVM on the difference of the two profiles: positive for one author."""
    no_svm: str | None = None
    """Why there is no margin."""


class UnmaskingCurve(Value):
    first: str
    second: str
    accuracies: tuple[float, ...]
    """How well chunks of the two are told apart, with six more of the most telling words removed at each step."""
    drop: float
    """From the first accuracy to the last. It is large where the texts differ in only a few words."""


def impostors_attribute(
    store: Store,
    text: Selection,
    among: Selection | None = None,
    method: Method = DEFAULT_METHOD,
    progress: Progress = silent,
) -> Ascription:
    """Which author of the selection `among`, or of the store, wrote a text. Its own work is no evidence for anyone."""
    name, passages = selected_works(store, text)
    parts = read_texts(store, passages, UNMASKED)
    questioned = long_enough(name, parts)
    works = background_works(store, among, in_one_language(part.edition for part in parts))
    own = {part.edition.work for part in parts}
    known = read_texts(store, [works[each] for each in works if each.work not in own], UNMASKED, progress)
    distinct = {part.edition: part for part, row in zip(known, repeats(known, parts), strict=True) if not row.any()}
    authors = [Side.of(str(group[0].author), [distinct[edition] for edition in group]) for group in by_author(distinct)]
    authors = [author for author in authors if len(author.authored) >= FEWEST_KNOWN_WORDS]
    if len(authors) < FEWEST_CANDIDATES:
        raise RefusedError(
            f"The many-candidates method needs {FEWEST_CANDIDATES} authors with {FEWEST_KNOWN_WORDS:,} undoubted words "
            f"each, and has {len(authors)}. Load more, or test one author with `impostors verify`."
        )
    scores = candidate_scores(questioned.authored, [author.authored for author in authors], method)
    found = (
        Candidate(author=str(side.edition.author), score=score) for side, score in zip(authors, scores, strict=True)
    )
    ranked = tuple(sorted(found, key=lambda candidate: -candidate.score))
    author = ranked[0].author if ranked[0].score > method.majority else None
    return Ascription(text=name, author=author, candidates=ranked, method=method)


def impostors_baselines(
    store: Store,
    first: Selection,
    second: Selection,
    impostors: Selection | None = None,
    method: Method = DEFAULT_METHOD,
    progress: Progress = silent,
) -> Baselines:
    """The plain similarities of two selections, and the margin of an SVM that learns from their impostors' works."""
    sides = two_sides(store, first, second)
    texts = [side.authored for side in sides]
    pool = impostor_pool(store, sides, impostors, progress).texts
    cosine, minmax = (
        similarity(texts, pool, method.model_copy(update={"measure": measure}))[0, 1]
        for measure in (Measure.COSINE, Measure.MINMAX)
    )
    try:
        svm, no_svm = svm_margins(texts, [(0, 1)], pool, method)[0], None
    except RefusedError as refusal:
        svm, no_svm = None, str(refusal)
    return Baselines(first=sides[0].name, second=sides[1].name, cosine=cosine, minmax=minmax, svm=svm, no_svm=no_svm)


def impostors_unmask(
    store: Store, text: Selection, others: Sequence[Selection], seed: int = 0, progress: Progress = silent
) -> list[UnmaskingCurve]:
    """The unmasking curve of a selection against each of the others. Each needs 10,000 words."""
    curves, text = [], items_of(text)
    for other in others:
        first, second = two_sides(store, text, other, unmasking.FEWEST_WORDS)
        curve = unmasking.unmasking_curve(first.authored, second.authored, seed)
        curves.append(
            UnmaskingCurve(first=first.name, second=second.name, accuracies=tuple(curve), drop=curve[0] - curve[-1])
        )
        progress("Unmasking", len(curves), len(others))
    return curves
