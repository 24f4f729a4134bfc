from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import save_file

from florilegium.models.style import corpus, features, files
from florilegium.models.style.calibration import Trials, across_works
from florilegium.models.style.corpus import Corpus, draw_samples
from florilegium.models.style.measures import auroc
from florilegium.models.style.training import calibrated, train_default
from florilegium.models.style.validation import splits
from florilegium.schema.errors import InputError, RefusedError
from florilegium.schema.style import Basis, Part
from tests.styles import small_model, wording, works


@pytest.fixture(scope="module")
def strangers():
    return draw_samples(works(range(20, 32)), None, 0)


def compared(model, samples):
    return model.members[0].compare_samples(*model.embed([samples]))


def test_new_authors_are_told_apart_and_the_precision_holds(strangers):
    distances, precisions = compared(small_model(), strangers.samples)
    fair = across_works(strangers.works)
    trials = Trials.within(distances, strangers.authors, fair)
    assert auroc(trials) > 0.98
    assert trials.same[precisions[fair] >= 0.9].mean() > 0.88
    assert (precisions[fair][trials.same] >= 0.9).mean() > 0.5


def test_each_pair_has_the_same_figures_alone_as_among_many(strangers):
    together = compared(small_model(), strangers.samples * 8)
    for other in (1, 17, 280):
        alone = compared(small_model(), [strangers.samples[0], (strangers.samples * 8)[other]])
        assert alone.distances[1, 0] == pytest.approx(together.distances[other, 0], rel=1e-3)
        assert alone.precisions[1, 0] == pytest.approx(together.precisions[other, 0], abs=0.01)


def test_compact_embeddings_keep_their_distances(strangers):
    network, [rows] = small_model().members[0].encoder, small_model().embed([strangers.samples])
    short = network.compact(rows)
    assert short.shape[1] < rows.shape[1] / 5
    assert network.distances(short, short) == pytest.approx(network.distances(rows, rows), rel=0.01)


def test_short_texts_are_not_alike_for_being_short(strangers):
    model = small_model()
    network = model.members[0].encoder
    measured = model.measure([sample[:500] for sample in strangers.samples])

    def likeness(network):
        profiles = network.parts(network.embed(*measured)).profiles
        return (profiles @ profiles.T)[strangers.authors[:, None] != strangers.authors].mean()

    assert likeness(network) < likeness(replace(network, scaler=replace(network.scaler, halving=0))) / 1.5


def test_a_saved_model_gives_the_same_answers(tmp_path, strangers):
    (file := tmp_path / "model.safetensors").write_bytes(files.model_bytes(small_model()))
    model = files.read_model(file)
    assert (model.card, model.reading) == (small_model().card, small_model().reading)
    assert set(model.members[0].regressions) == set(Basis)
    assert compared(model, strangers.samples)[0] == pytest.approx(compared(small_model(), strangers.samples)[0], 0.1)


def test_the_folds_hold_out_each_author_with_colleagues_and_never_train_on_an_imitation():
    imitation = works([16], each=1)[0]._replace(passes_for="Author0")
    drawn = draw_samples([*works(range(16)), imitation], None, 0)
    folds = list(splits(drawn, np.random.default_rng(0).normal(size=(17, 5))))
    dealt, new_kinds = folds[:4], folds[4:]
    assert all(held[drawn.authors == "Author16"].all() for held, _ in dealt)
    assert (sum(circles >= 0 for _, circles in dealt) == 1).all()
    assert len(set(drawn.authors[dealt[0].circles == 0])) == 2
    assert (sum(held for held, _ in new_kinds) == 1).all()


def test_other_files_and_formats_are_refused(tmp_path, monkeypatch):
    file = tmp_path / "model.safetensors"
    file.write_bytes(files.model_bytes(small_model()))
    monkeypatch.setattr(files, "FORMAT", "florilegium-style/0")
    with pytest.raises(InputError, match="has the format florilegium-style/3"):
        files.read_model(file)
    for spoil in (lambda: file.write_bytes(file.read_bytes()[:-9]), lambda: save_file({"a": np.ones(1)}, file)):
        spoil()
        with pytest.raises(InputError, match="is not a style model"):
            files.read_model(file)


def test_the_fewest_works_that_are_accepted_train_and_the_seed_decides(monkeypatch):
    pytest.importorskip("torch")
    for family in features.DEFAULT_SIZES:
        monkeypatch.setitem(features.DEFAULT_SIZES, family, 30)
    few = Corpus(works(range(4), each=2, size=1100) + works(range(4, 8), each=1), "")
    assert files.model_bytes(train_default(few, [5])) == files.model_bytes(train_default(few, [5]))
    with pytest.raises(RefusedError, match=r"needs 8 known authors.*has 7 and 4"):
        train_default(few._replace(works=few.works[:-1]))


def test_a_large_corpus_is_sampled_evenly(monkeypatch):
    monkeypatch.setattr(corpus, "MOST_SAMPLES", 9)
    drawn = draw_samples(works([0], each=4, size=5000) + works([1], each=1, size=3200), None, 0)
    assert Counter(drawn.authors.tolist()) == {"Author0": 6, "Author1": 3}
    assert len(set(drawn.works)) == 5


def test_calibration_follows_the_works_that_it_is_given(strangers):
    muddled = [work._replace(author=str(number % 4)) for number, work in enumerate(works(range(20, 24)))]
    model = calibrated(small_model(), muddled)
    assert model.card.parts["a20.w0"] is Part.CALIBRATION
    assert compared(model, strangers.samples)[1].max() < 0.1


def test_texts_that_cannot_be_judged(strangers):
    model, sample = small_model(), strangers.samples[0]
    assert model.caveat(sample, "grc") is None
    assert "language" in model.caveat(sample, "lat")
    assert "has 499 words" in model.caveat(sample[:499], "grc")
    assert "knows only 0%" in model.caveat(wording([f"λ{number}" for number in range(600)]), "grc")
    assert "distinct words" in model.caveat(wording(sample.words[:9].tolist() * 99), "grc")
