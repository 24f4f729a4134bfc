"""What the guide's queries must know of the Bible, written into them so that any server can answer."""

from collections import defaultdict
from functools import cache
from importlib.resources import files

from florilegium.text.authors import works_cited_alone
from florilegium.text.books import BOOK_ORDERS, BOOKS, books_named
from florilegium.text.names import name_key, spelling

SHIFTS = "verse_shifts.txt"
"""The runs of verses whose numbers are not their identities. `scripts/write_verse_shifts.py` makes and describes it."""


@cache
def book_tables() -> dict[str, object]:
    """The parameters of `subjects.cypher`. The long ones are single strings, which Browser's editor reads quickly."""
    names = [name for code, book in BOOKS.items() for name in (code, *book.names)]
    keys, bearers = defaultdict(set), defaultdict(set)
    for name in names:
        for book in books_named(name):
            keys[book.code].add(name_key(name))
            bearers[name_key(name)].add(book.code)
    # Only their spelling tells these from other books' names, as it does `És` from `Es`.
    spelt = [name for name in names if len(books_named(name)) == 1 < len(bearers[name_key(name)])]
    return {
        "books": "|".join(f"{code}:{book.name}: {' '.join(sorted(keys[code]))} " for code, book in BOOKS.items()),
        "spelt": sorted({(spelling(name), books_named(name)[0].code) for name in spelt}),
        "shared_names": sorted({name_key(name) for name in names if works_cited_alone(name)}),
        "one_chapter": [code for code, book in BOOKS.items() if book.has_one_chapter],
        "new_testament": [code for code, book in BOOKS.items() if book.new_testament],
        "hebrew_bible": BOOK_ORDERS["Hebrew"],
        "shifts": "|".join(files(__package__).joinpath(SHIFTS).read_text(encoding="utf-8").splitlines()),
    }
