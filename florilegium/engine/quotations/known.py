"""Turning what editors and lists say of a quotation into passages."""

from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from typing import TypeVar

from florilegium.engine.quotations.sources import LONGEST_QUOTATION, UNLOADED, Source, sources_in
from florilegium.engine.references.resolver import Resolver
from florilegium.schema.errors import RefusedError, UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Find, Reuse
from florilegium.schema.reference import Granularity
from florilegium.text.names import name_key

_Choice = TypeVar("_Choice", bound=StrEnum)


def require_quotable(passage: Passage, role: str) -> None:
    if passage.size > LONGEST_QUOTATION:
        raise RefusedError(f"the {role} has {passage.size:,} words; name at most {LONGEST_QUOTATION:,}")


def known(quoting: Passage, sources: Sequence[Source], kind: Reuse | None = None) -> list[Find]:
    """A find for each source. One that stands after "cf." is an allusion."""
    require_quotable(quoting, "quoting passage")
    for source in sources:
        require_quotable(source.passage, "source")
    if any(quoting.overlaps(source.passage) for source in sources):
        raise RefusedError("a passage cannot quote itself; name another source")
    return [Find(quoting=quoting, source=source, kind=Reuse.ALLUSION if cf else kind) for source, cf in sources]


def placed(
    references: Resolver, reference: str, document: str, start: str, end: str, numbering: str | None
) -> list[Source]:
    """The words that a reference names, or a work and two places in it.

    An export has both. The reference counts, since a spreadsheet turns the place 1.10 into 1.1, unless it is only a
    coarser name for the same words.
    """
    if not (reference or start):
        raise UnresolvedError("a place is missing; give the quoting passage and the source")
    if document == UNLOADED:
        return sources_in(references, f"{UNLOADED}: {reference}", numbering)
    if not start:
        return sources_in(references, _in_work(document, reference), numbering)
    named = exported(references, reference, numbering)
    if named is None:
        return [Source(references.resolve(_between(document, start, end), numbering))]
    position, (first, stop) = references.document(named.document).citation.position, named.extent
    if (position(first), position(stop - 1)) != (start, end):
        finer = exported(references, _between(document, start, end), numbering)
        named = finer if finer and _lies_inside(finer, named) else named
    return [Source(named)]


def is_retyped(
    references: Resolver, reference: str, document: str, start: str, end: str, numbering: str | None
) -> bool:
    """Whether a reference is none that an export would print beside these places."""
    if not (reference and start):
        return False
    named, exact = (exported(references, each, numbering) for each in (reference, _between(document, start, end)))
    if named is None:
        # Neither may resolve once the edition has changed.
        return exact is not None
    return not is_name_of(references, named, exact) if exact else named.document != document != ""


def is_name_of(references: Resolver, named: Passage, passage: Passage) -> bool:
    """Whether the one is the other as it is cited at some granularity."""
    coarser = (references.whole_units(passage, each) for each in Granularity if each is not Granularity.WORD)
    extents = passage.extent, *(each.extent for each in coarser)
    return named.document == passage.document and named.extent in extents


def exported(references: Resolver, reference: str, numbering: str | None = None) -> Passage | None:
    """What a reference that an export printed names, if anything."""
    with suppress(UnresolvedError):
        return references.resolve(reference, numbering, exported=True) if reference else None
    return None


def _between(document: str, start: str, end: str) -> str:
    return _in_work(document, f"{start}-{end}" if end else start)


def _in_work(document: str, place: str) -> str:
    if not document or (not place[0].isdecimal() and place.casefold().startswith(("urn:", "[", document.casefold()))):
        return place
    return f"{document}:{place}" if document.startswith("urn:") else f"{document} {place}"


def _lies_inside(inner: Passage, outer: Passage) -> bool:
    small, large = inner.extent, outer.extent
    return inner.document == outer.document and small != large and large.start <= small.start < small.stop <= large.stop


def from_start(references: Resolver, start: Passage, sources: Sequence[Source]) -> Passage:
    """The likely words of a quotation of which only the start is known: at least as many as its source has."""
    first, stop = start.extent
    likely = first + min(max(source.passage.size for source in sources), LONGEST_QUOTATION)
    return Passage.between(start.document, first, min(max(stop, likely), references.edition(start.document).words))


def choice(choices: type[_Choice], column: str, cell: str) -> _Choice | None:
    """What a cell says, in any case, or None if it is empty."""
    try:
        return choices(name_key(cell)) if cell else None
    except ValueError:
        raise UnresolvedError(f"{cell[:40]!r} is not a {column}; write {', '.join(choices)} or nothing") from None
