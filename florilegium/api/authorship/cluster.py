"""A dendrogram of some texts, with Burrows's and Cosine Delta beside the style model, as users of stylo expect."""

from florilegium.api.authorship.models import named_model
from florilegium.api.authorship.texts import caveats_of, read_texts, trained_on
from florilegium.api.texts.passages import resolver
from florilegium.api.texts.selections import named
from florilegium.models.style.dendrogram import Branch, clustered
from florilegium.schema.distance import ClusterMeasure
from florilegium.schema.errors import RefusedError
from florilegium.schema.progress import Progress, silent
from florilegium.schema.selection import Selection
from florilegium.schema.style import DEFAULT_MODEL, OWN_REFERENCE, Figures, PairTable
from florilegium.store.connection import Store

FEWEST_TEXTS, MOST_TEXTS = 3, 500
MOST_WORDS = 5000


class Clustering(PairTable):
    model: str
    reference: str = OWN_REFERENCE
    measure: ClusterMeasure
    """That on which the tree is built."""
    documents: tuple[str, ...]
    references: tuple[str, ...]
    authors: tuple[str | None, ...]
    branches: tuple[Branch, ...]
    distances: dict[ClusterMeasure, Figures]
    words: tuple[str, ...]
    """The most frequent, on which the Deltas are computed."""
    frequencies: Figures
    """Of each word in each text (down), in per cent."""
    quoted_words: tuple[int, ...]
    left_out: dict[str, str]
    """The texts that cannot be judged, each with the reason."""
    trained_on: tuple[str, ...]


def authorship_cluster(
    store: Store,
    selection: Selection,
    model: str = DEFAULT_MODEL,
    measure: ClusterMeasure | str = ClusterMeasure.MODEL,
    words: int = 300,
    progress: Progress = silent,
) -> Clustering:
    """Cluster the texts of a selection by the model's distance, or by a Delta on so many of the most frequent `words`.

    Each branch has its bootstrap support under all three measures. Nothing is written to the store.
    """
    if measure not in set(ClusterMeasure):
        raise RefusedError(f"There is no measure {measure}. Choose {', '.join(ClusterMeasure)}.")
    if not 0 < words <= MOST_WORDS:
        raise RefusedError(f"A Delta takes 1 to {MOST_WORDS:,} of the most frequent words, not {words:,}.")
    style, references, (name, passages) = named_model(model).model, resolver(store), named(store, selection)
    if len(passages) > MOST_TEXTS:
        raise RefusedError(f"{name} has {len(passages):,} texts, and a dendrogram takes {MOST_TEXTS}. Select fewer.")
    read = read_texts(store, passages, style.reading, progress)
    judged = list(zip(read, caveats_of(style, read), strict=True))
    texts = [text for text, caveat in judged if not caveat]
    left_out = {references.cite(text.passage): caveat for text, caveat in judged if caveat}
    if len(texts) < FEWEST_TEXTS:
        reasons = "".join(f" {text} {caveat}." for text, caveat in list(left_out.items())[:1])
        raise RefusedError(
            f"A dendrogram needs {FEWEST_TEXTS} texts that can be judged, and {name} has {len(texts)}.{reasons}"
        )
    tree = clustered(style, [text.wording for text in texts], ClusterMeasure(measure), words, progress)
    return Clustering(
        model=model,
        measure=ClusterMeasure(measure),
        documents=tuple(text.edition.urn for text in texts),
        references=tuple(references.cite(text.passage) for text in texts),
        authors=tuple(text.edition.author for text in texts),
        quoted_words=tuple(text.quoted for text in texts),
        left_out=left_out,
        trained_on=trained_on(style, texts),
        **tree._asdict(),
    )
