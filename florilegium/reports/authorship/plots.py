"""The figures of Clérice and Glaise 2023, the rolling view and the dendrogram."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from statistics import mean

import numpy as np
from matplotlib import colormaps, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from florilegium.api.authorship.cluster import Clustering
from florilegium.api.authorship.evaluation import Assessment
from florilegium.api.authorship.rolling import RollingStyle
from florilegium.api.authorship.study import Study
from florilegium.api.authorship.sweep import SweepRun
from florilegium.api.outputs import OutputFile
from florilegium.models.style.assessment import PartAssessment
from florilegium.models.style.breaks import BREAK
from florilegium.reports.authorship.cluster import MEASURES, support_label
from florilegium.reports.authorship.tables import provenance, reruns_phrase
from florilegium.reports.checks.evaluation_plot import plot_format
from florilegium.schema.distance import Distance
from florilegium.schema.style import THRESHOLDS
from florilegium.store.connection import Store

# A title with dollar signs is not a formula.
_plain_text = rc_context({"text.parse_math": False})

_LABEL = 45
_NUMBERED_UP_TO = 25
_LARGEST_MATRIX = 150
_STYLES = [(marker, colour) for marker, colour in product("os^", range(10))]


def picture_file(output: str | Path | OutputFile) -> OutputFile:
    """Call it before a long job, to refuse a bad name at once."""
    plot_format((file := OutputFile.of(output)).path)
    return file


@dataclass(frozen=True)
class PlotFolder:
    """A folder for a study's plots. Make it before the job: any file that a plot might replace is checked at once."""

    path: str | Path
    store: Store | None = None
    force: bool = False
    format: str = "png"

    def __post_init__(self) -> None:
        for pattern in ("pairing", "precision-*", "map", "roc"):
            for file in Path(self.path).expanduser().glob(f"{pattern}.{self.format}"):
                self.file(file.stem)

    @classmethod
    def of(cls, folder: "str | Path | PlotFolder") -> "PlotFolder":
        return folder if isinstance(folder, PlotFolder) else cls(folder)

    def file(self, name: str) -> OutputFile:
        return OutputFile(Path(self.path) / f"{name}.{self.format}", self.store, self.force)


def _save(figure: Figure, output: str | Path | OutputFile, footer: str = "") -> Path:
    target = picture_file(output)
    figure.supxlabel(footer, fontsize=8, color="grey")
    with target.opened() as file:
        figure.savefig(file, format=plot_format(target.path), dpi=130)
    return Path(target.path)


def _short(label: str) -> str:
    """Titles of one series differ at their ends."""
    return label if len(label) <= _LABEL else f"{label[: _LABEL - 16]}…{label[-15:]}"


def _heat(axes: Axes, values: ArrayLike, rows: Sequence[str], columns: Sequence[str], top: float, form: str) -> None:
    grid = np.asarray(values, float)
    image = axes.imshow(grid, cmap="Blues", vmin=0, vmax=top, aspect="auto")
    axes.set_yticks(range(len(rows)), rows)
    axes.set_xticks(range(len(columns)), columns, rotation=90 * (len(columns) > _NUMBERED_UP_TO))
    if len(columns) > _NUMBERED_UP_TO:
        axes.figure.colorbar(image, ax=axes, shrink=0.5)
        axes.tick_params(labelsize=7)
        return
    for (row, column), value in np.ndenumerate(grid):
        if not np.isnan(value):
            colour = "white" if value > top / 2 else "black"
            axes.text(column, row, format(value, form), ha="center", va="center", color=colour, fontsize=9)


def _precision_matrix(texts: Sequence[str], precisions: Sequence[Sequence[float]], title: str) -> Figure:
    side = len(texts) * (0.45 if len(texts) <= _NUMBERED_UP_TO else 0.16)
    figure = Figure(figsize=(side + 5, side + 1.4), layout="constrained")
    axes = figure.subplots()
    numbers = [f"({number + 1})" for number in range(len(texts))]
    labels = [f"{_short(text)}  {number}" for number, text in zip(numbers, texts, strict=True)]
    _heat(axes, np.where(np.eye(len(texts), dtype=bool), np.nan, precisions), labels, numbers, 1, ".2f")
    figure.suptitle(f"{_short(title)}: precision from each row to each column")
    return figure


def _pairing_maps(study: Study) -> Figure:
    groups = [group for group in study.groups if group.pairings]
    figure = Figure(figsize=(13, min(60, 0.35 * len(groups) + 1.8)), layout="constrained")
    panels = {
        "share": "Pairs that reach the precision, in %",
        "mean": "Mean of the reruns",
        "spread": "Their standard deviation",
    }
    for axes, (field, title) in zip(figure.subplots(1, 3, sharey=True), panels.items(), strict=True):
        values = [[100 * getattr(pairing, field) for pairing in group.pairings] for group in groups]
        names, thresholds = [_short(group.name) for group in groups], [f"{each:.2f}" for each in THRESHOLDS]
        _heat(axes, values, names, thresholds, 50 if field == "spread" else 100, ".0f")
        axes.set(title=title, xlabel="Precision threshold")
    figure.suptitle(f"Pairing percentage, with {reruns_phrase(study.seeds)}")
    return figure


@_plain_text
def plot_study(study: Study, folder: str | Path | PlotFolder) -> list[Path]:
    """Write the pairing maps, a precision matrix for each group and one for all, and any assessment's plots."""
    folder, written, footer = PlotFolder.of(folder), [], provenance(study.model, study.reference)
    if any(group.pairings for group in study.groups):
        written.append(_save(_pairing_maps(study), folder.file("pairing"), footer))
    matrices = {"all": (study.texts, study.precisions, "All the texts")}
    for number, group in enumerate(study.groups, 1):
        name = re.sub(r"\W+", "-", group.name)[:_LABEL]
        matrices[f"{number}-{name}"] = group.texts, group.precisions, group.name
    for name, (texts, precisions, title) in matrices.items():
        if 1 < len(texts) <= _LARGEST_MATRIX:
            written.append(_save(_precision_matrix(texts, precisions, title), folder.file(f"precision-{name}"), footer))
    return written + (plot_assessment(study.assessment, folder) if study.assessment else [])


def _roc_curves(parts: Sequence[PartAssessment]) -> Figure:
    figure = Figure(figsize=(4.6 * len(parts), 4.8), layout="constrained")
    for axes, part in zip(figure.subplots(1, len(parts), squeeze=False)[0], parts, strict=True):
        false, true, distances = np.array(part.roc).T
        axes.plot([0, 1], [0, 1], color="lightgrey")
        axes.plot([0, *false], [0, *true])
        for place in np.unique(np.searchsorted(false + true, [0.3, 0.6, 0.9, 1.2, 1.6])):
            point = false[place], true[place]
            axes.plot(*point, "o", color="C0")
            axes.annotate(f"{distances[place]:.2g}", point, xytext=(7, -11), textcoords="offset points")
        title = f"{part.part.capitalize()} works: AUROC {part.auroc:.3f}"
        axes.set(title=title, xlabel="False positive rate (marks give the distance)", ylabel="True positive rate")
    return figure


def _maps(parts: Sequence[PartAssessment]) -> Figure:
    figure = Figure(figsize=(10, 6 * len(parts)), layout="constrained")
    for axes, part in zip(figure.subplots(len(parts), squeeze=False)[:, 0], parts, strict=True):
        authors, across, up = (np.array(column) for column in zip(*part.map, strict=True))
        named = [author for author, _ in Counter(authors.tolist()).most_common(len(_STYLES))]
        if (rest := ~np.isin(authors, named)).any():
            axes.plot(across[rest], up[rest], ".", color="lightgrey", label="Others")
        for author, (marker, colour) in zip(named, _STYLES, strict=False):
            own = authors == author
            axes.plot(across[own], up[own], marker, color=colormaps["tab10"](colour), alpha=0.8, label=_short(author))
        axes.set(title=f"Samples of the {part.part} works", xticks=[], yticks=[])
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), fontsize=8, frameon=False)
    return figure


@_plain_text
def plot_assessment(assessment: Assessment, folder: str | Path | PlotFolder) -> list[Path]:
    """Write a map of the samples and the ROC curves."""
    folder, footer = PlotFolder.of(folder), provenance(assessment.model, assessment.reference)
    written = [_save(_maps(assessment.parts), folder.file("map"), footer)]
    if curves := [part for part in assessment.parts if part.roc]:
        written.append(_save(_roc_curves(curves), folder.file("roc"), footer))
    return written


@_plain_text
def plot_style_sweep(runs: Sequence[SweepRun], path: str | Path | OutputFile) -> None:
    """For each kind of feature, the AUROC at each number of them, averaged over the other choices."""
    figure = Figure(figsize=(12, 4), layout="constrained")
    kinds = {"words": "Words", "affixes": "Affixes", "pos_trigrams": "POS trigrams"}
    for axes, (kind, label) in zip(figure.subplots(1, 3, sharey=True), kinds.items(), strict=True):
        sizes = sorted({getattr(run.network, kind) for run in runs})
        for (colour, distance), (part, line) in product(enumerate(Distance), (("dev", "o-"), ("test", "s--"))):
            if own := [run for run in runs if run.network.distance is distance]:
                alike = ([run for run in own if getattr(run.network, kind) == size] for size in sizes)
                areas = [mean(area for run in group for area in getattr(run, part)) for group in alike]
                axes.plot(sizes, areas, line, color=f"C{colour}", label=f"{distance}, {part}")
        axes.set(xlabel=label, xticks=sizes)
    figure.axes[0].set_ylabel("Mean AUROC")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside right upper", frameon=False)
    _save(figure, path)


@_plain_text
def plot_rolling(rolling: RollingStyle, path: str | Path | OutputFile) -> None:
    panels = 1 + bool(rolling.candidates)
    figure = Figure(figsize=(11, 1.5 + 2.6 * panels), layout="constrained")
    change, *others = figure.subplots(panels, sharex=True, squeeze=False)[:, 0]
    offsets = [position.offset for position in rolling.positions]
    change.plot(offsets, np.array([position.change for position in rolling.positions], float), color="black")
    change.axhline(1 - BREAK, color="lightgrey")
    change.annotate(
        "A peak above this is a break", (0.01, 1.02 - BREAK), xycoords=("axes fraction", "data"), color="grey"
    )
    change.set(title=rolling.reference, ylabel="Change of style", ylim=(-0.03, 1.03))
    for position, axes in product((position for position in rolling.positions if position.is_break), figure.axes):
        axes.axvline(position.offset, color="C3", linestyle=":")
    for axes in others:
        lines = axes.plot(offsets, [position.precisions for position in rolling.positions])
        axes.legend(lines, map(_short, rolling.candidates), loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
        axes.set(ylabel="Chance of each candidate", ylim=(-0.03, 1.03))
    ticks = rolling.positions[:: -(-len(offsets) // 14)]
    figure.axes[-1].set_xticks([each.offset for each in ticks], [each.reference.split()[-1] for each in ticks])
    figure.axes[-1].set_xlabel("Place in the text")
    _save(figure, path, provenance(rolling.model, rolling.reference_corpus))


@_plain_text
def plot_dendrogram(clustering: Clustering, path: str | Path | OutputFile) -> None:
    """The texts are coloured by author, and each branch is labelled with its bootstrap support."""
    from scipy.cluster.hierarchy import dendrogram

    count, sizes, joins = len(clustering.references), [1] * len(clustering.references), []
    for branch in clustering.branches:
        sizes.append(sizes[branch.left] + sizes[branch.right])
        joins.append((branch.left, branch.right, branch.height, sizes[-1]))
    figure = Figure(figsize=(11, 1.8 + 0.28 * count), layout="constrained")
    axes, names = figure.subplots(), zip(clustering.authors, clustering.references, strict=True)
    labels = [f"{_short(author)}: {_short(text)}" if author else _short(text) for author, text in names]
    drawn = dendrogram(
        np.array(joins, float),
        orientation="left",
        labels=labels,
        link_color_func=lambda _: "grey",
        leaf_font_size=9,
        ax=axes,
    )
    authors = [author for author, _ in Counter(filter(None, clustering.authors)).most_common(10)]
    for label, text in zip(axes.get_yticklabels(), drawn["leaves"], strict=True):
        label.set_color(f"C{authors.index(author)}" if (author := clustering.authors[text]) in authors else "black")
    # SciPy sets the leaves 10 apart, from 5.
    places = (10.0 * np.argsort(drawn["leaves"]) + 5).tolist()
    for branch in clustering.branches:
        places.append((places[branch.left] + places[branch.right]) / 2)
        if branch is not clustering.branches[-1]:
            axes.annotate(
                support_label(branch),
                (branch.height, places[-1]),
                (-2, 2),
                textcoords="offset points",
                ha="right",
                fontsize=7,
            )
    axes.spines[["left", "top", "right"]].set_visible(False)
    axes.set(xlabel=f"Distance: {MEASURES[clustering.measure]}, average linkage")
    axes.set_title(f"Bootstrap support in %: {' / '.join(MEASURES.values())}", fontsize=10)
    _save(
        figure, path, f"{provenance(clustering.model, clustering.reference)} Deltas on {len(clustering.words):,} words."
    )
