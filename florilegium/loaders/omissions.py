"""The count of what a file holds besides its author's words."""

from collections import Counter, defaultdict
from collections.abc import Callable
from enum import StrEnum

from florilegium.schema.value import Value

_EXAMPLES = 20
_EXAMPLE_LENGTH = 100


class Omitted(StrEnum):
    """The kinds of things that are not text."""

    APPARATUS = "apparatus"
    NOTE = "notes"
    REFERENCE = "editor's references"
    REMARK = "editor's remarks"
    HEADING = "headings"
    SPEAKER = "speakers and stage directions"
    PAGE_MARK = "folio, page and line marks"
    RUNNING_HEAD = "running heads"
    OTHER_LANGUAGE = "passages in another language"
    DELETION = "deletions"
    FRONT_MATTER = "front and back matter"
    FIGURE = "figures and text boxes"
    COLUMN = "other columns"


class Omission(Value):
    """The beginning of one thing that was left out."""

    line: int | None
    """In a Word file, the number of the paragraph."""
    text: str


class LeftOut(Value):
    """How many things of one kind were left out of a text, with the first of them."""

    kind: Omitted
    count: int
    examples: tuple[Omission, ...]


class Omissions:
    """Gathers what a reader leaves out."""

    def __init__(self) -> None:
        self._counts: Counter[Omitted] = Counter()
        self._examples: dict[Omitted, list[Omission]] = defaultdict(list)

    def add(self, kind: Omitted, text: str | Callable[[], str], line: int | None = None) -> None:
        """`text` may be a function, which is called only if an example is still wanted."""
        self._counts[kind] += 1
        if self._counts[kind] <= _EXAMPLES:
            written = " ".join((text if isinstance(text, str) else text())[: 10 * _EXAMPLE_LENGTH].split())
            cut = written if len(written) <= _EXAMPLE_LENGTH else f"{written[:_EXAMPLE_LENGTH]}…"
            self._examples[kind].append(Omission(line=line, text=cut))

    def summary(self) -> tuple[LeftOut, ...]:
        return tuple(
            LeftOut(kind=kind, count=self._counts[kind], examples=tuple(self._examples[kind]))
            for kind in Omitted
            if self._counts[kind]
        )
