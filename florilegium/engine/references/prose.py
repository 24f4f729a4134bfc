"""Places in prose, where scholars may give a level more, or a level fewer, than the edition has."""

import re
from collections.abc import Sequence
from functools import cached_property

from florilegium.engine.references.catalogue import AmbiguousError
from florilegium.engine.references.citing import DOTTED, locator
from florilegium.engine.references.matching import Matcher, NoSuchLevelError, NoSuchUnitError
from florilegium.engine.references.notation import in_plain_prose
from florilegium.engine.references.parsing import parse
from florilegium.engine.references.schemes import printed_label, without_chapters
from florilegium.schema.citation import CitationScheme
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.spans import Span
from florilegium.text.numerals import roman_value

_UNDOTTED = re.compile(r"\w+(?:, ?|\.? )\d")
_MIXED_SEPARATORS = re.compile(r"(\w+(?:\. ?\d+)+)(, ?)(\d+)|(\d+(?:, ?\d+)+)(\. ?)(\d+)")
_CHAPTER_AND_SECTION = re.compile(r"(?:(\w+)(?:[.,] ?| ))?(\w+)(?:[.,] ?| )(\d+(?: ?[-–] ?\d+| ?ff?| ?sq?)?)")
_CHAPTERS = re.compile("chap|caput|altref")
"""What editions call the chapter marks that stand beside their sections."""


class Prose:
    def __init__(self, own: Matcher, others: Sequence[CitationScheme]) -> None:
        self._own, self._scheme, self._others = own, own.scheme, others

    def find(self, text: str, notes: list[str]) -> tuple[Span, ...]:
        self._check_separators(text)
        try:
            spans = self.find_in(self._own, text, notes)
        except (NoSuchUnitError, NoSuchLevelError):
            if spans := self._by_section(text) or self._with_chapter(text):
                return spans
            raise
        # Dotted numbers are the edition's own, as they are printed here.
        is_open = _UNDOTTED.match(text) and self._sections and self._is_below_chapter(text)
        if is_open and (other := self._by_section(text)) and other != spans:
            one, two = (locator(self._scheme, each, DOTTED) for each in (spans, other))
            raise AmbiguousError(f"it may begin with a chapter or with a section; write {one} or {two}")
        return spans

    def find_in(self, matcher: Matcher, text: str, notes: list[str]) -> tuple[Span, ...]:
        plain = in_plain_prose(text, matcher.scheme)
        return matcher.match(parse(plain), notes)

    def _check_separators(self, text: str) -> None:
        """`3,39.15` is a list of two chapters by the grammar, and may be a slip for `3.39.15`."""
        if not (mixed := _MIXED_SEPARATORS.match(text)):
            return
        path, separator, last = (group for group in mixed.groups() if group)
        if ". " in path and roman_value(path.partition(".")[0]):
            return
        labels = re.split("[.,] ?", path)
        known = self._scheme.by_coordinates
        labels[0] = labels[0] if (labels[0],) in known else str(roman_value(labels[0]))
        unit, sibling = known.get((*labels,)), known.get((*labels[:-1], last))
        is_plain_list = separator == ", " and " " not in path and unit and sibling and sibling.start > unit.start
        if (*labels, last) in known and not is_plain_list:
            above, whole = ".".join(labels[:-1]), ".".join(labels)
            raise AmbiguousError(
                f"its last number may be a part or a further place; write {whole}.{last} or {whole}; {above}.{last}"
            )

    def _by_section(self, text: str) -> tuple[Span, ...]:
        try:
            return self.find_in(self._sections, text, []) if self._sections else ()
        except UnresolvedError:
            return ()

    def _is_below_chapter(self, text: str) -> bool:
        """`Strom. I 5` is a chapter, as everyone takes it. Only `I 5, 3` is also a way to cite a section."""
        return len(re.findall(r"\w+", re.split("[-–;]", text)[0])) > self._scheme.levels.index("chapter") + 1

    def _with_chapter(self, text: str) -> tuple[Span, ...]:
        """`Conf. 8.12.29` in an edition of books and sections, if its chapter marks bear the 12 out."""
        if not (place := _CHAPTER_AND_SECTION.fullmatch(text)):
            return ()
        try:
            spans = self._own.match(parse(".".join(filter(None, (place[1], place[3])))), [])
        except UnresolvedError:
            return ()
        chapter = str(roman_value(place[2]) or place[2])
        schemes = (scheme for scheme in self._others if _CHAPTERS.search(scheme.levels[0].casefold()))
        labels = (printed_label(unit) for scheme in schemes for unit in scheme.leaves_in(spans[0]))
        return spans if any(str(roman_value(label) or label) == chapter for label in labels) else ()

    @cached_property
    def _sections(self) -> Matcher | None:
        scheme = without_chapters(self._scheme)
        return Matcher(self._own.name, scheme, self._own.text) if scheme else None
