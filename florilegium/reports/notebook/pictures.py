"""The plots that go with a result."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BytesIO
from typing import BinaryIO

import florilegium as fl
from florilegium.api.outputs import OutputFile
from florilegium.reports.authorship import plots


@dataclass(frozen=True)
class _Picture(OutputFile):
    """Stands for a file, and keeps what is written to it in memory."""

    drawn: list[bytes] = field(default_factory=list)

    def _check(self) -> None:
        """No file is replaced."""

    @contextmanager
    def opened(self, *, holds_work: bool = False) -> Iterator[BinaryIO]:
        yield (file := BytesIO())
        self.drawn.append(file.getvalue())


class _Pictures(plots.PlotFolder):
    def __init__(self, picture: _Picture) -> None:
        self._picture = picture

    def file(self, name: str) -> OutputFile:
        return self._picture


def pictures(result: object) -> list[bytes]:
    """As PNG. Most results have none."""
    picture = _Picture("plot.png", None)
    match result:
        case fl.Clustering():
            plots.plot_dendrogram(result, picture)
        case fl.RollingStyle():
            plots.plot_rolling(result, picture)
        case fl.Study():
            plots.plot_study(result, _Pictures(picture))
        case fl.Assessment():
            plots.plot_assessment(result, _Pictures(picture))
        case fl.Evaluation() if result.sweep:
            fl.plot_sweep(result, picture)
        case [fl.SweepRun(), *_] if isinstance(result, list):
            plots.plot_style_sweep(result, picture)
    return picture.drawn
