"""The Browser pack: the saved queries of `pack.cypher`, a guide that holds them, and a style sheet."""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, LiteralString, NamedTuple
from zipfile import ZipFile, ZipInfo

from florilegium.queries import cypher, statements
from florilegium.queries.book_tables import book_tables
from florilegium.queries.compiler import Query, parameters_of

GUIDE, STYLE, FAVOURITES = "guide.html", "style.grass", "queries.zip"

_INCLUDE = re.compile(r"^// include: (\w+)$", re.MULTILINE)
_ARGUMENTS = re.compile(r"\([^()]*\)")
_EXAMPLES = {"work": "Luke", "units": "6:45", "edition": "", "authors": "Clement", "document": "Quis dives"}
"""What the queries ask about in Browser until they are edited. The demo's texts answer them."""


class _Subject(NamedTuple):
    kind: str
    reader: str
    """The statement of `subjects.cypher` that reads it in Browser."""
    example: str


_SUBJECTS = {
    "units": _Subject("reference", "passage", "Luke 6:45"),
    "verses": _Subject("reference", "verses", "Luke 6:45"),
    "authors": _Subject("author", "author", "Clement"),
    "documents": _Subject("document", "document", "Quis dives"),
}


@dataclass(frozen=True)
class SavedQuery:
    name: str
    title: str
    description: str
    statement: LiteralString
    no_answer: str = ""
    """What the guide says after the subject's name if there are no rows."""

    @property
    def subject(self) -> str | None:
        """What it must be told: a `reference`, an `author`, a `document`, or nothing."""
        return self._subject and self._subject.kind

    @property
    def gives_a_passage(self) -> bool:
        return self._subject is _SUBJECTS["units"]

    @property
    def command(self) -> str:
        """The same question in the console."""
        return f"florilegium query {self.name}" + (f' "{self._subject.example}"' if self._subject else "")

    def about(self, values: Mapping[str, Any], limit: int | None = None) -> Query:
        """The query about a subject that is already resolved."""
        statement = self.statement if limit is None else f"{self.statement} LIMIT $limit"
        return _filled(statement, {**values, "limit": limit})

    def typed(self, **subject: object) -> str:
        """The query for Browser, which reads the subject in its first line as people type it.

        The first column, `about`, says what was understood, or why there is no answer.
        """
        if not self._subject:
            return self.statement
        first_line, body = self.statement.split("\n", 1)
        variables, columns = ", ".join(parameters_of(first_line)), ", ".join(self._columns)
        typed, reader = _included(cypher(f"subjects.{self._subject.reader}")).split("\n", 1)
        statement = (
            f"{typed}\n// Change only the line above, and press Ctrl+Enter.\n\n{reader}\n"
            f"OPTIONAL CALL ({variables}, fault) {{\nWITH * WHERE fault IS NULL\n{body}\n}}\n"
            f"RETURN coalesce(fault, asked + CASE WHEN coalesce({columns}) IS NULL THEN $no_answer ELSE '' END)"
            f" AS about,\n  {columns}"
        )
        return _filled(statement, _EXAMPLES | book_tables() | subject | {"no_answer": f" {self.no_answer}."}).pasteable

    @property
    def _subject(self) -> _Subject | None:
        return next((_SUBJECTS[name] for name in parameters_of(self.statement) if name in _SUBJECTS), None)

    @property
    def _columns(self) -> list[str]:
        returned = self.statement.rpartition("\nRETURN ")[2].partition("ORDER BY")[0].strip()
        while _ARGUMENTS.search(returned):
            returned = _ARGUMENTS.sub("", returned)
        return [item.split()[-1] for item in returned.split(",")]


def saved_queries() -> dict[str, SavedQuery]:
    """By name."""
    queries = {}
    for name, text in statements("pack").items():
        comments, statement = re.split(r"\n(?!//)", text, maxsplit=1)
        title, description, *no_answer = (line.removeprefix("// ") for line in comments.splitlines())
        queries[name] = SavedQuery(name, title, description, _included(statement), *no_answer)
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
            archive.writestr(ZipInfo(f"Florilegium/{query.name}.cypher"), f"// {query.title}\n{query.typed()}\n")
    return {GUIDE: guide.encode(), STYLE: folder.joinpath(STYLE).read_bytes(), FAVOURITES: favourites.getvalue()}


def _included(statement: LiteralString) -> LiteralString:
    """With the statement `x` of `subjects.cypher` in place of each line `// include: x`."""
    return _INCLUDE.sub(lambda line: _included(cypher(f"subjects.{line[1]}")), statement)


def _filled(statement: LiteralString, values: Mapping[str, Any]) -> Query:
    parameters = {name: values[name] for name in parameters_of(statement)}
    return Query(statement=statement, parameters=parameters)
