"""Measure how quotations follow their words into a revised edition.

    python benchmarks/revisions.py DATA [--deletions 600]

DATA holds `corpora/pta`. The quotations are those that its editors marked. Each revision is made here with a fixed
seed, so the right place of every word is known.
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from florilegium.engine.quotations.anchors import Locator
from florilegium.loaders.reading import read
from florilegium.loaders.sources import discover
from florilegium.schema.citation import MAIN_SCHEME, CitationScheme
from florilegium.schema.document import Document
from florilegium.schema.spans import Span
from florilegium.schema.text import Text

Revision = Sequence[tuple[int | None, str]]
"""Each new word, with the offset that it had."""
MISPRINTS, MOVES = 0.03, 5


def quoted(document: Document) -> list[Span]:
    return sorted({marked.span for marked in document.marked if marked.bounded})


def outcomes(old: Document, revision: Revision) -> Iterator[str]:
    scheme = CitationScheme.from_leaves(MAIN_SCHEME, [(("text",), ("all",), Span(0, len(revision)))])
    locator = Locator(replace(old, text=Text.plain([word for _, word in revision]), schemes=(scheme,), marked=()))
    kept = {offset for offset, _ in revision}
    for span in quoted(old):
        own, found = set(range(*span)), locator.from_text(old, [span])
        if found is None:
            yield "lost, though whole" if own <= kept else "lost, rightly"
        else:
            taken = {revision[offset][0] for part in found for offset in range(*part)}
            yield "on other words" if taken - own else "followed" if taken == own & kept else "followed in part"


def without_one(document: Document, span: Span) -> Revision:
    return [each for each in enumerate(document.text.words.between()) if not span.start <= each[0] < span.stop]


def corrected(document: Document, chance: random.Random) -> Revision:
    """With a letter changed in some words, and with sections that change places."""
    words = [
        (offset, word[:-1] + "ξ" if chance.random() < MISPRINTS else word)
        for offset, word in enumerate(document.text.words.between())
    ]
    sections = [words[leaf.start : leaf.stop] for leaf in document.citation.leaves]
    for _ in range(MOVES):
        sections.insert(chance.randrange(len(sections)), sections.pop(chance.randrange(len(sections))))
    return [(None, "προοίμιον"), *(word for section in sections for word in section)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--deletions", type=int, default=600)
    options, chance = parser.parse_args(), random.Random(0)
    texts = [each for source in discover([options.data / "corpora/pta"]) for each in read(source).documents]
    texts = [each for each in texts if quoted(each) and len(each.text) < 20_000]
    deleted = chance.sample([(text, span) for text in texts for span in quoted(text)], options.deletions)
    trials = {
        "One quotation deleted at a time": ((text, without_one(text, span)) for text, span in deleted),
        "Misprints and moved sections": ((text, corrected(text, chance)) for text in texts),
    }
    for name, revisions in trials.items():
        started = time.process_time()
        counts = Counter(outcome for text, revision in revisions for outcome in outcomes(text, revision))
        print(f"{name}, in {time.process_time() - started:.0f} s: {dict(counts.most_common())}")


if __name__ == "__main__":
    main()
