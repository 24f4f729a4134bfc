import numpy as np
import pytest

from florilegium.models.style.calibration import Trials, across_works
from florilegium.models.style.corpus import Corpus, draw_samples
from florilegium.models.style.measures import auroc
from florilegium.models.style.pairwise import on_device, unit_rows
from florilegium.models.style.paper import train_paper
from florilegium.models.style.paper_network import PaperEncoder
from florilegium.schema.distance import Distance
from florilegium.schema.style import Mining, Network, Part
from tests.styles import works

torch = pytest.importorskip("torch")
paper_training = pytest.importorskip("florilegium.models.style.paper_training")

ROWS = unit_rows(np.random.default_rng(0).normal(size=(12, 8)).astype(np.float32))
PLAIN = {
    Distance.SNR: lambda anchor, other: np.var(other - anchor) / np.var(anchor),
    Distance.MANHATTAN: lambda anchor, other: np.abs(other - anchor).sum(),
    Distance.L2: lambda anchor, other: np.linalg.norm(other - anchor),
}


@pytest.mark.parametrize("distance", Distance)
def test_scoring_and_training_use_the_papers_formula(distance):
    plain = np.array([[PLAIN[distance](anchor, other) for other in ROWS] for anchor in ROWS])
    assert PaperEncoder(None, None, None, distance).distances(ROWS, ROWS) == pytest.approx(plain, abs=1e-3)
    assert paper_training.metric(distance)(torch.as_tensor(ROWS)).numpy() == pytest.approx(plain, abs=1e-3)


def test_the_papers_mining_matches_a_plain_loop():
    matrix, labels = np.random.default_rng(1).random((7, 7)), [0, 0, 0, 1, 1, 2, 3]
    positive = {(a, b) for a in range(7) for b in range(7) if a != b and labels[a] == labels[b]}
    negative = {
        (a, n) for a, p in positive for n in range(7) if labels[n] != labels[a] and matrix[a, n] < matrix[a, p] + 0.2
    }
    mined = [each.tolist() for each in paper_training.paper_pairs(torch.as_tensor(matrix), torch.as_tensor(labels))]
    assert (set(zip(*mined[:2], strict=True)), set(zip(*mined[2:], strict=True))) == (positive, negative)


def test_a_batch_has_two_different_samples_from_each_of_its_authors():
    labels = np.random.default_rng(0).permutation(np.repeat(np.arange(40), 4))
    batches = paper_training.batches(labels, Network(), np.random.default_rng(0))
    assert batches.shape == (3, 64)
    assert all(len(set(batch)) == 64 and set(np.bincount(labels[batch])) == {0, 2} for batch in batches)


@pytest.mark.parametrize(
    "device", ["cpu", pytest.param("cuda", marks=pytest.mark.skipif("not torch.cuda.is_available()"))]
)
def test_the_device_path_matches_numpy(device):
    rows = np.tile(ROWS, (200, 1))
    assert np.allclose(on_device(rows, ROWS, lambda left, right: left @ right.T, device), rows @ ROWS.T, atol=1e-4)


@pytest.mark.parametrize(("distance", "mining"), [(each, Mining.PAPER) for each in Distance] + [("snr", Mining.CODE)])
def test_training_beats_the_untrained_network(distance, mining):
    corpus = Corpus(works(range(4), each=10, size=3000), "")
    settings = {"words": 30, "affixes": 0, "pos_trigrams": 0, "dimensions": 4, "distance": distance, "mining": mining}
    drawn = draw_samples(corpus.works, Network(), 0)

    def area(**more):
        model = train_paper(corpus, Network(**settings, **more))
        distances = model.members[0].compare_samples(*model.embed([drawn.samples])).distances
        return auroc(Trials.within(distances, drawn.authors, across_works(drawn.works)))

    assert 1 - area(most_epochs=25, learning_rate=0.01) < (1 - area(most_epochs=1)) / 3


def test_the_split_is_by_work_and_training_stops_early():
    network = Network(pos_trigrams=0, fewest_epochs=3, patience=2, learning_rate=1e-30)
    card = train_paper(Corpus(works(range(4), each=10, size=3000), ""), network).card
    assert [list(card.parts.values()).count(part) for part in (Part.TRAIN, Part.DEV, Part.TEST)] == [32, 4, 4]
    assert card.epochs == (3,)
