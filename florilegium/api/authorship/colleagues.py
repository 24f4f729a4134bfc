"""The other authors against whom a text is measured: its colleagues in the store, and a reference corpus."""

from collections.abc import Sequence

import numpy as np

from florilegium.api.authorship.cache import cached
from florilegium.api.authorship.models import NamedModel
from florilegium.api.authorship.texts import background_works, hands, read_texts, sound_texts
from florilegium.api.texts.passages import resolver
from florilegium.api.texts.selections import named
from florilegium.models.impostors.choice import ties
from florilegium.models.style.likelihood import MOST_COLLEAGUES
from florilegium.models.style.model import Model
from florilegium.models.style.pairwise import Matrix
from florilegium.models.style.reference import Reference
from florilegium.models.style.wording import spread
from florilegium.schema.document import Edition
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress
from florilegium.schema.selection import Selection, items_of
from florilegium.schema.style import FEWEST_WORDS, OWN_REFERENCE
from florilegium.store.connection import Store

WORKS_A_COLLEAGUE = 3

_SAMPLES_INDEXED = 2
_WORKS_A_REFERENCE_AUTHOR, _SAMPLES_A_REFERENCE_AUTHOR = 10, 20


def chosen_reference(store: Store, model: Model, selection: Selection | None, progress: Progress) -> Reference | None:
    """The reference corpus that a user named, or None for the model's own."""
    if selection is None or (selection := items_of(selection)) == [OWN_REFERENCE]:
        return None
    name, passages = named(store, selection)
    works = background_works(store, passages, model.card.language)
    everyone = hands(works)
    groups = [spread(hand, _WORKS_A_REFERENCE_AUTHOR) for hand in everyone]
    shares = [_SAMPLES_A_REFERENCE_AUTHOR // len(group) for group in groups for _ in group]
    texts = read_texts(store, [works[work] for group in groups for work in group], model.reading, progress, shares)
    samples = {text.edition.urn: model.samples(text.wording) for text in sound_texts(model, texts)}
    authors, names = [], []
    for hand in everyone:
        if own := [sample for work in hand for sample in samples.get(work.urn, ())]:
            authors.append(own)
            names.append(frozenset().union(*map(ties, hand)))
    return Reference(name, model, authors, names)


def nearest_colleagues(
    store: Store,
    named_model: NamedModel,
    sides: Sequence[Passage],
    selection: Selection | None,
    progress: Progress,
) -> list[list[Passage]]:
    """The authors who write most like the passages in question, each with the works that come nearest.

    They are those of a selection, in which a work of doubtful author stands alone, or else of the whole store.
    """
    (key, model), references = named_model, resolver(store)
    asked = [references.edition(passage.document) for passage in sides]
    barred = frozenset().union(*(ties(edition, references.author_ids(edition.urn)) for edition in asked))
    works = background_works(store, selection, model.card.language)
    others = [work for work, passage in works.items() if passage.size >= FEWEST_WORDS and barred.isdisjoint(ties(work))]
    if not others:
        return []

    def mean_vectors(batch: list[Edition]) -> list[Matrix]:
        wholes = [Passage.between(edition.urn, 0, edition.words) for edition in batch]
        texts = read_texts(store, wholes, model.reading._replace(masked=False), samples=[_SAMPLES_INDEXED] * len(batch))
        embedded = model.embed(model.samples(text.wording) for text in texts)
        return [model.members[0].short_profiles(embeddings).mean(axis=0) for embeddings in embedded]

    vector = cached(store, [*asked, *others], f"profile-{key.digest[:16]}", np.float32, mean_vectors, progress)
    # The first passage is the text, which counts as much as all the author's works.
    target = vector(asked[0]) + np.mean([vector(edition) for edition in asked[1:]], axis=0)
    likeness = {work.urn: float(vector(work) @ target) for work in others}
    nearest = [sorted(hand, key=lambda work: -likeness[work.urn])[:WORKS_A_COLLEAGUE] for hand in hands(others)]
    nearest.sort(key=lambda hand: -np.mean([likeness[work.urn] for work in hand]))
    return [[works[work] for work in hand] for hand in nearest[:MOST_COLLEAGUES]]
