"""Which texts can be the sources of which."""

from collections.abc import Iterator, Sequence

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


def in_language(texts: Sequence[Selection], language: str) -> list[Selection]:
    return [each for each in texts if each[0].metadata.language == language]


def by_language(
    quoting: Sequence[Selection], sources: Sequence[Selection]
) -> Iterator[tuple[list[Selection], list[Selection]]]:
    """The quoting texts and the sources of each language that has both."""
    for language in dict.fromkeys(document.metadata.language for document, _ in quoting):
        if own := in_language(sources, language):
            yield in_language(quoting, language), own
