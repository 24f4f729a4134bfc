"""Entries as an editor makes them: some words with their sources in order, added, joined and split."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from florilegium.api.quotations.decisions import Chosen, decide, reviewer, rulings_on
from florilegium.api.quotations.excerpts import same_words
from florilegium.api.quotations.listing import CitedQuotation, citer, quotation
from florilegium.api.texts.passages import resolver
from florilegium.engine.quotations.duplicates import words_key
from florilegium.engine.quotations.known import known, require_quotable
from florilegium.engine.quotations.regrouping import joined_find, split_finds, start_of
from florilegium.engine.quotations.rulings import Step
from florilegium.engine.quotations.sources import Source, sources_in
from florilegium.schema.errors import ConflictError, RefusedError
from florilegium.schema.ids import is_quotation_id
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Action, Decision, Find, Origin, Quotation, Reuse, Ruling, State
from florilegium.schema.reference import Granularity, Numbering
from florilegium.schema.value import Value
from florilegium.store import decisions
from florilegium.store.connection import Store
from florilegium.store.finds import save_known
from florilegium.store.library import editions


class Entry(Value):
    """Some words of a text with all their sources."""

    quoting: Passage
    reference: str
    text: str
    sources: str
    """As an apparatus prints them: `Mark 10:25; cf. Matt 19:24`."""
    quotations: tuple[str, ...]
    """The id of each source's quotation, in the same order."""


def entries(store: Store, chosen: Iterable[Quotation]) -> list[Entry]:
    """These quotations as one entry for each run of quoting words. The rejected and the disputed are left out."""
    references = resolver(store)
    exactly, by_line = citer(references, Granularity.WORD), citer(references, Granularity.LINE)

    def printed(own: Quotation) -> str:
        return f"{references.style.compare} " * (own.kind is Reuse.ALLUSION) + by_line(own.source)

    standing = (each for each in chosen if each.state not in (State.INVALID, State.DISPUTED) and not each.lost)
    ordered = sorted(standing, key=lambda each: (each.quoting.document, each.quoting.spans, each.rank))
    groups = (list(group) for _, group in groupby(ordered, lambda each: each.quoting.passage))
    return [
        Entry(
            quoting=group[0].quoting.passage,
            reference=exactly(group[0].quoting),
            text=group[0].quoting.text,
            sources=references.style.between_sources.join(map(printed, group)),
            quotations=tuple(each.id for each in group),
        )
        for group in groups
    ]


def add(
    store: Store,
    quoting: str | Passage | Quotation,
    source: str | Passage,
    *,
    kind: Reuse | str | None = None,
    valid: bool = False,
    note: str | None = None,
    numbering: Numbering | str | None = None,
    by: str | None = None,
) -> CitedQuotation:
    """Give some words a source: refinable, or `valid` with exactly these words. The sources that they have stay.

    `quoting` may be a quotation or its id, whose words are then meant. `source` may name several, as in
    `Mc 10, 25; cf. Mt 19, 24`, of which the first is returned, and one that is not loaded, as `unloaded: Didache 9.5`.
    If the store has a quotation that overlaps the new one in both texts, that one is taken and no second is made.
    """
    return add_sources(store, quoting, source, kind=kind, valid=valid, note=note, numbering=numbering, by=by)[0]


def add_sources(
    store: Store,
    quoting: str | Passage | Quotation,
    source: str | Passage,
    *,
    kind: Reuse | str | None = None,
    valid: bool = False,
    note: str | None = None,
    numbering: Numbering | str | None = None,
    by: str | None = None,
) -> list[CitedQuotation]:
    """As `add`, with the quotation of each source."""
    seen, references = editions(store), resolver(store)
    if isinstance(quoting, Quotation) or (isinstance(quoting, str) and is_quotation_id(quoting)):
        (given,) = _current(store, quoting)
        if given.quoting.lost:
            raise RefusedError(f"The words of {given.id} are gone from the edition. Name others by a reference.")
        quoting = given.quoting.passage
    ours = references.resolve(quoting, numbering) if isinstance(quoting, str) else quoting
    references = references.for_sources_of(ours.document)
    sources = sources_in(references, source, numbering) if isinstance(source, str) else [Source(source)]
    finds = known(ours, sources, Reuse(kind) if kind else None)
    # The kind is given by a decision, so that it has her name in the history.
    saved = save_known(store, [find.model_copy(update={"kind": None}) for find in finds], Origin.USER, seen=seen)
    by_id = dict(zip(saved.ids, finds, strict=True))
    rulings = [each for id, find in by_id.items() for each in _to_make_it(quotation(store, id), find, valid, note)]
    if rulings:
        decisions.decide(store, rulings, Step(reviewer(by)), seen)
    return [quotation(store, id) for id in by_id]


def _to_make_it(stored: Quotation, find: Find, valid: bool, note: str | None) -> list[Ruling]:
    steps: list[dict[str, object]] = []
    if valid and words_key(stored) != words_key(find):
        steps.append({"action": Action.REBOUND, "quoting": find.quoting, "source": find.source})
    if find.kind and find.kind is not stored.kind:
        steps.append({"action": Action.KIND, "value": find.kind.value})
    if valid and stored.state is not State.VALID:
        steps.append({"action": Action.VALIDATE})
    if note:
        steps[-1:] = [(steps[-1] if steps else {"action": Action.NOTE}) | {"note": note}]
    return [
        Ruling.model_validate({"quotation": stored.id, "version": stored.version + number, **fields})
        for number, fields in enumerate(steps)
    ]


def dismiss(
    store: Store,
    words: str | Passage,
    *,
    numbering: Numbering | str | None = None,
    by: str | None = None,
    note: str | None = None,
) -> Decision:
    """Say that some words in quotation marks quote nothing, so that `unsourced` no longer lists them."""
    seen = editions(store)
    passage = resolver(store).resolve(words, numbering) if isinstance(words, str) else words
    require_quotable(passage, "quoting passage")
    return decisions.dismiss(store, passage, Step(reviewer(by)), note, seen)


def order_sources(store: Store, chosen: Chosen, *, by: str | None = None, note: str | None = None) -> list[Decision]:
    """Put the sources of the same words in the order in which their quotations are given."""
    first, *others = given = _current(store, chosen)
    if not others:
        raise RefusedError("Name the quotations of all the sources, in the order that you want.")
    if apart := next((each for each in others if not each.quoting.overlaps(first.quoting)), None):
        raise RefusedError(f"{first.id} and {apart.id} are not on the same words, so they have no order.")
    rulings = (rulings_on(each, Action.ORDER, note, value=str(rank)) for rank, each in enumerate(given, 1))
    return decide(store, [ruling for (ruling,) in rulings], by=by)


def join(store: Store, chosen: Chosen, *, by: str | None = None, note: str | None = None) -> CitedQuotation:
    """Put one quotation in the place of neighbouring ones from the same text. It is valid if they all are."""
    seen, parts = editions(store), _current(store, chosen)
    (made,) = decisions.regroup(store, Action.JOIN, parts, [joined_find(parts)], Step(reviewer(by)), note, seen)
    return quotation(store, made)


def split(
    store: Store,
    chosen: str | Quotation,
    at: str | Passage,
    *,
    numbering: Numbering | str | None = None,
    by: str | None = None,
    note: str | None = None,
) -> list[CitedQuotation]:
    """Put two quotations in the place of one. `at` is the first words of the second, or a reference to them."""
    seen, references = editions(store), resolver(store)
    (whole,) = _current(store, chosen)
    if whole.lost:
        raise RefusedError(f"The words of {whole.id} are gone from the edition, so it cannot be split.")
    text = references.document(whole.quoting.document)
    if isinstance(at, str) and any(map(str.isdecimal, at)):
        at = references.resolve(at, numbering)
    offset, alignment = start_of(at, whole, text), whole.alignment
    if whole.placed and not alignment:
        alignment = same_words(text, whole.quoting, references.document(whole.source.document), whole.source)
    parts = split_finds(whole, offset, alignment)
    made = decisions.regroup(store, Action.SPLIT, [whole], parts, Step(reviewer(by)), note, seen)
    return [quotation(store, each) for each in made]


def _current(store: Store, chosen: Chosen) -> Sequence[Quotation]:
    """The quotations as they are stored, unless someone has decided on one since it was read."""
    found = [(quotation(store, each.quotation), each) for each in rulings_on(chosen, Action.NOTE)]
    for stored, seen in found:
        if seen.version not in (None, stored.version):
            raise ConflictError(f"Someone else decided on {stored.id} first. Look at it again.")
    return [stored for stored, _ in found]
