"""What a candidate's surroundings share with its source's: he who alludes to a story uses its other words too."""

import numpy as np

from florilegium.engine.detection.candidates import Candidates
from florilegium.engine.detection.corpus import Corpus, Floats, Integers
from florilegium.engine.detection.features import Features
from florilegium.engine.detection.kernel import kernel
from florilegium.engine.detection.library import Library

QUOTING_REACH = (5, 15, 50)
SOURCE_REACH = 60
COMMON = 1.5
"""A root whose weight is no more than this counts for nothing."""


def of_surroundings(found: Candidates, block: Corpus, weights: Floats, library: Library) -> Features:
    verses = library.verses
    first, last = verses.number[found.source_start], verses.number[found.source_stop - 1]
    rows = np.column_stack([found.bounds, verses.bounds[first, 0], verses.bounds[last, 1]])
    mine, gains = np.ascontiguousarray(block.words["root"]), np.maximum(weights[:, 3] - COMMON, 0)
    shared = np.zeros((len(found), 2, len(QUOTING_REACH)), np.float32)
    _sum_shared(rows, mine, gains, library.roots, np.zeros(len(library.vocabulary), np.int32), shared)
    verse_size = rows[:, 5] - rows[:, 4]
    return {"verse size": np.log(verse_size), "share of verse": found.sizes / verse_size} | {
        f"{part} echoed within {reach}": np.log1p(shared[:, row, column])
        for row, part in enumerate(("verse", "passage"))
        for column, reach in enumerate(QUOTING_REACH)
    }


@kernel
def _sum_shared(
    rows: Integers, mine: Integers, gains: Floats, theirs: Integers, seen: Integers, shared: Floats
) -> None:
    """Weigh, once each, the roots near a candidate that its verse has too, or else the passage around that."""
    for one in range(len(rows)):
        start, stop, source_start, source_stop = rows[one, 0], rows[one, 1], rows[one, 2], rows[one, 3]
        in_verse = 2 * one + 1
        for other in range(max(0, source_start - SOURCE_REACH), min(len(theirs), source_stop + SOURCE_REACH)):
            seen[theirs[other]] = in_verse + 1
        for other in range(rows[one, 4], rows[one, 5]):
            seen[theirs[other]] = in_verse
        for place in range(start, stop):
            seen[mine[place]] = 0
        for distance in range(1, QUOTING_REACH[-1] + 1):
            for place in (max(0, start - distance), min(len(mine) - 1, stop - 1 + distance)):
                if seen[mine[place]] >= in_verse:
                    column = int(distance > QUOTING_REACH[0]) + int(distance > QUOTING_REACH[1])
                    shared[one, seen[mine[place]] - in_verse, column] += gains[place]
                    seen[mine[place]] = 0
