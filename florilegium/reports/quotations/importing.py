"""What an import did."""

from collections.abc import Sequence

from rich.text import Text

from florilegium.api.quotations.importing import ImportReport, Problem

_PROBLEMS_SHOWN = 100


def import_summary(report: ImportReport) -> Text:
    counts = {
        "Added as refinable": report.added,
        "Already stored": report.present,
        "Verdicts recorded": report.verdicts,
        "Notes recorded": report.notes,
        "Kinds or orders changed": report.described,
        "Joins and splits": report.regrouped,
        "Suggestions that this store does not have, passed over": report.withdrawn,
        "Not imported": len(report.problems),
    }
    return Text(" ".join(f"{name}: {count:,}." for name, count in counts.items() if count) or "No reference was found.")


def problem_lines(problems: Sequence[Problem]) -> Text:
    lines = [str(problem) for problem in problems[:_PROBLEMS_SHOWN]]
    if more := len(problems[_PROBLEMS_SHOWN:]):
        lines.append(f"… and {more:,} more, which --format json lists.")
    return Text("\n".join(lines), "red")
