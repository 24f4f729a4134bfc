"""Texts that name the place of each row, and among them the outline text of Gesche et al. 2017 (Figure 1)."""

import re
from collections.abc import Iterable

from florilegium.loaders.divisions import Outline, Place, relocate
from florilegium.loaders.draft import Description, Draft
from florilegium.loaders.lines import lines_of
from florilegium.loaders.omissions import Omissions
from florilegium.loaders.options import ReadOptions
from florilegium.loaders.transcript import Transcript
from florilegium.loaders.wordings import spelt_out

Row = tuple[int, Place, str]
"""A line's number in its file, its place in the work and its words."""

LEVELS = ("book", "chapter", "paragraph", "section", "verse", "line")

_HEADING = re.compile(rf"[ \t]*({'|'.join(LEVELS)})[^\S\n]+(\w+)[^\S\n]*(?::(.*)|$)", re.IGNORECASE | re.MULTILINE)
_NUMBERED_LINE = re.compile(r"^[ \t]*(?:line|verse)[^\S\n]+\d\w*[^\S\n]*:", re.IGNORECASE | re.MULTILINE)
_TITLE = re.compile(r"(.+?)(?:, by (.+))?")


def draft_from_rows(description: Description, rows: Iterable[Row], options: ReadOptions, omissions: Omissions) -> Draft:
    """A text that is given as rows, each at its place."""
    outline = Outline()
    pieces: list[str] = []
    for line, place, words in rows:
        outline.move_to(place, len(pieces), line)
        pieces.append(words + "\n")
    transcript = Transcript(pieces, options.beta_code, omissions)
    divisions = outline.close(len(pieces))
    relocate(divisions, transcript.offset)
    return Draft(
        description, transcript.text, divisions, marked=spelt_out(transcript.references()), omissions=omissions
    )


def is_outline(text: str) -> bool:
    return bool(_NUMBERED_LINE.search(text, 0, 5000))


def read_outline(text: str, options: ReadOptions) -> Draft:
    """`Title, by Author`, then lines such as `chapter 42`, `paragraph 1` and `line 1: words`."""
    description = Description()
    rows: list[Row] = []
    place: Place = ()
    for number, line in ((line.number, line.text) for line in lines_of(text)):
        if heading := _HEADING.fullmatch(line):
            level = heading[1].lower()
            depth = next((depth for depth, (name, _) in enumerate(place) if name == level), len(place))
            place = (*place[:depth], (level, heading[2]))
            rows.append((number, place, heading[3] or ""))
        elif not line.strip(".… \t"):
            continue
        elif not place and not description.titles and (named := _TITLE.fullmatch(" ".join(line.split()))):
            description.titles, description.authors = [named[1]], [named[2]] if named[2] else []
        else:
            rows.append((number, place, line))
    return draft_from_rows(description, rows, options, Omissions())
