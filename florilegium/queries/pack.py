"""The Browser pack: the saved queries of `pack.cypher`, a guide that holds them, and a style sheet."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, LiteralString
from zipfile import ZipFile, ZipInfo

from florilegium.queries import statements
from florilegium.queries.compiler import Query, parameters_of

GUIDE, STYLE, FAVOURITES = "guide.html", "style.grass", "queries.zip"

_EXAMPLES = {"work": "LUK", "units": ["6.45"], "edition": "", "authors": ["Clement"], "document": "Quis", "limit": 100}
"""What the queries ask about in Browser until they are edited. The demo's texts answer them."""


@dataclass(frozen=True)
class SavedQuery:
    name: str
    title: str
    description: str
    statement: LiteralString

    @property
    def subject(self) -> str | None:
        """What it must be told: a `reference`, an `author`, a `document`, or nothing."""
        subjects = {"units": "reference", "authors": "author", "document": "document"}
        return next((subjects[name] for name in parameters_of(self.statement) if name in subjects), None)

    @property
    def example(self) -> str:
        return self.about(_EXAMPLES).pasteable

    def about(self, values: Mapping[str, Any]) -> Query:
        return Query(
            statement=self.statement, parameters={name: values[name] for name in parameters_of(self.statement)}
        )


def saved_queries() -> dict[str, SavedQuery]:
    """By name."""
    queries = {}
    for name, text in statements("pack").items():
        title, description, statement = text.split("\n", 2)
        queries[name] = SavedQuery(name, title.removeprefix("// "), description.removeprefix("// "), statement)
    return queries


def pack_files() -> dict[str, bytes]:
    """The guide, the style sheet and the archive of favourites, by file name."""
    from jinja2 import Template

    folder, queries = files(__package__), saved_queries().values()
    guide = Template(folder.joinpath(GUIDE).read_text(encoding="utf-8"), autoescape=True).render(queries=queries)
    favourites = io.BytesIO()
    with ZipFile(favourites, "w") as archive:
        for query in queries:
            # An entry with no date keeps the archive the same from one run to the next.
            archive.writestr(ZipInfo(f"Florilegium/{query.name}.cypher"), f"// {query.title}\n{query.example}\n")
    return {GUIDE: guide.encode(), STYLE: folder.joinpath(STYLE).read_bytes(), FAVOURITES: favourites.getvalue()}
