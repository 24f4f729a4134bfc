"""The recall that no search for common terms can pass (Gesche et al. 2017, section 5.2)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from enum import StrEnum

import numpy as np

from florilegium.engine.detection.corpus import Trait, Words
from florilegium.engine.detection.library import Library
from florilegium.engine.detection.settings import Feedback, Nonquotes, Processing, Settings
from florilegium.engine.detection.sources import Selection
from florilegium.schema.document import Document
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress, silent
from florilegium.schema.quotation import Quotation
from florilegium.schema.value import Value

TERMS = range(1, 7)


class Counted(StrEnum):
    ALL = "all words"
    CONTENT = "no stop words"
    SIGNIFICANT = "significant only"


_LEFT_OUT = {Counted.ALL: 0, Counted.CONTENT: Trait.STOP, Counted.SIGNIFICANT: Trait.STOP | Trait.NONQUOTE}


class Ceiling(Value):
    """Shares of the known quotations. The first is for at least one term, the second for two, and so on."""

    processing: Processing
    counted: Counted
    in_common: tuple[float, ...]
    """Those whose two texts share so many terms, in any order and at any distance."""
    in_a_row: tuple[float, ...]
    """Those whose two texts share a chain of so many terms."""


def ceilings(
    known: Sequence[Quotation],
    texts: Mapping[str, Document],
    sources: Sequence[Selection],
    feedback: Feedback,
    progress: Progress = silent,
) -> Iterator[Ceiling]:
    """The terms that are not significant are learned from the sources, as detection learns them."""
    for done, processing in enumerate(Processing):
        progress("Counting common terms", done, len(Processing))
        words = _words(texts.values(), sources, Settings(processing=processing, nonquotes=Nonquotes.CORPUS), feedback)
        for counted, left_out in _LEFT_OUT.items():
            pairs = [
                (_terms(words, each.quoting, left_out), _terms(words, each.source, left_out))
                if each.source.document in words
                and texts[each.quoting.document].metadata.language == texts[each.source.document].metadata.language
                else ([], [])
                for each in known
            ]
            yield Ceiling(
                processing=processing,
                counted=counted,
                in_common=_shares([(Counter(ours) & Counter(theirs)).total() for ours, theirs in pairs]),
                in_a_row=_shares([_longest_chain(ours, theirs) for ours, theirs in pairs]),
            )


def _words(
    texts: Iterable[Document], sources: Sequence[Selection], settings: Settings, feedback: Feedback
) -> dict[str, Words]:
    libraries = {
        language: Library([each for each in sources if each[0].metadata.language == language], settings, feedback)
        for language in {document.metadata.language for document, _ in sources}
    }
    return {
        text.urn: corpus.words[corpus.offset >= 0]
        for text in texts
        if (library := libraries.get(text.metadata.language))
        for corpus in [library.read((text, text.whole.spans))]
    }


def _terms(words: Mapping[str, Words], passage: Passage, left_out: int) -> list[int]:
    own = words[passage.document].take(np.fromiter(passage.offsets(), np.intp))
    terms: list[int] = own["term"][own["traits"] & int(left_out) == 0].tolist()
    return terms


def _longest_chain(ours: list[int], theirs: list[int]) -> int:
    return SequenceMatcher(None, ours, theirs, autojunk=False).find_longest_match().size


def _shares(counts: Sequence[int]) -> tuple[float, ...]:
    return tuple(sum(count >= least for count in counts) / len(counts) for least in TERMS)
