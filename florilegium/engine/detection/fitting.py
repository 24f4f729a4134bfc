"""Fit the ranker to texts whose quotations are known. This needs PyTorch, from the `ml` extra."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from florilegium.engine.detection.corpus import Integers, Pause, Trait
from florilegium.engine.detection.features import Features
from florilegium.engine.detection.library import Library
from florilegium.engine.detection.network import Input, Network
from florilegium.engine.detection.pipeline import gather
from florilegium.engine.detection.popularity import Counts, popularity
from florilegium.engine.detection.ranker import Evidence, Ranker
from florilegium.schema.document import Document
from florilegium.schema.quotation import Find
from florilegium.schema.spans import Span
from florilegium.text.keys import accented_form

Verse = tuple[str, str]
"""A book's code and dotted coordinates in it."""

FOLDS = 4
HIDDEN, DROPOUT, DECAY, RATE = 64, 0.3, 2.5, 0.006
STEPS, TEXTS_A_STEP = 900, 3
COMMON_WORDS = 4000
WHOLE_PASSAGE = 5
"""A reference to so many verses says nothing of any one's popularity."""
UNJUDGED = -1


@dataclass(frozen=True)
class Example:
    """A text with its known quotations. One that names no verse is a quotation of something unknown."""

    document: Document
    quotations: Sequence[tuple[Span, frozenset[Verse]]]


class Case(NamedTuple):
    """One text as one editor might print it, with the right answer for each candidate."""

    fold: int
    evidence: Evidence
    labels: Integers


def fit(examples: Sequence[Example], library: Library, quoted: Counts) -> Ranker:
    """`quoted` counts what other authors quote. The second round learns from what the first says of unseen texts."""
    cases = [
        Case(number % FOLDS, evidence, _labels(evidence, example))
        for number, example in enumerate(examples)
        for evidence in _editions_of(example, library, quoted, [other for other in examples if other is not example])
        if len(evidence.found)
    ]
    unseen = [
        _train([(case, case.evidence.alone) for case in cases if case.fold != fold], STEPS // 2)
        for fold in range(FOLDS)
    ]
    odds = [evidence.odds(unseen[fold](evidence.alone)) for fold, evidence, _ in cases]
    return Ranker(
        _train([(case, case.evidence.alone) for case in cases], STEPS),
        _train([(case, case.evidence.in_context(first)) for case, first in zip(cases, odds, strict=True)], STEPS),
        _with_references(quoted, examples),
    )


def _editions_of(example: Example, library: Library, quoted: Counts, others: Sequence[Example]) -> Iterator[Evidence]:
    """The text as it is, without capitals, and without punctuation, so that no editor's habit is relied on.

    It also comes as from an author whose favourite verses are not known, and as quoting a source that is not the Bible.
    """
    block = library.read((example.document, example.document.whole.spans))
    plain = block.words.copy()
    plain["traits"] &= ~np.uint16(Trait.CAPITAL)
    bare = plain.copy()
    bare["pause"][block.offset >= 0] = Pause.NONE
    known, foreign = popularity(library.corpus, _with_references(quoted, others)), popularity(library.corpus, quoted)
    unknown = np.zeros_like(known)
    for words, tables in ((block.words, (known, foreign)), (plain, (known, foreign, unknown)), (bare, (foreign,))):
        evidence = gather(replace(block, words=words), library, library.open_to(example.document), known)
        yield from (replace(evidence, popularity=table) for table in tables)


def quoted_in(texts: Iterable[Sequence[Find]], books: Mapping[str, Document]) -> Counts:
    """How much each verse is quoted, by the finds in each of some texts. Repeats within one count ever less."""
    counts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for finds in texts:
        beliefs: dict[Verse, float] = defaultdict(float)
        for find in finds:
            for verse in _verses(books[find.source.document], find.source.extent):
                beliefs[verse] += find.score or 0
        for (book, at), belief in beliefs.items():
            counts[book][at] += min(belief, belief**0.5)
    return counts


def _with_references(quoted: Counts, examples: Iterable[Example]) -> Counts:
    """The counts, with one more for each example that quotes a verse."""
    counts = defaultdict(dict, {book: dict(verses) for book, verses in quoted.items()})
    for example in examples:
        for book, at in {verse for _, verses in example.quotations if len(verses) < WHOLE_PASSAGE for verse in verses}:
            counts[book][at] = counts[book].get(at, 0) + 1
    return {book: {at: round(count, 1) for at, count in sorted(counts[book].items())} for book in sorted(counts)}


def _labels(evidence: Evidence, example: Example) -> Integers:
    """1 for a candidate that overlaps a known quotation in both texts, else 0 or `UNJUDGED`."""
    found, sources = evidence.found, evidence.library.corpus
    start, stop = evidence.block.offset[found.start], evidence.block.offset[found.stop - 1] + 1
    named = [
        _verses(sources.documents[sources.document[first]], Span(sources.offset[first], sources.offset[last] + 1))
        for first, last in zip(found.source_start, found.source_stop - 1, strict=True)
    ]
    labels = np.zeros(len(found), np.int8)
    for span, verses in sorted(example.quotations, key=lambda quotation: len(quotation[1])):
        for index in np.flatnonzero((start < span.stop) & (stop > span.start)):
            if not verses:
                labels[index] = UNJUDGED
            elif not verses.isdisjoint(named[index]):
                labels[index] = 1
    return labels


def _verses(book: Document, span: Span) -> list[Verse]:
    return [(book.metadata.book or "", leaf.dotted) for leaf in book.citation.leaves_in(span)]


def _train(cases: Sequence[tuple[Case, Features]], steps: int) -> Network:
    """Minimise the log loss of `Evidence.odds`, a few whole texts at a step."""
    torch.manual_seed(0)
    tables = [torch.tensor(np.array(list(features.values()), np.float32).T) for _, features in cases]
    rows = torch.cat(tables)
    mean, spread = rows.mean(0), rows.std(0) + 0.05
    hidden, output = torch.nn.Linear(len(mean), HIDDEN), torch.nn.Linear(HIDDEN, 1)
    torch.nn.init.constant_(output.bias, -3)
    model = torch.nn.Sequential(hidden, torch.nn.ReLU(), torch.nn.Dropout(DROPOUT), output)
    optimiser = torch.optim.AdamW(model.parameters(), RATE, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=steps, pct_start=0.1)
    rounds = 1 + steps * TEXTS_A_STEP // len(cases)
    order = torch.cat([torch.randperm(len(cases)) for _ in range(rounds)])
    for batch in order[: steps * TEXTS_A_STEP].reshape(steps, -1):
        optimiser.zero_grad()
        for index in batch.tolist():
            _loss(model((tables[index] - mean) / spread)[:, 0], cases[index][0]).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
    weights = hidden.weight / spread
    columns = zip(cases[0][1], _rounded(rows.amin(0)), _rounded(rows.amax(0)), weights.T, strict=True)
    return Network(
        {
            "inputs": {name: Input(low=low, high=high, weights=_rounded(row)) for name, low, high, row in columns},
            "hidden_bias": _rounded(hidden.bias - weights @ mean),
            "output": _rounded(output.weight[0]),
            "output_bias": _rounded(output.bias)[0],
        }
    )


def _loss(merit: torch.Tensor, case: Case) -> torch.Tensor:
    one, other = torch.tensor(case.evidence.rivals.one), torch.tensor(case.evidence.rivals.other)
    odds = merit - torch.zeros_like(merit).index_add(0, one, merit.clamp(max=30).exp()[other]).log1p()
    labels = torch.tensor(case.labels)
    judged = labels != UNJUDGED
    return torch.nn.functional.binary_cross_entropy_with_logits(odds[judged], labels[judged].float(), reduction="sum")


def _rounded(values: torch.Tensor) -> list[float]:
    return [float(f"{value:.4g}") for value in values.tolist()]


def save_ranker(ranker: Ranker, path: Path) -> None:
    """Write JSON with a line for each list of weights, and for each book's counts."""
    model = {"alone": ranker.alone.parameters, "in_context": ranker.in_context.parameters, "quoted": ranker.quoted}
    innermost = re.compile(r"\[[^][{}]*]|{[^][{}]*}")
    text = innermost.sub(lambda numbers: "".join(numbers[0].split()), json.dumps(model, indent=1))
    path.write_text(text + "\n", encoding="utf-8")


def save_common_words(words: Iterable[str], language: str, path: Path) -> None:
    counts = Counter(accented_form(word, language) for word in words)
    shares = {word: round(1e6 * count / counts.total()) for word, count in counts.most_common(COMMON_WORDS)}
    path.write_text(json.dumps(shares, ensure_ascii=False, indent=0) + "\n", encoding="utf-8")
