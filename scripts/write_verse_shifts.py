"""Write the table by which the guide's queries find a verse's identity. Run it after a change to the versification.

A line is a run of verses: `vJER,31,1,34,JER 38:,0,` says that in the Vulgate (`v`, or `s` for the Septuagint's numbers)
verses 1 to 34 of Jeremiah 31 are `JER 38:`, then their own number plus 0, then nothing. Making it takes seconds, which
is why the server does not do so as it starts.
"""

import re
from collections.abc import Iterator
from itertools import count, takewhile
from pathlib import Path

from florilegium.engine.references.versification import is_mapped, last_verse, verse_ids, verse_map
from florilegium.queries.book_tables import SHIFTS
from florilegium.schema.reference import Numbering
from florilegium.text.books import BOOKS

TABLE = Path(__file__).parents[1] / "florilegium" / "queries" / SHIFTS
# The Byzantine text has three verses more at the end of Romans 14.
_BEYOND_THE_LAST = 3


def verses(book: str, numbering: Numbering) -> Iterator[tuple[int, int]]:
    if is_mapped(book, numbering):
        yield from ((int(chapter), int(verse)) for chapter, verse in verse_map(book, numbering))
        return
    lengths = takewhile(lambda last: last > 0, (last_verse(book, numbering, str(chapter)) for chapter in count(1)))
    for chapter, last in enumerate(lengths, 1):
        yield from ((chapter, verse) for verse in range(1, last + _BEYOND_THE_LAST + 1))


def runs(book: str, numbering: Numbering) -> Iterator[str]:
    found: list[list] = []
    for chapter, verse in verses(book, numbering):
        ids = verse_ids(book, numbering, [f"{chapter}.{verse}"])
        for id in () if ids == (f"{book} {chapter}:{verse}",) else ids:
            before, number, after = re.fullmatch(r"(.*:)(\d+)(.*)", id).groups()
            target = [before, int(number) - verse, after]
            if found and [found[-1][0], *found[-1][2:]] == [chapter, verse - 1, *target]:
                found[-1][2] = verse
            else:
                found.append([chapter, verse, verse, *target])
    return (",".join(map(str, [f"{numbering[0]}{book}", *run])) for run in found)


def table() -> str:
    numberings = (Numbering.SEPTUAGINT, Numbering.VULGATE)
    return "".join(f"{run}\n" for numbering in numberings for book in BOOKS for run in runs(book, numbering))


if __name__ == "__main__":
    TABLE.write_text(table(), encoding="utf-8")
