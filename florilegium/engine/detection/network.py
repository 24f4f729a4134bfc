"""A small neural network, evaluated in compiled code."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from florilegium.engine.detection.corpus import Floats
from florilegium.engine.detection.features import Features
from florilegium.engine.detection.kernel import kernel


@dataclass(frozen=True, eq=False)
class Network:
    """Layers of rectified units, and one output."""

    inputs: Sequence[str]
    ranges: Floats
    """Each feature is held between the least and the greatest value that training saw, which are its row here."""
    layers: Sequence[Floats]
    """A row of weights for each input of a layer, and a last row of biases."""

    def __call__(self, features: Features) -> Floats:
        table = np.array([features[name] for name in self.inputs], np.float32)
        values = np.ascontiguousarray(table.clip(self.ranges[:, :1], self.ranges[:, 1:], out=table).T)
        for weights in self.layers:
            sums = np.empty((len(values), weights.shape[1]), np.float32)
            _multiply(values, weights, sums)
            values = np.maximum(sums, 0)
        return sums[:, 0]


@kernel
def _multiply(values: Floats, weights: Floats, sums: Floats) -> None:
    """A matrix product by hand, since the threads of BLAS would compete with ours."""
    inputs, units = values.shape[1], weights.shape[1]
    for row in range(len(values)):
        own, total = values[row], sums[row]
        for unit in range(units):
            total[unit] = weights[inputs, unit]
        # Four inputs at a time, which saves three quarters of the stores.
        for at in range(0, inputs - 3, 4):
            first, second, third, fourth = own[at], own[at + 1], own[at + 2], own[at + 3]
            for unit in range(units):
                early = first * weights[at, unit] + second * weights[at + 1, unit]
                total[unit] += early + (third * weights[at + 2, unit] + fourth * weights[at + 3, unit])
        for at in range(inputs - inputs % 4, inputs):
            for unit in range(units):
                total[unit] += own[at] * weights[at, unit]
