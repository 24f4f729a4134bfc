"""Listing stored quotations, with references that people can read."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache

from florilegium.api.texts.passages import resolver
from florilegium.engine.quotations.sources import work_and_place
from florilegium.engine.references.resolver import Resolver
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Fragment, Quotation, State
from florilegium.schema.reference import Granularity, Numbering
from florilegium.schema.selection import Selection, items_of
from florilegium.schema.spans import Span, extent
from florilegium.store.connection import Store
from florilegium.store.histories import histories
from florilegium.store.quotations import quotation as stored_quotation
from florilegium.store.quotations import quotations_in, quotations_of, quoted_documents
from florilegium.system.bulk import in_bulk
from florilegium.text.books import PART_OF

NOT_REJECTED = (State.REFINABLE, State.SUGGESTED, State.VALID, State.DISPUTED)


class CitedQuotation(Quotation):
    """A quotation with the references of its two sides."""

    quoting_reference: str
    source_reference: str
    disagreement: str | None = None
    """If it is disputed, who says what: `anna: valid; bruno: invalid`."""


@in_bulk()
def quotations(
    store: Store,
    within: Selection | None = None,
    against: Selection | None = None,
    states: State | str | Iterable[State | str] = NOT_REJECTED,
    min_score: float | None = None,
    *,
    max_score: float | None = None,
    numbering: Numbering | str | None = None,
    granularity: Granularity | str = Granularity.WORD,
) -> list[CitedQuotation]:
    """The quotations made `within` one selection of words in another, in text order.

    `against` takes in every edition of what it selects, Greek or Latin. The limits on the score apply to suggestions
    only, since an editor's or a reviewer's word does not depend on it. Quotations whose words are gone are listed too,
    with `lost` set, and the URN of a removed document still selects them. `numbering` is that of the selections.
    """
    chosen = selected_quotations(store, within, against, states, min_score, max_score=max_score, numbering=numbering)
    return _with_disagreements(store, cited(resolver(store), chosen, granularity))


@in_bulk()
def selected_quotations(
    store: Store,
    within: Selection | None,
    against: Selection | None,
    states: State | str | Iterable[State | str] = NOT_REJECTED,
    min_score: float | None = None,
    *,
    max_score: float | None = None,
    numbering: Numbering | str | None = None,
) -> list[Quotation]:
    """The same without their references, which take longer than reading them."""
    references = resolver(store)
    wanted = [State(state) for state in ([states] if isinstance(states, str) else states)]
    quoting = None if within is None else Scope(store, references, within, numbering)
    sources = None if against is None else Scope(store, references, against, numbering)

    def is_wanted(quotation: Quotation) -> bool:
        score = quotation.score if quotation.state is State.SUGGESTED else None
        return (
            (score is None or min_score is None or score >= min_score)
            and (score is None or max_score is None or score <= max_score)
            and (quoting is None or quoting.holds(quotation.quoting))
            and (sources is None or sources.holds_in_any_edition(quotation.source))
        )

    if sources and not quoting:
        urns = sources.urns_of_any_edition(store)
        stored = quotations_of(store, urns, wanted, sources.extents(urns))
    else:
        stored = quotations_in(store, quoting.urns if quoting else None, wanted)
    return list(filter(is_wanted, stored))


def quotation(store: Store, quotation_id: str) -> CitedQuotation:
    """One quotation as it now is."""
    return _with_disagreements(store, cited(resolver(store), [stored_quotation(store, quotation_id.strip())]))[0]


def _with_disagreements(store: Store, chosen: list[CitedQuotation]) -> list[CitedQuotation]:
    disputed = histories(store, (each for each in chosen if each.state is State.DISPUTED))
    views = {history.quotation.id: {"disagreement": history.reviewers} for history in disputed}
    return [each.model_copy(update=views[each.id]) if each.id in views else each for each in chosen]


def cited(
    references: Resolver, stored: Iterable[Quotation], granularity: Granularity | str = Granularity.WORD
) -> list[CitedQuotation]:
    """The quotations with their references."""
    cite = citer(references, Granularity(granularity))
    return [
        CitedQuotation(
            **vars(each) | {"quoting_reference": cite(each.quoting), "source_reference": cite(each.source)},
        )
        for each in stored
    ]


def citer(references: Resolver, granularity: Granularity) -> Callable[[Fragment], str]:
    """What cites fragments, each passage once. One whose words are gone is cited by where they were."""
    known: dict[object, str] = {}

    def cite(fragment: Fragment) -> str:
        if not fragment.document:
            cited_as = fragment.cited_as or ""
            return work_and_place(cited_as)[0] if granularity is Granularity.WORK else cited_as
        if fragment.lost:
            return _last_known_place(references, fragment, granularity)
        if (key := (fragment.document, fragment.spans)) not in known:
            known[key] = references.cite(fragment, granularity)
        return known[key]

    return cite


def _last_known_place(references: Resolver, fragment: Fragment, granularity: Granularity) -> str:
    try:
        name = references.cite(fragment, Granularity.WORK)
    except UnresolvedError:
        name = f"[{fragment.document}]"
    if granularity is Granularity.WORK:
        return name
    ends = (
        (fragment.start, fragment.end) if granularity is Granularity.WORD else (fragment.units[0], fragment.units[-1])
    )
    return f"{name} {'-'.join(dict.fromkeys(ends))}"


class Scope:
    """The words of a selection, against which fragments are tested."""

    def __init__(self, store: Store, references: Resolver, selection: Selection, numbering: str | None) -> None:
        self._references = references
        self.whole: set[str] = set()
        self._whole_works: set[str] = set()
        self._parts: dict[str, list[Passage]] = defaultdict(list)
        self._by_work: dict[str, list[Passage]] = defaultdict(list)
        self._carried = cache(self._carry)
        self._versions = cache(lambda work: [each for own in self._by_work[work] for each in references.versions(own)])
        for item in items_of(selection):
            try:
                passages = references.select(item, numbering)
            except UnresolvedError:
                if not (isinstance(item, str) and (quotations_in(store, [item]) or quotations_of(store, [item]))):
                    raise
                self.whole.add(item)
                continue
            for passage in passages:
                edition = references.edition(passage.document)
                self._by_work[PART_OF.get(edition.work, edition.work)].append(passage)
                if passage.size == edition.words:
                    self.whole.add(edition.urn)
                    self._whole_works.add(edition.work)
                else:
                    self._parts[edition.urn].append(passage)

    @property
    def urns(self) -> set[str]:
        return self.whole | self._parts.keys()

    def urns_of_any_edition(self, store: Store) -> list[str]:
        """The documents that may hold the selection's words. For a whole work, those that were removed too."""
        if not self._whole_works:
            return [*self.whole, *(each.document for work in list(self._by_work) for each in self._versions(work))]
        return [urn for urn in quoted_documents(store) if urn in self.whole or (urn and self._carried(urn) != [])]

    def extents(self, urns: Iterable[str]) -> dict[str, Span]:
        """From the first selected word to the last, in each of these editions that is not selected whole."""
        parts = ((urn, self._carried(urn)) for urn in urns if urn not in self.whole)
        return {urn: extent(each.extent for each in carried) for urn, carried in parts if carried}

    def holds(self, fragment: Fragment) -> bool:
        return fragment.document in self.whole or any(map(fragment.overlaps, self._parts.get(fragment.document, ())))

    def holds_in_any_edition(self, fragment: Fragment) -> bool:
        if fragment.document in self.whole:
            return True
        if (carried := self._carried(fragment.document)) is None:
            return fragment.work in self._whole_works
        return any(map(fragment.overlaps, carried))

    def _carry(self, urn: str) -> list[Passage] | None:
        """What an edition has of the selected verses or lines. None if the edition was removed."""
        try:
            edition = self._references.edition(urn)
        except UnresolvedError:
            return None
        if edition.work in self._whole_works:
            return [Passage.between(urn, 0, edition.words)]
        return [each for each in self._versions(PART_OF.get(edition.work, edition.work)) if each.document == urn]
