"""The precision-recall plot of a parameter sweep (Gesche et al. 2017, figures 36 to 41)."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from florilegium.api.checks.evaluation import Evaluation, Trial
from florilegium.api.outputs import OutputFile
from florilegium.reports.checks.evaluation import by_parameter
from florilegium.schema.errors import InputError, RefusedError

FORMATS = ("png", "svg", "pdf")
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7")
_MARKERS = "os^D"
_F1_LINES = (0.2, 0.4, 0.6, 0.8)


def plot_format(path: str | Path) -> str:
    """The format that a file's name asks for. Call it before a long sweep, to refuse a bad name at once."""
    if (suffix := Path(path).suffix.lower().removeprefix(".")) not in FORMATS:
        raise InputError(path, f"names no kind of picture; end it in .{', .'.join(FORMATS)}")
    return suffix


def plot_sweep(result: Evaluation, path: str | Path | OutputFile) -> None:
    """A row for the raw metrics and one for the refined. Each panel shows the runs by the values of one parameter."""
    output = OutputFile.of(path)
    picture = plot_format(output.path)
    if not result.sweep:
        raise RefusedError("There is nothing to plot. Evaluate with the sweep.")
    parameters = by_parameter(result.sweep)
    crossed = {name: values for name, values in parameters.items() if all(len(runs) > 1 for runs in values.values())}
    curves = {name: values for name, values in parameters.items() if name not in crossed}
    figure = Figure(figsize=(3.6 * (len(crossed) + 1), 7.6), layout="constrained")
    rows = figure.subplots(2, len(crossed) + 1, sharex=True, sharey=True, squeeze=False)
    for metrics, (*panels, last) in zip(("raw", "refined"), rows, strict=True):
        for axes, (name, values) in zip(panels, crossed.items(), strict=True):
            for (value, runs), colour, marker in zip(values.items(), _COLOURS, _MARKERS, strict=False):
                axes.plot(*_points(runs, metrics), marker, color=colour, alpha=0.75, label=value)
            _frame(axes, f"N-grams by {name}")
        _curves(last, curves, metrics)
        _frame(last, "N-gram size, and the default engine")
        panels[0].set_ylabel(f"{metrics.capitalize()} precision")
        for axes in (*panels, last):
            axes.set_xlabel(f"{metrics.capitalize()} recall")
    figure.suptitle(
        f"{len(result.sweep)} runs against {result.raw.known:,} known quotations. Grey lines join equal F1."
    )
    with output.opened() as file:
        figure.savefig(file, format=picture, dpi=130)


def _points(runs: Sequence[Trial], metrics: str) -> tuple[list[float], list[float]]:
    scores = [run.raw if metrics == "raw" else run.refined for run in runs]
    return [each.recall for each in scores], [each.precision for each in scores]


def _curves(axes: Axes, curves: Mapping[str, Mapping[str, Sequence[Trial]]], metrics: str) -> None:
    for (name, values), colour, marker in zip(curves.items(), _COLOURS, _MARKERS, strict=False):
        recalls, precisions = _points([run for (run,) in values.values()], metrics)
        axes.plot(recalls, precisions, marker=marker, markersize=4, color=colour, label=name)
        for value, point in zip(values, zip(recalls, precisions, strict=True), strict=True):
            axes.annotate(value, point, xytext=(5, 1), textcoords="offset points", fontsize=8)


def _frame(axes: Axes, title: str) -> None:
    for f1 in _F1_LINES:
        recall = np.linspace(f1 / (2 - f1), 1)
        axes.plot(recall, f1 * recall / (2 * recall - f1), color="0.87", linewidth=0.8, zorder=0)
        axes.text(1, f1 / (2 - f1), f"{f1}", color="0.55", fontsize=7, ha="right", va="bottom")
    axes.set(xlim=(0, 1.02), ylim=(0, 1.04))
    axes.set_title(title, fontsize=10)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(fontsize=8, framealpha=0.6)
