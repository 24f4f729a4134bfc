"""The features that weigh most in a comparison."""

from collections import Counter

import numpy as np

from florilegium.models.style.model import Model
from florilegium.models.style.verification import Counted
from florilegium.schema.value import Value

_FEATURES_SHOWN = 8
_FROM_A_FAMILY = 2


class Feature(Value):
    family: str
    name: str
    pull: float
    """Its share of the texts' likeness. It is negative where it sets them apart."""
    first: float
    second: float
    usual: float
    """How often it occurs in a thousand words of each text, and of the model's corpus."""


def leading_features(model: Model, first: Counted, second: Counted) -> tuple[Feature, ...]:
    """Those that pull together most, then apart. A habit shows in several families, so each is shown only once."""
    measured = first[:2], second[:2]
    pulls = model.members[0].encoder.pulls(*measured)
    ours, theirs = (counts.sum(axis=0) * 1000 / lengths.sum() for counts, lengths in measured)
    names, features = model.vocabulary.features, []
    for sign in (1, -1):
        taken: Counter[str] = Counter()
        shown = set()
        for column in np.argsort(-sign * pulls)[: (sign * pulls > 0).sum()].tolist():
            (family, name), rates = names[column], (ours[column], theirs[column])
            if taken[family] < _FROM_A_FAMILY and taken.total() < _FEATURES_SHOWN and rates not in shown:
                taken[family] += 1
                shown.add(rates)
                figures = {"first": rates[0], "second": rates[1], "usual": model.vocabulary.rates[column]}
                features.append(Feature(family=family, name=name, pull=pulls[column], **figures))
    return tuple(features)
