"""An index or an apparatus as a LaTeX document. A text is set with reledmac, and a list in two columns."""

from collections.abc import Iterator
from importlib.resources import files
from itertools import groupby

from florilegium.reports.quotations.layout import (
    Block,
    Heading,
    IndexLine,
    Layout,
    Note,
    Paragraph,
    Part,
    printable,
)

_ESCAPES = str.maketrans(
    {special: f"\\{special}" for special in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "\N{NO-BREAK SPACE}": "~"}
)
_LANGUAGES = {"grc": "greek", "lat": "latin"}


def latex(layout: Layout) -> str:
    """It names what each thing is, and leaves how it looks to the commands in its preamble."""
    preambles = "page.tex", "text.tex" if layout.has_text else "list.tex"
    lines = [
        *(files("florilegium.reports").joinpath("templates", "latex", name).read_text("utf-8") for name in preambles),
        r"\begin{document}",
        _command("florTitle", layout.title, " ".join(layout.legend)),
        *(_text(layout) if layout.has_text else _list(layout)),
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"


def _escaped(text: str) -> str:
    return printable(text).translate(_ESCAPES)


def _command(name: str, *arguments: str) -> str:
    return f"\\{name}" + "".join(f"{{{_escaped(argument)}}}" for argument in arguments)


def _list(layout: Layout) -> Iterator[str]:
    for is_part, blocks in groupby(layout.blocks, lambda block: isinstance(block, Part)):
        lines = map(_line, blocks)
        yield from lines if is_part else (r"\begin{multicols}{2}", *lines, r"\end{multicols}")


def _text(layout: Layout) -> Iterator[str]:
    """Each work is numbered by itself. A label has the work's number, since its notes count from 0."""
    for work, (_, group) in enumerate(groupby(layout.blocks, type)):
        blocks = list(group)
        if paragraphs := [block for block in blocks if isinstance(block, Paragraph)]:
            language = _LANGUAGES.get(paragraphs[0].language, "english")
            yield rf"\selectlanguage{{{language}}}\beginnumbering"
            yield from (_paragraph(paragraph, work) for paragraph in paragraphs)
            yield r"\endnumbering"
        else:
            yield from map(_line, blocks)


def _line(block: Block) -> str:
    if isinstance(block, IndexLine):
        works = (_command("florWork", work) * bool(work) + _escaped(places) for work, places in block.works)
        return _command("florPassage", block.passage) + "{" + "\\florNextWork\n".join(works) + "}"
    assert not isinstance(block, Paragraph)
    return _command({Part: "florPart", Heading: "florHeading", Note: "florEntry"}[type(block)], *block)


def _paragraph(paragraph: Paragraph, work: int) -> str:
    pieces = [r"\pstart", _command("florPlace", paragraph.place)]
    for piece in paragraph.pieces:
        if isinstance(piece, str):
            # TeX reads a line at a time, into a buffer that a long paragraph would fill.
            pieces.append(_escaped(piece).replace(". ", ".\n"))
        elif piece.is_end:
            pieces.append(_command("florEnd", f"{work}.{piece.number}"))
        else:
            pieces.append("%\n" + _command("florStart", f"{work}.{piece.number}", piece.note.lemma, piece.note.sources))
    return "".join(pieces) + "\\pend\n"
