"""What the ranker knows of a candidate from its own words and those around it."""

import numpy as np

from florilegium.engine.detection.candidates import Candidates
from florilegium.engine.detection.competitors import Competitors
from florilegium.engine.detection.corpus import Corpus, Floats, Integers, Mask, Pause, Trait, has
from florilegium.engine.detection.library import Library, pair_keys
from florilegium.engine.detection.popularity import NAMES

Features = dict[str, Floats | Integers | Mask]

COMPARED = (
    *("verse popularity", "chapter popularity", "book popularity", "book named"),
    *("share of clause", "share of source", "share exact", "exact content words"),
)


def sum_between(values: Floats | Mask, start: Integers, stop: Integers) -> Floats:
    sums = np.concatenate([[0], np.cumsum(values, dtype=np.float64)])
    return np.asarray(sums.take(stop, mode="clip") - sums.take(start, mode="clip"), np.float32)


def _enclosing(marks: Mask, start: Integers, stop: Integers) -> tuple[Integers, Integers]:
    """The last marked place up to each start, and the first from each stop. Padding is always marked."""
    places, before = np.flatnonzero(marks), np.cumsum(marks)
    return places[before[start] - 1], places[before[stop - 1]]


def _repeats(keys: Integers) -> Integers:
    _, inverse, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[inverse]


def of_alignment(found: Candidates, block: Corpus, weights: Floats, library: Library) -> Features:
    mine, theirs = block.words.take(found.quoting), library.corpus.words.take(found.source)
    exact, same_lemma = mine["form"] == theirs["form"], mine["lemma"] == theirs["lemma"]
    content = ~has(mine, Trait.STOP)
    step, jump = np.diff(found.quoting, prepend=0), np.diff(found.source, prepend=0)
    step[found.first] = jump[found.first] = 0
    runs_on = (step == 1) & (jump == 1)
    verbatim = runs_on & exact & np.roll(exact, 1)
    weight = weights[found.quoting, 0]
    length = found.stop - found.start

    # A word that the one before it predicts, in the sources or in this very text, adds little evidence.
    source_count = np.where(exact, library.count(mine, "form"), library.count(mine, "term"))
    own_count = np.where(
        exact, _repeats(block.words["form"])[found.quoting], _repeats(block.words["term"])[found.quoting]
    )
    keys = pair_keys(block.words)
    source_pairs, own_pairs = library.pair_counts[keys[found.quoting]], _repeats(keys)[found.quoting]
    worth = np.where(exact, weight, weights[found.quoting, 2] + 2)
    surprise = np.where(
        verbatim, np.minimum(worth, np.log((np.roll(source_count, 1) + 10) / (source_pairs + 0.1))), worth
    )
    prose = -np.log(np.where(exact, library.prose_share(mine, "form"), library.prose_share(mine, "term")) + 1e-5)
    prose_lemma = -np.log(library.prose_share(mine, "lemma") + 1e-5)
    own = np.log((len(block) + 2000) / own_count)
    return {
        "score": np.log(np.maximum(found.score, 1)),
        "low score": np.minimum(found.score, 40),
        "pairs": np.log(found.sizes),
        "one pair": found.sizes == 1,
        "two pairs": found.sizes == 2,
        "three pairs": found.sizes == 3,
        "content words": np.log1p(found.total(content)),
        "exact content words": np.log1p(found.total(content & exact)),
        "share exact": found.total(exact) / found.sizes,
        "inflected": np.log1p(found.total(~exact & same_lemma)),
        "cognate": np.log1p(found.total(~exact & ~same_lemma)),
        "compounded": np.log1p(found.total(mine["term"] != theirs["term"])),
        "verbatim steps": np.log1p(found.total(verbatim)),
        "breaks": np.log1p(found.total(~runs_on) - 1),
        "moves": np.log1p(found.total(jump < 0)),
        "share of quoting": found.sizes / length,
        "share of source": found.sizes / (found.source_stop - found.source_start),
        "weight left out": np.log1p(np.abs(sum_between(weights[:, 0], found.start, found.stop) - found.total(weight))),
        "rarest": found.highest(worth),
        "mean rarity": found.total(worth) / found.sizes,
        "surprise": np.log1p(np.maximum(found.total(surprise), 0)),
        "prose rarity": np.log1p(found.total(np.maximum(prose - 4, 0))),
        "prose lemma rarity": np.log1p(found.total(np.maximum(prose_lemma - 6, 0))),
        "rarest in prose": found.highest(prose),
        "own rarity": np.log1p(found.total(np.maximum(own - 4, 0))),
        "rarer in prose than in the sources": found.total(content * (prose - worth)) / found.sizes,
        "own rarity less the sources": found.total(content * (own - worth)) / found.sizes,
        "own pairs": found.total(verbatim * np.log(own_pairs)) / found.sizes,
        "source pairs": found.total(verbatim * np.log1p(source_pairs)) / found.sizes,
        "names": np.log1p(found.total((has(theirs, Trait.CAPITAL)) & (theirs["opens"] == 0))),
        "speech inside": found.total(has(mine, Trait.SPEECH)) / found.sizes,
    }


def of_setting(found: Candidates, block: Corpus, weights: Floats, library: Library) -> Features:
    """How the candidate sits in its sentence and in the source's, and whether anything announces it."""
    words, source = block.words, library.corpus.words
    pause, stop_word = words["pause"], has(words, Trait.STOP)
    start, stop = found.start, found.stop
    phrase, phrase_stop = _enclosing(pause >= Pause.COMMA, start, stop)
    clause, clause_stop = _enclosing(pause >= Pause.COLON, start, stop)
    capital, speech = has(words, Trait.CAPITAL), has(words, Trait.SPEECH)
    gloss, aside = has(words, Trait.GLOSS), speech & (has(words, Trait.PARENTHETIC))
    matched = found.total(weights[found.quoting, 0])
    first, after = source.take(found.source_start), source.take(found.source_stop)
    opening = np.where(start - phrase <= 3, phrase, start)
    return {
        "comma before": pause[start] == Pause.COMMA,
        "colon before": pause[start] == Pause.COLON,
        "sentence before": pause[start] == Pause.SENTENCE,
        "comma after": pause[stop] == Pause.COMMA,
        "colon after": pause[stop] == Pause.COLON,
        "sentence after": pause[stop] == Pause.SENTENCE,
        "words to phrase start": np.log1p(np.minimum(start - phrase, 12)),
        "words to phrase end": np.log1p(np.minimum(phrase_stop - stop, 12)),
        "words to clause start": np.log1p(np.minimum(start - clause, 12)),
        "words to clause end": np.log1p(np.minimum(clause_stop - stop, 12)),
        "share of phrase": matched / sum_between(weights[:, 0], phrase, phrase_stop),
        "share of clause": matched / sum_between(weights[:, 0], clause, clause_stop),
        "commas inside": np.log1p(sum_between(pause == Pause.COMMA, start + 1, stop)),
        "stops inside": np.log1p(sum_between(pause >= Pause.COLON, start + 1, stop)),
        "capital": capital[start] & (pause[start] < Pause.SENTENCE) & (~has(first, Trait.CAPITAL)),
        "capital near": capital[opening] & (pause[opening] < Pause.SENTENCE),
        "colon near": pause[opening] == Pause.COLON,
        "speech just before": speech[opening - 1],
        "speech before": sum_between(speech, opening - 4, start) > 0,
        "speech earlier": sum_between(speech, opening - 10, opening - 4) > 0,
        "speech after": sum_between(speech, stop, stop + 4) > 0,
        "aside": sum_between(aside, start, stop + 2) > 0,
        "gloss before": sum_between(gloss, start - 5, start) > 0,
        "gloss after": sum_between(gloss, stop, stop + 3) > 0,
        "stop word before": stop_word[start - 1],
        "mention": has(words, Trait.MENTION)[start - 1],
        "stop word first": stop_word[start],
        "stop word last": stop_word[stop - 1],
        "source opens": first["opens"] | (source["opens"][found.source_start - 1]),
        "source closes": after["opens"],
        "source pause before": first["pause"] > 0,
        "source pause after": after["pause"] > 0,
        "source speech before": has(source.take(found.source_start - 1), Trait.SPEECH),
        "source verses": np.log1p(library.corpus.unit[found.source_stop - 1] - library.corpus.unit[found.source_start]),
    }


def of_attribution(found: Candidates, block: Corpus, library: Library) -> Features:
    document = library.corpus.document[found.source_start]
    speakers = library.attributions.speakers(block.words)
    naming = np.flatnonzero(speakers >= 0)
    # The last three names before each candidate, the nearer counting more.
    last = np.searchsorted(naming, found.start)[:, None] + np.arange(-3, 0)
    places = np.append(naming, 0)[np.maximum(last, -1)]
    distance = found.start[:, None] - places
    agreement = library.attributions.agreement[document[:, None], speakers[places]] * (last >= 0)
    force = 0.5 * (distance <= 8) + 0.5 * (distance <= 25)
    return {
        "book named": (force * (agreement > 0)).sum(axis=1),
        "other book named": (force * (agreement < 0)).sum(axis=1),
        "new testament": library.attributions.new_testament[document],
    }


def of_popularity(found: Candidates, library: Library, popularity: Floats) -> Features:
    verse = library.corpus.unit[found.source[found.first + found.sizes // 2]]
    return dict(zip(NAMES, popularity[verse].T, strict=True))


def of_marks(found: Candidates, block: Corpus, weights: Floats) -> Features:
    """How the candidate sits in quotation marks. In a text that has none, all of these are zero."""
    marked, spans = has(block.words, Trait.MARKED), block.marked_spans()
    middle = found.quoting[found.first + found.sizes // 2]
    inside = marked[middle]
    enclosing = found.bounds[:, :2].copy()
    enclosing[inside] = spans[np.searchsorted(spans[:, 0], middle[inside], "right") - 1]
    return {
        name: inside * values for name, values in of_enclosure(found, enclosing, weights, "marked words").items()
    } | {
        "share marked": found.total(marked[found.quoting]) / found.sizes,
        "unpaired mark": has(block.words, Trait.UNPAIRED)[middle],
        "marks nearby": np.log1p(sum_between(marked, found.start - 300, found.stop + 300)) * ~inside,
        "marks close by": np.log1p(sum_between(marked, found.start - 10, found.stop + 10)) * ~inside,
    }


def of_enclosure(found: Candidates, enclosing: Integers, weights: Floats, name: str) -> Features:
    """How far each candidate fills a span, whose start and stop are its row of `enclosing`."""
    start, stop = enclosing.T
    inside = (found.quoting >= np.repeat(start, found.sizes)) & (found.quoting < np.repeat(stop, found.sizes))
    matched, whole = found.total(inside * weights[found.quoting, 0]), sum_between(weights[:, 0], start, stop)
    return {
        f"number of {name}": np.log(stop - start),
        f"share of {name}": matched / whole,
        f"weight of other {name}": np.log1p(np.abs(whole - matched)),
        f"{name} before": np.arcsinh(np.clip(found.start - start, -12, 12)),
        f"{name} after": np.arcsinh(np.clip(stop - found.stop, -12, 12)),
        f"first of {name}": found.start == start,
        f"last of {name}": found.stop == stop,
    }


def of_competitors(found: Candidates, competitors: Competitors, own: Features, library: Library) -> Features:
    """How the candidate compares with others for the same words. Of equal parallels, editors name the first."""
    one, other = competitors.one, competitors.other
    lead, theirs = found.score - competitors.best(found.score, 6), found.score[other] - found.score[one]
    parallel = found.score[other] > 0.75 * found.score[one]
    earlier = (theirs > -2) & (found.source_start[other] < found.source_start[one])
    document = library.corpus.document[found.source_start]
    counted = {
        "equal competitors": theirs > -1,
        "close competitors": parallel,
        "better competitors": theirs > 1,
        "earlier in the book": earlier & (document[one] == document[other]),
    }
    features: Features = {
        name: np.log1p(np.bincount(one[kept], minlength=len(found))) for name, kept in counted.items()
    }
    parallels = competitors.where(parallel)
    for name in COMPARED:
        values = own[name].astype(np.float32)
        features[f"lead in {name}"] = np.where(features["close competitors"], values - parallels.best(values, 0), 0.5)
    return features | {"lead": np.arcsinh(lead), "relative lead": lead / np.maximum(found.score, 1)}
