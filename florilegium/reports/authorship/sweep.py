"""The search of features and distances, as the paper's tables."""

from collections.abc import Iterator, Sequence
from statistics import mean, median, pstdev

from rich.console import RenderableType

from florilegium.api.authorship.sweep import SweepRun
from florilegium.reports.authorship.tables import figures_table
from florilegium.schema.distance import Distance

_BEST_RUNS = 10


def _percent(values: Sequence[float]) -> str:
    return f"{100 * mean(values):.2f} ±{100 * pstdev(values):.2f}"


def sweep_tables(runs: Sequence[SweepRun]) -> Iterator[RenderableType]:
    """The paper's appendix B, and its Table 2."""
    best = (
        (
            run.network.distance,
            *map(str, (run.network.pos_trigrams, run.network.words, run.network.affixes)),
            _percent(run.dev),
            _percent(run.test),
        )
        for run in runs[:_BEST_RUNS]
    )
    yield figures_table(("Distance",), ("POS", "Words", "Affixes", "Dev", "Test"), best, "Best AUROC on dev, in %")
    rows = []
    for distance in Distance:
        if own := [run for run in runs if run.network.distance is distance]:
            gaps = [abs(dev - test) for run in own for dev, test in zip(run.dev, run.test, strict=True)]
            spreads = [pstdev(run.dev) for run in own], [pstdev(run.test) for run in own]
            rows.append((distance, *map(_percent, (*spreads, gaps)), f"{100 * median(gaps):.2f}"))
    figures = ("Over seeds, dev", "Over seeds, test", "From dev to test", "Its median")
    yield figures_table(("Distance",), figures, rows, "How much the AUROC varies, in points")
