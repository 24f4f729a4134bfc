"""The XML of Gesche et al. 2017 (Figure 2): a `work` of numbered chapters, paragraphs, lines and words."""

from florilegium.loaders.divisions import Division, relocate
from florilegium.loaders.draft import Description, Draft
from florilegium.loaders.identity import CTS_URN
from florilegium.loaders.markup import Element, name_of
from florilegium.loaders.omissions import Omissions
from florilegium.loaders.options import ReadOptions
from florilegium.loaders.transcript import Transcript


def _gather(element: Element, pieces: list[str]) -> list[Division]:
    """Add the element's text to the pieces, and give the divisions in it."""
    divisions = []
    pieces.append(element.text or "")
    for child in element:
        name = name_of(child)
        if name == "word":
            pieces += [" " if pieces[-1][-1:].isalpha() or not pieces[-1] else "", "".join(child.itertext()).strip()]
        elif name and name != "note":
            pieces.append(" ")
            start = len(pieces)
            children = _gather(child, pieces)
            divisions.append(Division(name, child.get("num", ""), start, len(pieces), child.sourceline, children))
            pieces.append(" ")
        pieces.append(child.tail or "")
    return divisions


def read_outline_xml(work: Element, options: ReadOptions) -> Draft:
    """Besides the paper's `title` and `author`, the work may have a `urn`, an `edition` and a `licence`."""
    pieces: list[str] = []
    divisions = _gather(work, pieces)
    omissions = Omissions()
    transcript = Transcript(pieces, options.beta_code, omissions)
    relocate(divisions, transcript.offset)
    said = {str(name): " ".join(str(value).split()) for name, value in work.items() if value.strip()}
    description = Description(
        urn=said["urn"] if CTS_URN.fullmatch(said.get("urn", "")) else None,
        titles=[said["title"]] if "title" in said else [],
        authors=[said["author"]] if "author" in said else [],
        edition=said.get("edition"),
        licence=said.get("licence"),
    )
    return Draft(description, transcript.text, divisions, omissions=omissions)
