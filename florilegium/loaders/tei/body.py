"""One pass over the body of an edition, which takes its reading text and notes where the markup falls in it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from florilegium.loaders.divisions import Division
from florilegium.loaders.markup import XML_LANG, Element, name_of, text_of
from florilegium.loaders.omissions import Omissions, Omitted
from florilegium.loaders.transcript import Note
from florilegium.loaders.wordings import is_biblical, is_reference
from florilegium.text.tokens import GREEK_LETTER, JOIN

_LANGUAGES = {"greek": "grc", "gr": "grc", "el": "grc", "gre": "grc", "la": "lat", "latin": "lat"}
_LEVELS = {"vol": "volume", "pg": "page", "col": "column", "chap": "chapter", "sect": "section", "ln": "line"}
_DIVISIONS = ("div", "div0", "div1", "div2", "div3", "div4", "div5", "div6", "div7", "text")
_BLOCKS = "lg sp item list cell row opener closer salute signed dateline trailer argument epigraph body"
_NOT_TEXT = {
    Omitted.FRONT_MATTER: "teiHeader front back castList listBibl biblStruct listWit",
    Omitted.SPEAKER: "speaker stage",
    Omitted.FIGURE: "figure",
    Omitted.APPARATUS: "listApp rdg",
}
_UNREAD = "desc witDetail wit index certainty metamark"
_EDITORS_DIVISIONS = {"apparatus": Omitted.APPARATUS, "notes": Omitted.NOTE, "bibliography": Omitted.FRONT_MATTER}
_MODERN = frozenset({"en", "eng", "de", "deu", "ger", "fr", "fra", "fre", "it", "ita", "es", "spa", "nl", "nld"})
_QUOTING_TYPE = re.compile("ital|^it?$|spac|expand|sperr", re.IGNORECASE)
_RAISED = re.compile("sup", re.IGNORECASE)
_NOTE_CALL = re.compile(r"[a-z]{1,2}\)?|[\d*]+\)?")
_SPEAKER = re.compile(r"[^\W\d_a-zα-ω]{2,12}[.:]|[Α-ΩἈ-Ὧ][α-ω]{1,4}\.|[–—-]")
_PREFERRED = ("corr", "reg", "expan")
# Migne gives chapters of Numbers in Roman figures, and paragraphs of the work itself so.
_NUMERO = re.compile(r"\(Num\. \d+\W*$")
_NOTE_LENGTH = 160
_BREAKS_IN_A_FOOTNOTE = 5
_NUMBER = re.compile(r"\d")


def language_of(element: Element) -> str | None:
    """The language that an element declares, with one code for Greek and one for Latin."""
    code = (element.get(XML_LANG) or element.get("lang") or "").lower().partition("-")[0]
    return _LANGUAGES.get(code, code) or None


class Milestone(NamedTuple):
    """A `milestone`, or the beginning of a page, a column or a line."""

    element: Element
    position: int


class Pointer(NamedTuple):
    """A `ref` or a `bibl`."""

    element: Element
    start: int
    stop: int


@dataclass(frozen=True)
class Layout:
    """Which elements are citable, besides divisions."""

    lines: bool
    paragraphs: bool
    divisions: bool = True


@dataclass
class Body:
    """Positions count the pieces."""

    pieces: list[str] = field(default_factory=list)
    origins: dict[int, tuple[Element, bool]] = field(default_factory=dict)
    """By position, the element that a piece is the text of, or with True the tail of. Kept only on request."""
    divisions: list[Division] = field(default_factory=list)
    milestones: list[Milestone] = field(default_factory=list)
    quotations: dict[Element, tuple[int, int]] = field(default_factory=dict)
    pointers: list[Pointer] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    """Those that are a reference in plain words."""
    footnotes: list[tuple[int, Element]] = field(default_factory=list)
    """Those with little markup, which may list references. An apparatus has much."""
    italics: list[tuple[int, int]] = field(default_factory=list)
    blocks: list[tuple[int, int, int | None]] = field(default_factory=list)
    """The start, the stop and the line of each paragraph, verse and heading."""
    omissions: Omissions = field(default_factory=Omissions)
    headings: list[str] = field(default_factory=list)
    """Those of the whole work, which are titles and not text."""


class _Walker:
    def __init__(self, layout: Layout, language: str | None, traced: bool) -> None:
        self.body = Body()
        self._pieces = self.body.pieces
        self._siblings = self.body.divisions
        self._layout, self._language, self._traced = layout, language, traced
        self._quoted = self._uncited = 0
        self._word_end = self._entry_end = -1
        self._level = ""
        self._by_tag: dict[object, Callable[[Element], None]] = {}
        self._by_name: dict[str, Callable[[Element], None]] = {
            **dict.fromkeys(_DIVISIONS, self._division),
            **dict.fromkeys(_BLOCKS.split(), self._block),
            **dict.fromkeys(["", *_UNREAD.split()], self._skip),
            **{name: partial(self._omit, kind) for kind, names in _NOT_TEXT.items() for name in names.split()},
            **dict.fromkeys(("del", "surplus"), self._deletion),
            **dict.fromkeys(("hi", "emph"), self._highlight),
            **dict.fromkeys(("pb", "cb", "lb", "milestone"), self._milestone),
            **dict.fromkeys(("quote", "q", "said"), self._quotation),
            **dict.fromkeys(("p", "ab"), self._paragraph),
            **dict.fromkeys(("sic", "abbr", "orig"), self._uncorrected),
            "l": self._line,
            "seg": self._segment,
            "head": self._heading,
            "label": self._label,
            "w": self._word,
            "app": self._apparatus,
            "choice": self._choice,
            "subst": self._substitution,
            "foreign": self._foreign,
            "fw": lambda fw: self._omit(Omitted.PAGE_MARK if fw.get("type") == "pageNum" else Omitted.RUNNING_HEAD, fw),
            "note": self._note,
            "bibl": self._bibliography,
            "ref": self._pointer,
            "ptr": self._pointer,
            "gap": lambda _: self._pieces.append("…"),
            "space": lambda _: self._pieces.append(" "),
        }

    def content(self, element: Element) -> None:
        pieces = self._pieces
        if text := element.text:
            if self._traced:
                self.body.origins[len(pieces)] = element, False
            pieces.append(text)
        for child in element:
            self._visit(child)
            if tail := child.tail:
                if self._traced:
                    self.body.origins[len(pieces)] = child, True
                pieces.append(tail)

    def _visit(self, element: Element) -> None:
        if (visit := self._by_tag.get(tag := element.tag)) is None:
            visit = self._by_tag[tag] = self._by_name.get(name_of(element), self.content)
        visit(element)

    def _skip(self, element: Element) -> None:
        if self._pieces and self._pieces[-1].endswith(("-", "\u2010")):
            self._pieces.append(JOIN)

    def _omit(self, kind: Omitted, element: Element) -> None:
        self._skip(element)
        self.body.omissions.add(kind, partial(text_of, element), element.sourceline)

    def _block(self, element: Element) -> None:
        self._pieces.append(" ")
        self.content(element)
        self._pieces.append(" ")

    def _unit(self, element: Element, level: str) -> None:
        label = element.get("n", "")
        label = label.rpartition(":")[2] if label.startswith("urn:") else label
        outer = self._level
        self._level = level = f"sub{level}" if level == outer else level
        division = Division(level, label, len(self._pieces), line=element.sourceline)
        siblings, self._siblings = self._siblings, division.children
        self._block(element)
        self._siblings, self._level, division.stop = siblings, outer, len(self._pieces)
        last = siblings[-1].label if siblings else None
        goes_on = element.get("part") in ("M", "F") and last is not None and label in ("", last)
        # A page on which a new book begins is opened twice.
        if goes_on or (label == last and label and level.endswith(("page", "column"))):
            siblings[-1].stop = division.stop
            siblings[-1].children += division.children
        else:
            siblings.append(division)

    def _is_foreign(self, element: Element) -> bool:
        """Whether it is an editor's. A numbered part that survives only in Latin is the author's."""
        language = language_of(element)
        if language is None or language == self._language:
            return False
        return language not in ("grc", "lat") or bool(self._language and not element.get("n", "").isdecimal())

    def _division(self, element: Element) -> None:
        kind = element.get("type", "").lower()
        if omitted := Omitted.OTHER_LANGUAGE if self._is_foreign(element) else _EDITORS_DIVISIONS.get(kind):
            self._omit(omitted, element)
            return
        level = element.get("subtype", "").lower() if kind == "textpart" else kind
        level = "" if level.isdecimal() else level
        numbered = bool(element.get("n"))
        if self._uncited or not self._layout.divisions or (self._layout.lines and not numbered):
            # Episodes and the strophes in them do not break the numbering of a play's lines.
            self._uncited += 1
            self._block(element)
            self._uncited -= 1
        elif kind == "edition" or not (numbered or _has_sibling_division(element)):
            self._block(element)
        else:
            self._unit(element, _LEVELS.get(level, level) or "section")

    def _passage(self, element: Element, level: str | None = None) -> None:
        """A paragraph, a verse or a heading, which is a unit if it is given a level."""
        start = len(self._pieces)
        if level:
            self._unit(element, level)
        else:
            self._block(element)
        self.body.blocks.append((start, len(self._pieces), element.sourceline))

    def _paragraph(self, element: Element) -> None:
        if language_of(element) not in (None, "grc", "lat", self._language):
            self._omit(Omitted.OTHER_LANGUAGE, element)
        else:
            self._passage(element, "paragraph" if self._layout.paragraphs and not self._quoted else None)

    def _line(self, element: Element) -> None:
        self._passage(element, "line" if self._layout.lines and (element.get("n") or not self._quoted) else None)

    def _foreign(self, element: Element) -> None:
        if language_of(element) in _MODERN and not GREEK_LETTER.search(text_of(element)):
            self._omit(Omitted.OTHER_LANGUAGE, element)
        else:
            self.content(element)

    def _highlight(self, element: Element) -> None:
        rendition = element.get("rend") or element.get("rendition") or element.get("style")
        if (
            rendition
            and _RAISED.search(rendition)
            and self._language == "grc"
            and _NOTE_CALL.fullmatch(text_of(element))
        ):
            self._skip(element)
            return
        start = len(self._pieces)
        self.content(element)
        if _QUOTING_TYPE.search(rendition) if rendition else name_of(element) == "hi":
            self.body.italics.append((start, len(self._pieces)))

    def _segment(self, element: Element) -> None:
        if element.get("type") == "textpart" or (element.get("n") and not element.get("type")):
            self._unit(element, element.get("subtype", "section"))
        elif element.get("type") == "insertion":
            self.content(element)
        else:
            self._quotation(element)

    def _heading(self, element: Element) -> None:
        italics = len(self.body.italics)
        if element.get("type") == "editorial":
            self._omit(Omitted.HEADING, element)
        elif self._siblings is self.body.divisions and not self._siblings:
            start = len(self._pieces)
            self.content(element)
            self.body.headings.append(" ".join("".join(self._pieces[start:]).replace(JOIN, "").split()))
            self._pieces[start:] = [""] * (len(self._pieces) - start)
            self.body.omissions.add(Omitted.HEADING, self.body.headings[-1], element.sourceline)
        elif language_of(element) in _MODERN or (self._language == "grc" and not GREEK_LETTER.search(text_of(element))):
            self._omit(Omitted.HEADING, element)
        else:
            self._passage(element)
        del self.body.italics[italics:]

    def _label(self, element: Element) -> None:
        in_speech = next(element.iterancestors("{*}said", "{*}sp"), None) is not None
        named = element.get("type") in ("speaker", "stage-direction")
        if named or in_speech or _SPEAKER.fullmatch(text_of(element)):
            self._omit(Omitted.SPEAKER, element)
        else:
            self._block(element)

    def _word(self, element: Element) -> None:
        if self._word_end == len(self._pieces) and element.get("part") not in ("M", "F"):
            self._pieces.append(" ")
        self.content(element)
        self._word_end = len(self._pieces)

    def _milestone(self, element: Element) -> None:
        if element.get("break") == "no":
            self._pieces.append(JOIN)
        elif name_of(element) == "lb":
            self._pieces.append(" ")
        else:
            self._skip(element)
        self.body.milestones.append(Milestone(element, len(self._pieces)))

    def _quotation(self, element: Element) -> None:
        start = len(self._pieces)
        self._quoted += 1
        self.content(element)
        self._quoted -= 1
        self.body.quotations[element] = start, len(self._pieces)

    def _apparatus(self, element: Element) -> None:
        readings = [*element, *(reading for group in element.iterchildren("{*}rdgGrp") for reading in group)]
        lemmas = (reading for reading in readings if name_of(reading) == "lem")
        others = (reading for reading in readings if name_of(reading) == "rdg" and reading.get("type") != "addition")
        if element.get("type") != "witnesses":
            self.body.omissions.add(Omitted.APPARATUS, partial(_entry, readings), element.sourceline)
        chosen = next(lemmas, None)
        # An entry that points at its words, as the Classical Text Editor's do, stands beside them.
        if element.get("to") or element.get("from") or (chosen is None and element.get("loc")):
            self._skip(element)
        elif chosen is not None or (chosen := next(others, None)) is not None:
            # Entries that touch are kept apart only by the whitespace inside them.
            if self._entry_end == len(self._pieces) and element.text:
                self._pieces.append(" ")
            self.content(chosen)
            self._entry_end = len(self._pieces)

    def _choice(self, element: Element) -> None:
        if options := [option for option in element if name_of(option)]:
            self.content(next((option for option in options if name_of(option) in _PREFERRED), options[0]))

    def _substitution(self, element: Element) -> None:
        for part in element:
            self._visit(part)

    def _uncorrected(self, element: Element) -> None:
        """Keep it, unless a correction touches it with no `choice` around the two."""
        before, after = element.getprevious(), element.getnext()
        touching = (before if before is not None and not before.tail else None, None if element.tail else after)
        if not any(other is not None and name_of(other) in _PREFERRED for other in touching):
            self.content(element)

    def _deletion(self, element: Element) -> None:
        """Leave it out, unless it is whole verses, which readers still cite by their numbers."""
        parent = element.getparent()
        fills_line = parent is not None and name_of(parent) == "l" and text_of(parent) == text_of(element)
        if fills_line or element.find("{*}l") is not None:
            self._pieces.append("[")
            self.content(element)
            self._pieces.append("]")
        else:
            self._omit(Omitted.DELETION, element)

    def _note(self, element: Element) -> None:
        self._omit(Omitted.NOTE, element)
        kind, here = element.get("type"), len(self._pieces)
        if kind not in (None, "marginal", "footnote"):
            return
        if len(element) and (pointers := list(element.iter("{*}bibl", "{*}ref"))):
            self.body.pointers += [Pointer(pointer, here, here) for pointer in pointers]
        # A footnote of a scanned book stands at the foot of its page, far from its words.
        elif kind == "footnote":
            self.body.footnotes += [] if len(element) > _BREAKS_IN_A_FOOTNOTE else [(here, element)]
        elif len(wording := text_of(element)) < _NOTE_LENGTH:
            bracketed = wording.startswith("(") and is_reference(wording.strip("(). ")) and not _NUMERO.match(wording)
            if bracketed or (is_biblical(wording) and is_reference(wording)):
                self.body.notes.append(Note(wording.strip("(). "), here, element.sourceline))

    def _bibliography(self, element: Element) -> None:
        wording = text_of(element)
        # The Patristic Text Archive also marks the titles that the author himself names.
        if GREEK_LETTER.search(wording) and not _NUMBER.search(wording):
            self.content(element)
        else:
            self._omit(Omitted.REFERENCE, element)
            self.body.pointers.append(Pointer(element, len(self._pieces), len(self._pieces)))

    def _pointer(self, element: Element) -> None:
        start = len(self._pieces)
        wording = text_of(element)
        if GREEK_LETTER.search(wording) or not _NUMBER.search(wording):
            self.content(element)
        else:
            self.body.omissions.add(Omitted.REFERENCE, wording, element.sourceline)
        self.body.pointers.append(Pointer(element, start, len(self._pieces)))


def _entry(readings: list[Element]) -> str:
    return " : ".join(text_of(reading) or "om." for reading in readings if name_of(reading) in ("lem", "rdg"))


def _has_sibling_division(element: Element) -> bool:
    later, earlier = element.itersiblings(str(element.tag)), element.itersiblings(str(element.tag), preceding=True)
    return next(later, None) is not None or next(earlier, None) is not None


def walk(edition: Element, layout: Layout, language: str | None, traced: bool = False) -> Body:
    """Take the reading text of an edition in that language, if it declares one."""
    walker = _Walker(layout, language, traced)
    walker.content(edition)
    return walker.body
