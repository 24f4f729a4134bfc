"""Suggesting sources for given words. Nothing is stored."""

from collections.abc import Iterable
from functools import lru_cache
from threading import Lock
from typing import TYPE_CHECKING

from florilegium.api.quotations.detection import Texts, feedback, require_a_possible_source, selected
from florilegium.api.texts.passages import resolver
from florilegium.engine.detection.pasted import PASTED, pasted_document, reads_as_words
from florilegium.engine.detection.settings import Feedback
from florilegium.engine.detection.sources import in_language
from florilegium.engine.references.resolver import Resolver
from florilegium.schema.document import Document
from florilegium.schema.errors import RefusedError, UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Alignment, Find, Reuse
from florilegium.schema.reference import Granularity, Numbering
from florilegium.schema.selection import Selection, items_of
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.lexicon import lexicon

if TYPE_CHECKING:
    from florilegium.engine.detection.pipeline import Detector

MOST_WORDS, MOST_SUGGESTIONS = 2000, 200
_AS_WORDS = "To look up these very words, put them in « »"


class Suggestion(Value):
    """A passage that some words may quote."""

    source_reference: str
    """The verses or lines, such as `Lk 6:45`."""
    score: float
    """The probability that an editor who gave the words a reference would give this one."""
    kind: Reuse
    source_text: str
    source_document: str
    source_start: str
    source_end: str
    """Dotted coordinates of the first and last shared word."""
    source: Passage
    alignment: Alignment
    """The shared words. Pasted words are counted from 0."""


def suggest(
    store: Store,
    reference: str | Passage,
    against: Selection,
    limit: int = 5,
    *,
    numbering: Numbering | str | None = None,
) -> list[Suggestion]:
    """The likeliest sources of some words, best first.

    `reference` is a reference such as `Quis dives 17.2`, a passage, or the Greek or Latin words themselves. A
    reference gives better answers, since the quotations around it count too. The first call indexes the sources.
    """
    references = resolver(store)
    return sources_for(store, references, against, numbering).suggest(
        *given_words(references, reference, numbering), limit
    )


def given_words(
    references: Resolver, reference: str | Passage, numbering: Numbering | str | None = None
) -> tuple[Document, Passage]:
    """The words that were named or pasted, and the document that holds them."""
    if isinstance(reference, Passage):
        document, words = references.document(references.edition(reference.document).urn), reference
        if not words.size or words.extent.within(document.whole.extent) != words.extent:
            raise UnresolvedError(f"{document.metadata.title} has no words at the offsets {list(words.spans)}.")
    else:
        try:
            words = references.resolve(reference, numbering)
            document = references.document(words.document)
        except UnresolvedError as error:
            if not reads_as_words(reference):
                raise UnresolvedError(f"{str(error).rstrip('.')}. {_AS_WORDS}.") from None
            document = pasted_document(reference)
            words = document.whole
    if (size := words.extent.size) > MOST_WORDS:
        named = "The pasted text" if document.urn == PASTED else references.cite(words)
        raise RefusedError(
            f"{named} has {size:,} words, and a source is suggested for at most {MOST_WORDS:,}. Give a sentence, "
            f"or run `florilegium detect`.{f' {_AS_WORDS}.' * (document.urn != PASTED and words == document.whole)}"
        )
    return document, words


class Sources:
    """A selection of sources, of which those of each language are indexed when they are first needed."""

    def __init__(self, references: Resolver, texts: Texts, taught: Feedback) -> None:
        self.texts = texts
        self._references, self._taught = references, taught
        self._detectors: dict[str, Detector] = {}
        self._lock = Lock()

    def suggest(self, document: Document, words: Passage, limit: int) -> list[Suggestion]:
        from florilegium.engine.detection import pipeline, suggestion

        if not 1 <= limit <= MOST_SUGGESTIONS:
            raise RefusedError(f"The number of suggestions cannot be {limit}. Give 1 to {MOST_SUGGESTIONS}.")
        language = document.metadata.language
        if document.urn == PASTED and not in_language(self.texts, language):
            name = "Greek" if language == "grc" else "Latin"
            raise RefusedError(
                f"'{document.text.quote(words.spans)[:60]}' names no loaded text, and if these are {name} words, no "
                f"source is in that language. Correct the reference, or choose {name} sources."
            )
        require_a_possible_source([(document, words.spans)], self.texts)
        # Reading a text adds its words to the detector's vocabulary.
        with self._lock:
            if language not in self._detectors:
                self._detectors[language] = pipeline.Detector(in_language(self.texts, language), feedback=self._taught)
            finds = suggestion.suggest(self._detectors[language], document, words, limit)
        return list(map(self._suggestion, finds))

    def _suggestion(self, find: Find) -> Suggestion:
        source, span = self._references.document(find.source.document), find.source.extent
        return Suggestion(
            source_reference=self._references.cite(find.source, Granularity.VERSE),
            score=find.score or 0,
            kind=find.kind or Reuse.ALLUSION,
            source_text=source.text.quote([span]),
            source_document=source.urn,
            source_start=source.citation.position(span.start),
            source_end=source.citation.position(span.stop - 1),
            source=find.source,
            alignment=find.alignment,
        )


def sources_for(store: Store, references: Resolver, against: Selection, numbering: Numbering | str | None) -> Sources:
    """The same object for as long as the texts, the lexicon and the selection stay the same."""
    return _sources(store, references, tuple(items_of(against)), numbering, lexicon(store).model_dump_json())


@lru_cache(maxsize=2)
def _sources(
    store: Store, references: Resolver, against: Iterable[str | Passage], numbering: str | None, lexicon_state: str
) -> Sources:
    return Sources(references, selected(store, references, against, numbering), feedback(store))
