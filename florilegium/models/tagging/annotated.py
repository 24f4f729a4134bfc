"""Texts with their editors' parts of speech: what taggers learn from and are measured against."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from florilegium.models.tagging import Tagger
from florilegium.models.tagging.tagset import part_of_speech
from florilegium.schema.spans import Span
from florilegium.schema.text import Text
from florilegium.schema.value import Value


class Annotated(NamedTuple):
    words: Sequence[str]
    tags: Sequence[str]
    """One for each word, and empty where the edition gives none."""

    @classmethod
    def of(cls, text: Text, span: Span) -> Self:
        if text.tags is None:
            return cls(text.words.between(*span), [""] * span.size)
        parts = {tag: part_of_speech(tag) for tag in text.tags.values}
        return cls(text.words.between(*span), [parts[tag] for tag in text.tags.between(*span)])


class Accuracy(Value):
    """How far a tagger agrees with the editions, over the words that they annotate."""

    words: int
    accuracy: float


def tags_in(texts: Iterable[Annotated]) -> tuple[str, ...]:
    return tuple(sorted({tag for text in texts for tag in text.tags} - {""}))


def accuracy(tagger: Tagger, texts: Iterable[Annotated]) -> Accuracy:
    agreements = [
        found == given
        for text in texts
        for found, given in zip(tagger.tag(text.words), text.tags, strict=True)
        if given
    ]
    return Accuracy(words=len(agreements), accuracy=sum(agreements) / len(agreements))
