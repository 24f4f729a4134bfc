"""A dendrogram in the terminal, and its feature table and distance matrix as CSV."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from rich.console import Group, RenderableType
from rich.text import Text
from rich.tree import Tree

from florilegium.api.authorship.cluster import Clustering
from florilegium.api.outputs import OutputFile
from florilegium.models.style.dendrogram import REPLICATES, Branch
from florilegium.reports.authorship.tables import figures_table, provenance, trained_on_lines, write_table
from florilegium.schema.distance import ClusterMeasure
from florilegium.schema.style import Figures

MEASURES = {
    ClusterMeasure.MODEL: "the model",
    ClusterMeasure.BURROWS: "Burrows's Delta",
    ClusterMeasure.COSINE: "Cosine Delta",
}

_MAJORITY = 0.5


def support_label(branch: Branch) -> str:
    return " / ".join(f"{100 * branch.support[measure]:.0f}" for measure in MEASURES)


def _consensus(clustering: Clustering) -> Tree:
    """The branches that most of the bootstrap trees have."""
    root, count = Tree(Text(f"Clustered by {MEASURES[clustering.measure]}", "bold")), len(clustering.references)
    waiting = [(root, 2 * count - 2)]
    while waiting:
        parent, number = waiting.pop()
        if number < count:
            author = clustering.authors[number]
            parent.add(Text.assemble(clustering.references[number], (f" ({author})" if author else "", "dim")))
            continue
        branch = clustering.branches[number - count]
        if branch is not clustering.branches[-1] and branch.support[clustering.measure] >= _MAJORITY:
            parent = parent.add(Text(support_label(branch), "cyan"))
        waiting += [(parent, branch.right), (parent, branch.left)]
    return root


def _nearest(clustering: Clustering) -> Iterator[RenderableType]:
    others = np.diag(np.full(len(clustering.references), np.inf))
    nearest = {measure: (clustering.distances[measure] + others).argmin(axis=1).tolist() for measure in MEASURES}
    names, authors = clustering.references, clustering.authors
    rows = ((name, *(names[each[row]] for each in nearest.values())) for row, name in enumerate(names))
    yield figures_table(("Text", *(f"Nearest by {name}" for name in MEASURES.values())), (), rows)
    if known := [row for row, author in enumerate(authors) if author and authors.count(author) > 1]:
        counts = (
            f"{sum(authors[nearest[measure][row]] == authors[row] for row in known)} by {name}"
            for measure, name in MEASURES.items()
        )
        yield Text(
            f"Of {len(known)} texts whose author has another here, the nearest is the author's: {', '.join(counts)}."
        )


def clustering_report(clustering: Clustering) -> RenderableType:
    legend = (
        f"The figures say in how many of {REPLICATES} resamplings of the texts a branch appears, by "
        f"{' / '.join(MEASURES.values())}. A branch that most lack is not drawn."
    )
    lines = [f"Left out: {name} {caveat}." for name, caveat in clustering.left_out.items()]
    lines.append(f"The Deltas count the {len(clustering.words):,} most frequent words, and depend on the selection.")
    lines.append(provenance(clustering.model, clustering.reference, sum(clustering.quoted_words)))
    notes = *map(Text, lines), *trained_on_lines(clustering.trained_on)
    return Group(_consensus(clustering), Text(legend), *_nearest(clustering), *notes)


def _write(output: str | Path | OutputFile, names: Sequence[str], columns: Sequence[str], figures: Figures) -> None:
    rows = ((name, *row) for name, row in zip(names, figures.astype(float).round(6).tolist(), strict=True))
    write_table(output, ("text", *columns), rows)


def write_frequencies(clustering: Clustering, output: str | Path | OutputFile) -> None:
    """A row for each text and a column for each word, in per cent."""
    _write(output, clustering.references, clustering.words, clustering.frequencies)


def write_distances(clustering: Clustering, output: str | Path | OutputFile) -> None:
    """The square matrix of the measure on which the tree is built."""
    _write(output, clustering.references, clustering.references, clustering.distances[clustering.measure])
