"""Measuring detection against the known quotations in the store. Nothing is written."""

from collections.abc import Iterable
from pathlib import Path

from florilegium.api.quotations.detection import bible_beside, feedback, selected
from florilegium.api.quotations.listing import quotations
from florilegium.api.texts.passages import resolver
from florilegium.engine.detection import scripture
from florilegium.engine.detection.marks import without_editors_marks
from florilegium.engine.detection.settings import Settings
from florilegium.engine.evaluation.breakdown import Recall, by_kind, by_length
from florilegium.engine.evaluation.ceiling import Ceiling, ceilings
from florilegium.engine.evaluation.metrics import MOST_CANDIDATES, ControlSet, Scores
from florilegium.engine.evaluation.sweep import grid
from florilegium.schema.errors import RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress, silent
from florilegium.schema.quotation import Origin, State
from florilegium.schema.reference import Numbering
from florilegium.schema.selection import Selection
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.fragments import Shelf
from florilegium.store.library import editions


class Trial(Value):
    """One run of the sweep."""

    parameters: dict[str, str]
    settings: Settings
    finds: int
    raw: Scores
    refined: Scores


class Evaluation(Value):
    """How detection fares against the known quotations."""

    documents: int
    words: int
    passed_over: tuple[str, ...]
    """The selected documents that have no known quotation of the sources, and so cannot be scored."""
    marks_hidden: int
    """In so many documents the editors' references are what is measured, so their quotation marks were not used."""
    settings: Settings
    finds: int
    raw: Scores
    refined: Scores
    most_candidates: int
    by_length: tuple[Recall, ...]
    by_kind: tuple[Recall, ...]
    missed: tuple[str, ...]
    """The ids of the known quotations that no find has as its best source."""
    ceiling: tuple[Ceiling, ...] = ()
    sweep: tuple[Trial, ...] = ()


def evaluate(
    store: Store,
    within: Selection,
    against: Selection,
    settings: Settings | str = "default",
    *,
    most_candidates: int = MOST_CANDIDATES,
    ceiling: bool = False,
    sweep: bool = False,
    lemma_tables: Iterable[str | Path] = (),
    encoding: str | None = None,
    numbering: Numbering | str | None = None,
    progress: Progress = silent,
) -> Evaluation:
    """Detect afresh, and compare the finds with the quotations that editors and lists gave and no one has rejected.

    Finds that a reviewer accepted are good but not mandatory: they count neither way. `most_candidates` is the
    threshold of the refined metrics. `ceiling` adds the best recall that common terms allow, and `sweep` runs the
    paper's grid of parameters and the default engine at several thresholds.
    """
    if most_candidates < 1:
        raise RefusedError(f"The threshold of candidates cannot be {most_candidates}. Give at least 1.")
    settings = Settings.of(settings) if isinstance(settings, str) else settings
    shelf, references, taught = Shelf(editions(store)), resolver(store), feedback(store, lemma_tables, encoding)
    progress("Reading texts", 0, None)
    chosen, sources = (selected(store, references, side, numbering) for side in (within, against))
    ours, theirs = ([Passage(document=text.urn, spans=spans) for text, spans in side] for side in (chosen, sources))
    standing = quotations(store, ours, theirs, (State.REFINABLE, State.VALID))
    known = [each for each in standing if each.placed and each.origin is not Origin.DETECTED]
    if not known:
        raise RefusedError(
            "The store knows no quotation of those sources in that selection. `florilegium import` loads them."
        )
    scored = {each.quoting.document for each in known}
    quoting = [(without_editors_marks(text), spans) for text, spans in chosen if text.urn in scored]
    shelf.fetch(store, {*scored, *(each.source.document for each in known)})
    texts = dict(shelf.documents)
    shelf.fetch(store, (document.urn for document, _ in sources))
    control = ControlSet(known, [each for each in standing if each.origin is Origin.DETECTED], shelf.place_of)

    bible = bible_beside(store, references, sources)
    finds = scripture.borrowings(quoting, sources, bible, settings, taught, progress)
    raw, found = control.raw(finds)
    runs, trials = list(grid()) if sweep else [], list[Trial]()
    for parameters, varied in runs:
        progress("Sweeping the parameters", len(trials), len(runs))
        tried = scripture.borrowings(quoting, sources, bible, varied, taught)
        scores = {"raw": control.raw(tried).scores, "refined": control.refined(tried, most_candidates).scores}
        trials.append(Trial(parameters=parameters, settings=varied, finds=len(tried), **scores))
    return Evaluation(
        documents=len(quoting),
        words=sum(span.size for _, spans in quoting for span in spans),
        passed_over=tuple(document.urn for document, _ in chosen if document.urn not in scored),
        marks_hidden=sum(bool(text.marked) for text, _ in quoting),
        settings=settings,
        finds=len(finds),
        raw=raw,
        refined=control.refined(finds, most_candidates).scores,
        most_candidates=most_candidates,
        by_length=by_length(known, found),
        by_kind=by_kind(known, found, texts),
        missed=tuple(each.id for each in known if each.id not in found),
        ceiling=tuple(ceilings(known, texts, sources, taught, progress)) if ceiling else (),
        sweep=tuple(trials),
    )
