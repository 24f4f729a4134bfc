"""The paragraphs of a Word file as they read with all tracked changes accepted."""

import re
from collections.abc import Iterator, Mapping
from functools import partial

from florilegium.loaders.languages import LEGACY_FONT, language_in
from florilegium.loaders.lines import Line
from florilegium.loaders.markup import Element, name_of
from florilegium.loaders.omissions import Omissions, Omitted
from florilegium.loaders.printed import RAISED_FIGURES
from florilegium.loaders.word.markup import Styles, W, integer, is_on, value
from florilegium.loaders.word.numbering import Numbering
from florilegium.schema.errors import InputError
from florilegium.text.tokens import GREEK_LETTER

_WRAPPERS = frozenset(
    {"sdt", "sdtContent", "customXml", "ins", "moveTo", "smartTag", "hyperlink", "fldSimple", "dir", "bdo"}
)
_DELETED = ("del", "moveFrom")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "softHyphen": "\N{SOFT HYPHEN}"}
_STYLES_NOT_TEXT = {
    re.compile(r"toc|index|table of|bibliograph|subtitle|date|abstract"): Omitted.FRONT_MATTER,
    re.compile(r"caption"): Omitted.FIGURE,
    re.compile(r"header|footer"): Omitted.RUNNING_HEAD,
    re.compile(r"footnote text|endnote text|annotation text"): Omitted.NOTE,
    re.compile(r".*(?:apparat|apparato)"): Omitted.APPARATUS,
    re.compile(r"translation|traduction|traduzione|übersetzung"): Omitted.OTHER_LANGUAGE,
}
_LEGACY_FONTS = re.compile(
    r"SPIonic|Graeca(?!U)(?:II)?$|Bwgrk|SGreek|Sgkclassic|SuperGreek|SymbolGreek(?!U)|Symbol$|Greek$"
    r"|WP Greek|Teknia ?Greek"
    r"|Mounce|SIL Galatia|Kadmos$|Odyssea$|Athenian$|Greek Old Face",
    re.IGNORECASE,
)
_RAISED = str.maketrans("0123456789", RAISED_FIGURES)
_BODY_TEXT = 9
"""The outline level of what is not a heading."""


def _blocks(container: Element) -> Iterator[Element]:
    """The paragraphs, tables, rows or cells in it, whatever wraps them."""
    for child in container:
        if name_of(child) in _WRAPPERS:
            yield from _blocks(child)
        elif name_of(child) in ("p", "tbl", "tr", "tc"):
            yield child


def plain_text(element: Element) -> str:
    """The words of a note, a text box or a cell."""
    nodes = element.iter(f"{W}t", f"{W}p", *(W + name for name in _CHARACTERS))
    kept = (node for node in nodes if next(node.iterancestors(*(W + name for name in _DELETED)), None) is None)
    return "".join(
        _CHARACTERS.get(name_of(node), " ") if node.tag != f"{W}t" else node.text or "" for node in kept
    ).strip()


def _deleted_text(element: Element) -> str:
    return "".join(node.text or "" for node in element.iter(f"{W}delText", f"{W}t"))


class Paragraphs:
    """One pass over the body. The lines bear the numbers of their paragraphs."""

    def __init__(
        self, name: str, styles: Styles, numbering: Numbering, notes: Mapping[tuple[str, str | None], Element]
    ) -> None:
        self.lines: list[Line] = []
        self.omissions = Omissions()
        self.titles: list[str] = []
        self.authors: list[str] = []
        self._name, self._styles, self._numbering, self._notes = name, styles, numbering, notes
        self._count = 0
        self._line = Line(1, "")
        self._style: str | None = None
        self._fields: list[bool] = []
        """For each field that is open, whether this is still its code and not yet its result."""
        self._after_blank = True

    def read(self, container: Element) -> None:
        for block in _blocks(container):
            if name_of(block) == "p":
                self._paragraph(block)
            else:
                for row in _blocks(block):
                    self._row(row)

    def _row(self, row: Element) -> None:
        """Beside Greek, a cell in Latin letters is a translation. A first cell may hold the number of the row."""
        if row.find(f"{W}trPr/{W}del") is not None:
            self.omissions.add(Omitted.DELETION, partial(_deleted_text, row), self._count + 1)
            return
        cells = [(cell, plain_text(cell)) for cell in _blocks(row)]
        languages = [language_in(text) for _, text in cells]
        original = next((language for language in ("grc", "lat") if language in languages), None)
        label = ""
        for index, ((cell, text), language) in enumerate(zip(cells, languages, strict=True)):
            if index == 0 and cells[1:] and len(text) < 30 and any(map(str.isdecimal, text)):
                label = f"{text}{'.' * text.isdecimal()} "
            elif (
                text
                and original
                and language != original
                and not GREEK_LETTER.search(text)
                and (language or original == "grc" or index > languages.index(original))
            ):
                self.omissions.add(Omitted.OTHER_LANGUAGE, text, self._count + 1)
            else:
                self._line.text, label = self._line.text + label, ""
                self.read(cell)

    def _paragraph(self, paragraph: Element) -> None:
        self._count += 1
        properties = paragraph.find(f"{W}pPr")
        self._style = style = value(properties, "pStyle")
        self._line.number = self._count
        self._content(paragraph)
        # With its mark deleted, it is the beginning of the next paragraph.
        if any(value(properties, f"rPr/{name}") for name in _DELETED):
            return
        line, self._line = self._line, Line(0, "")
        line.listed = self._numbering.next(properties, style)
        name = self._styles.name(style)
        rank = integer(value(properties, "outlineLvl") or self._styles.value(style, "pPr/outlineLvl"), _BODY_TEXT)
        if rank == _BODY_TEXT and (heading := re.fullmatch(r"heading (\d)", name)):
            rank = int(heading[1]) - 1
        omitted = next((kind for pattern, kind in _STYLES_NOT_TEXT.items() if pattern.match(name)), None)
        frame = None if properties is None else properties.find(f"{W}framePr")
        if frame is not None and frame.get(f"{W}dropCap", "none") != "none":
            self._line = line
        elif not line.text.strip() and not line.listed:
            self._after_blank = True
        elif omitted := omitted or (Omitted.FIGURE if frame is not None else None):
            self.omissions.add(omitted, line.text, line.number)
        elif name in ("title", "author"):
            (self.titles if name == "title" else self.authors).append(" ".join(line.text.split()))
            self.omissions.add(Omitted.HEADING, line.text, line.number)
        else:
            line.rank = rank if rank < _BODY_TEXT else None
            line.after_blank, self._after_blank = self._after_blank, False
            self.lines += [line] if line.rank is not None else line.divided()

    def _content(self, element: Element) -> None:
        for child in element:
            name = name_of(child)
            if name == "r":
                self._run(child)
            elif name in _WRAPPERS:
                self._content(child)
            elif name == "del":
                self.omissions.add(Omitted.DELETION, partial(_deleted_text, child), self._count)

    def _property(self, properties: Element | None, name: str) -> str | None:
        """A run's own setting, or else that of its style, or of its paragraph's."""
        own = value(properties, name)
        return (
            own
            or self._styles.value(value(properties, "rStyle"), f"rPr/{name}")
            or self._styles.value(self._style, f"rPr/{name}")
        )

    def _run(self, run: Element) -> None:
        line, properties = self._line, run.find(f"{W}rPr")
        text = ""
        for child in run:
            name = name_of(child)
            if name == "fldChar":
                self._field(child.get(f"{W}fldCharType"))
            elif any(self._fields):
                continue
            elif name in ("footnoteReference", "endnoteReference"):
                note = self._notes.get((name.removesuffix("Reference"), child.get(f"{W}id")))
                line.notes.append((len(line.text + text), "" if note is None else plain_text(note)))
                self.omissions.add(Omitted.NOTE, line.notes[-1][1], self._count)
                if is_on(child.get(f"{W}customMarkFollows")):
                    break
            elif name == "commentReference":
                self.omissions.add(Omitted.NOTE, "a comment in the margin", self._count)
            elif name == "sym":
                text += self._symbol(child)
            elif name == "t" or name in _CHARACTERS:
                text += _CHARACTERS.get(name) or child.text or ""
            elif name != "rPr" and (box := next(child.iter(f"{W}txbxContent"), None)) is not None:
                self.omissions.add(Omitted.FIGURE, partial(plain_text, box), self._count)
        if text:
            self._add(text, properties)

    def _field(self, mark: str | None) -> None:
        if mark == "begin":
            self._fields.append(True)
        elif self._fields:
            self._fields[-1:] = [False] if mark == "separate" else []

    def _symbol(self, symbol: Element) -> str:
        """Insert > Symbol stores a letter of the font Symbol by its Latin key. Its other signs are not words."""
        code = symbol.get(f"{W}char", "")
        key = chr(int(code[-2:], 16)) if re.fullmatch("(?i:f0|00)[0-9A-Fa-f]{2}", code) else ""
        self._check_font(key, symbol.get(f"{W}font"))
        return ""

    def _check_font(self, text: str, font: str | None) -> None:
        if font and _LEGACY_FONTS.match(font) and re.search("[A-Za-z\uf041-\uf07a]", text):
            raise InputError(self._name, f"paragraph {self._count} ({text[:20]}, in {font}) {LEGACY_FONT}")

    def _add(self, text: str, properties: Element | None) -> None:
        line = self._line
        if any(is_on(self._property(properties, name)) for name in ("vanish", "strike", "dstrike")):
            if text.strip():
                self.omissions.add(Omitted.DELETION, text, self._count)
            return
        fonts = None if properties is None else properties.find(f"{W}rFonts")
        own = None if fonts is None else fonts.get(f"{W}ascii")
        self._check_font(text, own or self._styles.font(value(properties, "rStyle")) or self._styles.font(self._style))
        if self._property(properties, "vertAlign") == "superscript":
            # Raised Latin letters call a note or the apparatus, except in `12r`.
            is_call = re.fullmatch(r"\s*[a-z]{1,2}\)?\s*", text) and not line.text[-1:].isdecimal()
            text = re.sub(r"\S", "", text) if is_call else text.translate(_RAISED)
        if is_on(self._property(properties, "i")):
            line.italics.append((len(line.text), len(line.text) + len(text)))
        line.text += text
