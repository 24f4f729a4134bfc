"""What a load did."""

from collections import Counter

from rich.console import Group
from rich.text import Text

from florilegium.api.texts.loading import LoadReport, Outcome, Remark


def load_summary(report: LoadReport) -> Group:
    counts = Counter(loaded.outcome for loaded in report.documents)
    written = [loaded for loaded in report.documents if loaded.outcome is not Outcome.UNCHANGED]
    parts = [f"{counts[outcome]:,} {outcome}" for outcome in Outcome if counts[outcome]] or ["none loaded"]
    words = sum(loaded.words for loaded in written)
    lines = [Text(f"Note: {_placed(note)}", style="dim") for note in report.notes]
    lines.append(
        Text(f"Documents: {', '.join(parts)}. {words:,} words stored in {report.seconds:.1f} s.", style="bold")
    )
    if lost := sum(loaded.lost for loaded in written):
        lines.append(Text(f"The words of {lost:,} sides of quotations are gone. They are kept and flagged.", "yellow"))
    if marked := sum(loaded.marked for loaded in written):
        lines.append(Text(f"The editors marked {marked:,} references. `florilegium import --in` brings them in."))
    return Group(*lines)


def failures(report: LoadReport) -> Group:
    return Group(*(Text(f"Error: {_placed(failure)}", style="red") for failure in report.failures))


def _placed(remark: Remark) -> str:
    return f"{remark.file}{'' if remark.line is None else f', line {remark.line}'}: {remark.message}"
