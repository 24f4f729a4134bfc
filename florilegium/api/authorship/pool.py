"""From selections to the texts and the impostors that the impostors method compares."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from florilegium.api.texts.passages import resolver
from florilegium.models.impostors.choice import is_vouched_for, nearest_works, ties
from florilegium.models.impostors.texts import AuthoredText, copies
from florilegium.models.style.wording import Wording, own_words
from florilegium.schema.document import Edition
from florilegium.schema.errors import RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress, silent
from florilegium.schema.quotation import State
from florilegium.schema.spans import Span
from florilegium.schema.style import FEWEST_WORDS
from florilegium.schema.text import Column
from florilegium.store.connection import Store
from florilegium.store.library import documents_of, editions
from florilegium.store.quotations import quotations_in


class Part(NamedTuple):
    """The selected words of one edition."""

    edition: Edition
    passage: Passage
    wording: Wording
    authored: AuthoredText


class Side(NamedTuple):
    """One of the texts in question, which may be made of several works."""

    edition: Edition
    """That of its longest part, which gives its genre and period."""
    authored: AuthoredText

    @classmethod
    def of(cls, parts: Sequence[Part]) -> Self:
        longest = max(parts, key=lambda part: len(part.authored))
        return cls(longest.edition, AuthoredText.joined([part.authored for part in parts]))


def quoted_spans(store: Store, urns: Iterable[str]) -> dict[str, list[Span]]:
    """The words of each document that lie in a quotation which no one has rejected."""
    quoted: dict[str, list[Span]] = defaultdict(list)
    for quotation in quotations_in(store, urns, set(State) - {State.INVALID}):
        if not quotation.quoting.lost:
            quoted[quotation.quoting.document] += quotation.quoting.spans
    return quoted


def read_parts(store: Store, passages: Sequence[Passage], progress: Progress = silent) -> list[Part]:
    """The author's own words in each passage, which are all but the quotations."""
    references = resolver(store)
    wanted = [references.edition(passage.document) for passage in passages]
    quoted = quoted_spans(store, (edition.urn for edition in wanted))
    parts = []
    for edition, passage, document in zip(wanted, passages, documents_of(store, wanted), strict=True):
        wording = own_words(document, passage.spans, quoted[edition.urn])
        authored = AuthoredText(Column.of(wording.words.tolist()), ties(edition, references.author_ids(edition.urn)))
        parts.append(Part(edition, passage, wording, authored))
        progress("Reading texts", len(parts), len(passages))
    return parts


def one_for_each_work(store: Store, passages: Iterable[Passage]) -> list[Passage]:
    """Of several editions of a work, the one with the most words selected."""
    references, passages = resolver(store), list(passages)
    longest = {references.edition(each.document).work: each.document for each in sorted(passages, key=lambda p: p.size)}
    kept = set(longest.values())
    return [passage for passage in passages if passage.document in kept]


def selected_parts(store: Store, selection: str) -> list[Part]:
    return read_parts(store, one_for_each_work(store, resolver(store).select(selection)))


def long_enough(selection: str, parts: Sequence[Part], fewest: int = FEWEST_WORDS) -> Side:
    if (words := sum(len(part.authored) for part in parts)) < fewest:
        raise RefusedError(f"{selection} has {words:,} words of its own, and the method needs {fewest:,}. Select more.")
    return Side.of(parts)


def in_one_language(given: Iterable[Edition]) -> str:
    languages = {edition.language: edition.title for edition in given}
    if len(languages) > 1:
        raise RefusedError(f"{' and '.join(languages.values())} are in different languages. Select texts in one.")
    return next(iter(languages))


def repeats(firsts: Sequence[Part], seconds: Sequence[Part]) -> NDArray[np.bool_]:
    """Which pairs hold the same text, so that their likeness says nothing of style."""
    overlapping = [[first.passage.overlaps(second.passage) for second in seconds] for first in firsts]
    copied = copies([part.authored for part in firsts], [part.authored for part in seconds])
    return copied | np.array(overlapping, dtype=np.bool_).reshape(copied.shape)


def distinct_parts(store: Store, first: str, second: str) -> tuple[list[Part], list[Part]]:
    """A text that both selections hold counts only in the smaller, so a work can be set against its author's others."""
    firsts, seconds = selected_parts(store, first), selected_parts(store, second)
    repeated = repeats(firsts, seconds)
    if len(firsts) > len(seconds):
        return [part for part, row in zip(firsts, repeated, strict=True) if not row.any()], seconds
    return firsts, [part for part, column in zip(seconds, repeated.T, strict=True) if not column.any()]


def two_sides(store: Store, first: str, second: str, fewest: int = FEWEST_WORDS) -> tuple[Side, Side]:
    firsts, seconds = distinct_parts(store, first, second)
    in_one_language(part.edition for part in (*firsts, *seconds))
    if not firsts or not seconds:
        raise RefusedError(f"{first} and {second} share much of their text, which hides their styles. Select others.")
    return long_enough(first, firsts, fewest), long_enough(second, seconds, fewest)


def reference_works(store: Store, selection: str | None, language: str) -> dict[Edition, Passage]:
    """The works of a selection, or else all those of the store whose authors are not in doubt."""
    references = resolver(store)
    if selection is None:
        passages = [Passage.between(each.urn, 0, each.words) for each in editions(store) if is_vouched_for(each)]
    else:
        passages = references.select(selection)
    passages = [passage for passage in passages if references.edition(passage.document).language == language]
    return {references.edition(passage.document): passage for passage in one_for_each_work(store, passages)}


class Pool(NamedTuple):
    """The works that may be impostors."""

    parts: list[Part]
    suited: NDArray[np.bool_]
    """Which of them are near each side in genre and period."""

    @property
    def authored_texts(self) -> list[AuthoredText]:
        return [part.authored for part in self.parts]


def background(store: Store, sides: Sequence[Side], selection: str | None, progress: Progress) -> Pool:
    works = reference_works(store, selection, in_one_language(side.edition for side in sides))
    usable = [edition for edition, passage in works.items() if passage.size >= FEWEST_WORDS]
    # In a larger set, each pair bars its own two authors later.
    pair = frozenset().union(*(side.authored.ties for side in sides)) if len(sides) == 2 else frozenset()
    nearest = [{work.urn for work in nearest_works(side.edition, usable, side.authored.ties | pair)} for side in sides]
    wanted = set().union(*nearest)
    chosen = [edition for edition in usable if edition.urn in wanted]
    suited = np.array([[edition.urn in urns for edition in chosen] for urns in nearest], dtype=np.bool_)
    return Pool(read_parts(store, [works[edition] for edition in chosen], progress), suited)
