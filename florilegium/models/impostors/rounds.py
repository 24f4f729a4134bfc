"""The similarity of one sample to all the others, in every round at once.

A round keeps a random half of the features. Both measures are sums over the features that two samples share, so one
pass over the sparse profiles gives all the rounds.
"""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from florilegium.models.device import best_device, has_cuda
from florilegium.models.impostors.profiles import Profiles
from florilegium.schema.impostors import Measure, Method

Masks = NDArray[np.uint8]
"""A row for each feature and a column for each round, with 1 where the round keeps the feature."""

Overlaps = Callable[[NDArray[np.float32]], NDArray[np.float32]]
"""From a dense vector to its summed minima or products with each sample, a column for each round."""

# With fewer additions than these, the job is done before numba or PyTorch is imported.
_WORTH_COMPILING, _WORTH_A_GPU = 10**9, 10**11


def random_halves(width: int, method: Method) -> Masks:
    generator = np.random.default_rng(method.seed)
    halves = np.zeros((method.rounds, width), dtype=np.uint8)
    for half in halves:
        half[generator.choice(width, (width + 1) // 2, replace=False, shuffle=False)] = 1
    return np.ascontiguousarray(halves.T)


def scipy_overlaps(profiles: Profiles, masks: Masks, measure: Measure) -> Overlaps:
    bounds, features, weights, width = profiles
    combine, halves = np.minimum if measure is Measure.MINMAX else np.multiply, masks.astype(np.float32)
    shape = len(bounds) - 1, width
    return lambda vector: sparse.csr_array((combine(vector[features], weights), features, bounds), shape) @ halves


def numba_overlaps(profiles: Profiles, masks: Masks, measure: Measure) -> Overlaps:
    from florilegium.models.impostors.kernel import overlaps

    bounds, features, weights, _ = profiles
    return lambda vector: overlaps(vector, bounds, features, weights, masks, measure is Measure.MINMAX)


def torch_overlaps(profiles: Profiles, masks: Masks, measure: Measure) -> Overlaps:
    """The same sums, with the profiles and the masks resident on the best device."""
    device = best_device("The impostors method on a GPU")
    import torch

    bounds, features, weights, halves = (torch.from_numpy(array).to(device) for array in (*profiles[:3], masks))
    features, halves = features.long(), halves.float()
    combine = torch.minimum if measure is Measure.MINMAX else torch.mul

    def overlaps(vector: NDArray[np.float32]) -> NDArray[np.float32]:
        shared = combine(torch.from_numpy(vector).to(device)[features], weights)
        sums = torch.nn.functional.embedding_bag(features, halves, bounds[:-1], mode="sum", per_sample_weights=shared)
        return sums.cpu().numpy()

    return overlaps


def similarities(profiles: Profiles, rows: range, masks: Masks, measure: Measure) -> Iterator[NDArray[np.float32]]:
    """For each of the rows, a table of its similarity to every sample (down) in every round (across)."""
    additions = len(rows) * len(profiles.weights) * masks.shape[1]
    on_cpu = numba_overlaps if additions > _WORTH_COMPILING else scipy_overlaps
    overlaps = (torch_overlaps if additions > _WORTH_A_GPU and has_cuda() else on_cpu)(profiles, masks, measure)
    own_terms = profiles.weights if measure is Measure.MINMAX else profiles.weights**2
    sizes = on_cpu(profiles._replace(weights=own_terms), masks, Measure.COSINE)(
        np.ones(profiles.width, dtype=np.float32)
    )
    for row in rows:
        shared = overlaps(profiles.dense(row))
        whole = sizes[row] + sizes - shared if measure is Measure.MINMAX else np.sqrt(sizes[row] * sizes)
        yield np.divide(shared, whole, out=np.zeros_like(shared), where=whole > 0)
