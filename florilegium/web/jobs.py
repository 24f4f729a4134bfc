"""Long jobs, which run one at a time behind a page that shows their progress and can cancel them."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from threading import Lock, Thread

from flask import Blueprint, abort, current_app
from rich.console import RenderableType
from werkzeug import Response

from florilegium.schema.errors import FlorilegiumError
from florilegium.schema.progress import Progress
from florilegium.web.room import go_to, page

pages = Blueprint("jobs", __name__)


class Stage(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    CANCELLED = "cancelled"
    FAILED = "failed"


@dataclass(frozen=True)
class Outcome:
    result: object
    report: RenderableType
    values: Mapping[str, object] = field(default_factory=dict)
    """What the page needs to offer the next step."""


class _Cancelled(KeyboardInterrupt):
    """A job stops as it does for Ctrl-C, with nothing half stored."""


@dataclass
class Job:
    title: str
    template: str
    stage: Stage = Stage.WAITING
    step: tuple[str, int, int | None] = ("Starting", 0, None)
    cancelling: bool = False
    outcome: Outcome | None = None
    error: str | None = None

    @property
    def is_over(self) -> bool:
        return self.stage not in (Stage.WAITING, Stage.RUNNING)

    def progress(self, step: str, done: int, total: int | None) -> None:
        if self.cancelling:
            raise _Cancelled
        self.step = step, done, total

    def run(self, work: Callable[[Progress], Outcome], turn: Lock) -> None:
        stage = Stage.FAILED
        try:
            with turn:
                self.stage = Stage.RUNNING
                self.progress(*self.step)
                self.outcome, stage = work(self.progress), Stage.DONE
        except _Cancelled:
            stage = Stage.CANCELLED
        except (FlorilegiumError, OSError) as error:
            self.error = str(error)
        finally:
            self.stage = stage


@dataclass
class Jobs:
    by_id: dict[str, Job] = field(default_factory=dict)
    turn: Lock = field(default_factory=Lock)


def jobs() -> Jobs:
    own: Jobs = current_app.extensions["jobs"]
    return own


def start(title: str, work: Callable[[Progress], Outcome], template: str = "job.html") -> Response:
    """Begin some work, and go to its page."""
    id, job = secrets.token_hex(6), Job(title, template)
    jobs().by_id[id] = job
    Thread(target=job.run, args=(work, jobs().turn), daemon=True).start()
    return go_to("jobs.show", {"id": id})


def _job(id: str) -> Job:
    return jobs().by_id.get(id) or abort(404, "That job ended with an earlier run of the reading room.")


@pages.get("/jobs/<id>")
def show(id: str) -> Response:
    job = _job(id)
    stage, outcome = job.stage, job.outcome
    data = {"stage": stage, "step": job.step, "error": job.error, "result": outcome and outcome.result}
    return page(job.template, data, id=id, job=job, outcome=outcome)


@pages.post("/jobs/<id>/cancel")
def cancel(id: str) -> Response:
    _job(id).cancelling = True
    return go_to("jobs.show", {"id": id})
