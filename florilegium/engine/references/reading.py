"""From a written reference to its one reading: the work, the edition and the numbering that it can mean."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import permutations
from typing import NamedTuple

from florilegium.engine.references.catalogue import AmbiguousError, Catalogue, listed
from florilegium.engine.references.locating import Locator
from florilegium.engine.references.matching import NoSuchLevelError, NoSuchUnitError, PastTheEndError
from florilegium.engine.references.naming import Address, Context, addresses, style_shown
from florilegium.engine.references.renumbering import NoCounterpartError
from florilegium.engine.references.versification import HEBREW_BIBLE, is_mapped
from florilegium.engine.references.versions import numbering_of
from florilegium.engine.references.wording import cleaned, parts
from florilegium.schema.document import Edition
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.reference import Numbering
from florilegium.text.authors import Author, author_of, works_cited_alone, works_cited_as

_MOST_READINGS = 8
"""Where a name fits more works than this, the place is not asked to choose among them."""
# Nearly every psalm has another number in the Greek, so the user must learn that hers need a numbering. The Vulgate
# and modern Bibles number Daniel 14 one verse apart.
_NEVER_GUESSED = re.compile(r"PSA |DAN (14|XIV)\b", re.IGNORECASE)


class Reading(NamedTuple):
    passage: Passage
    notes: tuple[str, ...] = ()
    """A sentence for each way in which the passage is more, or other, than the reference's numbers say."""


class Reader:
    def __init__(self, catalogue: Catalogue, locator: Callable[[Edition], Locator]) -> None:
        self._catalogue, self._locator = catalogue, locator

    def read(self, text: str, context: Context) -> Reading:
        reference, found = cleaned(text), []
        if not reference:
            raise UnresolvedError("the reference is empty; write a work and a place in it, such as Lk 6:45")
        try:
            found = addresses(reference, self._catalogue, context)
            return self._at(found[0], context) if len(found) == 1 else self._only_reading(found, context)
        except UnresolvedError as error:
            shown = reference if len(reference) <= 120 else f"{reference[:120]}…"
            if self._names_several(reference, context):
                raise UnresolvedError(f"{shown} names several works; give one at a time") from None
            raise UnresolvedError(f"{shown}: {error}{self._other_editions(found)}") from None

    def listed(self, text: str, context: Context) -> Iterator[tuple[str, Context]]:
        """The references of a list, each with what the others say of it: their version, language or author."""
        texts, author = parts(cleaned(text)), None
        context = context._replace(style=context.style or style_shown(texts))
        for part in texts:
            part = self._by_same_author(part, author, context)
            yield part, context
            first = addresses(part, self._catalogue, context)[0]
            author = None if first.book else author_of(first.edition)
            # In "[KJV] Gen 1:1; Ps 23:1", the psalm has its English number too.
            context = context._replace(
                version=first.version if first.version and ":" not in part[:8] else context.version
            )

    def _by_same_author(self, part: str, author: Author | None, context: Context) -> str:
        """In `Pl. Phd. 64a; Apol. 17a` the Apology is Plato's. In `Ign. Eph. 1; Rom. 4` the letter may be Paul's."""
        name = re.match(r"[^\d]*", part)
        if not author or not name or not works_cited_as(f"{author.name} {name[0]}"):
            return part
        if any(work.author == author for work in works_cited_alone(name[0])):
            return f"{author.name}, {part}"
        with suppress(AmbiguousError):
            if not self._catalogue.book(name[0], context.style):
                return f"{author.name}, {part}"
        raise AmbiguousError(f"{part} may be the Bible's or {author.name}'s; name the author again, or put it first")

    def _only_reading(self, found: Sequence[Address], context: Context) -> Reading:
        """An ambiguous name is settled where only one of its works has the place."""
        outcomes: dict[Address, Reading | UnresolvedError] = {}
        causes = []
        for address in found if len(found) <= _MOST_READINGS else ():
            try:
                outcomes[address] = self._at(address, context)
            except UnresolvedError as error:
                if self._may_be_meant(address, error):
                    outcomes[address] = error
                causes.append(f"as {address.book.name if address.book else address.edition.title}, {error}")
        if causes and not outcomes:
            raise UnresolvedError("; ".join(causes))
        if len(outcomes) != 1:
            raise self._catalogue.ambiguity(found[-1].name, [address.work for address in outcomes or found])
        [outcome] = outcomes.values()
        if isinstance(outcome, UnresolvedError):
            raise outcome
        return outcome

    def _may_be_meant(self, address: Address, error: UnresolvedError) -> bool:
        """Whether the work may have the place though this edition cannot give it."""
        if isinstance(error, NoSuchLevelError):
            return not address.book or address.locator[0].isdecimal()
        if isinstance(error, NoSuchUnitError):
            return self._locator(address.edition).is_excerpt
        return isinstance(error, AmbiguousError | NoCounterpartError)

    def _at(self, address: Address, context: Context) -> Reading:
        edition, book = address.edition, address.book
        if not address.locator and (book is None or book.code == edition.book):
            return Reading(Passage.between(edition.urn, 0, edition.words))
        if address.beside:
            return self._under_both_numbers(address)
        numbering = address.numbering or context.numbering
        try:
            return self._in_some_edition(address, numbering or numbering_of(edition))
        except NoSuchUnitError as error:
            if book is None or (numbering or numbering_of(edition)) is not Numbering.SEPTUAGINT:
                raise
            may_be_other = isinstance(error, PastTheEndError) and not (numbering or self._locator(edition).is_excerpt)
            if may_be_other and (other := self._by_other_numbers(address)):
                return other
            if book.code not in HEBREW_BIBLE:
                raise
            hint = "in the Septuagint; for other numbers, begin with [Hebrew], [English] or [Vulgate]"
            raise NoSuchUnitError(f"{error} {hint}") from None

    def _in_some_edition(self, address: Address, numbering: Numbering) -> Reading:
        """What the default edition cannot have is looked for in the others.

        Lines or columns that it does not mark at all are those of the one edition that does. Verses that have no
        counterpart in it are those of the first edition that has them.
        """

        def within(edition: Edition) -> Reading:
            notes: list[str] = []
            spans = self._locator(edition).find(address, numbering, notes)
            return Reading(Passage(document=edition.urn, spans=spans), tuple(dict.fromkeys(notes)))

        try:
            return within(address.edition)
        except (NoSuchLevelError, NoCounterpartError) as error:
            is_verse = isinstance(error, NoCounterpartError) and address.book
            rivals = self._catalogue.holders(is_verse) if is_verse else self._catalogue.by_work[address.edition.work]
            rivals = sorted(rivals, key=lambda rival: rival.language != address.edition.language)
            readings = []
            for other in rivals[1:] if address.by_default else ():
                with suppress(UnresolvedError):
                    readings.append(within(other))
            if not readings or (len(readings) > 1 and not is_verse):
                raise
            return readings[0]

    def _by_other_numbers(self, address: Address) -> Reading | None:
        """The Greek has no Malachi 4:5, and every Bible that has one means the same verse by it."""
        code = address.book.code if address.book else ""
        if _NEVER_GUESSED.match(f"{code} {address.locator}"):
            return None
        readings = {}
        for numbering in (each for each in Numbering if is_mapped(code, each)):
            with suppress(UnresolvedError):
                readings[numbering] = self._in_some_edition(address, numbering)
        if len({reading.passage for reading in readings.values()}) != 1:
            return None
        (passage, notes), *_ = readings.values()
        names = listed([numbering.title() for numbering in readings])
        return Reading(passage, (f"The Greek has no such number, so it is read in the {names} numbering.", *notes))

    def _under_both_numbers(self, address: Address) -> Reading:
        """`Ps 21,2 (22,2)`: the verses that the one place names in some numbering, and the other in another."""
        main, beside = address.locator, address.beside or ""
        # A lone number in brackets is the other verse, or else the other chapter.
        place = re.fullmatch(r"(\w+ ?[:,.] ?)(.*)", main)
        is_lone = place and not re.search("[:,.]", beside)
        others = [f"{place[1]}{beside}", f"{beside}:{place[2]}"] if place and is_lone else [beside]
        readings = {}
        for one, other in permutations(Numbering, 2):
            if address.numbering in (None, one) and address.beside_numbering in (None, other):
                for second in others:
                    with suppress(UnresolvedError):
                        reading = self._in_some_edition(address, one)
                        if reading.passage == self._in_some_edition(address._replace(locator=second), other).passage:
                            readings[reading.passage] = reading
        if len(readings) != 1:
            raise UnresolvedError(
                f"{main} and {beside} are not one place in two numberings; give one, with [LXX], [Hebrew] or [English]"
            )
        return readings.popitem()[1]

    def _other_editions(self, found: Sequence[Address]) -> str:
        """Some editions are volumes or excerpts, so what one lacks may be in another."""
        rivals = self._catalogue.by_work[found[0].edition.work] if len(found) == 1 else []
        tags = [
            f"[{self._catalogue.tag(other)}]" for other in rivals if other is not found[0].edition and not other.book
        ]
        return f" (for another edition, begin with {listed(tags)})" if tags else ""

    def _names_several(self, text: str, context: Context) -> bool:
        try:
            return len({addresses(part, self._catalogue, context)[0].work for part in parts(text)}) > 1
        except UnresolvedError:
            return False
