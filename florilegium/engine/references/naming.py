"""Dividing a written reference into the editions that it may name and the place that follows."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from florilegium.engine.references.catalogue import Catalogue, Work, listed
from florilegium.engine.references.migne import edition_at
from florilegium.engine.references.notation import DASH
from florilegium.engine.references.parsing import LEVEL_NAMES, level_name
from florilegium.engine.references.versions import NUMBERINGS, VERSION, Versioned, edition_of_version, versioned
from florilegium.schema.document import Edition
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.reference import CitationStyle, Numbering
from florilegium.text.authors import works_cited_as
from florilegium.text.books import BOOKS, Book, books_named, styles_with
from florilegium.text.migne import Columns
from florilegium.text.names import name_words
from florilegium.text.numerals import book_letter_value, roman_value

LONGEST_NAME = 400

_QUALIFIER = re.compile(r"\[([^\[\]]+)\]\s*")
_VERSION_BEFORE = re.compile(rf"({VERSION})\.? ")
_PTA_PREFIX = re.compile(r"(LXX|NA|Hexapla|Vg):\s*(?:(\w+)-(LXX)\b)?")
_DOTTED_CHAPTER = re.compile(r"^(\d+)\.(?=\d+\.)")
_URN = re.compile(r"(urn:cts:[^:\s]+:[^:\s]+):?(.*)", re.IGNORECASE)
_NUMERAL = r"(?:[IVXLCΙΧ]+|[ivxlc]+)(?![^\W\d])"
_NAME_AND_PLACE = re.compile(rf"(\d?[. ]*[^\W\d][^\d:]*?)([ .:,]*(?=\d)|[ .:,]+(?={_NUMERAL}))(.*)")
# The commonest shape, which needs no search of the titles: "10, 3f."
_ONLY_NUMBERS = re.compile(rf"(?:[\W\d]|{_NUMERAL}|[a-z]{{1,4}}\b|w\d)*+")
_ORDINAL_AFTER = re.compile(r"(I{1,3}|IV)\.? (\d+ ?([:,.]) ?\d.*)")
# After a letter a name may end at any gap; after a number, not where "1.2" or "1, 2" goes on.
_END_OF_NAME = re.compile(r"(?<=[^\W\d]|[)\]?’])(?:[.:,]* +|[.:]|(?=\d))(?=\S)|(?<=\d)(?: +|[.:,] *(?=[^\W\d]))")
_AFTER_NUMBER = re.compile(r"([^\d]+ \d+)[.,:] ?(\d.*)")
_ENDS_IN_NUMBER = re.compile(r"\d\S*$| [IVX]+$")
# Where the passage stands in a printed edition: "(GCS 17, p. 170)", "(ed. Stählin)", ", PG 9, 621".
_SERIES = r"(?:GCS|SC|SChr|CCS[GL]|CSEL|PTS|GNO|TU|LCL|P\.? ?[GL]\.?) ?\d"
_IN_PRINT = re.compile(
    rf"(?<=[\w.]) ?(?:[(\[](?:= ?)?([A-Z][^\W\d][^()]*|(?:pp?|ed|tr)\.[^()]*)[)\]]|[,=] ?({_SERIES}.*))$"
)
_SAME_PLACE = re.compile(
    r"(?:[Ii](?:b|bid|bidem|d|dem|vi)|[Ee]bd|[Ll]oc\. cit|[Oo]p\. cit)(?:[., ]*$|[., ]+(?=[\dIVXLC]))"
)
_TITLE_WORD = re.compile(r"[A-ZÀ-Þ][a-zß-ÿ]+\b(?!:)")
_HOMERIC_LINE = re.compile(r"(?:Hom(?:er)?\.?,? )?([α-ωΑ-Ω]) ?\d+(?![,:]? ?\d).*")


class Address(NamedTuple):
    """One reading of a reference, with its name looked up."""

    edition: Edition
    locator: str
    book: Book | None = None
    numbering: Numbering | None = None
    """Set where the reference says which it uses."""
    is_urn: bool = False
    by_default: bool = False
    """Whether it names only the work, so that the edition is the default one."""
    dotted_words: bool = False
    """Whether a number below the last level is a word, as in a URN and in `Quis Dives.17.1.4.8`."""
    name: str = ""
    version: str | None = None
    """The version of the Bible that is named before the book, and so holds for the rest of a list."""
    beside: str | None = None
    """The same verses under other numbers, as in `Ps 23:1 (22:1 LXX)`."""
    beside_numbering: Numbering | None = None

    @property
    def work(self) -> Work:
        return Work(self.edition.work, self.book)


class Context(NamedTuple):
    """What is known of a reference besides its own words."""

    style: CitationStyle | None = None
    numbering: Numbering | None = None
    version: str | None = None
    exported: bool = False
    language: str | None = None
    """That of the text whose source is meant, so that a Latin Father is taken to quote the Latin Bible."""


class _Division(NamedTuple):
    work: Work
    name: str
    locator: str
    is_dotted: bool = False


def addresses(text: str, catalogue: Catalogue, context: Context) -> list[Address]:
    """Look up the name that a cleaned reference begins with. An ambiguous name gives an address for each work."""
    if edition := catalogue.by_urn.get(text):
        return [Address(edition, "")]
    if urn := _URN.fullmatch(text):
        edition = _edition_with_urn(urn[1], catalogue)
        return [Address(edition, urn[2], is_urn=True, by_default=edition.urn != urn[1])]
    if _SAME_PLACE.match(text):
        raise UnresolvedError("it points back to an earlier reference; name the work")
    qualifiers = []
    while qualifier := _QUALIFIER.match(text) or _version_before(text):
        qualifiers.append(qualifier[1].strip())
        text = text[qualifier.end() :]
    if qualifiers and (edition := catalogue.by_urn.get(qualifiers[-1])):
        divisions = [_Division(Work(edition.work, BOOKS.get(edition.book or "")), "", text, _is_dotted(".", text))]
    elif place := Columns.at_start_of(text):
        edition = edition_at(place, catalogue)
        divisions = [_Division(Work(edition.work, edition=edition), "", text)]
    elif prefix := _PTA_PREFIX.match(text):
        # The PTA's LXX:Dn is Theodotion's Daniel, and its LXX:Dn-LXX the Old Greek.
        qualifiers.append("Vulgate" if prefix[1] == "Vg" else prefix[3] or "Rahlfs")
        divisions = _in_the_ptas_form(f"{prefix[2] or ''}{text[prefix.end() :]}", prefix[1], catalogue)
    else:
        divisions = _divided(text, catalogue, context.style)
    found = [_address(division, qualifiers, catalogue, context) for division in divisions]
    return found if len(found) == 1 else list({(each.work, each.locator): each for each in found}.values())


def style_shown(texts: Sequence[str]) -> CitationStyle | None:
    """The one style to which the books' names in a list all belong, as `Gv` shows that the `Es` beside it is Exodus."""
    names = [named[1] for text in texts if (named := _NAME_AND_PLACE.fullmatch(text))]
    styles = [styles_with(name) for name in names if len(books_named(name)) == 1]
    own = {style for found in styles if len(found) == 1 for style in found if style}
    return own.pop() if len(own) == 1 else None


def _address(division: _Division, qualifiers: Sequence[str], catalogue: Catalogue, context: Context) -> Address:
    work, name, locator, is_dotted = division
    book, edition = work.book, work.edition
    place = versioned(_without_repeated_name(name, locator)) if book else Versioned(_without_print_place(locator))
    before = next((name for name in reversed(qualifiers) if book and name.casefold() in NUMBERINGS), None)
    version = place.version or before or (context.version if book else None)
    numbering = NUMBERINGS[version.casefold()] if version else None
    if book and (numbering or context.numbering) is Numbering.VULGATE:
        book = BOOKS[_vulgate_book(book, name) or book.code]
    if not (editions := catalogue.holders(book) if book else catalogue.by_work[work.key]):
        raise catalogue.unknown(book.name if book else name)
    if book and context.language:
        editions = sorted(editions, key=lambda each: each.language != context.language)
    for called in qualifiers:
        if not (book and called.casefold() in NUMBERINGS):
            edition = _edition_called(called, editions, catalogue)
    edition = edition or (edition_of_version(version, editions) if version else None)
    return Address(
        edition or editions[0],
        place.locator,
        book,
        numbering,
        by_default=edition is None,
        dotted_words=is_dotted or context.exported,
        name=name,
        version=before,
        beside=place.beside,
        beside_numbering=place.beside_numbering,
    )


def _version_before(text: str) -> re.Match[str] | None:
    """`LXX Ps 21:2` begins with a version, and `MT 5, 3` with Matthew."""
    version = _VERSION_BEFORE.match(text)
    named = version and _NAME_AND_PLACE.fullmatch(text, version.end())
    return version if named and books_named(named[1]) and not roman_value(named[1].rstrip(".")) else None


def _in_the_ptas_form(text: str, prefix: str, catalogue: Catalogue) -> list[_Division]:
    named = _NAME_AND_PLACE.fullmatch(text)
    books = [book for book in books_named(named[1]) if book.new_testament == (prefix == "NA")] if named else []
    if named and prefix != "Vg" and len(books) == 1:
        text = f"{books[0].name}:{named[3]}"
    # After this prefix, dots that follow the chapter list verses and never count words.
    divisions = _divided(re.sub("^Jud:", "Jude:", text) if prefix == "Vg" else text, catalogue, None)
    return [each._replace(locator=_DOTTED_CHAPTER.sub(r"\1:", each.locator), is_dotted=False) for each in divisions]


def _divided(text: str, catalogue: Catalogue, style: CitationStyle | None) -> list[_Division]:
    """The longest beginning that names a work, and the rest."""
    named = _NAME_AND_PLACE.fullmatch(text)
    biblical = _biblical(named[1], named[2], named[3], catalogue, style) if named else []
    if line := _HOMERIC_LINE.fullmatch(text):
        # ψ is also the Greek Psalter.
        poem, place = "Homer Iliad" if line[1].isupper() else "Homer Odyssey", text[line.start(1) :]
        with suppress(*([UnresolvedError] if biblical else [])):
            return [*biblical, *(_Division(work, line[1], place) for work in catalogue.known(poem))]
    if named and biblical and (_ONLY_NUMBERS.fullmatch(named[3]) or not catalogue.begins_another(named[1])):
        return biblical
    divisions = list(_divisions(text))
    for name, gap, locator in divisions:
        if biblical and len(name) <= len(biblical[0].name):
            return biblical
        works = catalogue.named(name, style) or ([] if biblical else _cited_as(name, locator, catalogue))
        # In "Ps. Iust. 3" and "Act. Thom. 3" the book's name only begins another.
        if works and not (
            works[0].book and _TITLE_WORD.match(locator) and level_name(locator.split()[0]) not in LEVEL_NAMES
        ):
            return [_Division(work, name, locator, _is_dotted(gap, locator)) for work in works]
    names = [name for name, _, _ in divisions if not _ENDS_IN_NUMBER.search(name)]
    raise catalogue.unknown(named[1] if named else names[0] if names else text[:LONGEST_NAME])


def _biblical(name: str, gap: str, locator: str, catalogue: Catalogue, style: CitationStyle | None) -> list[_Division]:
    # Those who number the chapters in Roman numerals count four books of Kings, as the Vulgate does.
    if style is None and not locator[0].isdecimal() and name_words(name) in (("1", "r"), ("2", "r")):
        style = CitationStyle.LATIN
    divisions = [_Division(work, name, locator, _is_dotted(gap, locator)) for work in catalogue.book(name, style)]
    # They may mean Ezra and Nehemiah by the two books of Esdras, too.
    if (
        not locator[0].isdecimal()
        and (book := divisions and divisions[0].work.book)
        and (other := _vulgate_book(book, name))
    ):
        divisions += [_Division(work, name, locator) for work in catalogue.book(BOOKS[other].name) if work.book]
    if after := _ORDINAL_AFTER.fullmatch(locator):
        # "Reg. III 17, 1" has the book's number after its name.
        works = catalogue.book(f"{after[1]} {name}", style)
        numbered = [_Division(work, f"{name} {after[1]}", after[2]) for work in works]
        return numbered if numbered and after[3] == ":" else [*divisions, *numbered]
    return divisions


def _cited_as(name: str, locator: str, catalogue: Catalogue) -> Sequence[Work]:
    """The works for which the name is a usual abbreviation, or else one that fits their titles."""
    stem, _, last = name.rstrip(".").rpartition(" ")
    # The 2 of "Apol. 2 10" is part of the title, and that of "Apol. 2" or "Apol. 2.1" is not.
    is_place = last.isdecimal() and not locator[:1].isdecimal() and bool(works_cited_as(stem))
    if not is_place and not (last.isdecimal() and books_named(stem)) and (works := catalogue.known(name)):
        return works
    if _ENDS_IN_NUMBER.search(name) and not locator[:1].isdecimal():
        return []
    if stem and locator and (number := roman_value(last)) and (last.isupper() or set(last) <= set("ivx")):
        return catalogue.abbreviated(f"{stem} {number}")
    # In "Ad Theodorum l. 5" the l is a line and not the start of "lapsum", and in "Il. Β 204" the Β is a book.
    if stem and locator and (last in LEVEL_NAMES or book_letter_value(last)):
        return []
    return catalogue.abbreviated(name)


def _divisions(text: str) -> Iterator[tuple[str, str, str]]:
    """Each way to cut the text into a name, a gap and a place, the longest name first."""
    if len(text) <= LONGEST_NAME:
        yield text, "", ""
    gaps = list(_END_OF_NAME.finditer(text[:LONGEST_NAME]))
    # In "Dem. 18.5" and "Or. 27, 3" the first number is the speech, which is a work of its own.
    speech = _AFTER_NUMBER.fullmatch(text)
    if speech and works_cited_as(speech[1]) and not works_cited_as(speech[1].rpartition(" ")[0]):
        yield speech[1], " ", speech[2]
    for gap in reversed(gaps):
        yield text[: gap.start()], gap[0], text[gap.end() :]


def _is_dotted(gap: str, locator: str) -> bool:
    return gap == "." and not re.search("[ ,:]", locator)


def _without_repeated_name(name: str, locator: str) -> str:
    """`3.16-John.3.18` as `3.16-3.18`."""
    return re.sub(rf"(?<={DASH}) ?{re.escape(name)}[.: ]+", "", locator) if name and name in locator else locator


def _without_print_place(locator: str) -> str:
    """A page in print says nothing more of a place that is given, and is the place where none is."""
    if (bracketed := re.fullmatch(r"\((.*)\)", locator)) and Columns.at_start_of(bracketed[1]):
        return bracketed[1]
    found = None if Columns.at_start_of(locator) else _IN_PRINT.search(locator)
    named = found and _NAME_AND_PLACE.fullmatch(found[1] or found[2])
    return locator if not found or (named and books_named(named[1])) else locator[: found.start()].rstrip(".")


def _vulgate_book(book: Book, name: str) -> str | None:
    """The Vulgate's first and second books of Esdras are Ezra and Nehemiah."""
    return {("1ES", "1"): "EZR", ("EZR", "2"): "NEH"}.get((book.code, "".join(name_words(name)[:1])))


def _edition_with_urn(urn: str, catalogue: Catalogue) -> Edition:
    editions = catalogue.with_urn(urn)
    if not editions:
        others = catalogue.with_urn(urn.rpartition(".")[0]) if urn.count(".") > 1 else []
        remedy = f"the work is there as {_urns(others)}" if others else "`florilegium list` shows what is"
        raise UnresolvedError(f"no edition with this URN is loaded; {remedy}")
    if len({edition.work for edition in editions}) > 1:
        raise UnresolvedError(f"this URN names several works; write {_urns(editions)}")
    return catalogue.by_urn.get(urn) or catalogue.by_work[editions[0].work][0]


def _edition_called(name: str, rivals: Sequence[Edition], catalogue: Catalogue) -> Edition:
    works = dict.fromkeys(edition.work for edition in rivals)
    editions = next(filter(None, (catalogue.editions_called(work, name) for work in works)), [])
    if len(editions) != 1:
        choices = listed([f"[{catalogue.tag(edition)}]" for edition in editions or catalogue.by_work[rivals[0].work]])
        raise UnresolvedError(f"[{name}] names {'several editions' if editions else 'no edition'}; write {choices}")
    return editions[0]


def _urns(editions: Sequence[Edition]) -> str:
    return listed([edition.urn for edition in editions])
