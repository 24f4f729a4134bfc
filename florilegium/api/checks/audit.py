"""Auditing an edition's references. Nothing is written."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from florilegium.api.quotations.detection import Texts, bible_beside, feedback, selected, usual_sources
from florilegium.api.texts.passages import resolver
from florilegium.engine.audit import Auditor, Citation, Doubt, Fault
from florilegium.engine.detection import scripture
from florilegium.engine.detection.marks import without_editors_marks
from florilegium.engine.quotations.duplicates import Stored
from florilegium.engine.references.resolver import Resolver
from florilegium.schema.document import Document
from florilegium.schema.errors import RefusedError, UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress, silent
from florilegium.schema.quotation import Alignment, Find, Origin, Quotation, Reuse, State
from florilegium.schema.reference import Granularity, Numbering
from florilegium.schema.selection import Selection
from florilegium.schema.spans import joined
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.fragments import Shelf
from florilegium.store.library import editions
from florilegium.store.quotations import quotations_in

MIN_SCORE = 0.9


class Finding(Value):
    """Something for an editor to look at."""

    fault: Fault
    quoting: Passage
    quoting_reference: str
    quoting_text: str
    quotation: str | None = None
    """The id of the reference at fault, if it is stored."""
    line: int | None = None
    """Its line in the edition's file, if it is marked there."""
    cited: Passage | None = None
    cited_reference: str | None = None
    cited_text: str | None = None
    cause: str | None = None
    """Why the reference does not resolve, or how it may have come about."""
    source: Passage | None = None
    """What the words seem to quote."""
    source_reference: str | None = None
    source_text: str | None = None
    alignment: Alignment = ()
    score: float | None = None
    """The probability that detection gives it."""
    strength: float | None = None
    cited_strength: float | None = None
    """How well the words align with the better source and with the cited one, in nats."""


class Audit(Value):
    documents: int
    references: int
    findings: tuple[Finding, ...]
    """By fault, and then in text order."""


class _Reference(NamedTuple):
    citation: Citation
    quotation: str | None = None
    line: int | None = None
    wording: str | None = None
    cause: str | None = None


def audit(
    store: Store,
    within: Selection,
    against: Selection | None = None,
    *,
    min_score: float = MIN_SCORE,
    numbering: Numbering | str | None = None,
    progress: Progress = silent,
) -> Audit:
    """List the references whose words fit another verse much better, and the quotations that have no reference.

    It checks the stored references and the editors' markup, imported or not, which is read in `numbering`. The sources
    are by default the Bible and every other work that is cited. A missed quotation must score `min_score`. What a
    reviewer has accepted or rejected is not raised again.
    """
    shelf, references = Shelf(editions(store)), resolver(store)
    progress("Reading texts", 0, None)
    quoting = selected(store, references, within)
    stored: dict[str, list[Quotation]] = defaultdict(list)
    for quotation in quotations_in(store, (text.urn for text, _ in quoting)):
        if not quotation.lost:
            stored[quotation.quoting.document].append(quotation)
    given = {
        text.urn: [
            each
            for each in _references(text, stored[text.urn], references, numbering)
            if each.citation.quoting.overlaps(Passage(document=text.urn, spans=spans))
        ]
        for text, spans in quoting
    }
    if against is None:
        cited = {each.citation.source.document for own in given.values() for each in own if each.citation.source}
        against = usual_sources(store, cited)
    sources: Texts = selected(store, references, against)
    if not sources:
        raise RefusedError("No source is loaded. Load a Bible, or name other sources.")
    finds = defaultdict(list)
    unmarked = [(without_editors_marks(text), spans) for text, spans in quoting]
    for find in scripture.borrowings(
        unmarked, sources, bible_beside(store, references, sources), None, feedback(store), progress
    ):
        finds[find.quoting.document].append(find)

    def document(urn: str) -> Document:
        if urn not in shelf.documents:
            shelf.fetch(store, [urn])
        return shelf.documents[urn]

    findings = []
    for done, (text, _) in enumerate(quoting):
        progress("Checking references", done, len(quoting))
        own = given[text.urn]
        rejected = Stored(
            [each for each in stored[text.urn] if each.state is State.INVALID and each.placed], shelf.place_of
        )
        auditor = Auditor(text, [each.citation for each in own], finds[text.urn], references, document)
        for doubt in auditor.doubts(min_score):
            finding = _finding(doubt, None if doubt.citation is None else own[doubt.citation], references, document)
            settled = doubt.source and rejected.parallel_to(Find(quoting=doubt.quoting, source=doubt.source))
            if doubt.fault is Fault.UNRESOLVED or not settled:
                findings.append(finding)
    findings.sort(key=lambda each: (list(Fault).index(each.fault), each.quoting.document, each.quoting.spans))
    return Audit(documents=len(quoting), references=sum(map(len, given.values())), findings=tuple(findings))


def _references(
    text: Document, stored: Sequence[Quotation], references: Resolver, numbering: Numbering | str | None
) -> Iterator[_Reference]:
    """The stored references, and those in the markup that were not imported."""
    lines = {marked.span: marked.line for marked in text.marked}
    allusions = {marked.span for marked in text.marked if marked.allusion}
    imported: set[int] = set()
    for each in stored:
        span = each.quoting.extent
        if each.origin is not Origin.DETECTED or each.state is State.VALID:
            imported.update(each.quoting.offsets())
        if each.state in (State.REFINABLE, State.VALID, State.DISPUTED):
            doubtable = each.state is State.REFINABLE and each.kind is not Reuse.ALLUSION and span not in allusions
            citation = Citation(
                each.quoting.passage, each.source.passage if each.placed else None, doubtable, not each.placed
            )
            yield _Reference(citation, each.id, lines.get(span))
    decided = {offset for each in stored if each.state is State.VALID for offset in each.quoting.offsets()}
    for marked in text.marked:
        quoting = Passage(document=text.urn, spans=(marked.span,))
        try:
            sources = references.plain.for_sources_of(text.urn).resolve_all(marked.reference, numbering)
        except UnresolvedError as error:
            if decided.isdisjoint(quoting.offsets()):
                yield _Reference(Citation(quoting, None, False), None, marked.line, marked.reference, str(error))
            continue
        if imported.isdisjoint(quoting.offsets()):
            yield from (
                _Reference(Citation(quoting, source, not marked.allusion), None, marked.line) for source in sources
            )


def _finding(
    doubt: Doubt, given: _Reference | None, references: Resolver, document: Callable[[str], Document]
) -> Finding:
    def wording(passage: Passage) -> str:
        return document(passage.document).text.quote(passage.spans)

    given = given or _Reference(Citation(doubt.quoting, None, doubtable=False))
    cited = given.citation.source
    return Finding(
        **{name: value for name, value in doubt._asdict().items() if name != "citation"},
        quoting_reference=references.cite(doubt.quoting),
        quoting_text=wording(doubt.quoting),
        quotation=given.quotation,
        line=given.line,
        cause=_likely_cause(cited, doubt.source, references.plain) if cited else given.cause,
        cited=cited,
        cited_reference=references.cite(cited, Granularity.VERSE) if cited else given.wording,
        cited_text=wording(cited) if cited else None,
        source_reference=references.cite(doubt.source, Granularity.VERSE) if doubt.source else None,
        source_text=wording(doubt.source) if doubt.source else None,
    )


def _likely_cause(cited: Passage, source: Passage | None, references: Resolver) -> str | None:
    for numbering in (Numbering.HEBREW, Numbering.ENGLISH):
        with suppress(UnresolvedError):
            if source and references.resolve(references.cite(cited, Granularity.VERSE), numbering).overlaps(source):
                return f"the reference is right in the {numbering.capitalize()} numbering"
    if source and source.document == cited.document and len(joined([source.extent, cited.extent])) == 1:
        return "the words adjoin the cited verse, so the editor's Bible may divide the verses differently"
    return None
