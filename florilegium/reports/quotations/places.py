"""What the HTML report needs to search by reference with no store behind it: sources as numbers, and their names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from florilegium.engine.references.resolver import Resolver
from florilegium.engine.references.versions import numbering_of
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Fragment
from florilegium.schema.reference import Granularity
from florilegium.schema.spans import Span
from florilegium.text.books import BOOKS, books_named

Place = tuple[str, Sequence[int], Sequence[int]]
"""The code of a book or the key of another work, and the first and last numbers of one verse or line."""


class Places:
    """The verses of sources under the numbers by which `--against` selects them."""

    def __init__(self, references: Resolver) -> None:
        self._references = references
        self._verse = cache(self._place_of_verse)
        self._numbered = cache(references.numbered)

    def of(self, source: Fragment) -> list[Place]:
        if not source.placed:
            return []
        edition = self._references.edition(source.document)
        if not edition.book:
            return [(edition.work, _numbers(unit), _numbers(unit)) for unit in self._references.lines(source)]
        scheme = self._references.document(edition.urn).citation
        return [self._verse(edition.urn, leaf.span) for span in source.spans for leaf in scheme.leaves_in(span)]

    def names(self, urns: Iterable[str]) -> dict[str, list[str]]:
        """What each usual name may mean: any biblical book, or one of these other works."""
        style, meanings = self._references.style, defaultdict(list)
        usual = {name for book in BOOKS.values() for name in book.names}
        for name in sorted(usual | set(style.abbreviations.values())):
            meanings[name] = [book.code for book in books_named(name, self._references.language)]
        for edition in (each for each in map(self._references.edition, urns) if not each.book):
            short = self._references.cite(Passage.between(edition.urn, 0, 1), Granularity.WORK)
            for name in {short, edition.title, *edition.aliases}:
                meanings[name].append(edition.work)
        return meanings

    def _place_of_verse(self, urn: str, span: Span) -> Place:
        default = self._references.default_edition(self._references.edition(urn).work)
        references = self._references if self._references.style.numberings else self._numbered(numbering_of(default))
        cited = references.cited(Passage(document=urn, spans=(span,)), Granularity.LINE)
        return cited.book or "", *cited.ends


def _numbers(unit: str) -> list[int]:
    return [int(number[:9]) for number in re.findall(r"\d+", unit)]
