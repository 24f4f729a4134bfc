"""Which texts can be the sources of which."""

from collections.abc import Sequence

from florilegium.schema.document import Document, Metadata
from florilegium.schema.spans import Span

Selection = tuple[Document, Sequence[Span]]
"""A document and the words of it that take part."""


def same_work(one: Metadata, other: Metadata) -> bool:
    return not set(one.work_ids).isdisjoint(other.work_ids) or (one.book is not None and one.book == other.book)


def may_quote(quoting: Metadata, source: Metadata) -> bool:
    """No work quotes itself, one in another language, or one that is known to be later."""
    later = quoting.not_after is not None and source.not_before is not None and source.not_before > quoting.not_after
    return quoting.language == source.language and not later and not same_work(quoting, source)
