"""Distances between texts under a style model, and their record in the graph."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from florilegium.api.authorship.models import named_model
from florilegium.api.authorship.texts import caveats_of, read_texts, sound_text, trained_on
from florilegium.api.texts.passages import resolver
from florilegium.models.style.company import company_weights
from florilegium.models.style.pairwise import Matrix
from florilegium.models.style.wording import spread
from florilegium.schema.errors import RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress, silent
from florilegium.schema.reference import Granularity
from florilegium.schema.style import DEFAULT_MODEL, Basis
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.library import editions
from florilegium.store.styles import EmbeddedSamples, nearest_samples, register_model, write_distances, write_samples

MOST_TEXTS = 20_000
ALL_EDGES_UP_TO = 200
"""Among this many documents every ordered pair gets an edge. Among more, each is joined to its nearest."""
NEAREST_EDGES = 20

_CANDIDATES = 150
_QUERIES = 8


class StyleMatch(Value):
    document_a: str
    document_b: str
    distance: float
    precision: float


@dataclass(frozen=True, eq=False)
class StyleScores:
    """The distance and the precision from each text (down) to each other."""

    model: str
    documents: tuple[str, ...]
    references: tuple[str, ...]
    works: tuple[str, ...]
    distances: Matrix
    precisions: Matrix
    in_company: bool
    """Whether each pair was measured against the other texts. If not, it would have the same figures alone."""
    caveats: tuple[str | None, ...]
    """Why nothing is claimed of a text, where that is so. Its pairs have a precision of 0."""
    trained_on: tuple[str, ...]
    """The texts that the model learnt from, of which it will repeat what it was told."""

    def match(self, first: int, second: int) -> StyleMatch:
        return StyleMatch(
            document_a=self.documents[first],
            document_b=self.documents[second],
            distance=self.distances[first, second],
            precision=self.precisions[first, second],
        )

    def nearest(self, count: int) -> list[tuple[int, int]]:
        """The surest pairs of different works, each in one direction."""
        works, sound = np.unique(self.works, return_inverse=True)[1], np.array([not each for each in self.caveats])
        rows, columns = np.nonzero(np.triu(works[:, None] != works) & np.outer(sound, sound))
        apart = np.maximum(self.distances[rows, columns], self.distances[columns, rows])
        chosen = np.argpartition(apart, count)[:count] if len(apart) > count else np.arange(len(apart))
        return [(int(rows[each]), int(columns[each])) for each in chosen[np.argsort(apart[chosen])]]


def authorship_score(
    store: Store, selection: str, model: str = DEFAULT_MODEL, progress: Progress = silent
) -> StyleScores:
    """Compare every ordered pair of texts in a selection. The distance of long texts is that of their typical samples.

    Ten texts or more are measured against one another, unless nearly all are one author's. Whole documents get Sample
    nodes with their embeddings, and STYLE_MATCH edges.
    """
    (key, style), references = named_model(model), resolver(store)
    passages = references.select(selection)
    if not 2 <= len(passages) <= MOST_TEXTS:
        raise RefusedError(f"Scoring takes 2 to {MOST_TEXTS:,} texts, and {selection} has {len(passages):,}.")
    texts = read_texts(store, passages, style.card.network, progress)
    caveats, samples = caveats_of(style, texts), [style.samples(text.wording) for text in texts]
    member, indexed = style.members[0], []

    def embedded() -> Iterator[Matrix]:
        for text, own, embeddings in zip(texts, samples, style.embed(samples), strict=True):
            indexed.append(EmbeddedSamples(text.edition, own, member.index_vectors(embeddings)))
            progress("Embedding samples", len(indexed), len(texts))
            yield embeddings

    unsound = np.array([bool(caveat) for caveat in caveats])
    company = company_weights([text.edition.author_id for text in texts], ~unsound)
    distances, precisions, in_company = member.compare(embedded(), company)
    precisions[unsound], precisions[:, unsound] = 0, 0
    scores = StyleScores(
        model=key.name,
        documents=tuple(text.edition.urn for text in texts),
        references=tuple(references.cite(text.passage) for text in texts),
        works=tuple(text.edition.work for text in texts),
        distances=distances,
        precisions=precisions,
        in_company=in_company,
        caveats=caveats,
        trained_on=trained_on(style, texts),
    )
    progress("Writing the graph", 0, None)
    recorded = np.flatnonzero(~unsound & [text.is_whole for text in texts])
    about = style.card.model_dump(include={"corpus", "corpus_hash", "seeds"}) | {"preset": style.card.preset.value}
    register_model(store, key, about)
    write_samples(store, key, [indexed[number] for number in recorded])
    write_distances(store, key, [text.edition for text in texts if text.is_whole], list(_edges(scores, recorded)))
    return scores


def _edges(scores: StyleScores, among: NDArray[np.intp]) -> Iterator[tuple[str, str, float, float]]:
    most = len(among) if len(among) <= ALL_EDGES_UP_TO else NEAREST_EDGES
    for first in among.tolist():
        others = among[among != first]
        for second in others[np.argsort(scores.distances[first, others])[:most]].tolist():
            figures = float(scores.distances[first, second]), float(scores.precisions[first, second])
            yield scores.documents[first], scores.documents[second], *figures


class Neighbour(Value):
    """The sample of another work that is nearest to the text."""

    reference: str
    passage: Passage
    author: str | None
    distance: float
    precision: float


def authorship_neighbours(store: Store, reference: str, count: int = 10, model: str = DEFAULT_MODEL) -> list[Neighbour]:
    """The works nearest in style to a passage, among those that `authorship_score` has recorded with the model.

    The vector index proposes samples, and their exact distances rank them.
    """
    (key, style), references = named_model(model), resolver(store)
    text, member = sound_text(store, reference, style), style.members[0]
    [own] = style.embed([style.samples(text.wording)])
    centre = own.mean(axis=0, keepdims=True)
    same_work = [edition.urn for edition in editions(store) if edition.work == text.edition.work]
    vectors = member.index_vectors(np.vstack([centre, *spread(list(own), _QUERIES)]))
    proposed = nearest_samples(store, key, vectors, same_work, max(_CANDIDATES, 10 * count))
    if not proposed:
        raise RefusedError(f"{model} has embedded no other work. Run `florilegium authorship score` on some first.")
    candidates = read_texts(store, proposed, style.card.network)
    [embeddings] = style.embed([[candidate.wording for candidate in candidates]])
    [distances] = member.encoder.distances(centre, embeddings)
    nearest: dict[str, Neighbour] = {}
    for number in np.argsort(distances).tolist():
        edition, passage, _ = candidates[number]
        if edition.work not in nearest and len(nearest) < count:
            nearest[edition.work] = Neighbour(
                reference=references.cite(passage, Granularity.LINE),
                passage=passage,
                author=edition.author,
                distance=distances[number],
                precision=member.curves[Basis.SAMPLES].precision(distances)[number],
            )
    return list(nearest.values())
