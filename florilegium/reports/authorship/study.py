"""The tables of the paper's evaluation and of its study of groups."""

from collections.abc import Iterator, Sequence
from statistics import mean, median, pstdev

from rich.console import RenderableType
from rich.text import Text

from florilegium.api.authorship.evaluation import Assessment
from florilegium.api.authorship.study import STANDINGS, GroupVerdict, Study
from florilegium.api.authorship.sweep import SweepRun
from florilegium.reports.authorship.score import (
    company_line,
    figures_table,
    left_out_lines,
    reruns_phrase,
    trained_on_lines,
)
from florilegium.schema.distance import Distance
from florilegium.schema.style import THRESHOLDS

_WIDEST_MATRIX = 12
_BEST_RUNS = 10
_THRESHOLDS = [f"{threshold:.2f}" for threshold in THRESHOLDS]


def _figure(value: float | None, form: str) -> str:
    return "–" if value is None else format(value, form)


def assessment_tables(assessment: Assessment) -> Iterator[RenderableType]:
    rows = (
        (
            each.part,
            *(f"{count:,}" for count in (each.authors, each.texts, each.samples)),
            *(_figure(area, ".3f") for area in (each.auroc, each.auroc_all_pairs)),
        )
        for each in assessment.parts
    )
    figures = ("Authors", "Texts", "Samples", "AUROC", "With pairs within works")
    yield figures_table(("Works",), figures, rows, f"The model {assessment.model}")
    for each in assessment.parts:
        if each.first_false_authors:
            pair = f"{' with '.join(each.first_false_authors)}, at a distance of {each.first_false_distance:.4f}"
            yield Text(f"First false positive among the {each.part} works: {pair}.")
    yield Text()
    claims = (
        (
            each.part,
            f"{claim.threshold:.2f}",
            f"{claim.pairs:,}",
            *(_figure(share, ".1%") for share in (claim.right, claim.recall)),
            _figure(claim.kappa, ".2f"),
        )
        for each in assessment.parts
        for claim in each.claims
    )
    figures_claimed = ("Precision given", "Pairs", "Right", "Recall", "Fleiss's kappa")
    yield figures_table(("Works",), figures_claimed, claims, "Pairs from different works")
    if assessment.seeds == 1:
        yield Text("Kappa needs a model that was trained with several seeds.")
    yield from left_out_lines(assessment.left_out)


def study_tables(study: Study) -> Iterator[RenderableType]:
    verdicts = ((group.name, group.hypothesis or "", group.standing, str(len(group.texts))) for group in study.groups)
    yield figures_table(
        ("Group", "Hypothesis", "Verdict"), ("Texts",), verdicts, f"Verdicts of the model {study.model}"
    )
    rules = (f"{standing}, {share:.0%} of pairs at {threshold}" for standing, threshold, share in STANDINGS)
    yield Text(f"The verdicts need: {'; '.join(rules)}. A group that is unconfirmed is not refuted.")
    for group in study.groups:
        yield from (Text(f"Left out of {group.name}: {name} {caveat}.") for name, caveat in group.left_out.items())
    yield company_line(study.in_company)
    yield from trained_on_lines(study.trained_on)
    if not (tested := [group for group in study.groups if group.pairings]):
        return
    yield Text()
    pairings = [
        (group.name, *(f"{each.share:.0%} ±{100 * each.spread:.0f}" for each in group.pairings)) for group in tested
    ]
    kappas = ("Fleiss's kappa", *(_figure(kappa, ".2f") for _, kappa in study.kappas))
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
