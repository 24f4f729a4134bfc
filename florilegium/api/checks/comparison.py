"""One verse as each author words it, beside each edition of it."""

from florilegium.api.quotations.listing import quotations
from florilegium.api.texts.passages import resolver
from florilegium.engine.comparison import Agreement, collate
from florilegium.schema.errors import RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import State
from florilegium.schema.reference import Granularity, Numbering
from florilegium.schema.selection import Selection
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.library import documents

LONGEST = 1000


class Version(Value):
    """The verse in one edition."""

    passage: Passage
    title: str
    reference: str
    text: str


class Witness(Value):
    """One author's wording of the verse."""

    quotation: str
    state: State
    author: str | None
    not_before: int | None
    not_after: int | None
    passage: Passage
    reference: str
    text: str
    agreements: tuple[Agreement, ...]
    """With each version in turn."""
    closest: str | None
    """The URN of the edition that the wording clearly follows, if there is one."""


class Comparison(Value):
    reference: str
    versions: tuple[Version, ...]
    witnesses: tuple[Witness, ...]
    """In order of date, the undated last."""
    distant: tuple[str, ...]
    """The ids of the quotations that share too few words with any edition to bear on its text."""


def compare(
    store: Store,
    reference: str,
    within: Selection | None = None,
    *,
    min_score: float | None = None,
    numbering: Numbering | str | None = None,
) -> Comparison:
    """Align the quotations of a verse, less the rejected, with each loaded edition, to show which each follows."""
    references = resolver(store)
    verse = references.resolve(reference, numbering)
    if verse.size > LONGEST:
        raise RefusedError(f"{reference} has {verse.size:,} words. Name a verse, or at most {LONGEST:,} words.")
    carried = (references.carry(verse, edition.urn) for edition in references.editions_of(verse.document))
    passages = [passage for passage in carried if passage]
    versions = list(zip(documents(store, (passage.document for passage in passages)), passages, strict=True))
    quoted = [each for each in quotations(store, within, passages, min_score=min_score) if each.quoting.placed]
    texts = {text.urn: text for text in documents(store, {each.quoting.document for each in quoted})}
    witnesses: dict[Passage, Witness] = {}
    distant = []
    for each in quoted:
        text = texts[each.quoting.document]
        sources = (references.carry(each.source, passage.document) for passage in passages if each.source.placed)
        if (collation := collate(text, each.quoting.passage, versions, list(filter(None, sources)))) is None:
            distant.append(each.id)
            continue
        witnesses[collation.wording] = Witness(
            quotation=each.id,
            state=each.state,
            author=text.metadata.author,
            not_before=text.metadata.not_before,
            not_after=text.metadata.not_after,
            passage=collation.wording,
            reference=references.cite(collation.wording),
            text=text.text.quote(collation.wording.spans),
            agreements=collation.agreements,
            closest=collation.closest,
        )
    return Comparison(
        reference=references.cite(verse, Granularity.WORD),
        versions=tuple(
            Version(
                passage=passage,
                title=edition.metadata.title,
                reference=references.cite(passage),
                text=edition.text.quote(passage.spans),
            )
            for edition, passage in versions
        ),
        witnesses=tuple(sorted(witnesses.values(), key=_by_date)),
        distant=tuple(distant),
    )


def _by_date(witness: Witness) -> tuple[bool, float, str]:
    years = [year for year in (witness.not_before, witness.not_after) if year is not None]
    return not years, sum(years) / max(1, len(years)), witness.author or ""
