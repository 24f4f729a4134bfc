"""Testing scholars' groupings of anonymous texts (Clérice and Glaise 2023, section 6)."""

from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from florilegium.api.authorship.evaluation import Assessment, authorship_evaluate
from florilegium.api.authorship.models import named_model
from florilegium.api.authorship.texts import caveats_of, read_texts, selected_works, trained_on
from florilegium.api.texts.passages import resolver
from florilegium.loaders.tables import read_records
from florilegium.models.style.calibration import all_pairs
from florilegium.models.style.company import company_weights
from florilegium.models.style.measures import fleiss_kappa
from florilegium.models.style.pairwise import Matrix
from florilegium.schema.errors import InputError, UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress, silent
from florilegium.schema.style import DEFAULT_MODEL, THRESHOLDS, Standing
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.library import editions

MOST_TEXTS = 1000
STANDINGS = ((Standing.CONFIRMED, 0.9, 0.9), (Standing.HIGH, 0.85, 0.5), (Standing.LOW, 0.75, 0.25))
"""Each verdict needs, at a precision threshold, a share of the group's ordered pairs."""

_COLUMNS = {
    "group": ("cluster", "pc"),
    "text": ("work", "reference", "urn", "document", "file", "title"),
    "hypothesis": ("opinion", "confidence"),
}


class Pairing(Value):
    """The share of a group's ordered pairs that reach a precision threshold."""

    threshold: float
    share: float
    mean: float
    median: float
    spread: float
    """Over the reruns, the last as a standard deviation."""


class GroupVerdict(Value):
    name: str
    hypothesis: str | None
    """What the table says that scholars think."""
    standing: Standing
    texts: tuple[str, ...]
    precisions: tuple[tuple[float, ...], ...]
    """From each text (down) to each other."""
    pairings: tuple[Pairing, ...]
    left_out: dict[str, str]
    """The texts that cannot be judged, each with the reason."""


class Study(Value):
    model: str
    seeds: int
    reruns: int
    in_company: bool
    """Whether each pair was measured against the other texts."""
    groups: tuple[GroupVerdict, ...]
    texts: tuple[str, ...]
    precisions: tuple[tuple[float, ...], ...]
    """Among all the texts, which shows where one belongs with another group."""
    kappas: tuple[tuple[float, float | None], ...]
    """Fleiss's kappa of the reruns on all the pairs, at each threshold."""
    trained_on: tuple[str, ...]
    """The texts that the model learnt from, of which it will repeat what it was told."""
    assessment: Assessment | None


def _read_groups(store: Store, path: str | Path) -> tuple[dict[str, list[Passage]], dict[str, str]]:
    """The texts of each group, and its hypothesis. A row with no group belongs to that of the row above."""
    files = {Path(edition.file).name: edition.urn for edition in editions(store)}
    named: dict[str, list[str]] = {}
    hypotheses: dict[str, str] = {}
    group = ""
    for line, cells in read_records(path, _COLUMNS, ("group", "text")):
        if not (group := cells["group"] or group) or not cells["text"]:
            raise InputError(path, "needs a group and a text in each row; fill them in", line)
        selection = files.get(cells["text"], cells["text"])
        try:
            resolver(store).select(selection)
        except UnresolvedError as error:
            raise InputError(path, str(error), line) from error
        named.setdefault(group, []).append(selection)
        if cells.get("hypothesis"):
            hypotheses.setdefault(group, cells["hypothesis"])
    if not named:
        raise InputError(path, "names no texts; add a row for each")
    return {group: selected_works(store, selections) for group, selections in named.items()}, hypotheses


def authorship_study(
    store: Store,
    groups: str | Path,
    model: str = DEFAULT_MODEL,
    known: str | Sequence[str] = (),
    progress: Progress = silent,
) -> Study:
    """Give a verdict on each group of a table with the columns `group`, `text` and, if you like, `hypothesis`.

    With `known`, a selection of works whose authors are sure, the study also measures the model on them.
    """
    style, references = named_model(model).model, resolver(store)
    members, hypotheses = _read_groups(store, groups)
    passages = list(dict.fromkeys(passage for group in members.values() for passage in group))
    if len(passages) > MOST_TEXTS:
        raise InputError(groups, f"names {len(passages):,} texts, and the limit is {MOST_TEXTS:,}; divide it")
    texts = read_texts(store, passages, style.card.network, progress)
    names = {passage: references.cite(passage) for passage in passages}
    caveats = dict(zip(passages, caveats_of(style, texts), strict=True))
    sound = [text for text in texts if not caveats[text.passage]]
    places = {text.passage: number for number, text in enumerate(sound)}

    progress("Comparing", 0, None)
    samples = [style.samples(text.wording) for text in sound]
    group_of = {passage: name for name, group in members.items() for passage in group}
    company = company_weights([group_of[text.passage] for text in sound], np.ones(len(sound), bool))
    embedded = chain([(style.members[0], style.embed(samples))], style.reruns(samples)) if sound else ()
    runs = [member.compare(embeddings, company) for member, embeddings in embedded]
    precisions = np.array([run.precisions for run in runs] or np.empty((1, 0, 0)), np.float32)
    verdicts = []
    for name, group in members.items():
        rows = [places[passage] for passage in group if passage in places]
        within = precisions[:, rows][:, :, rows]
        pairings = {each.threshold: each for each in _pairings(within)}
        verdicts.append(
            GroupVerdict(
                name=name,
                hypothesis=hypotheses.get(name),
                standing=_standing(pairings),
                texts=tuple(names[passage] for passage in group if passage in places),
                precisions=within[0].tolist(),
                pairings=tuple(pairings.values()),
                left_out={names[passage]: caveat for passage in group if (caveat := caveats[passage])},
            )
        )
    pairs = precisions[1:, all_pairs(len(sound))]
    return Study(
        model=model,
        seeds=len(style.members),
        reruns=len(pairs),
        in_company=any(run.in_company for run in runs),
        groups=tuple(verdicts),
        texts=tuple(names[text.passage] for text in sound),
        precisions=precisions[0].tolist(),
        kappas=tuple((threshold, fleiss_kappa(pairs >= threshold)) for threshold in THRESHOLDS),
        trained_on=trained_on(style, sound),
        assessment=authorship_evaluate(store, known, model, progress) if known else None,
    )


def _pairings(precisions: Matrix) -> list[Pairing]:
    """From a group's matrix in the model's own run and then in each rerun."""
    if (size := precisions.shape[1]) < 2:
        return []
    pairs = precisions[:, all_pairs(size)]
    shares = ((threshold, (pairs >= threshold).mean(axis=1)) for threshold in THRESHOLDS)
    return [
        Pairing(threshold=at, share=each[0], mean=each[1:].mean(), median=np.median(each[1:]), spread=each[1:].std())
        for at, each in shares
    ]


def _standing(pairings: Mapping[float, Pairing]) -> Standing:
    if not pairings:
        return Standing.UNTESTED
    reached = (standing for standing, threshold, share in STANDINGS if pairings[threshold].share >= share)
    return next(reached, Standing.UNCONFIRMED)
