from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import save_file

from florilegium.models.style import corpus, files
from florilegium.models.style.calibration import Trials, across_works
from florilegium.models.style.corpus import Corpus, draw_samples
from florilegium.models.style.measures import auroc
from florilegium.models.style.pairwise import inner_products
from florilegium.models.style.rehearsal import Rehearsal
from florilegium.models.style.training import calibrated, train_default
from florilegium.schema.errors import InputError, RefusedError
from florilegium.schema.style import Basis, Part
from tests.styles import small_model, wording, works


@pytest.fixture(scope="module")
def unrelated_to():
    return draw_samples(works(range(20, 32)), None, 0)


def compared(model, samples, together=True):
    return model.members[0].compare_samples(
        *model.embed([samples]), company=np.full(len(samples), together, np.float32)
    )


@pytest.mark.parametrize("together", [True, False])
def test_new_authors_are_told_apart_and_the_precision_holds(strangers, together):
    distances, precisions, in_company = compared(small_model(), strangers.samples, together)
    fair = across_works(strangers.works)
    trials = Trials.within(distances, strangers.authors, fair)
    assert in_company == together
    assert auroc(trials) > 0.98
    assert trials.same[precisions[fair] >= 0.9].mean() > 0.88
    assert (precisions[fair][trials.same] >= 0.9).mean() > 0.5


def test_distances_in_blocks_match_one_pair_at_a_time(strangers):
    model = small_model()
    encoder = model.members[0].encoder
    rows = np.tile(encoder.embed(*model.measure(strangers.samples)), (2, 1))
    plain = [encoder.distances(row[None], rows[:1]).item() for row in rows]
    assert encoder.distances(rows, rows)[:, 0] == pytest.approx(plain, rel=1e-2, abs=1e-6)


def test_a_rehearsal_keeps_the_likenesses(strangers):
    profiler, [rows] = small_model().members[0].encoder.profiler, small_model().embed([strangers.samples])
    short = Rehearsal.of(profiler, rows, strangers.works, strangers.authors, frozenset()).embeddings
    before, after = profiler.profiles(rows), profiler.profiles(short)
    assert after.vectors @ after.vectors.T == pytest.approx(before.vectors @ before.vectors.T, abs=1e-3)
    assert (after.votes == before.votes).all()


def test_a_text_is_weighed_on_the_best_basis_that_the_evidence_allows(strangers):
    member, [rows] = small_model().members[0], small_model().embed([strangers.samples])
    his, *others = (rows[strangers.authors == author] for author in np.unique(strangers.authors))
    texts, oeuvre = [his[:1], others[0][:1]], [his[1:2], his[2:]]
    for basis, evidence in (
        (Basis.SAMPLES, (oeuvre[:1], others[1:])),
        (Basis.OEUVRE, (oeuvre, others[1:2])),
        (Basis.RIVALS, (oeuvre, others[1:])),
    ):
        genuine, spurious = member.weigh(texts, *evidence)
        assert genuine.basis is basis
        assert genuine.precisions.min() > 0.9 > 0.1 > spurious.precisions.max()
    vectors = member.encoder.profiler.profiles(his).vectors
    assert genuine.case.own == pytest.approx([vectors[1] @ vectors[2]] * 2, abs=1e-4)


def test_short_texts_are_not_alike_for_being_short(strangers):
    model = small_model()
    encoder = model.members[0].encoder
    measured = model.measure([sample[:500] for sample in strangers.samples])

    def likeness(profiler):
        vectors = profiler.profiles(profiler.embed(*measured)).vectors
        return inner_products(vectors, vectors)[strangers.authors[:, None] != strangers.authors].mean()

    assert likeness(encoder.profiler) < likeness(replace(encoder.profiler, halving=0)) / 2


def test_a_saved_model_gives_the_same_answers(tmp_path, strangers):
    (file := tmp_path / "model.safetensors").write_bytes(files.model_bytes(small_model()))
    model = files.read_model(file)
    assert model.card == small_model().card
    assert model.card.seeds == (0, 1)
    assert set(model.members[1].curves) == set(Basis)
    assert compared(model, strangers.samples)[0] == pytest.approx(compared(small_model(), strangers.samples)[0], 0.1)


def test_other_files_and_formats_are_refused(tmp_path, monkeypatch):
    file = tmp_path / "model.safetensors"
    file.write_bytes(files.model_bytes(small_model()))
    monkeypatch.setattr(files, "FORMAT", "florilegium-style/0")
    with pytest.raises(InputError, match="has the format florilegium-style/2"):
        files.read_model(file)
    for spoil in (lambda: file.write_bytes(file.read_bytes()[:-9]), lambda: save_file({"a": np.ones(1)}, file)):
        spoil()
        with pytest.raises(InputError, match="is not a style model"):
            files.read_model(file)


def test_the_fewest_works_that_are_accepted_train_and_the_seed_decides():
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
