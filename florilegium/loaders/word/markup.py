"""The names of WordprocessingML, and the properties that a paragraph or a run takes from its styles."""

from collections.abc import Iterator
from functools import cache

from florilegium.loaders.markup import Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_OFF = ("0", "false", "off")


def value(element: Element | None, path: str) -> str | None:
    """The `val` of the element at a path such as `numPr/numId`. A switch that has none is on, and gives `1`."""
    found = None if element is None else element.find(W + path.replace("/", f"/{W}"))
    return None if found is None else found.get(f"{W}val", "1")


def is_on(setting: str | None) -> bool:
    return setting is not None and setting not in _OFF


def integer(setting: str | None, default: int = 0) -> int:
    return int(setting) if setting and setting.isdecimal() and len(setting) < 10 else default


class Styles:
    """The styles of a document, by their ids."""

    def __init__(self, root: Element) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in root.iter(f"{W}style")}
        self.value = cache(self._value)
        self.font = cache(self._font)

    def _lineage(self, name: str | None) -> Iterator[Element]:
        seen = set()
        while name not in seen and (style := self._styles.get(name)) is not None:
            seen.add(name)
            yield style
            name = value(style, "basedOn")

    def _value(self, name: str | None, path: str) -> str | None:
        """What a style, or one that it is based on, sets."""
        return next((found for style in self._lineage(name) if (found := value(style, path)) is not None), None)

    def _font(self, name: str | None) -> str | None:
        fonts = (style.find(f"{W}rPr/{W}rFonts") for style in self._lineage(name))
        return next((font.get(f"{W}ascii") for font in fonts if font is not None and font.get(f"{W}ascii")), None)

    def name(self, style: str | None) -> str:
        """Word keeps the names of its own styles in English, whatever language it shows them in."""
        return (value(self._styles.get(style), "name") or "").lower()
