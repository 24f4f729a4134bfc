"""An evaluation in the console."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from florilegium.api.checks.evaluation import Evaluation, Trial
from florilegium.engine.evaluation.breakdown import Recall
from florilegium.engine.evaluation.ceiling import TERMS, Ceiling
from florilegium.engine.evaluation.metrics import Scores

_CHAINS = 3


def evaluation_tables(result: Evaluation) -> Iterator[RenderableType]:
    texts = f"{result.words:,} words of {result.documents:,} document{'s' * (result.documents != 1)}"
    yield Text(f"{result.finds:,} finds and {result.raw.known:,} known quotations in {texts}.")
    raw = result.raw
    yield Text(
        f"{raw.precision:.0%} of the finds are right (precision), and {raw.recall:.0%} of the known quotations are "
        "found (recall). A find counts as wrong wherever your references lack it, even if it is a true quotation."
    )
    if result.marks_hidden:
        yield Text(
            f"Documents whose quotation marks were hidden, since they give the answers away: {result.marks_hidden:,}."
        )
    if result.passed_over:
        yield Text(f"Documents passed over, having no known quotation: {len(result.passed_over):,}.")
    yield _table(
        ["Counting"],
        ["Precision", "Recall", "F1", "Right", "Wrong", "Accepted\nin review", "Found\ntwice"],
        [
            _scores("best source only (raw)", raw),
            _scores(f"any of up to {result.most_candidates} parallels (refined)", result.refined),
        ],
    )
    yield _recalls("Length in words", result.by_length)
    yield _recalls("Kind", result.by_kind)
    if result.ceiling:
        yield Text(
            "Ceiling: how many of the known quotations share so many words with their source, or so many in a row."
        )
        yield _ceilings(result.ceiling)
    if result.sweep:
        yield Text("Sweep: the best figure of any run with each value.")
        yield _sweep(result.sweep)


def _table(labels: Sequence[str], figures: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    table = Table(*labels, *(Column(heading, justify="right") for heading in figures), box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*map(Text, row))
    return table


def _scores(label: str, scores: Scores) -> list[str]:
    counts = scores.right, scores.wrong, scores.optional, scores.repeated
    return [label, *(f"{share:.3f}" for share in _shares(scores)), *(f"{count:,}" for count in counts)]


def _shares(scores: Scores) -> tuple[float, float, float]:
    return scores.precision, scores.recall, scores.f1


def _recalls(heading: str, recalls: Sequence[Recall]) -> Table:
    rows = ([each.label, f"{each.known:,}", f"{each.found:,}", f"{each.recall:.3f}"] for each in recalls)
    return _table([heading], ["Known", "Found", "Recall"], rows)


def _ceilings(ceilings: Sequence[Ceiling]) -> Table:
    headings = [*map(str, TERMS), *(f"{terms} in\na row" for terms in TERMS[1:_CHAINS])]
    rows = (
        [each.processing, each.counted, *(f"{share:.0%}" for share in (*each.in_common, *each.in_a_row[1:_CHAINS]))]
        for each in ceilings
    )
    return _table(["Processing", "Words"], headings, rows)


def by_parameter(trials: Iterable[Trial]) -> dict[str, dict[str, list[Trial]]]:
    """The runs of a sweep under each value of each parameter."""
    grouped: dict[str, dict[str, list[Trial]]] = {}
    for trial in trials:
        for parameter, value in trial.parameters.items():
            grouped.setdefault(parameter, {}).setdefault(value, []).append(trial)
    return grouped


def _sweep(trials: Sequence[Trial]) -> Table:
    rows = []
    for parameter, values in by_parameter(trials).items():
        for number, (value, runs) in enumerate(values.items()):
            figures = zip(*((*_shares(run.raw), *_shares(run.refined)) for run in runs), strict=True)
            rows.append(["" if number else parameter, value, *(f"{max(column):.3f}" for column in figures)])
    headings = [f"{metrics}\n{figure}" for metrics in ("Raw", "Refined") for figure in ("P", "R", "F1")]
    return _table(["Parameter", "Value"], headings, rows)
