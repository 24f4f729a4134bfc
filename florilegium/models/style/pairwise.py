"""All-pairs kernels. A job large enough to repay the seconds that PyTorch takes to start goes to a GPU."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from florilegium.models.device import has_cuda

if TYPE_CHECKING:
    import torch

Matrix = NDArray[np.float32]

_WORTH_A_GPU = 1e12
_ROWS_A_BATCH = 2048
_ROWS_A_BLOCK = 256


def row_blocks(count: int) -> list[slice]:
    """A square matrix is worked through in pieces, which stay in the cache and need no second matrix."""
    return [slice(start, start + _ROWS_A_BLOCK) for start in range(0, count, _ROWS_A_BLOCK)]


def unit_rows(rows: Matrix) -> Matrix:
    norms: Matrix = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return np.asarray(rows / np.maximum(norms, 1e-12)[:, None], np.float32)


def inner_products(left: Matrix, right: Matrix) -> Matrix:
    if left.size * len(right) > _WORTH_A_GPU and has_cuda():
        return on_device(left, right, lambda rows, columns: rows @ columns.T, "cuda")
    return left @ right.T


def manhattan_distances(left: Matrix, right: Matrix) -> Matrix:
    # Without a matrix product to lean on, each step costs the CPU some hundred times more.
    if 100 * left.size * len(right) > _WORTH_A_GPU and has_cuda():
        import torch

        return on_device(left, right, lambda rows, columns: torch.cdist(rows, columns, p=1), "cuda")
    from scipy.spatial.distance import cdist

    return np.asarray(cdist(left, right, "cityblock"), np.float32)


def on_device(
    left: Matrix, right: Matrix, kernel: "Callable[[torch.Tensor, torch.Tensor], torch.Tensor]", device: str
) -> Matrix:
    """Keep `right` on the device while `left` passes through it in batches."""
    import torch

    resident = torch.as_tensor(right, device=device)
    result = np.empty((len(left), len(right)), np.float32)
    for start in range(0, len(left), _ROWS_A_BATCH):
        batch = slice(start, start + _ROWS_A_BATCH)
        result[batch] = kernel(torch.as_tensor(left[batch], device=device), resident).cpu().numpy()
    return result
