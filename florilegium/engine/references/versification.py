"""One identity for a verse, whatever its number in the Hebrew, English, Latin or Greek Bible.

The maps are versiref's (for the idea, see Gesche et al. 2017, section 2.3). `versification.tsv` corrects them where
they disagree with Rahlfs's text, and `joined_verses.tsv` lists the verses that an edition gives with the one before.
"""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from florilegium.schema.reference import Numbering
from florilegium.text.books import BOOK_ORDERS, BOOKS

if TYPE_CHECKING:
    from versiref import Versification

Verse = tuple[str, str]
"""The labels of a chapter and a verse."""

HEBREW_BIBLE = frozenset(BOOK_ORDERS["Hebrew"])
NEHEMIAH_OFFSET = 10
"""Nehemiah 1 is 2 Esdras 11."""

_VERSIREF_NAMES = {
    Numbering.SEPTUAGINT: "lxx",
    Numbering.HEBREW: "org",
    Numbering.ENGLISH: "eng",
    Numbering.VULGATE: "vulgata",
}
_NOT_IN_THE_VULGATE = frozenset({"1ES", "3MA", "4MA", "ODA", "PSS", "LJE", "SUS", "BEL"})
# Jerome's Tobit and Judith and the Old Latin Sirach translate other texts than the Greek ones, in other verses.
_OTHER_RECENSIONS = frozenset({"TOB", "JDT", "SIR"})
_RUN_OF_VERSES = re.compile(r"(\d{1,3})(?:ad|[-–_])(\d{1,3})")
_PSALM_151 = [("151", str(verse)) for verse in range(1, 8)]


class VerseId(NamedTuple):
    """A verse by its place in the Greek Bible or, if it has none there, in the first Bible that has it."""

    book: str
    chapter: str
    verse: str
    numbering: Numbering = Numbering.SEPTUAGINT

    def __str__(self) -> str:
        place = f"{self.book} {self.chapter}:{self.verse}".removesuffix(":")
        return place if self.numbering is Numbering.SEPTUAGINT else f"{place} {self.numbering}"

    @property
    def is_unmatched(self) -> bool:
        """Whether the Greek has these words somewhere, but not in a verse that answers to this one."""
        if self.numbering is Numbering.VULGATE and self.book in _OTHER_RECENSIONS:
            return True
        return _corrections(self.book, self.numbering).get((self.chapter, self.verse), ()) is None


def verse_ids(book: str, numbering: Numbering | str | None, units: Iterable[str], urn: str = "") -> tuple[str, ...]:
    """The identities of an edition's verses, given their dotted labels. One verse may have several, or share one.

    With the edition's `urn`, a verse that holds the words of the next has that one's identity too.

    >>> verse_ids("PSA", "english", ["23.1"]), verse_ids("PSA", None, ["22.1"]), verse_ids("JER", "vulgate", ["33.15"])
    (('PSA 22:1',), ('PSA 22:1',), ('JER 33:15 hebrew',))
    """
    own, runs = Numbering(numbering or Numbering.SEPTUAGINT), joined_verses(urn)
    verses = (verse_at(book, unit.split(".")) for unit in units)
    return tuple(dict.fromkeys(str(id) for verse in verses for id in identities(book, own, runs.get(verse, verse))))


def verse_at(book: str, coordinates: Iterable[str]) -> Verse:
    """The chapter and verse of a unit. The verse is empty where the unit is a whole chapter."""
    chapter, verse, *_ = (*coordinates, "")
    if not verse and BOOKS[book].has_one_chapter:
        return "1", chapter
    # The Septuagint has parts of Proverbs 30 and 31 in two places, and the PTA letters the second.
    return chapter.removesuffix("a") if book == "PRO" else chapter, verse


def identities(book: str, numbering: Numbering, verse: Verse) -> tuple[VerseId, ...]:
    """What a verse is in any Bible. Its label may be that of a run of verses, such as `8ad9`."""
    chapter, label = verse
    if run := _RUN_OF_VERSES.fullmatch(label):
        numbers = range(int(run[1]), max(int(run[1]), int(run[2])) + 1)
        return tuple(id for number in numbers for id in identities(book, numbering, (chapter, str(number))))
    if is_mapped(book, numbering):
        known = verse_map(book, numbering)
        in_chapter = (id for place, ids in known.items() if not label and place[0] == chapter for id in ids)
        return known.get(verse) or tuple(in_chapter) or (VerseId(book, *verse, numbering),)
    if book == "NEH" and chapter.isdecimal():
        return (VerseId("EZR", str(int(chapter) + NEHEMIAH_OFFSET), label),)
    # The Byzantine text has the doxology of Romans after chapter 14.
    moved = _corrections(book, Numbering.SEPTUAGINT).get(verse)
    return moved or (VerseId(book, *verse),)


def is_mapped(book: str, numbering: Numbering) -> bool:
    """Whether the book's verses may have other numbers in this numbering than in the Greek."""
    if numbering is Numbering.VULGATE:
        return book not in _NOT_IN_THE_VULGATE
    return numbering is not Numbering.SEPTUAGINT and book in HEBREW_BIBLE


@cache
def verse_map(book: str, numbering: Numbering) -> Mapping[Verse, tuple[VerseId, ...]]:
    """Every verse of a book for which `is_mapped` holds, in order, with its identities."""
    corrections, versification = _corrections(book, numbering), _versification(numbering)
    verses: dict[Verse, tuple[VerseId, ...]] = {}
    # English Bibles leave a psalm's title unnumbered; it is verse 0 here.
    for chapter, number in _verses(versification, book, int((book, numbering) != ("PSA", Numbering.ENGLISH))):
        verse = (str(chapter), str(number))
        found = corrections[verse] if verse in corrections else _counterparts(book, numbering, chapter, number)
        if found or number:
            verses[verse] = found or (VerseId(book, *verse, numbering),)
    return verses | {verse: (VerseId(book, *verse),) for verse in _PSALM_151 if book == "PSA"}


def last_verse(book: str, numbering: Numbering, chapter: str) -> int:
    """The number of a chapter's last verse, or -1 if it is not known."""
    number = int(chapter) if chapter.isdecimal() and len(chapter) < 4 else 0
    known = (_versification(each).last_verse(book, number) for each in (numbering, Numbering.HEBREW) if number)
    return next((last for last in known if last > 0), -1)


@cache
def joined_verses(urn: str) -> Mapping[Verse, Verse]:
    """The verses of an edition that hold the words of the next one too, each with a label for both: `17ad18`."""
    runs = {}
    for row in _table("joined_verses.tsv"):
        for written in row["empty verses"].split() if row["edition"] == urn else ():
            (chapter, first), last = _run(written)[0], _run(written)[-1][1]
            runs[chapter, str(int(first) - 1)] = chapter, f"{int(first) - 1}ad{last}"
    return runs


def _counterparts(book: str, numbering: Numbering, chapter: int, verse: int) -> tuple[VerseId, ...]:
    if numbering is Numbering.HEBREW:
        # versiref maps nothing to the Greek Daniel and Esther, whose numbers are mostly the Hebrew ones.
        if book in ("DAN", "EST"):
            return (VerseId(book, str(chapter), str(verse)),)
        return tuple(_mapped(numbering, Numbering.SEPTUAGINT, book, chapter, verse))
    if book in _OTHER_RECENSIONS:
        return ()
    # It also takes the Latin Esther for the Greek one, though up to 10:3 it has the Hebrew numbers.
    own = [VerseId(book, str(chapter), str(verse))]
    steps = own if book == "EST" else _mapped(numbering, Numbering.HEBREW, book, chapter, verse)
    if book not in HEBREW_BIBLE:
        return tuple(steps)
    onward = verse_map(book, Numbering.HEBREW)
    return tuple(dict.fromkeys(id for step in steps for id in onward.get((step.chapter, step.verse), ())))


def _verses(versification: "Versification", book: str, first: int) -> Iterator[tuple[int, int]]:
    for chapter in count(1):
        if (last := versification.last_verse(book, chapter)) < 1:
            return
        yield from ((chapter, verse) for verse in range(first, last + 1))


def _mapped(source: Numbering, target: Numbering, book: str, chapter: int, verse: int) -> list[VerseId]:
    ends = (
        _versification(source).map_verse(book, chapter, verse, _versification(target), end=end) for end in (False, True)
    )
    places = [place[:3] for place in ends if place]
    if len(places) == 2 and places[0][:2] == places[1][:2]:
        places = [(*places[0][:2], number) for number in range(places[0][2], places[1][2] + 1)]
    return [VerseId(code, str(chapter), str(verse)) for code, chapter, verse in places]


@cache
def _versification(numbering: Numbering) -> "Versification":
    # Imported here because most references need no map, and the import takes a tenth of `show`'s time.
    from versiref import Versification

    return Versification.named(_VERSIREF_NAMES[numbering])


@cache
def _table(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(files(__package__).joinpath(name).read_text("utf-8").splitlines(), delimiter="\t"))


@cache
def _corrections(book: str, numbering: Numbering) -> Mapping[Verse, tuple[VerseId, ...] | None]:
    """The Greek verses for some of a book's: none where it lacks the text, and None where they cannot be matched."""
    corrections: dict[Verse, tuple[VerseId, ...] | None] = {}
    for row in _table("versification.tsv"):
        if (row["numbering"], row["book"]) == (numbering, book):
            verses, greek = _run(row["verses"]), row["greek book"] or book
            found = [ids for written in row["greek"].split() for ids in _written_counterparts(greek, written)]
            corrections |= zip(verses, found * (len(verses) // len(found)), strict=True)
    return corrections


def _written_counterparts(book: str, written: str) -> list[tuple[VerseId, ...] | None]:
    """`none`, `unknown`, two verses as `20:42+21:1`, or one counterpart for each verse of a run."""
    if written in ("none", "unknown"):
        return [() if written == "none" else None]
    if "+" in written:
        return [tuple(VerseId(book, *verse) for part in written.split("+") for verse in _run(part))]
    return [(VerseId(book, *verse),) for verse in _run(written)]


def _run(written: str) -> list[Verse]:
    chapter, _, verses = written.partition(":")
    first, _, last = verses.partition("-")
    return [(chapter, str(verse)) for verse in range(int(first), int(last) + 1)] if last else [(chapter, first)]
