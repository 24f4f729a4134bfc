"""The compiled pass over the sparse profiles. It stands apart so that a small job need not import numba."""

import numba
import numpy as np
from numpy.typing import NDArray


@numba.njit(cache=True, fastmath=True, parallel=True)
def overlaps(
    vector: NDArray[np.float32],
    bounds: NDArray[np.int64],
    features: NDArray[np.int32],
    weights: NDArray[np.float32],
    masks: NDArray[np.uint8],
    minima: bool,
) -> NDArray[np.float32]:
    sums = np.zeros((len(bounds) - 1, masks.shape[1]), dtype=np.float32)
    for sample in numba.prange(len(sums)):
        total = sums[sample]
        for place in range(bounds[sample], bounds[sample + 1]):
            own = vector[features[place]]
            if own > 0:
                shared = min(own, weights[place]) if minima else own * weights[place]
                mask = masks[features[place]]
                for number in range(len(mask)):
                    total[number] += shared * np.float32(mask[number])
    return sums
