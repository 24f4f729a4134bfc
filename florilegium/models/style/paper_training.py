"""Training the Siamese network of Clérice and Glaise 2023 (sections 3 and 4). This module needs PyTorch."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from pytorch_metric_learning import distances, losses, miners

from florilegium.models.device import best_device
from florilegium.models.style.pairwise import Matrix
from florilegium.models.style.paper_network import PaperEncoder
from florilegium.schema.distance import Distance
from florilegium.schema.progress import Progress, silent
from florilegium.schema.style import Mining, Network

Pairs = tuple[torch.Tensor, torch.Tensor, torch.Tensor, torch.Tensor]
"""Anchors and their positives, then anchors and their negatives."""

_SEMIHARD_MARGIN = 0.2


class Examples(NamedTuple):
    frequencies: Matrix
    authors: NDArray[np.str_]


def metric(distance: Distance) -> distances.BaseDistance:
    if distance is Distance.SNR:
        return distances.SNRDistance()
    # LpDistance normalises by its own norm, and the embeddings are already of unit length.
    return distances.LpDistance(p=1 if distance is Distance.MANHATTAN else 2, normalize_embeddings=False)


def paper_pairs(matrix: torch.Tensor, labels: torch.Tensor) -> Pairs:
    """Every positive pair, and each negative that is nearer than a positive of its anchor or not much farther."""
    same = labels[:, None] == labels
    positive = same & ~torch.eye(len(labels), dtype=torch.bool, device=labels.device)
    farthest = matrix.masked_fill(~positive, -torch.inf).amax(dim=1, keepdim=True)
    anchors, positives = torch.where(positive)
    others, negatives = torch.where(~same & (matrix < farthest + _SEMIHARD_MARGIN))
    return anchors, positives, others, negatives


def objective(network: Network) -> Callable[[torch.Tensor, torch.Tensor], torch.Tensor]:
    """The contrastive loss of the pairs that are mined from a batch of embeddings and labels."""
    measure = metric(network.distance)
    # Two unit vectors lie about this much farther apart along the axes than straight across.
    margin = (2 * network.dimensions / np.pi) ** 0.5 if network.distance is Distance.MANHATTAN else 1
    loss = losses.ContrastiveLoss(pos_margin=0, neg_margin=margin, distance=measure)
    miner = miners.BatchEasyHardMiner(pos_strategy="easy", neg_strategy="semihard", distance=measure)

    def mined_loss(embeddings: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        embeddings = torch.nn.functional.normalize(embeddings)
        if network.mining is Mining.CODE:
            pairs = miner(embeddings, labels)
        else:
            pairs = paper_pairs(measure(embeddings.detach()) / margin, labels)
        value: torch.Tensor = loss(embeddings, labels, pairs)
        return value

    return mined_loss


def batches(labels: NDArray[np.intp], network: Network, random: np.random.Generator) -> NDArray[np.intp]:
    """An epoch's batches, in which authors take turns to give a few samples each."""
    steps = -(-len(labels) // network.batch)
    turns = network.batch // network.samples_per_author
    by_author = np.lexsort((random.random(len(labels)), labels))
    sizes = np.bincount(labels)
    rounds = np.tile(np.arange(len(sizes)), (steps, -(-turns // len(sizes)), 1))
    authors = random.permuted(rounds, axis=2).reshape(steps, -1)[:, :turns, None]
    places = (random.integers(sizes[authors]) + np.arange(network.samples_per_author)) % sizes[authors]
    return np.asarray(by_author[(np.cumsum(sizes) - sizes)[authors] + places].reshape(steps, -1))


def fit_network(
    train: Examples, dev: Examples, network: Network, seed: int, progress: Progress = silent
) -> tuple[PaperEncoder, int]:
    """The encoder at which training stopped, and the number of epochs."""
    device = best_device("The paper's network")
    random = np.random.default_rng(seed)
    # Relative frequencies are too small to learn from at this rate. The paper's code standardises them too.
    mean, deviation = train.frequencies.mean(axis=0), train.frequencies.std(axis=0)
    scale = np.divide(1, deviation, out=np.zeros_like(deviation), where=deviation > 0)
    inputs, dev_inputs = (torch.as_tensor((part.frequencies - mean) * scale, device=device) for part in (train, dev))
    numbers, dev_numbers = (np.unique(part.authors, return_inverse=True)[1] for part in (train, dev))
    labels, dev_labels = torch.as_tensor(numbers, device=device), torch.as_tensor(dev_numbers, device=device)

    generator = torch.Generator(device).manual_seed(seed)
    layer = torch.nn.Linear(len(mean), network.dimensions, device=device)
    for parameter in layer.parameters():
        torch.nn.init.uniform_(parameter, -(len(mean) ** -0.5), len(mean) ** -0.5, generator=generator)
    optimiser = torch.optim.Adam(layer.parameters(), lr=network.learning_rate, fused=True)
    mined_loss = objective(network)

    best, best_epoch = float("inf"), 0
    for epoch in range(1, network.most_epochs + 1):
        for batch in torch.as_tensor(batches(numbers, network, random), device=device):
            rows = inputs[batch]
            rows *= torch.rand(rows.shape, generator=generator, device=device).ge_(network.dropout)
            optimiser.zero_grad()
            mined_loss(layer(rows / (1 - network.dropout)), labels[batch]).backward()  # type: ignore[no-untyped-call]
            optimiser.step()
        with torch.no_grad():
            if (dev_loss := mined_loss(layer(dev_inputs), dev_labels).item()) < best:
                best, best_epoch = dev_loss, epoch
        progress(f"Training with seed {seed}", epoch, None)
        if epoch >= network.fewest_epochs and epoch - best_epoch >= network.patience:
            break
    weight, bias = (parameter.detach().cpu().numpy() for parameter in (layer.weight, layer.bias))
    return PaperEncoder(mean, weight * scale, bias, network.distance), epoch
