"""A copy of a TEI file with quotations marked as the Patristic Text Archive marks them, and all else untouched."""

import json
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple
from xml.sax.saxutils import quoteattr

from florilegium.loaders.markup import XML_ID, Element, name_of, parse, root_name
from florilegium.loaders.options import ReadOptions
from florilegium.loaders.sources import Source
from florilegium.loaders.tei.body import Body
from florilegium.loaders.tei.edition import TEI_ROOTS, editions
from florilegium.loaders.tei.includes import includes_text
from florilegium.loaders.tei.positions import after_text, extents
from florilegium.loaders.tei.references import marked_references
from florilegium.loaders.transcript import Transcript
from florilegium.schema.errors import InputError
from florilegium.schema.spans import Span, joined
from florilegium.schema.text import Text

_PHRASES = frozenset(
    {"w", "pc", "hi", "emph", "foreign", "num", "date", "title", "term", "mentioned", "q", "quote", "seg", "said"}
    | {"name", "persName", "placeName", "orgName", "rs", "g", "add", "supplied", "unclear", "damage", "subst"}
    | {"app", "rdgGrp", "lem", "rdg", "choice", "sic", "corr", "orig", "reg", "abbr", "expan", "ex"}
    | {"bibl", "time", "origDate", "m", "c", "am"}
)
"""The elements that a new one may enclose. It goes inside any other."""

_WITHOUT_TEXT = frozenset(
    {"cit", "app", "rdgGrp", "choice", "subst", "sp", "lg", "list", "epigraph", "argument", "body"}
)
"""Nothing new may stand between these, or a division, and their children."""
_ONLY_SEG = frozenset({"bibl", "byline", "closer", "opener", "dateline", "date", "origDate", "time", "w", "m"})
"""The TEI allows a `seg` in these, but no `quote`."""
_INDIVISIBLE = frozenset({"ex", "am", "g", "c", "pc"})
"""It allows neither in these."""

_TOKEN, _TAG = re.compile(r"\S+"), re.compile(r"<[^>]*>")
_NOT_IN_A_URI = re.compile(r"[^\w.,-]+")
_NUMBER_BEFORE = re.compile(r"^[\s\d.-]+")
"""The number of a section, which the reader must still find at the start of its paragraph."""
_SUPERSEDED = ("sic", "orig", "abbr")


class Marking(NamedTuple):
    """One source of a quotation to mark. Several with the same spans make one mark, and keep their order."""

    spans: Sequence[Span]
    reference: str
    """The `cRef`, such as `NA:Lk:6:45`, or a label such as `Eur. fr. 638`."""
    allusion: bool = False
    is_label: bool = False
    """Whether the source is a text that is not loaded."""


class _Run(NamedTuple):
    """A stretch of the file that lies directly in one element, so that a new one can enclose it."""

    container: Element
    start: int
    stop: int


def _takes_no_mark(container: Element) -> bool:
    return (name := name_of(container)) in _WITHOUT_TEXT or name.startswith("div")


class _Marker:
    def __init__(self, file: str, root: Element, body: Body, transcript: Transcript) -> None:
        self._file, self._body, self._transcript = file, body, transcript
        self._extents = extents(file, root)
        self._runs: dict[Element, list[_Run]] = defaultdict(list)
        self._insertions: list[tuple[tuple[int, ...], str]] = []
        self._ids = (name for number in count(1) if f'"{(name := f"quotation{number}")}-' not in file)
        declared = any(declaration.get(XML_ID) == "biblical" for declaration in root.iter("{*}refsDecl"))
        self._follows_pta = declared or any(div.get("n", "").startswith("urn:cts:pta:") for div in root.iter("{*}div"))
        self._prefix = f"{root.prefix}:" if root.prefix else ""
        self._id_attribute = "id" if name_of(root).endswith(".2") else "xml:id"
        self._words: dict[Element, Span] = {}
        self._structural: set[Element] = set()
        for position, (element, is_tail) in body.origins.items():
            if any(map(str.isalpha, body.pieces[position])):
                self._note_words([*([] if is_tail else [element]), *element.iterancestors()], position)
        self._quotations = {
            transcript.span(*positions): element
            for element, positions in body.quotations.items()
            if name_of(element) == "quote" or element.get("type") == "allusion"
        }
        self._marked = defaultdict(list)
        for _, marked in marked_references(body, transcript):
            self._marked[marked.reference].append(marked.span)

    def _note_words(self, holders: list[Element], position: int) -> None:
        span = self._transcript.span(position, position + 1)
        structural = False
        for holder in holders:
            self._words[holder] = Span(self._words.get(holder, span).start, span.stop)
            name = name_of(holder)
            if structural := structural or name not in _PHRASES or (name == "seg" and bool(holder.get("n"))):
                self._structural.add(holder)

    def _atoms(self, span: Span) -> Iterator[_Run]:
        """For each piece of text in the span, the largest phrase that the span holds whole, or else the text."""
        transcript, bounds = self._transcript, self._transcript.bounds
        first, last = transcript.starts[span.start], transcript.stops[span.stop - 1]
        for position in range(bisect_right(bounds, first) - 1, bisect_left(bounds, last)):
            read = transcript.string[bounds[position] : bounds[position + 1]]
            start, stop = max(first - bounds[position], 0), min(last - bounds[position], len(read))
            if position not in self._body.origins or not any(map(str.isalpha, read[start:stop])):
                continue
            start, stop = stop - len(_NUMBER_BEFORE.sub("", read[start:stop])), start + len(read[start:stop].rstrip())
            piece = self._body.pieces[position]
            if transcript.beta_code:
                # The two spellings have only their spaces in common.
                tokens = list(_TOKEN.finditer(piece))
                start, stop = (
                    tokens[len(read[: start + 1].split()) - 1].start(),
                    tokens[len(read[:stop].split()) - 1].end(),
                )
            element, is_tail = self._body.origins[position]
            holders = [*([] if is_tail else [element]), *element.iterancestors()]
            depth = next(depth for depth, holder in enumerate(holders) if not self._encloses(span, holder))
            while depth and _takes_no_mark(holders[depth]):
                depth -= 1
            while name_of(holders[depth]) in _INDIVISIBLE:
                depth += 1
            if depth:
                yield _Run(holders[depth], *self._phrase_extent(holders[depth - 1]))
            else:
                origin = self._extents[element].stop if is_tail else self._extents[element].opened
                yield _Run(holders[0], *(after_text(self._file, origin, piece[:end]) for end in (start, stop)))

    def _encloses(self, span: Span, element: Element) -> bool:
        words = self._words[element]
        return element not in self._structural and span.start <= words.start and words.stop <= span.stop

    def _phrase_extent(self, phrase: Element) -> tuple[int, int]:
        """A correction stays with the error that touches it."""
        before, after = phrase.getprevious(), phrase.getnext()
        first = before if before is not None and name_of(before) in _SUPERSEDED and not before.tail else phrase
        last = after if after is not None and name_of(after) in _SUPERSEDED and not phrase.tail else phrase
        return self._extents[first].start, self._extents[last].stop

    def _parts(self, span: Span) -> Iterator[_Run]:
        """The fewest runs that hold the span and cross neither the edition's elements nor the new ones."""
        runs: list[_Run] = []
        for atom in self._atoms(span):
            if runs and runs[-1].container is atom.container:
                runs[-1] = runs[-1]._replace(stop=atom.stop)
            else:
                runs.append(atom)
        for run in runs:
            others = self._runs[run.container]
            cuts = {other.stop for other in others if other.start < run.start < other.stop < run.stop}
            cuts |= {other.start for other in others if run.start < other.start < run.stop < other.stop}
            parts = [_Run(run.container, *ends) for ends in pairwise(sorted({run.start, *cuts, run.stop}))]
            parts = [part for part in parts if any(map(str.isalpha, _TAG.sub("", self._file[part.start : part.stop])))]
            others += parts
            yield from parts

    def _pointer(self, source: Marking, among_quoted: bool) -> str:
        """A source that is only alluded to, in words that quote another, is one to compare."""
        reference = source.reference
        if source.is_label:
            attributes = {"source": _NOT_IN_A_URI.sub("_", reference), "n": reference}
        else:
            scheme = (
                "pta"
                if reference.startswith("urn:cts:pta")
                else "perseus"
                if reference.startswith("urn:")
                else "biblical"
            )
            attributes = {"decls": f"#{scheme}"} if self._follows_pta else {}
            attributes["cRef"] = reference
        if source.allusion and among_quoted:
            attributes["type"] = "cf"
        return f"<{self._prefix}ref {' '.join(f'{name}={quoteattr(value)}' for name, value in attributes.items())}/>"

    def mark(self, spans: Sequence[Span], sources: Iterable[Marking]) -> None:
        new = [
            source
            for source in sources
            if not any(old.overlaps(span) for old in self._marked[source.reference] for span in spans)
        ]
        if not new:
            return
        allusion = all(source.allusion for source in new)
        theirs = self._quotations.get(spans[0]) if len(spans) == 1 else None
        # The editors' own mark decides the kind of a `ref` in it, so a quotation cannot join their allusion.
        if theirs is not None and (allusion or name_of(theirs) == "quote"):
            pointers = "".join(self._pointer(source, name_of(theirs) == "quote") for source in new)
            # After the end of any new element inside it.
            self._insertions.append(((self._extents[theirs].closing, 0, 1, 0), pointers))
            return
        pointers = "".join(self._pointer(source, not allusion) for source in new)
        parts = [part for span in spans for part in self._parts(span)]
        name, kind = (self._prefix + "seg", ' type="allusion"') if allusion else (self._prefix + "quote", "")
        chain = next(self._ids) if len(parts) > 1 else None
        for number, part in enumerate(parts, 1):
            links = f' {self._id_attribute}="{chain}-{number}"' if chain else ""
            if number > 1:
                links += f' prev="#{chain}-{number - 1}"'
            if number < len(parts):
                links += f' next="#{chain}-{number + 1}"'
            # At one place, ends come before starts, the inner end first and the outer start first.
            rank = len(self._insertions)
            opening, closing = f"<{name}{kind}{links}>", f"{pointers * (number == len(parts))}</{name}>"
            if not allusion and name_of(part.container) in _ONLY_SEG:
                opening, closing = f"<{self._prefix}seg>{opening}", f"{closing}</{self._prefix}seg>"
            self._insertions.append(((part.start, 1, -part.stop, rank), opening))
            self._insertions.append(((part.stop, 0, -part.start, -rank), closing))

    def copy(self) -> str:
        pieces, done = [], 0
        for (offset, *_), markup in sorted(self._insertions):
            pieces += [self._file[done:offset], markup]
            done = offset
        return "".join([*pieces, self._file[done:]])


def _transcribe(name: str, data: bytes, text: Text) -> tuple[Element, Body, Transcript] | None:
    """The edition in the file that has these words."""
    root = parse(name, data)
    if includes_text(root):
        raise InputError(
            name, "has its text in files that it includes, so no copy of it can be marked; export another format"
        )
    for edition in editions(root):
        for options in (ReadOptions(), ReadOptions(beta_code=True)):
            body, transcript = edition.transcribe(options, traced=True)
            if transcript.text.words.between() == text.words.between():
                return root, body, transcript
    return None


def mark_quotations(source: Source, text: Text, markings: Iterable[Marking]) -> bytes:
    """The TEI file from which `text` was read, with a `quote` or a `seg` and a `ref` for each quotation.

    One that crosses elements or is discontinuous becomes parts linked by `prev` and `next`. One that the editors
    marked gains only the references that it lacks, so marking a copy again changes nothing.
    """
    data = source.data()
    if root_name(data) not in TEI_ROOTS:
        raise InputError(source.name, "is not TEI, so no copy of it can be marked; export another format")
    if (read := _transcribe(source.name, data, text)) is None:
        raise InputError(source.name, "no longer has the stored words; load it again with --replace")
    sources: dict[tuple[Span, ...], dict[str, Marking]] = defaultdict(dict)
    for marking in markings:
        sources[joined(marking.spans)].setdefault(marking.reference, marking)
    declared = read[0].getroottree().docinfo.encoding or "utf-8"
    encoding = declared if (detected := json.detect_encoding(data)) == "utf-8" else detected
    try:
        marker = _Marker(data.decode(encoding), *read)
        for spans in sorted(sources):
            marker.mark(spans, sources[spans].values())
        copy = marker.copy().encode(encoding, "xmlcharrefreplace")
        if _transcribe(source.name, copy, text) is None:
            raise ValueError("the marks would change its words")
    except (ValueError, LookupError) as error:
        raise InputError(source.name, f"cannot be marked: {error}; export another format") from error
    return copy
