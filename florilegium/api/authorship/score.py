"""Distances between texts under a style model, and their record in the graph."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from florilegium.api.authorship.colleagues import chosen_reference
from florilegium.api.authorship.models import named_model
from florilegium.api.authorship.texts import caveats_of, copied_pairs, read_texts, sound_text, trained_on
from florilegium.api.texts.passages import resolver
from florilegium.api.texts.selections import named
from florilegium.models.style.comparison import compare_texts
from florilegium.models.style.pairwise import Matrix
from florilegium.models.style.wording import spread
from florilegium.schema.errors import RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress, silent
from florilegium.schema.reference import Granularity
from florilegium.schema.selection import Selection
from florilegium.schema.style import DEFAULT_MODEL, OWN_REFERENCE, Figures, PairTable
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


class StyleScores(PairTable):
    """The distance and the precision from each text (down) to each other."""

    model: str
    reference: str
    """The name of the reference corpus."""
    documents: tuple[str, ...]
    references: tuple[str, ...]
    works: tuple[str, ...]
    distances: Figures
    precisions: Figures
    quoted_words: tuple[int, ...]
    """How many were left out of each text."""
    copies: tuple[tuple[int, int], ...]
    """The ordered pairs of which one text holds the other under another title. They have a precision of 0."""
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
        wanted = np.triu(works[:, None] != works) & np.outer(sound, sound)
        for pair in self.copies:
            wanted[pair] = False
        rows, columns = np.nonzero(wanted)
        apart = np.maximum(self.distances[rows, columns], self.distances[columns, rows])
        chosen = np.argpartition(apart, count)[:count] if len(apart) > count else np.arange(len(apart))
        return [(int(rows[each]), int(columns[each])) for each in chosen[np.argsort(apart[chosen])]]


def authorship_score(
    store: Store,
    selection: Selection,
    model: str = DEFAULT_MODEL,
    progress: Progress = silent,
    *,
    reference: Selection | None = None,
) -> StyleScores:
    """Compare every ordered pair of texts in a selection. The distance of long texts is that of their typical samples.

    A pair's figures do not depend on what else is selected. `reference` takes the place of the model's own reference
    corpus. Whole documents get Sample nodes with their embeddings, and STYLE_MATCH edges.
    """
    (key, style), references = named_model(model), resolver(store)
    name, passages = named(store, selection)
    if not 2 <= len(passages) <= MOST_TEXTS:
        raise RefusedError(f"Scoring takes 2 to {MOST_TEXTS:,} texts, and {name} has {len(passages):,}.")
    corpus = chosen_reference(store, style, reference, progress)
    texts = read_texts(store, passages, style.reading, progress)
    caveats, samples = caveats_of(style, texts), [style.samples(text.wording) for text in texts]
    member, indexed = style.members[0], []

    def embedded() -> Iterator[Matrix]:
        for text, own, embeddings in zip(texts, samples, style.embed(samples), strict=True):
            indexed.append(EmbeddedSamples(text.edition, own, member.index_vectors(embeddings)))
            progress("Embedding samples", len(indexed), len(texts))
            yield embeddings

    unsound = np.array([bool(caveat) for caveat in caveats])
    distances, precisions = compare_texts(style, embedded(), [text.ties for text in texts], corpus)
    precisions[unsound], precisions[:, unsound] = 0, 0
    for pair in (copies := copied_pairs(texts)):
        precisions[pair] = 0
    scores = StyleScores(
        model=key.name,
        reference=corpus.name if corpus else OWN_REFERENCE,
        documents=tuple(text.edition.urn for text in texts),
        references=tuple(references.cite(text.passage) for text in texts),
        works=tuple(text.edition.work for text in texts),
        distances=distances,
        precisions=precisions,
        quoted_words=tuple(text.quoted for text in texts),
        copies=tuple(copies),
        caveats=caveats,
        trained_on=trained_on(style, texts),
    )
    progress("Writing the graph", 0, None)
    recorded = np.flatnonzero(~unsound & [text.is_whole for text in texts])
    about = style.card.model_dump(include={"corpus", "corpus_hash", "seeds"}) | {"preset": style.card.preset.value}
    register_model(store, key, about)
    write_samples(store, key, [indexed[number] for number in recorded])
    write_distances(
        store, key, scores.reference, [text.edition for text in texts if text.is_whole], list(_edges(scores, recorded))
    )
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
    model: str
    reference_corpus: str = OWN_REFERENCE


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
    candidates = read_texts(store, proposed, style.reading)
    [embeddings] = style.embed([[candidate.wording for candidate in candidates]])
    [distances] = member.encoder.distances(centre, embeddings)
    nearest: dict[str, Neighbour] = {}
    copies = set(copied_pairs([text, *candidates]))
    for number in np.argsort(distances).tolist():
        edition, passage = candidates[number].edition, candidates[number].passage
        if edition.work not in nearest and len(nearest) < count:
            nearest[edition.work] = Neighbour(
                reference=references.cite(passage, Granularity.LINE),
                passage=passage,
                author=edition.author,
                distance=distances[number],
                precision=0 if (number + 1, 0) in copies else member.curve(1).precision(distances)[number],
                model=model,
            )
    return list(nearest.values())
