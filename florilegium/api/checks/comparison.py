"""One verse in each Bible, Greek and Latin, and as each author words it."""

from collections.abc import Iterator, Sequence
from itertools import compress

from florilegium.api.quotations.listing import selected_quotations
from florilegium.api.texts.passages import resolver
from florilegium.engine.comparison import Agreement, Collation, collate
from florilegium.engine.references.resolver import Resolver
from florilegium.engine.variants import Wording, columns
from florilegium.schema.errors import RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Quotation, State
from florilegium.schema.reference import Granularity, Numbering
from florilegium.schema.selection import Selection
from florilegium.schema.value import Value
from florilegium.store.connection import Store

LONGEST = 1000


class Version(Value):
    """The verse in one edition."""

    passage: Passage
    title: str
    edition: str | None
    language: str
    reference: str
    text: str


class Witness(Value):
    """One author's wording of the verse."""

    quotation: str
    state: State
    author: str | None
    language: str
    not_before: int | None
    not_after: int | None
    passage: Passage
    reference: str
    text: str
    agreements: tuple[Agreement, ...]
    """With each version in his language."""
    closest: str | None
    """The URN of the edition that the wording clearly follows, if there is one."""


class CollatedRow(Value):
    """The words of one version or witness, each in its column."""

    passage: Passage
    words: tuple[str | None, ...]
    """Empty where it lacks a word that another has, and None beyond the ends of a quotation."""
    differs: tuple[bool, ...]
    """Whether each is another reading than the first row's."""


class Comparison(Value):
    reference: str
    versions: tuple[Version, ...]
    witnesses: tuple[Witness, ...]
    """In order of date, the undated last."""
    collations: dict[str, tuple[CollatedRow, ...]]
    """For each language, its versions and then its witnesses."""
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
    passages = references.versions(verse)
    quoted = [each for each in selected_quotations(store, within, passages, min_score=min_score) if each.quoting.placed]
    quoted.sort(key=lambda each: references.edition(each.quoting.document).date_order)
    found = {each.id: _witness(references, each, passages) for each in quoted}
    witnesses = list({each.passage: each for each in found.values() if each}.values())
    versions = [_version(references, passage) for passage in passages]
    return Comparison(
        reference=references.cite(verse, Granularity.WORD),
        versions=tuple(versions),
        witnesses=tuple(witnesses),
        collations={
            language: tuple(_collated(references, language, versions, witnesses))
            for language in dict.fromkeys(each.language for each in versions)
        },
        distant=tuple(quotation for quotation, witness in found.items() if witness is None),
    )


def _version(references: Resolver, passage: Passage) -> Version:
    edition = references.edition(passage.document)
    return Version(
        passage=passage,
        title=edition.title,
        edition=edition.edition,
        language=edition.language,
        reference=references.cite(passage),
        text=references.document(edition.urn).text.quote(passage.spans),
    )


def _witness(references: Resolver, quotation: Quotation, passages: Sequence[Passage]) -> Witness | None:
    """An author in whose language no Bible is loaded is a witness too, with all his words and no agreements."""
    text = references.document(quotation.quoting.document)
    own = [each for each in passages if references.edition(each.document).language == text.metadata.language]
    versions = [(references.document(each.document), each) for each in own]
    sources = references.versions(quotation.source.passage) if quotation.source.placed else []
    quoting = quotation.quoting.passage
    if (collation := collate(text, quoting, versions, sources) if own else Collation(quoting, (), None)) is None:
        return None
    return Witness(
        quotation=quotation.id,
        state=quotation.state,
        author=text.metadata.author,
        language=text.metadata.language,
        not_before=text.metadata.not_before,
        not_after=text.metadata.not_after,
        passage=collation.wording,
        reference=references.cite(collation.wording),
        text=text.text.quote(collation.wording.spans),
        agreements=collation.agreements,
        closest=collation.closest,
    )


def _collated(
    references: Resolver, language: str, versions: Sequence[Version], witnesses: Sequence[Witness]
) -> Iterator[CollatedRow]:
    rows: list[Version | Witness] = [each for group in (versions, witnesses) for each in group]
    rows = [each for each in rows if each.language == language]
    wordings = [Wording.of(references.document(each.passage.document), each.passage) for each in rows]
    cells = [
        list(columns(wordings[0].keys, wording.keys, whole=isinstance(row, Version)))
        for row, wording in zip(rows, wordings, strict=True)
    ]
    used = [any(span and span.size for span in column) for column in zip(*cells, strict=True)]
    base = [wordings[0].keys[slice(*span)] if span else [] for span in compress(cells[0], used)]
    for row, wording, own in zip(rows, wordings, cells, strict=True):
        spans = list(compress(own, used))
        yield CollatedRow(
            passage=row.passage,
            words=tuple(None if span is None else wording.written(span) for span in spans),
            differs=tuple(
                span is not None and wording.keys[slice(*span)] != keys for span, keys in zip(spans, base, strict=True)
            ),
        )
