"""The versions of the Bible that a reference may name, before its book or after its verses."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from florilegium.schema.document import Edition
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.reference import Numbering

_VERSIONS = {
    Numbering.SEPTUAGINT: "lxx septuagint septuaginta sept rahlfs og theodotion theod th θ",
    Numbering.HEBREW: "hebrew hebr heb mt tm bhs jb njb bj tob nab nabre eü cei",
    Numbering.ENGLISH: "english engl eng et ev evv kjv nkjv av rv rsv nrsv nrsvue esv niv nasb",
    Numbering.VULGATE: "vulgate vulgata vulg vg",
}
NUMBERINGS = {version: numbering for numbering, versions in _VERSIONS.items() for version in versions.split()}
_OLD_GREEK_NAMES = frozenset({"lxx", "septuagint", "septuaginta", "sept", "og"})
_THEODOTION_NAMES = frozenset({"theodotion", "theod", "th", "θ"})
_THEODOTION = frozenset({"tlg0527.tlg055", "tlg0527.tlg057", "tlg0527.tlg059"})
TRANSLATED_TWICE = frozenset({"DAN", "SUS", "BEL"})
"""The books that are extant both in the Old Greek and in Theodotion's version."""

VERSION = rf"(?i:{'|'.join(sorted(NUMBERINGS, key=len, reverse=True))})\b"
_ACCORDING_TO = r"(?:sec\.?|secundum|[ij]uxta|apud|selon la|nach|in the) "
_NAMED = rf"(?:{_ACCORDING_TO})?({VERSION})[.'’ʹ′]?"
_AFTER = re.compile(rf"(?:(?<=[\da-fsq.)])|(?=,? {_ACCORDING_TO})),? ?(?:(?<=[ \d]){_NAMED}|[(\[]{_NAMED}[)\]])$")
_BEFORE = re.compile(rf"[(\[]{_NAMED}[)\]] ?|(LXX|MT) (?=\d+[:,.]\d)")
_PLACE = r"(?:\d|(?i:[ivxlc]+)[.,] ?\d)[\d:.,\-– a-f]*?"
_BESIDE = re.compile(
    rf" ?(?:[(\[](?:= ?)?|= ?)(?:{_NAMED}:? )?(?:(?:[1-4] ?)?[^\W\d]+\.? )??({_PLACE})"
    rf"(?:,? {_NAMED}(?:[,/] ?{VERSION})*)?[)\]]?$"
)
_SECOND_CHAPTER = re.compile(rf" ?[(\[](?:{VERSION}\.? )?(\w+)(?: {VERSION}\.?)?[)\]](?= ?[,.:] ?\d)")


class Versioned(NamedTuple):
    """A place in a biblical book, apart from what is said of its numbers."""

    locator: str
    version: str | None = None
    beside: str | None = None
    """The same verses under other numbers, as in `Ps 23:1 (22:1 LXX)`."""
    beside_numbering: Numbering | None = None


def versioned(locator: str) -> Versioned:
    """Take a version's name, and a second set of numbers, off a place.

    >>> versioned("44, 8 (LXX)")[:2], versioned("21,2 (22,2 MT)")[::2]
    (('44, 8', 'LXX'), ('21,2', '22,2'))
    """
    if locator[:1].isdecimal() and locator[-1].isdecimal() and not {*"([=/"} & set(locator):
        return Versioned(locator)
    locator, beside, numbering = _SECOND_CHAPTER.sub(r"(\1)", re.sub(r"^(\d+)/(\d+)", r"\1(\2)", locator)), None, None
    # A whole chapter with two numbers, Ps 9(10), need not have the same verses under both.
    if (found := _BESIDE.search(locator)) and not locator[: found.start()].isdecimal():
        locator, beside = locator[: found.start()], found[2]
        numbering = NUMBERINGS.get((found[1] or found[3] or "").casefold())
    elif found:
        locator = f"{locator[: found.start()]}({found[2]})"
    if named := _BEFORE.match(locator) or _AFTER.search(locator):
        return Versioned(locator[: named.start()] + locator[named.end() :], named[1] or named[2], beside, numbering)
    return Versioned(locator, None, beside, numbering)


def numbering_of(edition: Edition) -> Numbering:
    return edition.numbering or Numbering.SEPTUAGINT


def is_theodotion(edition: Edition) -> bool:
    """An edition has the ids of both versions, its own first."""
    own = next((work for work in edition.work_ids if work.startswith("tlg")), None)
    return own in _THEODOTION or "Theodot" in f"{edition.title} {edition.edition}"


def is_old_greek(edition: Edition) -> bool:
    return edition.book in TRANSLATED_TWICE and edition.language == "grc" and not is_theodotion(edition)


def edition_of_version(version: str, editions: Sequence[Edition]) -> Edition | None:
    """The first of a book's editions that is of this version, where the version is a text and not only numbers."""
    name = version.casefold()
    if NUMBERINGS[name] is Numbering.VULGATE:
        return next((edition for edition in editions if edition.numbering is Numbering.VULGATE), None)
    if editions[0].book not in TRANSLATED_TWICE or name not in _OLD_GREEK_NAMES | _THEODOTION_NAMES:
        return None
    is_meant, called = (is_old_greek, "the Old Greek") if name in _OLD_GREEK_NAMES else (is_theodotion, "Theodotion")
    if edition := next(filter(is_meant, editions), None):
        return edition
    raise UnresolvedError(f"{version} means {called} here, which is not loaded; leave it out for the text that is")
