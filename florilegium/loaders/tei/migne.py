"""Which columns of Migne's Patrologia an edition marks."""

import re
from collections import defaultdict
from collections.abc import Sequence

from florilegium.loaders.divisions import Division, Mark
from florilegium.loaders.markup import XML_ID, Element, text_of, texts_at
from florilegium.text.migne import Columns

_VOLUME = re.compile(r"\b(?:P(?=[GL])|Patrologia )([GLgl])(?:raeca|atina)?,? ?(?:Bd\. |vol\. )?(\d{1,3})\b")


def is_corpus_corporum(header: Element) -> bool:
    """Whether it is of that project's Patrologia Latina, which names the volume as its series."""
    return any(title.startswith("Patrologia Latina") for title in texts_at(header, "fileDesc/seriesStmt/title"))


def follows_migne(header: Element) -> bool:
    """Whether the text is taken from the Patrologia, whose numbers are those of columns."""
    titles = texts_at(header, ".//sourceDesc//title")
    is_named = bool(titles) and titles[0].lower().startswith("patrologia") and "orientalis" not in titles[0].lower()
    return is_named or is_corpus_corporum(header)


def columns_marked(header: Element, marks: Sequence[Mark], columns: Sequence[Division]) -> list[str]:
    """The run of columns in each volume. A mark may name its volume, as `PG93` does, and else the header must."""
    sources = {source.get(XML_ID): source for source in header.iterfind(".//{*}sourceDesc//*")}
    editions = {mark.offset: mark.edition for mark in marks}
    volumes = {edition: _volume(edition, sources.get(edition), header) for edition in set(editions.values())}
    numbers = defaultdict(list)
    for column in columns:
        volume = volumes[editions.get(column.start, marks[0].edition)]
        if volume and (number := re.match(r"\d{1,5}(?!\d)", column.label)):
            numbers[volume].append(int(number[0]))
    return [str(Columns(volume, found[0], max(found))) for volume, found in numbers.items()]


def _volume(edition: str, source: Element | None, header: Element) -> str | None:
    """The one volume that is named by the mark, by the book that it points to, or by the header's sources."""
    for text in (
        edition,
        text_of(source),
        *(text_of(header.find(f".//{{*}}{name}")) for name in ("sourceDesc", "seriesStmt")),
    ):
        if named := {f"P{series.upper()} {int(number)}" for series, number in _VOLUME.findall(text)}:
            return named.pop() if len(named) == 1 else None
    return None
