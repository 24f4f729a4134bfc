"""What the guide's queries must know of the Bible, written into them so that any server can answer."""

from collections import defaultdict
from functools import cache
from importlib.resources import files

from florilegium.text.authors import works_cited_alone
from florilegium.text.books import BOOK_ORDERS, BOOKS, books_named
from florilegium.text.names import name_key

SHIFTS = "verse_shifts.txt"
"""The runs of verses whose numbers are not their identities. `scripts/write_verse_shifts.py` makes and describes it."""


@cache
def book_tables() -> dict[str, object]:
    """The parameters of `subjects.cypher`. The long ones are single strings, which Browser's editor reads quickly."""
    names = [name for code, book in BOOKS.items() for name in (code, *book.names)]
    keys = defaultdict(set)
    for name in names:
        for book in books_named(name):
            keys[book.code].add(name_key(name))
    return {
        "books": "|".join(f"{code}:{book.name}: {' '.join(sorted(keys[code]))} " for code, book in BOOKS.items()),
        "shared_names": sorted({name_key(name) for name in names if works_cited_alone(name)}),
        "one_chapter": [code for code, book in BOOKS.items() if book.has_one_chapter],
        "hebrew_bible": BOOK_ORDERS["Hebrew"],
        "shifts": "|".join(files(__package__).joinpath(SHIFTS).read_text(encoding="utf-8").splitlines()),
    }
