"""Testing scholars' groupings of anonymous texts (Clérice and Glaise 2023, section 6), against random groups."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from florilegium.api.authorship.colleagues import chosen_reference
from florilegium.api.authorship.evaluation import Assessment, authorship_evaluate
from florilegium.api.authorship.models import named_model
from florilegium.api.authorship.texts import (
    StyleText,
    caveats_of,
    copied_pairs,
    one_for_each_work,
    read_texts,
    selected_works,
    sound_texts,
    trained_on,
)
from florilegium.api.texts.passages import resolver
from florilegium.loaders.tables import read_records
from florilegium.models.impostors.choice import by_author, nearest_works
from florilegium.models.style.calibration import all_pairs
from florilegium.models.style.comparison import compare_texts
from florilegium.models.style.groups import Controls, Pairing, controls_of, pairings, raw_standing, standing
from florilegium.models.style.measures import fleiss_kappa
from florilegium.models.style.model import Model
from florilegium.models.style.pairwise import Matrix
from florilegium.schema.errors import InputError, UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress, silent
from florilegium.schema.selection import Selection
from florilegium.schema.style import DEFAULT_MODEL, FEWEST_WORDS, OWN_REFERENCE, SAMPLE_WORDS, THRESHOLDS, Standing
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.library import editions

MOST_TEXTS = 1000

_COLUMNS = {
    "group": ("cluster", "pc"),
    "text": ("work", "reference", "urn", "document", "file", "title"),
    "hypothesis": ("opinion", "confidence"),
}
_MOST_SAMPLES_A_CONTROL = 10


class GroupVerdict(Value):
    name: str
    hypothesis: str | None
    """What the table says that scholars think."""
    standing: Standing
    raw_standing: Standing
    """What the pairing figures alone would give."""
    controls: Controls | None
    texts: tuple[str, ...]
    precisions: tuple[tuple[float, ...], ...]
    """From each text (down) to each other."""
    pairings: tuple[Pairing, ...]
    left_out: dict[str, str]
    """The texts that cannot be judged, each with the reason."""


class Study(Value):
    model: str
    reference: str
    seeds: int
    reruns: int
    groups: tuple[GroupVerdict, ...]
    texts: tuple[str, ...]
    quoted_words: int
    precisions: tuple[tuple[float, ...], ...]
    """Among all the texts, which shows where one belongs with another group."""
    kappas: tuple[tuple[float, float | None], ...]
    """Fleiss's kappa of the reruns on all the pairs, at each threshold."""
    trained_on: tuple[str, ...]
    """The texts that the model learnt from, of which it will repeat what it was told."""
    assessment: Assessment | None


class _Group(NamedTuple):
    name: str
    hypothesis: str | None
    passages: list[Passage]


def _read_groups(store: Store, path: str | Path, encoding: str | None) -> list[_Group]:
    """A row with no group belongs to that of the row above. Case and punctuation do not make a new group."""
    files = {Path(edition.file).name: edition.urn for edition in editions(store)}
    rows: dict[tuple[str, ...], list[tuple[str, str | None, list[Passage]]]] = {}
    group = ""
    for line, cells in read_records(path, _COLUMNS, ("group", "text"), encoding):
        if not (group := cells["group"] or group) or not cells["text"]:
            raise InputError(path, "needs a group and a text in each row; fill them in", line)
        try:
            _, passages = selected_works(store, files.get(cells["text"], cells["text"]))
        except UnresolvedError as error:
            raise InputError(path, str(error), line) from error
        rows.setdefault(_group_key(group), []).append((group, cells.get("hypothesis"), passages))
    if not rows:
        raise InputError(path, "names no texts; add a row for each")
    return [
        _Group(
            names[0],
            next(filter(None, hypotheses), None),
            selected_works(store, [each for row in texts for each in row])[1],
        )
        for names, hypotheses, texts in (zip(*own, strict=True) for own in rows.values())
    ]


def _group_key(name: str) -> tuple[str, ...]:
    """`PC 1`, `pc1` and `PC 1.` are one group. `A` and `A'` are two, and so are `I` and `J`, unlike titles."""
    return tuple(re.findall(r"\d+|[^\W\d_]+|[^\w\s.,;:-]", unicodedata.normalize("NFC", name).casefold()))


def _other_texts(store: Store, model: Model, texts: Sequence[StyleText], progress: Progress) -> list[StyleText]:
    """The store's other works that are nearest in genre and period, cut to the length of a typical text in question."""
    typical = sorted(texts, key=lambda text: len(text.wording))[(len(texts) - 1) // 2]
    studied, references = {text.edition.work for text in texts}, resolver(store)
    wholes = [
        Passage.between(each.urn, 0, each.words)
        for each in editions(store)
        if each.language == model.card.language and each.words >= FEWEST_WORDS and each.work not in studied
    ]
    works = {references.edition(passage.document): passage for passage in one_for_each_work(store, wholes)}
    chosen = [works[work] for work in nearest_works(typical.edition, list(works), frozenset())]
    samples = min(max(1, round(len(typical.wording) / SAMPLE_WORDS)), _MOST_SAMPLES_A_CONTROL)
    others = sound_texts(model, read_texts(store, chosen, model.reading, progress, [samples] * len(chosen)))
    copies = {second - len(texts) for first, second in copied_pairs([*texts, *others]) if first < second}
    return [text for number, text in enumerate(others) if number not in copies]


def _hands(texts: Sequence[StyleText], groups: Sequence[_Group]) -> list[str]:
    """For each text its undoubted author, or else its group, or else its own work."""
    authors = {work.urn: works[0].author_id for works in by_author(text.edition for text in texts) for work in works}
    supposed = {passage: f"group {group.name}" for group in groups for passage in group.passages}
    return [authors.get(text.edition.urn) or supposed.get(text.passage) or text.edition.work for text in texts]


class _Measured(NamedTuple):
    texts: list[StyleText]
    """Those of the table that can be judged. In the matrices, the store's other texts follow them."""
    names: dict[Passage, str]
    caveats: dict[Passage, str | None]
    distances: Matrix
    precisions: Matrix
    every_run: Matrix
    """The precisions among the table's texts, in the model's own run and then in each rerun."""
    hands: list[str]
    copies: list[tuple[int, int]]


def _verdict(group: _Group, measured: _Measured) -> GroupVerdict:
    names, row_of = measured.names, {text.passage: row for row, text in enumerate(measured.texts)}
    left_out = {names[passage]: caveat for passage in group.passages if (caveat := measured.caveats[passage])}
    kept = {row_of[passage]: names[passage] for passage in group.passages if passage in row_of}
    for first, second in measured.copies:
        if first in kept and second in kept:
            left_out[kept.pop(second)] = f"repeats {kept[first]}"
    rows = list(kept)
    within = measured.every_run[:, rows][:, :, rows]
    raw = raw_standing(within[0])
    controls = controls_of(rows, measured.distances, measured.precisions, measured.hands) if len(rows) > 1 else None
    return GroupVerdict(
        name=group.name,
        hypothesis=group.hypothesis,
        standing=standing(raw, controls) if controls else raw,
        raw_standing=raw,
        controls=controls,
        texts=tuple(kept.values()),
        precisions=within[0].tolist(),
        pairings=tuple(pairings(within)),
        left_out=left_out,
    )


def authorship_study(
    store: Store,
    groups: str | Path,
    model: str = DEFAULT_MODEL,
    known: Selection = (),
    progress: Progress = silent,
    *,
    reference: Selection | None = None,
    encoding: str | None = None,
) -> Study:
    """Give a verdict on each group of a table with the columns `group`, `text` and, if you like, `hypothesis`.

    A group is confirmed only if it beats random groups of the table's and the store's other texts. With `known`, a
    selection of works whose authors are sure, the study also measures the model on them.
    """
    style, references, table = named_model(model).model, resolver(store), _read_groups(store, groups, encoding)
    passages = list(dict.fromkeys(passage for group in table for passage in group.passages))
    if len(passages) > MOST_TEXTS:
        raise InputError(groups, f"names {len(passages):,} texts, and the limit is {MOST_TEXTS:,}; divide it")
    corpus = chosen_reference(store, style, reference, progress)
    read = read_texts(store, passages, style.reading, progress)
    names = {passage: references.cite(passage) for passage in passages}
    caveats = dict(zip(passages, caveats_of(style, read), strict=True))
    sound = [text for text in read if not caveats[text.passage]]
    texts = sound + (_other_texts(store, style, sound, progress) if sound else [])

    progress("Comparing", 0, None)
    samples, ties, size = [style.samples(text.wording) for text in texts], [text.ties for text in texts], len(sound)
    distances, precisions, runs = np.empty((0, 0), np.float32), np.empty((0, 0), np.float32), []
    if sound:
        distances, precisions = compare_texts(style, style.embed(samples), ties, corpus)
        runs = [
            compare_texts(style, rows, ties[:size], corpus, n).precisions for n, rows in style.reruns(samples[:size])
        ]
    every_run = np.array([precisions[:size, :size], *runs])
    measured = _Measured(
        sound, names, caveats, distances, precisions, every_run, _hands(texts, table), copied_pairs(sound)
    )
    pairs = every_run[1:, all_pairs(size)]
    return Study(
        model=model,
        reference=corpus.name if corpus else OWN_REFERENCE,
        seeds=len(style.members),
        reruns=len(runs),
        groups=tuple(_verdict(group, measured) for group in table),
        texts=tuple(names[text.passage] for text in sound),
        quoted_words=sum(text.quoted for text in sound),
        precisions=every_run[0].tolist(),
        kappas=tuple((threshold, fleiss_kappa(pairs >= threshold)) for threshold in THRESHOLDS),
        trained_on=trained_on(style, sound),
        assessment=authorship_evaluate(store, known, model, progress) if known else None,
    )
