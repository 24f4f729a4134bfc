import numpy as np

from florilegium.models.style.groups import controls_of, raw_standing, standing
from florilegium.schema.style import Standing

RANDOM = np.random.default_rng(0)
DISTANCES = RANDOM.uniform(1, 2, (40, 40)).astype(np.float32)
CREDULOUS = np.ones((40, 40), np.float32)
HANDS = list(map(str, range(40)))


def verdict(group, distances=DISTANCES, hands=HANDS):
    return standing(raw_standing(CREDULOUS[:3, :3]), controls_of(group, distances, CREDULOUS, hands))


def test_random_groups_are_not_confirmed_even_by_a_model_that_joins_every_pair():
    verdicts = [verdict(RANDOM.choice(40, 3, replace=False).tolist()) for _ in range(25)]
    assert verdicts.count(Standing.CONFIRMED) <= 1
    assert controls_of([0, 1, 2], DISTANCES, CREDULOUS, HANDS).confirmed == 1


def test_a_close_group_is_confirmed_unless_it_has_an_intruder_or_no_controls():
    distances = DISTANCES.copy()
    distances[:20, :20] -= 0.9
    distances[:3, :3] = 0.1
    distances[39] = distances[:, 39] = 2
    hands = ["prolific"] * 20 + HANDS[20:]
    assert verdict([0, 1, 2], distances, hands) is Standing.CONFIRMED
    assert verdict([0, 1, 2, 39], distances, hands) is Standing.UNCONFIRMED
    assert verdict([0, 1, 2], distances[:5, :5], hands) is Standing.UNCONFIRMED
