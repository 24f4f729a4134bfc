"""What the TEI header and the `__cts__.xml` files of CapiTainS say of an edition."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from florilegium.loaders.draft import Description
from florilegium.loaders.identity import CTS_URN
from florilegium.loaders.markup import Element, name_of, parse, text_of, texts_at
from florilegium.loaders.sources import Source
from florilegium.schema.document import Attribution
from florilegium.text.books import book_for

_TLG_WORK = re.compile(r"tlg\d{4}\.tlg\d{3}[a-z]?")
_YEAR = re.compile(r"-?\d{1,4}(?!\d)")
_ONE_OF_A_SERIES = re.compile(r"\b(?:sermo|homilia|oratio|epistula|liber) (?:\d+|[IVX]+)$", re.IGNORECASE)
_VOLUME_TITLE = re.compile(
    r"^(?:corpus scriptorum|commentaria in aristotelem|patrologia|opera\b)|\b(?:opera(?: omnia)?|works|werke)$"
    r"|\b(?:orationes|homiliae|sermones|orations|speeches) [\dIVXL]+ ?[–-] ?[\dIVXL]+|\bvol(?:ume|\.)",
    re.IGNORECASE,
)
_CREATIVE_COMMONS = re.compile(r"creativecommons\.org/licenses/([a-z-]+)/(\d\.\d)")
_ATTRIBUTIONS = {"spurious": "spurious", "spuria": "spurious", "doubtful": "doubtful", "dubia": "doubtful"}
# The Patristic Text Archive's template has these where nothing is known.
_UNKNOWN_GENRE, _UNKNOWN_START = "Genre", 30


class _Entry(NamedTuple):
    """The entry of a work or a text group in `__cts__.xml`."""

    id: str
    names: list[str]
    identifiers: dict[str, str]
    years: list[int]
    genres: list[str]
    editions: dict[str, str]


@lru_cache(maxsize=8)
def _entry(name: str, data: bytes) -> _Entry:
    root = parse(name, data)
    identifiers = (text.partition(":") for text in texts_at(root, "structured-metadata/identifier"))
    return _Entry(
        root.get("urn", "").rpartition(":")[2],
        texts_at(root, "title" if name_of(root) == "work" else "groupname"),
        {kind.upper(): value.strip() for kind, _, value in identifiers},
        [int(year) for text in texts_at(root, "structured-metadata/created") for year in re.findall(r"\d{3,4}", text)],
        texts_at(root, "structured-metadata/type"),
        {edition.get("urn", ""): text_of(edition.find("{*}description")) for edition in root.iterfind("{*}edition")},
    )


def _entries(source: Source, ids: Sequence[str]) -> list[_Entry]:
    """The catalogue's entry for each id, which is blank if there is none."""
    found = {entry.id: entry for data in source.catalogues for entry in [_entry(f"__cts__.xml of {source.name}", data)]}
    return [found.get(id_) or _Entry(id_, [], {}, [], [], {}) for id_ in ids]


def _years(header: Element) -> list[int]:
    date = header.find("{*}profileDesc/{*}creation/{*}date")
    said = [] if date is None else [date.get(name, "") for name in ("notBefore", "from", "when", "to", "notAfter")]
    return [int(year[0]) for value in said if (year := _YEAR.match(value))]


def _licence(header: Element) -> str | None:
    availability = header.find(".//{*}availability")
    if availability is None:
        return None
    targets = " ".join(element.get("target", "") for element in availability.iter("{*}*"))
    if commons := _CREATIVE_COMMONS.search(targets):
        return f"CC {commons[1].upper()} {commons[2]}"
    return text_of(availability) or targets.strip() or None


def _printed_edition(header: Element, catalogued: str | None) -> str | None:
    """The editor and the year. Where the header lists a bibliography, only the catalogue says which book is meant."""
    if catalogued and len(header.findall(".//{*}sourceDesc//{*}listBibl/*")) > 1:
        return catalogued
    source = ".//sourceDesc//"
    paths = (
        place + name for place in (source, ".//titleStmt/") for name in ("editor//surname", "editor/persName", "editor")
    )
    editors = next(filter(None, (texts_at(header, path) for path in paths)), None)
    return " ".join([*editors[:1], *texts_at(header, source + "date")[:1]]) if editors else catalogued


def _without_dates(author: Element) -> str:
    return text_of(author).removesuffix(text_of(author.find("{*}date"))).strip(" ,")


def _lifetime(header: Element) -> list[int]:
    """The author's dates, where they are written after his name, as in `354-430`."""
    dates = "".join(texts_at(header, "fileDesc/titleStmt/author/date")[:1])
    found = re.fullmatch(r"(?:c\. ?)?(\d{2,4}) ?[–-] ?(?:c\. ?)?(\d{2,4})", dates)
    return [int(year) for year in found.groups()] if found and int(found[1]) < int(found[2]) else []


def _author(header: Element) -> list[str]:
    for author in header.iterfind("{*}fileDesc/{*}titleStmt/{*}author"):
        if names := texts_at(author, "persName") or [text for text in [_without_dates(author)] if text]:
            return names
    return []


def _author_of_source(header: Element) -> list[str]:
    """The author of the printed book, unless that is its editor, as a library's catalogue may have it."""
    editors = texts_at(header, ".//editor")
    return [name for name in texts_at(header, ".//sourceDesc//author") if name not in editors][:1]


def _titles(own: list[str], catalogued: list[str]) -> list[str]:
    """The header's title comes first, unless it is that of the printed volume or its series."""
    is_of_volume = any(title.isupper() or _VOLUME_TITLE.search(title) for title in own)
    return [*catalogued, *own] if is_of_volume else [*own, *catalogued]


def describe(source: Source, header: Element, edition: Element) -> Description:
    named = [edition.get("n", ""), *texts_at(header, ".//publicationStmt/idno")]
    urn = next(filter(None, (CTS_URN.fullmatch(name.strip()) for name in named)), None)
    work, group = _entries(source, [f"{urn[1]}.{urn[2]}", urn[1]] if urn else ["?", "?"])
    numbers = header.iterfind("{*}fileDesc/{*}publicationStmt/{*}idno")
    identifiers = work.identifiers | {idno.get("type", "").upper(): text for idno in numbers if (text := text_of(idno))}
    titles = _titles(texts_at(header, "fileDesc/titleStmt/title")[:1], work.names)
    cpg, tlg = identifiers.get("CPG") or None, identifiers.get("TLG", "")
    # The TLG gives one number to a whole series of sermons, which are different works.
    is_part = "." in (cpg or "") or any(_ONE_OF_A_SERIES.search(title) for title in titles)
    years = _years(header) or work.years or _lifetime(header)
    years = [] if years[:1] == [_UNKNOWN_START] and years[-1] >= 800 else years
    terms = texts_at(header, ".//textClass/keywords/term")
    genres = work.genres or [text_of(term) for term in header.iterfind(".//{*}textClass/{*}keywords[1]/{*}term")]
    attribution = next((_ATTRIBUTIONS[term.lower()] for term in terms if term.lower() in _ATTRIBUTIONS), None)
    subject = book_for(_TLG_WORK.findall(edition.get("corresp", "")))
    authors = [*_author(header), *group.names] or _author_of_source(header)
    return Description(
        urn=urn[0] if urn else None,
        titles=titles,
        # A text group of the Archive whose headers name no author is a collection.
        authors=[] if group.id.startswith("pta") and not _author(header) else authors,
        work_ids=[tlg] if _TLG_WORK.fullmatch(tlg) and not is_part else [],
        attribution=Attribution(attribution) if attribution else None,
        not_before=min(years, default=None),
        not_after=max(years, default=None),
        genre=next((genre for genre in reversed(genres) if genre != _UNKNOWN_GENRE), None),
        comments_on=subject.code if subject else None,
        cpg=cpg,
        edition=_printed_edition(header, work.editions.get(urn[0] if urn else "") or None),
        licence=_licence(header),
    )


def declared_levels(header: Element) -> list[str]:
    """The levels of citation that the header declares, the outermost first."""
    if structure := [cited.get("unit", "") for cited in header.iterfind(".//{*}citeStructure")]:
        return [level.lower() for level in structure]
    for declaration in header.iterfind(".//{*}refsDecl"):
        patterns = [pattern for pattern in declaration.iterfind("{*}cRefPattern") if pattern.get("n")]
        patterns.sort(key=lambda pattern: pattern.get("replacementPattern", "").count("$"))
        states = [state.get("unit", "") for state in declaration.iterchildren("{*}refState", "{*}state", "{*}step")]
        if levels := [pattern.get("n", "") for pattern in patterns] or [unit for unit in states if unit != "text"]:
            return [level.lower() for level in levels]
    return []
