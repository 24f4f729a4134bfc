"""Where a quotation starts and stops: a linear model weighs each pair of ends around a match."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from florilegium.engine.detection.alignment import Aligned
from florilegium.engine.detection.corpus import Floats, Integers, Mask, Pause, pause_in
from florilegium.schema.document import Document
from florilegium.schema.passage import Passage
from florilegium.schema.spans import Span
from florilegium.text.keys import normal_form
from florilegium.text.lemmas import lemmatise
from florilegium.text.stopwords import SPEECH_WORDS

WEIGHTS = Path(__file__).with_name("weights.json")
LOOSE_WORDS = 12
"""An end lies at most so far beyond the aligned words."""
LONG_WORD = 5

Features = dict[str, Floats | Integers | Mask]


class Choices(NamedTuple):
    """The possible bounds of one match. Each feature has a value for each pair of a start and a stop."""

    starts: Integers
    stops: Integers
    features: Features

    def best(self) -> tuple[float, Span]:
        scores = sum(weight * self.features[name] for name, weight in _weights().items())
        index = np.argmax(scores)
        return float(np.max(scores)), Span(int(self.starts[index]), int(self.stops[index]))


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights


def pause_before(document: Document, offset: int) -> Pause:
    return pause_in(document.text.gaps[offset]) if 0 < offset < len(document.text) else Pause.SENTENCE


def choices(match: Aligned, quoting: Document, given: Passage, source: Document, cited: Passage) -> Choices:
    window = match.quoting.extent.widened(LOOSE_WORDS, len(quoting.text))
    # Each array has a value for each word of the window and one more, for the edge that closes it.
    places = np.arange(window.start, window.stop + 1)
    words = [*quoting.text.words.between(*window), ""]
    ours, theirs = np.array(match.alignment).T
    other = np.full(len(places), -1)
    other[ours - window.start] = theirs
    aligned, after_aligned = other >= 0, np.roll(other >= 0, 1)
    runs_on = aligned & after_aligned & (other == np.roll(other, 1) + 1)
    pause = np.array([pause_before(quoting, place) for place in places.tolist()])
    capital = np.array([word[:1].istitle() for word in words]) & (pause < Pause.SENTENCE)
    language = quoting.metadata.language
    speech = np.array([lemma in SPEECH_WORDS[language] for lemma in lemmatise(words, language)]) & ~aligned
    exact, name, opens, closes = np.zeros((4, len(places)), bool)
    for place, offset in zip((ours - window.start).tolist(), theirs.tolist(), strict=True):
        word, verse = source.text.words[offset], source.citation.leaf_at(offset)
        exact[place], name[place] = (
            normal_form(word, language) == normal_form(words[place], language),
            word[:1].istitle(),
        )
        opens[place] = offset == verse.start or pause_before(source, offset)
        closes[place + 1] = offset + 1 == verse.stop or pause_before(source, offset + 1)
    inside, uncited = _within(places, given), aligned & ~_within(other, cited)
    early, late = places < given.extent.start, places >= given.extent.stop
    given_start, given_stop = places == given.extent.start, places == given.extent.stop

    of_words: Features = {
        "word": np.ones(len(places)),
        "aligned": aligned,
        "aligned long word": aligned & np.array([len(word) >= LONG_WORD for word in words]),
        "same form": exact,
        "aligned with an uncited verse": uncited,
        "aligned with a verse before": uncited & (other < cited.extent.start),
        "before the given words": early,
        "after the given words": late,
        "aligned after the given words": late & aligned,
        "between aligned words": ~aligned & (places > ours[0]) & (places < ours[-1]),
        "word of speech": speech,
    }
    of_gaps: Features = {
        "runs on": runs_on,
        "comma inside": (pause == Pause.COMMA) & ~runs_on,
        "stop inside": (pause >= Pause.COLON) & ~runs_on,
        "stop inside a run": (pause >= Pause.COLON) & runs_on,
        "capital inside": capital & ~name,
    }
    of_starts: Features = {f"starts at a {mark.name.lower()}": pause == mark for mark in Pause if mark} | {
        "starts with a capital": capital & ~name,
        "starts aligned": aligned,
        "starts with a clause of the source": opens,
        "starts after a word of speech": np.roll(speech, 1),
        "starts in the given words": inside,
        "starts as given": given_start,
        "starts as given, at a mark": given_start & ((pause > 0) | aligned & ~after_aligned),
    }
    of_stops: Features = {f"stops at a {mark.name.lower()}": pause == mark for mark in Pause if mark} | {
        "stops before a capital": capital & ~name,
        "stops aligned": after_aligned,
        "stops with a clause of the source": closes,
        "stops in the given words": np.roll(inside, 1),
        "stops as given": given_stop,
        "stops as given, at a mark": given_stop & ((pause > 0) | after_aligned & ~aligned),
    }

    marked = (pause > 0) | capital | given_start | given_stop
    starts = np.flatnonzero(marked | aligned & ~runs_on | np.roll(aligned & ~runs_on, -1))
    stops = np.flatnonzero(marked | after_aligned & ~runs_on | np.roll(after_aligned & ~runs_on, 1))
    starts, stops = np.repeat(starts, len(stops)), np.tile(stops, len(starts))
    shares_words = _sums(aligned, starts, stops) > 0
    starts, stops = starts[shares_words], stops[shares_words]
    shared_length = _sums(aligned * np.array(list(map(len, words))), starts, stops)
    features: Features = {
        **{feature: _sums(values, starts, stops) for feature, values in of_words.items()},
        **{feature: _sums(values, starts + 1, stops) for feature, values in of_gaps.items()},
        **{feature: values[starts] for feature, values in of_starts.items()},
        **{feature: values[stops] for feature, values in of_stops.items()},
        "letters shared": np.log1p(shared_length),
        "length": np.log(stops - starts),
        "touches the given words": _sums(inside, starts, stops) > 0,
        "touches the cited verses": _sums(aligned & ~uncited, starts, stops) > 0,
    }
    return Choices(places[starts], places[stops], features)


def _within(offsets: Integers, passage: Passage) -> Mask:
    within: Mask = np.searchsorted(np.ravel(passage.spans), offsets, side="right") % 2 == 1
    return within


def _sums(values: Floats | Integers | Mask, starts: Integers, stops: Integers) -> Floats:
    running = np.concatenate([[0.0], np.cumsum(values)])
    sums: Floats = running[stops] - running[starts]
    return sums
