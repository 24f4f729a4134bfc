"""Training the default preset's Siamese network. This module needs PyTorch.

A corpus has too few authors to learn so many weights from a random start. So the network starts from the linear map
that evens out each author's own variation, and descent then teaches it to tell near colleagues apart.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import torch
from numpy.typing import NDArray
from pytorch_metric_learning import distances, losses, reducers
from scipy import linalg

from florilegium.models.device import best_device
from florilegium.models.style.features import Counts
from florilegium.models.style.network import StyleNetwork
from florilegium.models.style.pairwise import Matrix, inner_products, unit_rows
from florilegium.models.style.standardising import Scaler, halved

EPOCHS = 6

_Labels = NDArray[np.intp]
_DIRECTIONS = 64
_RIDGE = 0.5
_TEMPERATURE = 0.02
_GAIN_RATE, _DIRECTION_RATE = 0.015, 2e-4
_ANCHORS, _COLLEAGUES, _NEAREST = 4, 3, 8
"""A batch has so many authors of several works, each with so many of the authors who write most like them."""
_SAMPLES_AN_AUTHOR = 12
_WORKS_THAT_COUNT = 9
_SAMPLES_HALVED = 200
_WORKS_FOR_A_VOTE = 3
"""From fewer, a vote for an author is a vote for their subject."""


class _Encoder(torch.nn.Module):
    """The layers of `StyleNetwork` that are trained by descent."""

    def __init__(self, nuisance: Matrix) -> None:
        super().__init__()
        self.nuisance = torch.nn.Parameter(torch.tensor(nuisance))
        self.log_gains = torch.nn.Parameter(torch.zeros(nuisance.shape[1]))

    def forward(self, scores: torch.Tensor) -> torch.Tensor:
        return torch.nn.functional.normalize((scores - scores @ self.nuisance.T @ self.nuisance) * self.log_gains.exp())


def _principal_directions(residuals: Matrix) -> Matrix:
    """Rows such that taking a vector's projections on them away evens out the largest variances."""
    count, last = min(_DIRECTIONS, len(residuals) // 4), len(residuals) - 1
    variances, mixtures = linalg.eigh(inner_products(residuals, residuals), subset_by_index=(last - count, last))
    variances = np.maximum(variances, 1e-6)
    damping = 1 - np.sqrt(variances[0] / variances[1:])
    return np.asarray((mixtures[:, 1:] * np.sqrt(damping / variances[1:])).T @ residuals, np.float32)


def _works_of_each(authors: _Labels, works: _Labels) -> _Labels:
    return np.bincount(authors[np.unique(works, return_index=True)[1]])


def hard_batches(authors: _Labels, works: _Labels, centroids: Matrix, random: np.random.Generator) -> Iterator[_Labels]:
    """Batches in which each author meets those who write most alike: colleagues in genre and period, and imitators."""
    counts = _works_of_each(authors, works)
    chances = (counts > 1) * np.sqrt(np.minimum(counts, _WORKS_THAT_COUNT))
    nearest = np.argsort(-unit_rows(centroids) @ unit_rows(centroids).T, axis=1)[:, 1 : _NEAREST + 1]
    samples = [np.flatnonzero(authors == author) for author in range(len(counts))]
    left = EPOCHS * len(authors) * chances.any()
    while left > 0:
        anchors = random.choice(
            len(counts), min(_ANCHORS, int(np.count_nonzero(chances))), False, chances / chances.sum()
        )
        met = np.union1d(anchors, random.permuted(nearest[anchors], axis=1)[:, :_COLLEAGUES])
        batch = np.concatenate([random.permutation(samples[author])[:_SAMPLES_AN_AUTHOR] for author in met])
        left -= len(batch)
        yield batch


def contrastive_loss(embeddings: torch.Tensor, authors: torch.Tensor, works: torch.Tensor) -> torch.Tensor:
    """Only samples of different works are drawn together, since those of one work share their subject too."""
    same = authors[:, None] == authors
    pairs = (*torch.where(same & (works[:, None] != works)), *torch.where(~same))
    loss = losses.SupConLoss(_TEMPERATURE, distance=distances.CosineSimilarity(), reducer=reducers.AvgNonZeroReducer())
    value: torch.Tensor = loss(embeddings, indices_tuple=pairs)
    return value


def fit_style_network(
    counts: Counts, lengths: Matrix, work_keys: NDArray[np.str_], author_names: NDArray[np.str_], seed: int
) -> StyleNetwork:
    """All but the last layer, which must be fitted on samples that the others never saw."""
    device = best_device("Training a style model")
    works = np.unique(work_keys, return_inverse=True)[1]
    _, authors, sizes = np.unique(author_names, return_inverse=True, return_counts=True)
    membership = np.eye(len(sizes), dtype=np.float32)[authors]
    averaging = (membership / sizes).T.astype(np.float32)
    # The prolific weigh more than the others, but not in proportion.
    weights = (sizes[authors] ** -0.5 / np.sqrt(sizes).sum()).astype(np.float32)
    scaler = Scaler.fit(counts, lengths, weights, seed)
    scores = scaler.scores(counts, lengths)
    means = averaging @ scores
    encoder = _Encoder(_principal_directions((scores - means[authors]) * np.sqrt(weights)[:, None])).to(device)

    rates = {encoder.log_gains: _GAIN_RATE, encoder.nuisance: _DIRECTION_RATE}
    optimiser = torch.optim.Adam([{"params": [parameter], "lr": rate} for parameter, rate in rates.items()])
    inputs, author_labels, work_labels = (torch.as_tensor(array, device=device) for array in (scores, authors, works))
    for batch in hard_batches(authors, works, means, np.random.default_rng(seed)):
        rows = torch.as_tensor(batch, device=device)
        optimiser.zero_grad()
        contrastive_loss(encoder(inputs[rows]), author_labels[rows], work_labels[rows]).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
    with torch.no_grad():
        trained = encoder(inputs), encoder.nuisance, encoder.log_gains.exp()
        profiles, nuisance, gains = (tensor.detach().cpu().numpy() for tensor in trained)

    ridge = np.diag(_RIDGE * np.sqrt(sizes[authors] / sizes.mean())).astype(np.float32)
    targets = membership[:, _works_of_each(authors, works) >= _WORKS_FOR_A_VOTE]
    duals = linalg.solve(inner_products(profiles, profiles) + ridge, targets, assume_a="pos")
    unset = np.zeros(1, np.float32)
    network = StyleNetwork(scaler, nuisance, gains, unset, profiles[:1], duals.T @ profiles, unset, unset)
    whole = network.parts(network.embed(counts, lengths))
    some = slice(None, None, -(-len(lengths) // _SAMPLES_HALVED))
    halves = network.parts(network.embed(*halved(counts[some], lengths[some], seed)))
    shift = (halves.rarity - whole.rarity[some]).mean(keepdims=True)
    return replace(network, rarity_halving=shift, centroids=averaging @ whole.profiles)
