"""What the other finds of a text say about a candidate: authors repeat their text, read on, and keep to a book."""

import numpy as np

from florilegium.engine.detection.candidates import Candidates
from florilegium.engine.detection.competitors import Competitors
from florilegium.engine.detection.corpus import Corpus, Floats, Integers, Pause, Trait, has
from florilegium.engine.detection.features import Features, sum_between
from florilegium.engine.detection.kernel import kernel
from florilegium.engine.detection.library import Library

RELATIONS = ("same words", "same verse", "next verse", "same passage", "same book")
RANGES = ("close before", "close after", "near", "far", "strongest", "in order")
CLOSE, NEAR, FAR = 25.0, 200.0, 3000.0
"""The distances, in quoting words, at which another find counts half."""
PASSAGE = 400
LEAST_PROBABILITY, SURE = 0.15, 0.7


def probability(odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(odds / 2)) / 2)


def of_other_finds(
    found: Candidates, competitors: Competitors, others: Candidates, chances: Floats, block: Corpus, library: Library
) -> Features:
    """How near, in the text and in the source, each candidate is to `others`, which are right with these `chances`."""
    source = library.corpus

    def rows(some: Candidates) -> tuple[Integers, Integers]:
        units = source.unit[some.source_start], source.unit[some.source_stop - 1]
        return np.column_stack([some.bounds, *units]), library.works[source.document[some.source_start]]

    (mine, work), (theirs, their_work) = rows(found), rows(others)
    order = np.argsort(their_work, kind="stable")
    same_work = np.column_stack([np.searchsorted(their_work[order], work, side) for side in ("left", "right")])
    support = np.zeros((len(found), len(RELATIONS), len(RANGES)), np.float32)
    _sum_support(mine, theirs[order], chances[order].astype(np.float32), others.score[order], same_work, support)
    nearby = np.log1p(3 * support[:, :4, 2:4].sum(axis=(1, 2)))
    logs = np.log1p(3 * support.transpose(1, 2, 0))
    return {
        f"{relation}, {extent}": logs[row, column]
        for row, relation in enumerate(RELATIONS)
        for column, extent in enumerate(RANGES)
    } | {
        "lead in support": nearby - competitors.best(nearby, 0),
        "book share": support[:, -1, 3] / (chances.sum() * FAR / (FAR + len(block) / 3) + 3),
    }


def of_context(
    found: Candidates, odds: Floats, own: Features, competitors: Competitors, block: Corpus, library: Library
) -> Features:
    """`odds` are the log odds that each candidate has when it is judged alone."""
    chances = probability(odds)
    likely = chances > LEAST_PROBABILITY
    features = of_other_finds(found, competitors, found.where(likely), chances[likely], block, library)

    # Some editions set every quotation off, and some authors keep to well-known verses. An exception is then doubtful.
    openings = block.words.take(found.start)
    sure = np.where(chances > SURE, chances, 0)
    conventions = {
        "capitals": has(openings, Trait.CAPITAL),
        "pauses": openings["pause"] > Pause.NONE,
        "marks": own["share marked"] > 0.5,
        "popular verses": own["verse popularity"] > 0.3,
        "popular chapters": own["chapter popularity"] > 1,
    }
    for name, follows in conventions.items():
        rate = (sure[follows].sum() + (name != "marks")) / (sure.sum() + 3)
        features[f"follows {name}"], features[f"lacks {name}"] = follows * rate, ~follows * rate

    covered = np.zeros(len(block), np.float32)
    np.maximum.at(covered, found.quoting, np.repeat(chances, found.sizes))
    marked = has(block.words, Trait.MARKED)
    start, stop = found.start, found.stop
    return features | {
        "odds": np.arcsinh(odds),
        "probability": chances,
        "lead in odds": np.arcsinh(odds - competitors.best(odds, -8)),
        "probability of competitors": np.minimum(competitors.total(chances), 2),
        "marked words explained": own["share marked"] * covered[marked].sum() / (marked.sum() + 20),
        "quoted just before": sum_between(covered, start - 4, start),
        "quoted just after": sum_between(covered, stop, stop + 4),
        "quoted around": np.log1p(
            np.abs(sum_between(covered, start - 40, start) + sum_between(covered, stop, stop + 40))
        ),
    }


@kernel
def _sum_support(
    rows: Integers, others: Integers, chances: Floats, score: Floats, same_work: Integers, support: Floats
) -> None:
    """Sum the probability of the other finds, by their relation in the source and their distance in the text."""
    for one in range(len(rows)):
        start, stop, source_start, source_stop = rows[one, 0], rows[one, 1], rows[one, 2], rows[one, 3]
        for other in range(same_work[one, 0], same_work[one, 1]):
            before, after = start - others[other, 1], others[other, 0] - stop
            distance = max(before, after)
            if distance < 0:
                continue
            apart = max(source_start - others[other, 3], others[other, 2] - source_stop)
            verses = max(rows[one, 4] - others[other, 5], others[other, 4] - rows[one, 5])
            relation = 0 if apart < 0 else 1 if verses <= 0 else 2 if verses <= 2 else 3 if apart <= PASSAGE else 4
            weight = chances[other]
            near = weight * NEAR / (NEAR + distance)
            support[one, relation, int(after >= 0)] += weight / (1 + (distance / CLOSE) ** 2)
            support[one, relation, 2] += near * NEAR / (NEAR + distance / 4)
            support[one, relation, 3] += weight * FAR / (FAR + distance)
            support[one, relation, 4] = max(support[one, relation, 4], near * min(score[other], 60.0) / 30)
            support[one, relation, 5] += near * ((after >= 0) == (others[other, 2] > source_start))
