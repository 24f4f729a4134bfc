"""The results of the impostors method and its relatives, as tables and as CSV."""

from collections.abc import Iterator, Sequence
from itertools import islice, permutations
from pathlib import Path

import numpy as np
from rich import box
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from florilegium.api.authorship.attribution import Ascription, Baselines, UnmaskingCurve
from florilegium.api.authorship.impostors import ImpostorsTable, ImpostorsVerdict
from florilegium.api.outputs import OutputFile
from florilegium.models.impostors.unmasking import REMOVED, STEPS
from florilegium.reports.authorship.tables import write_table
from florilegium.reports.tables import Cell
from florilegium.schema.impostors import Method

_SHOWN = 20
_HEADER = (
    "document_a",
    "document_b",
    "score",
    "forward",
    "backward",
    "same_author",
    "words",
    "reference_a",
    "reference_b",
)


def _table(names: Sequence[str], figures: Sequence[str]) -> Table:
    return Table(*names, *(Column(figure, justify="right", no_wrap=True) for figure in figures), box=box.SIMPLE_HEAD)


def _add(table: Table, names: Sequence[str], figures: Sequence[float]) -> None:
    table.add_row(*map(Text, names), *(f"{figure:.2f}" for figure in figures))


def _features(method: Method) -> str:
    sizes = " and ".join(f"{size}-grams" for size in method.sizes)
    return f"{method.rounds} rounds of {method.measure} on {method.unit} {sizes}"


def verdict_report(verdict: ImpostorsVerdict) -> RenderableType:
    answer = "Same author" if verdict.same_author else "Not shown to be by one author"
    table = _table(("From", "To"), ("Rounds won",))
    _add(table, (verdict.first, verdict.second), [verdict.forward])
    _add(table, (verdict.second, verdict.first), [verdict.backward])
    return Group(
        Text(f"{answer}: the score is {verdict.score:.2f}, and the threshold {verdict.method.threshold}.", "bold"),
        table,
        Text(
            f"{_features(verdict.method)}, with {verdict.words:,} words of each text "
            f"and impostors from {len(verdict.impostors)} works."
        ),
    )


def scores_report(scores: ImpostorsTable) -> RenderableType:
    """The best pairs, and what was left out."""
    table = _table(("Text", "Text"), ("Words", "Score", "Forward", "Backward"))
    for first, second in islice(scores.ranked(), _SHOWN):
        match = scores.match(first, second)
        names = (scores.references[first], scores.references[second], f"{match.words:,}")
        _add(table, names, (match.score, match.forward, match.backward))
    mutual = scores.mutual[np.triu_indices(len(scores.documents), 1)]
    lines = [
        f"{_features(scores.method)}. Pairs scored: "
        f"{np.isfinite(mutual).sum():,}. Above {scores.method.threshold}: {(mutual > scores.method.threshold).sum():,}."
    ]
    if unscored := np.isnan(mutual).sum():
        lines.append(f"Pairs that are copies or have too few impostors: {unscored:,}.")
    if scores.too_short:
        lines.append(f"Too short: {'; '.join(scores.too_short)}.")
    return Group(table, *map(Text, lines))


def write_scores(scores: ImpostorsTable, output: str | Path | OutputFile) -> None:
    """Every ordered pair. One that has no score has empty cells."""

    def rows() -> Iterator[Sequence[Cell]]:
        for first, second in permutations(range(len(scores.documents)), 2):
            match = scores.match(first, second)
            figures = (match.score, match.forward, match.backward, int(match.same_author), match.words)
            cells = (None,) * len(figures) if np.isnan(match.score) else figures
            yield match.first, match.second, *cells, scores.references[first], scores.references[second]

    write_table(output, _HEADER, rows())


def ascription_report(ascription: Ascription) -> RenderableType:
    method = ascription.method
    answer = f"By {ascription.author}." if ascription.author else f"Don't know: no score is above {method.majority}."
    table = _table(("Candidate",), ("Rounds won",))
    for candidate in ascription.candidates[:_SHOWN]:
        if candidate.score:
            _add(table, [candidate.author], [candidate.score])
    return Group(Text(answer, "bold"), table, Text(f"{_features(method)}, among {len(ascription.candidates)} authors."))


def baselines_report(baselines: Baselines) -> RenderableType:
    table = _table(("Baseline",), ("Value",))
    table.add_row("Cosine similarity", f"{baselines.cosine:.3f}")
    table.add_row("Min-max similarity", f"{baselines.minmax:.3f}")
    if baselines.svm is None:
        return Group(table, Text(baselines.no_svm or ""))
    table.add_row("SVM margin, positive for one author", f"{baselines.svm:+.3f}")
    return table


def unmasking_report(curves: Sequence[UnmaskingCurve]) -> RenderableType:
    table = Table(
        "Words removed", *(Column(Text(curve.second), justify="right") for curve in curves), box=box.SIMPLE_HEAD
    )
    for step in range(STEPS):
        _add(table, [str(step * REMOVED)], [curve.accuracies[step] for curve in curves])
    _add(table, ["Drop"], [curve.drop for curve in curves])
    return Group(table, Text("Accuracy in telling the two texts apart. It falls fastest where they have one author."))
