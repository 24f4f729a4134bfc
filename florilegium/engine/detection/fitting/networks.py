"""Fit the ranker's networks to labelled candidates. This needs PyTorch, from the `ml` extra."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch

from florilegium.engine.detection.competitors import Competitors
from florilegium.engine.detection.corpus import Floats, Integers
from florilegium.engine.detection.features import Features
from florilegium.engine.detection.fitting.examples import UNJUDGED
from florilegium.engine.detection.network import Network

HIDDEN = (96, 32)
DROPOUT, INPUT_DROPOUT, DECAY, RATE = 0.3, 0.1, 2.5, 0.006
STEPS, BLOCKS_A_STEP = 800, 4


class Case(NamedTuple):
    """The candidates of one block, with the right answer for each."""

    inputs: Sequence[str]
    table: Floats
    competitors: Competitors
    labels: Integers
    weight: float

    @classmethod
    def of(cls, features: Features, competitors: Competitors, labels: Integers, weight: float) -> "Case":
        table = np.ascontiguousarray(np.array(list(features.values()), np.float16).T)
        return cls(list(features), table, competitors, labels, weight)


def train(cases: Sequence[Case], seed: int = 0) -> Network:
    """Minimise the log loss of `Evidence.odds`, a few whole blocks at a step, drawn as often as they weigh."""
    torch.manual_seed(seed)
    tables = [torch.from_numpy(case.table) for case in cases]
    sample = torch.cat([table[:: 1 + len(cases) // 50] for table in tables]).float()
    mean, spread = sample.mean(0), sample.std(0, correction=0) + 0.05
    *hidden, output = (torch.nn.Linear(*sizes) for sizes in pairwise((len(mean), *HIDDEN, 1)))
    torch.nn.init.constant_(output.bias, -3)
    optimiser = torch.optim.AdamW(torch.nn.ModuleList([*hidden, output]).parameters(), weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=STEPS, pct_start=0.1)
    drawn = torch.multinomial(torch.tensor([case.weight for case in cases]), STEPS * BLOCKS_A_STEP, replacement=True)
    for batch in drawn.reshape(STEPS, -1).tolist():
        optimiser.zero_grad()
        for index in batch:
            values = tables[index].float().sub_(mean).div_(spread)
            values *= _kept(len(mean), INPUT_DROPOUT)
            for layer in hidden:
                values = layer(values).relu_()
                values = values * _kept(layer.out_features, DROPOUT)
            _loss(output(values)[:, 0], cases[index]).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
    with torch.no_grad():
        hidden[0].weight.div_(spread)
        hidden[0].bias.sub_(hidden[0].weight @ mean)
        layers = [torch.vstack([layer.weight.T, layer.bias]).contiguous().numpy() for layer in (*hidden, output)]
    ranges = torch.column_stack([sample.amin(0), sample.amax(0)])
    return Network(cases[0].inputs, ranges.numpy(), layers)


def _kept(size: int, dropout: float) -> torch.Tensor:
    """One mask for a whole block, so that competitors are compared by the same units."""
    return (torch.rand(size) >= dropout) / (1 - dropout)


def _loss(merit: torch.Tensor, case: Case) -> torch.Tensor:
    one, other = torch.from_numpy(case.competitors.one), torch.from_numpy(case.competitors.other)
    odds = merit - torch.zeros_like(merit).index_add(0, one, merit.clamp(max=30).exp().index_select(0, other)).log1p()
    labels = torch.from_numpy(case.labels)
    return torch.nn.functional.binary_cross_entropy_with_logits(
        odds, (labels > 0).float(), (labels != UNJUDGED).float(), reduction="sum"
    )
