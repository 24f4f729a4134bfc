"""The answer of `authorship verify`, and its evidence."""

from collections.abc import Iterator, Sequence

import numpy as np
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from florilegium.api.authorship.features import Feature
from florilegium.api.authorship.rivals import Likenesses
from florilegium.api.authorship.verify import StyleVerdict
from florilegium.models.style.features import readable
from florilegium.reports.authorship.score import figures_table, reruns_phrase, trained_on_lines
from florilegium.schema.style import Answer, Basis

_COLOURS = {Answer.SAME: "green", Answer.DIFFERENT: "red", Answer.UNDECIDED: "yellow"}
_ALONE = "Measured as two texts alone. Several works of the author, and others of the same kind, decide far more."
_BASES = {
    Basis.SAMPLES: _ALONE,
    Basis.WORKS: _ALONE,
    Basis.OEUVRE: "Measured against the author's works only. Load two or more other authors of the same kind.",
    Basis.RIVALS: "Measured against the author's works and the nearest other authors, who should be of its kind.",
}


def style_verdict_report(verdict: StyleVerdict) -> RenderableType:
    answer = Text.assemble((verdict.answer.capitalize(), f"bold {_COLOURS[verdict.answer]}"), f". {verdict.reason}")
    return Group(answer, *_evidence(verdict))


def _evidence(verdict: StyleVerdict) -> Iterator[RenderableType]:
    if not (verdict.forward and verdict.backward and verdict.words and verdict.basis):
        return
    yield Text()
    sides = zip("AB", (verdict.first, verdict.second), verdict.words, strict=True)
    yield from (Text(f"{letter}: {name} ({words:,} words compared)") for letter, name, words in sides)
    yield Text(_BASES[verdict.basis])
    rows = (
        (name, f"{way.distance:.4f}", f"{way.precision:.2f}", f"{way.farther:.1%}")
        for name, way in (("A to B", verdict.forward), ("B to A", verdict.backward))
    )
    yield figures_table(("Direction",), ("Distance", "Precision", "One author's pairs as far apart"), rows)
    if verdict.likenesses:
        yield _likenesses(verdict.likenesses, *("AB" if verdict.likenesses.text == verdict.first else "BA"))
    tally = ", ".join(f"{verdict.reruns.count(each)} {each}" for each in Answer if each in verdict.reruns)
    yield Text(f"Over {reruns_phrase(verdict.seeds)}: {tally}.")
    if pool := verdict.impostors:
        line = f"{pool.score:.2f} ({pool.forward:.2f} from A, {pool.backward:.2f} from B)"
        yield Text(f"Impostors score: {line}. Above {pool.method.threshold} it speaks for one author.")
    else:
        yield Text(f"No impostors score. {verdict.without_impostors}")
    yield from trained_on_lines(verdict.trained_on)
    yield Text()
    yield _features([feature for feature in verdict.features if feature.pull > 0], "What they share")
    yield _features([feature for feature in verdict.features if feature.pull < 0], "What sets them apart")


def _likenesses(found: Likenesses, text: str, author: str) -> Table:
    own = f"{min(found.own):.3f} to {max(found.own):.3f}, median {np.median(found.own):.3f}"
    rows = [
        (text, f"{found.likeness:.3f}", ""),
        (f"Each of {len(found.own)} works of {author}", own, ""),
        *((rival.name, f"{rival.to_author:.3f}", f"{rival.to_text:.3f}") for rival in found.rivals),
    ]
    return figures_table(("Likeness of",), (f"To {author}", f"To {text}"), rows)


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
