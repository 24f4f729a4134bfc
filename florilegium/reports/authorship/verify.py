"""The answer of `authorship verify`, and its evidence."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from florilegium.api.authorship.verify import Control, StyleVerdict
from florilegium.models.style.evidence import Feature
from florilegium.models.style.features import readable
from florilegium.models.style.verdict import ratio_in_words
from florilegium.reports.authorship.tables import figures_table, provenance, trained_on_lines
from florilegium.schema.style import Answer

_COLOURS = {Answer.SAME: "green", Answer.DIFFERENT: "red", Answer.UNDECIDED: "yellow"}


def style_verdict_report(verdict: StyleVerdict) -> RenderableType:
    return Group(*_answer(verdict), *_evidence(verdict), Text(provenance(verdict.model, verdict.reference)))


def _answer(verdict: StyleVerdict) -> Iterator[RenderableType]:
    yield Text.assemble((verdict.answer.capitalize(), f"bold {_COLOURS[verdict.answer]}"), f". {verdict.reason}")
    if verdict.likelihood_ratio and verdict.interval:
        ratio, low, high = map(ratio_in_words, (verdict.likelihood_ratio, *verdict.interval))
        yield Text(f"Likelihood ratio: {ratio} (90% interval {low} to {high}).")
    elif verdict.forward:
        yield Text("This model gives no likelihood ratio. One that is trained with the default preset does.")
    if verdict.would_help:
        yield from map(Text, ("What would help:", *(f"- {advice}" for advice in verdict.would_help)))


def _evidence(verdict: StyleVerdict) -> Iterator[RenderableType]:
    if not (verdict.forward and verdict.backward and verdict.words and verdict.quoted_words):
        return
    yield Text()
    sides = zip("AB", (verdict.first, verdict.second), verdict.words, verdict.quoted_words, strict=True)
    for letter, name, words, quoted in sides:
        yield Text(f"{letter}: {name} ({words:,} words compared, {quoted:,} quoted words left out)")
    ways = dict.fromkeys(
        f"distance {way.distance:.3g}, precision {way.precision:.2f}" for way in (verdict.forward, verdict.backward)
    )
    yield Text(f"As a pair alone: {'; from B to A, '.join(ways)}.")
    if second := verdict.impostors:
        yield Text(
            f"Impostors score, on samples of {second.words:,} words against the colleagues: {second.score:.2f}. "
            f"Above {second.method.threshold} it speaks for one author, and below that it refutes nothing."
        )
    yield from trained_on_lines(verdict.trained_on)
    if not verdict.colleagues:
        yield Text("No colleagues were found in the store.")
    yield Text()
    if verdict.own_controls or verdict.colleague_controls:
        yield _controls(verdict)
    yield _features([feature for feature in verdict.features if feature.pull > 0], "What they share")
    yield _features([feature for feature in verdict.features if feature.pull < 0], "What sets them apart")


def _control_row(name: str, controls: Sequence[Control]) -> list[str]:
    if ratios := [each.likelihood_ratio for each in controls if each.likelihood_ratio]:
        ends = [ratio_in_words(min(ratios)), ratio_in_words(max(ratios))]
    else:
        ends = [f"{end(each.precision for each in controls):.2f}" for end in (min, max)]
    answers = [each.answer for each in controls]
    order = Answer.SAME, Answer.UNDECIDED, Answer.DIFFERENT
    return [name, *(str(answers.count(answer)) for answer in order), " to ".join(dict.fromkeys(ends))]


def _controls(verdict: StyleVerdict) -> Table:
    rows = [_control_row("The author's own works", verdict.own_controls)] if verdict.own_controls else []
    by_colleague = groupby(verdict.colleague_controls, lambda control: control.colleague)
    rows += (_control_row(name, list(controls)) for name, controls in by_colleague)
    figures = ("Same", "Undecided", "Different", "Likelihood ratios" if verdict.likelihood_ratio else "Precisions")
    return figures_table(
        ("Works",), figures, rows, "The same test of the author's works, and of the nearest colleagues'"
    )


def _features(features: Sequence[Feature], title: str) -> Table:
    rows = (
        (
            readable(each.family, each.name),
            each.family,
            *(f"{rate:.2f}" for rate in (each.first, each.second, each.usual)),
        )
        for each in features
    )
    return figures_table(("Feature", "Kind"), ("A", "B", "Usual"), rows, f"{title}, in 1,000 words")
