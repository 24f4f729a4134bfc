"""Turning what editors and lists say of a quotation into passages."""

from contextlib import suppress
from enum import StrEnum
from typing import TypeVar

from florilegium.engine.references.resolver import Resolver
from florilegium.schema.errors import RefusedError, UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Find, Reuse
from florilegium.text.names import name_key

LONGEST_QUOTATION = 10_000
"""The words on either side. Psalm 118 has about 2,000."""

_Choice = TypeVar("_Choice", bound=StrEnum)


def known(quoting: Passage, sources: list[Passage], kind: Reuse | None = None) -> list[Find]:
    """A find for each source."""
    for side, passage in (("quoting passage", quoting), *(("source", source) for source in sources)):
        if passage.size > LONGEST_QUOTATION:
            raise RefusedError(f"the {side} has {passage.size:,} words; name at most {LONGEST_QUOTATION:,}")
    if any(map(quoting.overlaps, sources)):
        raise RefusedError("a passage cannot quote itself; name another source")
    return [Find(quoting=quoting, source=source, kind=kind) for source in sources]


def placed(references: Resolver, reference: str, document: str, start: str, end: str, numbering: str) -> list[Passage]:
    """The words that a reference names, or a work and two places in it.

    An export has both. The reference counts, since a spreadsheet turns the place 1.10 into 1.1, unless it is only a
    coarser name for the same words.
    """
    if not (reference or start):
        raise UnresolvedError("a place is missing; give the quoting passage and the source")
    if not start:
        return references.resolve_all(_in_work(document, reference), numbering)
    exact = _in_work(document, f"{start}-{end}" if end else start)
    try:
        named = references.resolve_all(reference, numbering) if reference else []
    except UnresolvedError:
        named = []
    if not named:
        return [references.resolve(exact, numbering)]
    position, (first, stop) = references.document(named[0].document).citation.position, named[0].extent
    if len(named) == 1 and (position(first), position(stop - 1)) != (start, end):
        with suppress(UnresolvedError):
            if _lies_inside(finer := references.resolve(exact, numbering), named[0]):
                return [finer]
    return named


def _in_work(document: str, place: str) -> str:
    if not document or (not place[0].isdecimal() and place.casefold().startswith(("urn:", "[", document.casefold()))):
        return place
    return f"{document}:{place}" if document.startswith("urn:") else f"{document} {place}"


def _lies_inside(inner: Passage, outer: Passage) -> bool:
    small, large = inner.extent, outer.extent
    return inner.document == outer.document and small != large and large.start <= small.start < small.stop <= large.stop


def from_start(references: Resolver, start: Passage, sources: list[Passage]) -> Passage:
    """The likely words of a quotation of which only the start is known: at least as many as its source has."""
    first, stop = start.extent
    likely = first + min(max(source.size for source in sources), LONGEST_QUOTATION)
    return Passage.between(start.document, first, min(max(stop, likely), references.edition(start.document).words))


def choice(choices: type[_Choice], column: str, cell: str) -> _Choice | None:
    """What a cell says, in any case, or None if it is empty."""
    try:
        return choices(name_key(cell)) if cell else None
    except ValueError:
        raise UnresolvedError(f"{cell[:40]!r} is not a {column}; write {', '.join(choices)} or nothing") from None
