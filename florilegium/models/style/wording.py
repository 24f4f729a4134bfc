"""A text's words as a model sees them, and the samples that are cut from them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from florilegium.models.style.scripture import scriptural
from florilegium.models.tagging import Tagger
from florilegium.schema.document import Document
from florilegium.schema.spans import Span
from florilegium.schema.style import SAMPLE_WORDS
from florilegium.text.keys import accented_form
from florilegium.text.levelling import levelled_form, one_division

IS_A_COPY = 0.8
"""A text that has more of its words than this in common with another is a copy of it, and does not quote it."""

_STRETCH = 1150

_Item = TypeVar("_Item")


@dataclass(frozen=True, eq=False)
class Wording:
    """Words with their offsets in the document and, where a model needs them, their parts of speech or capitals."""

    words: NDArray[np.object_]
    offsets: NDArray[np.intp]
    tags: NDArray[np.object_] | None = None
    capitals: NDArray[np.bool_] | None = None

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, which: slice | NDArray[np.bool_]) -> Self:
        tags, capitals = self.tags, self.capitals
        return type(self)(
            self.words[which],
            self.offsets[which],
            None if tags is None else tags[which],
            None if capitals is None else capitals[which],
        )

    @property
    def span(self) -> Span:
        return Span(int(self.offsets[0]), int(self.offsets[-1]) + 1)

    def windows(self, starts: Iterable[int], size: int = SAMPLE_WORDS) -> list[Self]:
        return [self[start : start + size] for start in starts]


def offsets_of(spans: Iterable[Span]) -> NDArray[np.intp]:
    return np.concatenate([np.empty(0, np.intp), *(np.arange(*span) for span in spans)])


def each_word(document: Document, offsets: NDArray[np.intp], rule: Callable[[str], object], kind: type) -> NDArray[Any]:
    """What a rule makes of each printed word. It is applied once to each distinct one."""
    column = document.text.words
    used, places = np.unique(column.indexes[offsets], return_inverse=True)
    return np.array([rule(column.values[index]) for index in used.tolist()], kind)[places]


def spelt_alike(document: Document, spans: Iterable[Span]) -> Wording:
    """The words in the one spelling that all editions share."""
    offsets, language = offsets_of(spans), document.metadata.language
    forms = each_word(document, offsets, lambda form: levelled_form(form, language), object)
    words = np.array(one_division(forms.tolist()), object)
    return Wording(words, offsets)[words.astype(bool)]


def own_words(document: Document, spans: Iterable[Span], quotations: Iterable[Span] = ()) -> Wording:
    """The words in one spelling, with neither known quotations nor runs from the Bible."""
    return unquoted(document, spelt_alike(document, spans), offsets_of(quotations))


def unquoted(document: Document, wording: Wording, quoted_offsets: NDArray[np.intp]) -> Wording:
    quoted = np.isin(wording.offsets, quoted_offsets)
    biblical = scriptural(wording.words.tolist())
    if document.metadata.book or biblical.sum() > IS_A_COPY * len(wording):
        return wording[~quoted]
    return wording[~(quoted | biblical)]


def printed_words(document: Document, spans: Iterable[Span], tagger: Tagger | None) -> Wording:
    """What the paper reads: every word as it is printed, in lower case."""
    offsets, language = offsets_of(spans), document.metadata.language
    tags = np.array(tagger.tag(each_word(document, offsets, str, object).tolist()), object) if tagger else None
    return Wording(each_word(document, offsets, lambda form: accented_form(form, language), object), offsets, tags)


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


def stretches(spans: Sequence[Span], samples: int) -> Sequence[Span]:
    """Evenly spaced parts of a long text, which give about so many samples once its quotations have gone."""
    offsets = offsets_of(spans)
    if len(offsets) <= samples * _STRETCH:
        return spans
    starts = (2 * np.arange(samples) + 1) * len(offsets) // (2 * samples) - _STRETCH // 2
    kept = offsets[(starts[:, None] + np.arange(_STRETCH)).ravel()]
    return [Span(int(run[0]), int(run[-1]) + 1) for run in np.split(kept, np.flatnonzero(np.diff(kept) != 1) + 1)]
