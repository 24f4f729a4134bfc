"""The verdicts on groups of texts, with their controls and the paper's figures."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from florilegium.api.authorship.study import GroupVerdict, Study
from florilegium.models.style.groups import SIGNIFICANCE, STANDINGS
from florilegium.reports.authorship.evaluation import assessment_tables
from florilegium.reports.authorship.tables import figure, figures_table, provenance, reruns_phrase, trained_on_lines
from florilegium.schema.style import THRESHOLDS

_WIDEST_MATRIX = 12
_THRESHOLDS = [f"{threshold:.2f}" for threshold in THRESHOLDS]


def _verdicts(study: Study) -> Iterator[RenderableType]:
    rows = (
        (
            group.name,
            group.hypothesis or "",
            Text(group.standing, "bold"),
            group.raw_standing,
            str(len(group.texts)),
            f"{controls.as_close:,} of {controls.groups:,}" if (controls := group.controls) else "–",
            figure(controls.confirmed if controls else None, ".0%"),
        )
        for group in study.groups
    )
    figures = ("Texts", "Controls as close", "Controls that the raw figures confirm")
    yield figures_table(("Group", "Hypothesis", "Verdict", "By the raw figures"), figures, rows)
    rules = (f"{standing}, {share:.0%} of pairs at {threshold}" for standing, threshold, share in STANDINGS)
    yield Text(
        "Controls are random groups of the same size and kind. A verdict needs a group to be closer than "
        f"{1 - SIGNIFICANCE:.0%} of them. The raw figures need: {'; '.join(rules)}. Unconfirmed is not refuted."
    )
    for group in study.groups:
        if group.controls and not group.controls.are_enough:
            yield Text(f"{group.name} has too few controls to be confirmed. Load more texts of its kind by others.")
        yield from (Text(f"Left out of {group.name}: {name} {caveat}.") for name, caveat in group.left_out.items())
    yield Text(provenance(study.model, study.reference, study.quoted_words))
    yield from trained_on_lines(study.trained_on)


def study_tables(study: Study) -> Iterator[RenderableType]:
    yield from _verdicts(study)
    if not (tested := [group for group in study.groups if group.pairings]):
        return
    yield Text()
    pairings = [
        (group.name, *(f"{each.share:.0%} ±{100 * each.spread:.0f}" for each in group.pairings)) for group in tested
    ]
    kappas = ("Fleiss's kappa", *(figure(kappa, ".2f") for _, kappa in study.kappas))
    yield figures_table(("Group",), _THRESHOLDS, [*pairings, kappas], "Pairs that reach each precision")
    yield Text(f"The standard deviations and kappa are over {reruns_phrase(study.seeds)}.\n")
    yield from (_matrix(group) for group in tested if len(group.texts) <= _WIDEST_MATRIX)
    if study.assessment:
        yield from assessment_tables(study.assessment)


def _matrix(group: GroupVerdict) -> RenderableType:
    def cell(precision: float) -> Text:
        return Text(f"{precision:.2f}", "bold green" if precision >= 0.9 else "" if precision >= 0.75 else "dim")

    rows = (
        (f"({row + 1}) {name}", *("" if row == column else cell(each) for column, each in enumerate(precisions)))
        for row, (name, precisions) in enumerate(zip(group.texts, group.precisions, strict=True))
    )
    numbers = [f"({number + 1})" for number in range(len(group.texts))]
    return figures_table(("Precision from",), numbers, rows, group.name)
