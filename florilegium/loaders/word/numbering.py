"""Word's automatic numbers, which a file does not hold: they are counted as Word counts them."""

import re
from collections import defaultdict
from string import ascii_lowercase

from florilegium.loaders.headings import heading_in
from florilegium.loaders.lines import ListNumber
from florilegium.loaders.markup import Element
from florilegium.loaders.word.markup import Styles, W, integer, value

_SHOWN = re.compile(r"%([1-9])")


class Numbering:
    """Gives the paragraphs of a document their numbers, in order."""

    def __init__(self, root: Element | None, styles: Styles) -> None:
        self._styles = styles
        children = [] if root is None else list(root)
        self._lists = {each.get(f"{W}numId"): each for each in children if each.tag == f"{W}num"}
        self._definitions = {each.get(f"{W}abstractNumId"): each for each in children if each.tag == f"{W}abstractNum"}
        # Lists with one definition count on from each other, unless one says where it starts.
        self._counts: dict[Element, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[Element, int]] = set()

    def _definition(self, listed: Element | None) -> Element | None:
        definition = self._definitions.get(value(listed, "abstractNumId"))
        if linked := value(definition, "numStyleLink"):
            listed = self._lists.get(self._styles.value(linked, "pPr/numPr/numId"))
            return self._definitions.get(value(listed, "abstractNumId"))
        return definition

    def next(self, properties: Element | None, style: str | None) -> ListNumber | None:
        """The number of the next paragraph, which has these properties and this style."""
        listed = self._lists.get(value(properties, "numPr/numId") or self._styles.value(style, "pPr/numPr/numId"))
        if listed is None or (definition := self._definition(listed)) is None:
            return None
        levels = {
            integer(level.get(f"{W}ilvl")): level for each in (definition, listed) for level in each.iter(f"{W}lvl")
        }
        of_style = next((depth for depth, level in levels.items() if style and value(level, "pStyle") == style), 0)
        depth = integer(value(properties, "numPr/ilvl") or self._styles.value(style, "pPr/numPr/ilvl"), of_style)
        if depth not in levels:
            return None
        counts = self._counts[definition]
        for above in range(depth):
            counts.setdefault(above, integer(value(levels.get(above), "start")))
        counts[depth] = counts[depth] + 1 if depth in counts else integer(value(levels[depth], "start"))
        start = value(listed.find(f"{W}lvlOverride[@{W}ilvl='{depth}']"), "startOverride")
        if start is not None and (listed, depth) not in self._begun:
            counts[depth] = integer(start)
        self._begun.add((listed, depth))
        for below in [below for below in counts if below > depth]:
            if depth < integer(value(levels.get(below), "lvlRestart"), below):
                del counts[below]
        pattern = value(levels[depth], "lvlText") or ""
        shown = [int(figure) - 1 for figure in _SHOWN.findall(pattern) if int(figure) - 1 in counts]
        if not shown or value(levels[depth], "numFmt") in ("bullet", "none"):
            return None
        # A number may be typed into the pattern, as the chapter's is in `17.%1`.
        typed = re.findall(r"\d+(?=[.,:])", pattern[: pattern.index("%")])
        labels = (_label(counts[each], value(levels.get(each), "numFmt")) for each in shown)
        heading = heading_in(_SHOWN.sub("1", pattern))
        return ListNumber(depth, (*typed, *labels), heading and heading.level)


def _label(count: int, form: str | None) -> str:
    """Letters stay letters, and every kind of numeral is cited in Arabic figures."""
    if form in ("lowerLetter", "upperLetter") and 0 < count < 1000:
        return ascii_lowercase[(count - 1) % 26] * (1 + (count - 1) // 26)
    return str(count)
