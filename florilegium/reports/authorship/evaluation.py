"""A model's accuracy on works of known authors, as tables."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from florilegium.api.authorship.evaluation import Assessment
from florilegium.reports.authorship.tables import figure, figures_table, left_out_lines, provenance


def assessment_tables(assessment: Assessment) -> Iterator[RenderableType]:
    rows = (
        (
            each.part,
            *(f"{count:,}" for count in (each.authors, each.texts, each.samples)),
            *(figure(area, ".3f") for area in (each.auroc, each.auroc_all_pairs)),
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
            *(figure(share, ".1%") for share in (claim.right, claim.recall)),
            figure(claim.kappa, ".2f"),
        )
        for each in assessment.parts
        for claim in each.claims
    )
    figures_claimed = ("Precision given", "Pairs", "Right", "Recall", "Fleiss's kappa")
    yield figures_table(("Works",), figures_claimed, claims, "Pairs from different works")
    if assessment.seeds == 1:
        yield Text("Kappa needs a model that was trained with several seeds.")
    yield from left_out_lines(assessment.left_out)
    yield Text(provenance(assessment.model, assessment.reference))
