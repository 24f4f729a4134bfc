"""A text's words as a model sees them, and the samples that are cut from them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from florilegium.models.style.scripture import scriptural
from florilegium.models.style.spelling import one_division, style_form
from florilegium.models.tagging import Tagger
from florilegium.schema.document import Document
from florilegium.schema.spans import Span
from florilegium.schema.style import SAMPLE_WORDS
from florilegium.text.keys import accented_form

_IS_SCRIPTURE = 0.8
"""A text that agrees with the Bible in more of its words than this is the Bible, and not a quotation of it."""

_Item = TypeVar("_Item")


@dataclass(frozen=True, eq=False)
class Wording:
    """Words with their offsets in the document, and their parts of speech where a model needs them."""

    words: NDArray[np.object_]
    offsets: NDArray[np.intp]
    tags: NDArray[np.object_] | None = None

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, which: slice | NDArray[np.bool_]) -> Self:
        return type(self)(self.words[which], self.offsets[which], None if self.tags is None else self.tags[which])

    @property
    def span(self) -> Span:
        return Span(int(self.offsets[0]), int(self.offsets[-1]) + 1)

    def windows(self, starts: Iterable[int], size: int = SAMPLE_WORDS) -> list[Self]:
        return [self[start : start + size] for start in starts]


def _offsets(spans: Iterable[Span]) -> NDArray[np.intp]:
    return np.concatenate([np.empty(0, np.intp), *(np.arange(*span) for span in spans)])


def spelt_alike(document: Document, spans: Iterable[Span]) -> Wording:
    """The words in the one spelling that all editions share."""
    column, offsets = document.text.words, _offsets(spans)
    forms = np.array([style_form(form, document.metadata.language) for form in column.values], object)
    words = np.array(one_division(forms[column.indexes[offsets]].tolist()), object)
    return Wording(words, offsets)[words.astype(bool)]


def own_words(document: Document, spans: Iterable[Span], quotations: Iterable[Span] = ()) -> Wording:
    """What the default preset reads: one spelling, with neither known quotations nor runs from the Bible."""
    wording = spelt_alike(document, spans)
    quoted = np.isin(wording.offsets, _offsets(quotations))
    biblical = scriptural(wording.words.tolist())
    if document.metadata.book or biblical.sum() > _IS_SCRIPTURE * len(wording):
        return wording[~quoted]
    return wording[~(quoted | biblical)]


def printed_words(document: Document, spans: Iterable[Span], tagger: Tagger | None) -> Wording:
    """What the paper reads: every word as it is printed, in lower case."""
    column, offsets = document.text.words, _offsets(spans)
    indexes = column.indexes[offsets]
    forms = np.array([accented_form(form, document.metadata.language) for form in column.values], object)
    tags = np.array(tagger.tag([column.values[index] for index in indexes.tolist()]), object) if tagger else None
    return Wording(forms[indexes], offsets, tags)


def covering_samples(wording: Wording) -> list[Wording]:
    """Samples that share no word, spread evenly from the first to the last. A short text is one sample."""
    count = max(1, round(len(wording) / SAMPLE_WORDS))
    size = min(SAMPLE_WORDS, len(wording) // count)
    spare = len(wording) - size
    return wording.windows(np.linspace(0, spare, count, dtype=int) if count > 1 else [spare // 2], size)


def spread(items: Sequence[_Item], most: int) -> list[_Item]:
    """At most so many, evenly spaced."""
    count = min(most, len(items))
    return [items[place * len(items) // count] for place in range(count)]


def without_tenth(wording: Wording, which: int) -> Wording:
    """The text less one of its tenths."""
    return wording[np.arange(len(wording)) * 10 // max(len(wording), 1) != which % 10]
