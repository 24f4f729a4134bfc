"""Word-exact bounds for known quotations. The engine proposes them, and an expert accepts or edits them."""

from collections.abc import Iterable, Sequence

from florilegium.api.quotations.decisions import decide, rebound, rulings_on
from florilegium.api.quotations.listing import CitedQuotation, cited, quotations
from florilegium.api.texts.passages import resolver
from florilegium.engine.quotations.sources import one_source
from florilegium.schema.errors import RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress, silent
from florilegium.schema.quotation import Action, Alignment, Decision, Quotation, Reuse, State
from florilegium.schema.reference import Numbering
from florilegium.schema.selection import Selection
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.histories import histories
from florilegium.store.library import changed_meanwhile, documents
from florilegium.store.quotations import quotation as stored_quotation


class Proposal(Value):
    """New bounds for a quotation, not yet stored. Either passage may be discontinuous."""

    quotation: CitedQuotation
    """As it is now."""
    quoting: Passage
    source: Passage
    quoting_reference: str
    source_reference: str
    quoting_text: str
    source_text: str
    alignment: Alignment
    kind: Reuse
    strength: float
    """The rarity of the shared words in nats. Under 10 is often chance; over 25 seldom is."""

    @property
    def changes(self) -> bool:
        return (self.quoting, self.source) != (self.quotation.quoting.passage, self.quotation.source.passage)


class Refinement(Value):
    """What the engine makes of some refinable quotations."""

    proposals: tuple[Proposal, ...]
    exact: tuple[str, ...]
    """The ids of those whose bounds are as it would put them, or as a reviewer put them."""
    unaligned: tuple[str, ...]
    """The ids of those whose texts share too little, or are gone."""


def propose(store: Store, chosen: str | Quotation) -> Proposal | None:
    """Bounds for one quotation, or None if its texts share too little. Nothing is stored."""
    quotation = stored_quotation(store, chosen) if isinstance(chosen, str) else chosen
    return _proposals(store, cited(resolver(store), [quotation]), silent)[0]


def refine(
    store: Store,
    within: Selection | None = None,
    against: Selection | None = None,
    *,
    only: str | None = None,
    numbering: Numbering | str | None = None,
    progress: Progress = silent,
) -> Refinement:
    """Propose bounds for the refinable quotations of a selection. Nothing is stored until `accept_bounds`.

    Bounds that a reviewer has set are left alone, unless `only` names that one quotation by its id.
    """
    if only is None:
        known = quotations(store, within, against, State.REFINABLE, numbering=numbering)
    else:
        known = cited(resolver(store), [stored_quotation(store, only.strip())])
    settled = {each.quotation.id for each in histories(store, () if only else known) if each.has_chosen_bounds}
    unsettled = [each for each in known if each.id not in settled]
    proposals = dict(zip((each.id for each in unsettled), _proposals(store, unsettled, progress), strict=True))
    changed = {key: proposal for key, proposal in proposals.items() if proposal and proposal.changes}
    unaligned = {key: None for key, proposal in proposals.items() if proposal is None}
    return Refinement(
        proposals=tuple(changed.values()),
        exact=tuple(each.id for each in known if each.id not in changed and each.id not in unaligned),
        unaligned=tuple(unaligned),
    )


def accept_bounds(
    store: Store, proposals: Proposal | Iterable[Proposal], *, by: str | None = None, note: str | None = None
) -> list[Decision]:
    """Store proposed bounds: all of them, or none if someone has decided on one since. The states do not change."""
    proposals = [proposals] if isinstance(proposals, Proposal) else list(proposals)
    references = resolver(store)
    for each in proposals:
        for passage, text in ((each.quoting, each.quoting_text), (each.source, each.source_text)):
            words = references.document(passage.document).text
            if passage.extent.stop > len(words) or words.quote(passage.spans) != text:
                raise changed_meanwhile(passage.document)
    rulings = [
        ruling
        for each in proposals
        for ruling in rulings_on(each.quotation, Action.REBOUND, note, quoting=each.quoting, source=each.source)
    ]
    return decide(store, rulings, by=by) if rulings else []


def set_bounds(
    store: Store,
    chosen: str | Quotation,
    *,
    quoting: str | None = None,
    source: str | None = None,
    numbering: Numbering | str | None = None,
    by: str | None = None,
    note: str | None = None,
) -> CitedQuotation:
    """Give either side of a quotation the words that a reference names, such as `Lk 6:45 w2-9, 14-20`."""
    if quoting is None and source is None:
        raise RefusedError("Give a reference for the quoting words, for the source, or for both.")
    references = resolver(store)
    ours = None if quoting is None else references.resolve(quoting, numbering)
    text = (stored_quotation(store, chosen) if isinstance(chosen, str) else chosen).quoting
    sources = references.for_sources_of(text.document) if text.placed else references
    theirs = None if source is None else one_source(sources, source, numbering)
    return cited(references, [rebound(store, chosen, quoting=ours, source=theirs, by=by, note=note)])[0]


def _proposals(store: Store, chosen: Sequence[CitedQuotation], progress: Progress) -> list[Proposal | None]:
    from florilegium.engine.refinement import proposal as engine

    references = resolver(store)
    urns = {side.document for each in chosen if each.placed for side in (each.quoting, each.source)}
    texts = {document.urn: document for document in documents(store, urns)}

    def proposal_for(quotation: CitedQuotation) -> Proposal | None:
        quoting, source = texts[quotation.quoting.document], texts[quotation.source.document]
        found = engine.refine(quoting, quotation.quoting.passage, source, quotation.source.passage)
        if found is None:
            return None
        return Proposal(
            quotation=quotation,
            quoting_reference=references.cite(found.quoting),
            source_reference=references.cite(found.source),
            quoting_text=quoting.text.quote(found.quoting.spans),
            source_text=source.text.quote(found.source.spans),
            **vars(found),
        )

    proposals = []
    for done, quotation in enumerate(chosen):
        progress("Refining", done, len(chosen))
        proposals.append(proposal_for(quotation) if quotation.placed else None)
    return proposals
