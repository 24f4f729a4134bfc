"""The distances among texts, as tables and as CSV."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import Group, RenderableType
from rich.text import Text

from florilegium.api.authorship.score import Neighbour, StyleScores
from florilegium.api.outputs import OutputFile
from florilegium.reports.authorship.tables import figures_table, provenance, trained_on_lines, write_table
from florilegium.reports.tables import Cell

SHOWN = 20

_CAVEATS_SHOWN = 5
_HEADER = (
    "document_a",
    "document_b",
    "distance",
    "precision",
    "reference_a",
    "reference_b",
    "caveat",
    "model",
    "reference",
)


def scores_report(scores: StyleScores) -> RenderableType:
    nearest = scores.nearest(SHOWN)
    directed = any(scores.precisions[pair].round(2) != scores.precisions[pair[::-1]].round(2) for pair in nearest)
    rows = (
        (
            *(scores.references[each] for each in pair),
            f"{scores.distances[pair]:.3g}",
            *(f"{scores.precisions[way]:.2f}" for way in ((pair, pair[::-1]) if directed else (pair,))),
        )
        for pair in nearest
    )
    precisions = ("Precision A to B", "B to A") if directed else ("Precision",)
    table = figures_table(("A", "B"), ("Distance", *precisions), rows, "The nearest works")
    caveats = [f"{name} {caveat}." for name, caveat in zip(scores.references, scores.caveats, strict=True) if caveat]
    count = len(scores.documents)
    summary = f"Scored {count * (count - 1):,} ordered pairs of {count:,} texts."
    if caveats:
        summary += f" Nothing is claimed of {len(caveats):,}{', among them' * (len(caveats) > _CAVEATS_SHOWN)}:"
    lines = [summary, *caveats[:_CAVEATS_SHOWN]]
    if scores.copies:
        lines.append(
            f"Pairs of which one text is a copy of the other, and nothing is claimed: {len(scores.copies) // 2:,}."
        )
    lines += [
        "The precision is the chance that a pair has one author.",
        provenance(scores.model, scores.reference, sum(scores.quoted_words)),
    ]
    return Group(table, *map(Text, lines), *trained_on_lines(scores.trained_on))


def write_scores(scores: StyleScores, output: str | Path | OutputFile) -> None:
    """Every ordered pair."""
    texts, copies = list(zip(scores.documents, scores.references, scores.caveats, strict=True)), set(scores.copies)

    def rows() -> Iterator[Sequence[Cell]]:
        for number, (urn, name, caveat) in enumerate(texts):
            distances = scores.distances[number].astype(float).round(8).tolist()
            precisions = scores.precisions[number].astype(float).round(4).tolist()
            for other, (other_urn, other_name, other_caveat) in enumerate(texts):
                if other != number:
                    note = f"A {caveat}" if caveat else other_caveat and f"B {other_caveat}"
                    note = "One is a copy of the other" if (number, other) in copies else note
                    figures = distances[other], precisions[other]
                    yield urn, other_urn, *figures, name, other_name, note, scores.model, scores.reference

    write_table(output, _HEADER, rows())


def neighbours_report(neighbours: Sequence[Neighbour]) -> RenderableType:
    rows = ((each.reference, each.author or "", f"{each.distance:.3g}", f"{each.precision:.2f}") for each in neighbours)
    table = figures_table(("Nearest sample of each work", "Author"), ("Distance", "Precision"), rows)
    return Group(table, *(Text(provenance(each.model, each.reference_corpus)) for each in neighbours[:1]))
