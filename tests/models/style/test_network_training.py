import numpy as np
import pytest

from florilegium.models.style.corpus import draw_samples
from florilegium.models.style.features import WORD, Vocabulary, lengths_of
from florilegium.models.style.pairwise import unit_rows
from tests.styles import works

training = pytest.importorskip("florilegium.models.style.network_training")
torch = pytest.importorskip("torch")


def test_each_author_meets_the_nearest_colleagues():
    authors, works = np.repeat(np.arange(20), 4), np.repeat(np.arange(40), 2)
    works[4:] = np.repeat(np.arange(2, 21), 4)
    centroids = np.eye(22, dtype=np.float32)[:20]
    centroids[:9, 20], centroids[9:, 21] = 3, 3
    batches = list(training.hard_batches(authors, works, centroids, np.random.default_rng(0)))
    assert sum(map(len, batches)) >= training.EPOCHS * len(authors)
    assert {author for batch in batches for author in authors[batch]} == set(range(9))


def test_the_loss_is_that_of_a_plain_loop_and_ignores_pairs_within_a_work():
    rows = unit_rows(np.random.default_rng(0).normal(size=(6, 400)).astype(np.float32))
    authors, works, scaled = [0, 0, 0, 1, 1, 2], [0, 0, 1, 2, 3, 4], np.exp(rows @ rows.T / 0.02, dtype=float)
    losses = []
    for anchor in range(5):
        others = [each for each in range(6) if works[each] != works[anchor]]
        shares = [
            scaled[anchor, each] / scaled[anchor, others].sum() for each in others if authors[each] == authors[anchor]
        ]
        losses.append(-np.log(shares).mean())
    assert training.contrastive_loss(*map(torch.tensor, (rows, authors, works))).item() == pytest.approx(
        np.mean(losses), 1e-3
    )


def test_descent_lowers_the_loss_of_the_network_that_numpy_runs(monkeypatch):
    drawn = draw_samples(works(range(8), size=1100), None, 0)
    short = [sample[:100] for sample in drawn.samples]
    measured = Vocabulary.learn(short, {WORD: 300}, by_spread=True).count(short), lengths_of(short)
    labels = [torch.tensor(np.unique(each, return_inverse=True)[1]) for each in (drawn.authors, drawn.works)]

    def loss(epochs):
        monkeypatch.setattr(training, "EPOCHS", epochs)
        network = training.fit_style_network(*measured, drawn.works, drawn.authors, 0)
        return training.contrastive_loss(torch.tensor(network.parts(network.embed(*measured)).profiles), *labels).item()

    assert loss(20) < 0.9 * loss(0)
