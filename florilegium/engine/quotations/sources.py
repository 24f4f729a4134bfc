"""The sources of some words as an editor writes them: `Mc 10, 25; cf. Mt 19, 24; Eur. fr. 638`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from florilegium.engine.references.resolver import Resolver
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import UnloadedSource
from florilegium.schema.reference import Granularity
from florilegium.text.names import name_key

LONGEST_QUOTATION = 10_000
"""The words on either side of a quotation. Psalm 118 has about 2,000."""
UNLOADED = "unloaded"
"""Written before a reference, with a colon, it says that the text is not in the store."""
_LONGEST_NAME = 300
_COMPARE = r"(?:cfr?|vgl|cp)\.\s*"
_FRAGMENT = r"\bfr(?:a?gm?|r)?\b\.?\s*(?=\d)"
_PART = re.compile(rf"\s*({_COMPARE})?({UNLOADED}\s*:)?\s*(.*?)\s*", re.IGNORECASE | re.DOTALL)
_NEW_PART = re.compile(rf";(?=\s*(?:{_COMPARE}|{UNLOADED}\s*:|[^;]*{_FRAGMENT}))", re.IGNORECASE)
_NO_WORK = re.compile(r"\d+[a-z]?\s*(?:[,:.]\s*\d|[-–;]|$)")
_PLACE = re.compile(
    rf"(.*?[^\W\d].*?)[\s,]+((?:{_FRAGMENT}|(?-i:[IVXLC]+)[\s.,]+(?=\d))?\d.*)", re.IGNORECASE | re.DOTALL
)


class Source(NamedTuple):
    passage: Passage
    allusion: bool = False
    """Whether it stands after "cf."."""


def sources_in(references: Resolver, written: str, numbering: str | None = None) -> list[Source]:
    """Each source in turn. "cf." holds for all that follow it.

    A reference that names nothing is an error, unless it is marked `unloaded:` or is to a fragment of a lost work.
    """
    sources, allusion = list[Source](), False
    for part in _NEW_PART.split(written):
        match = _PART.fullmatch(part)
        assert match
        allusion = allusion or bool(match[1])
        named = match[3]
        if sources and sources[-1].passage.document and _NO_WORK.match(named):
            named = f"{references.cite(sources[-1].passage, Granularity.WORK)} {named}"
        sources += [Source(passage, allusion) for passage in _passages(references, named, bool(match[2]), numbering)]
    return sources


def one_source(references: Resolver, written: str, numbering: str | None = None) -> Passage:
    first, *others = sources_in(references, written, numbering)
    if others:
        raise UnresolvedError(f"{written[:80]} names several sources; give one here, and add the others")
    return first.passage


def _passages(references: Resolver, written: str, marked: bool, numbering: str | None) -> Iterator[Passage]:
    first, _, rest = written.partition(";")
    if not (marked or re.search(_FRAGMENT, first, re.IGNORECASE)):
        try:
            yield from references.resolve_all(written, numbering)
        except UnresolvedError as error:
            if _is_loaded(references, work_and_place(first)[0]):
                raise
            remedy = f"to cite a text that you do not have, write {UNLOADED}: before it"
            raise UnresolvedError(f"{error}; {remedy}") from error
        return
    name = " ".join(first.split())
    if not any(map(str.isalpha, name)) or len(name) > _LONGEST_NAME:
        raise UnresolvedError(f"a source that is not loaded needs a name, of at most {_LONGEST_NAME} letters")
    meant = numbering or next(iter(references.style.numberings), None)
    cited = UnloadedSource(cited_as=name, numbering=meant and str(meant))
    yield linked(references, cited) or cited
    if rest.strip():
        yield from references.resolve_all(rest, numbering)


def _is_loaded(references: Resolver, work: str) -> bool:
    with suppress(UnresolvedError):
        return bool(references.resolve(work))
    return False


def linked(references: Resolver, cited: UnloadedSource) -> Passage | None:
    """The words of a source, if its text is loaded."""
    work, place = work_and_place(cited.cited_as)
    number = re.sub(_FRAGMENT, "", place, flags=re.IGNORECASE)
    for written in dict.fromkeys((cited.cited_as, f"{work} {number}")):
        with suppress(UnresolvedError):
            passage = references.resolve(written, cited.numbering)
            edition = references.edition(passage.document)
            # The number of a fragment is no line of a work by the same author that has come down whole.
            names = (edition.title, f"{edition.author} {edition.title}", *edition.other_titles, *edition.aliases)
            holds_fragments = name_key(work) in map(name_key, names) or "fragment" in (
                name_key(edition.title) + edition.levels[0]
            )
            if passage.size <= LONGEST_QUOTATION and (number == place or holds_fragments):
                return passage
    return None


def work_and_place(reference: str) -> tuple[str, str]:
    """The two parts of a reference to a text that is not loaded.

    >>> work_and_place("Gospel of the Hebrews fr. 4"), work_and_place("1 Clem. 5.4"), work_and_place("Agraphon")
    (('Gospel of the Hebrews', 'fr. 4'), ('1 Clem.', '5.4'), ('Agraphon', ''))
    """
    match = _PLACE.fullmatch(reference)
    return (match[1], match[2]) if match else (reference, "")
