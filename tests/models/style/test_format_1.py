import json

import numpy as np
import pytest

from florilegium.models.style.files import model_bytes, read_model
from florilegium.models.style.member import pooled
from florilegium.models.style.training import calibrated
from florilegium.models.style.wording import own_words, printed_words
from florilegium.text.keys import accented_form
from florilegium.text.levelling import levelled_form
from tests.styles import FORMAT_1, works, written

FIGURES = json.loads((FORMAT_1 / "figures.json").read_text())


def figures(model):
    documents = [written(*text) for text in FIGURES["texts"]]
    texts = [
        printed_words(each, each.whole.spans, None) if model.card.network else own_words(each, each.whole.spans)
        for each in documents
    ]
    return model.members[0].compare(pooled(model.embed(map(model.samples, texts))))


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_a_released_model_gives_the_figures_that_it_gave_for_a_pair_alone(preset):
    model = read_model(FORMAT_1 / f"{preset}.safetensors")
    distances, precisions = figures(model)
    assert not model.reading.masked
    assert distances == pytest.approx(np.array(FIGURES[preset]["distances"]), abs=1e-3)
    assert precisions == pytest.approx(np.array(FIGURES[preset]["precisions"]), abs=1e-3)


def test_it_can_still_be_calibrated_and_saved(tmp_path):
    released = read_model(FORMAT_1 / "default.safetensors")
    (file := tmp_path / "new.safetensors").write_bytes(model_bytes(calibrated(released, works(range(30, 34)))))
    assert figures(read_model(file)).distances == pytest.approx(figures(released).distances, abs=1e-3)


def test_the_spellings_in_which_saved_models_hold_their_features_do_not_change():
    printed = "Ἐφ’ ἐστὶν τῶι Λό[γ]ος ΘΕΟϹ εἰς οἶκος ἡμεῖς αἰών ᾠδῇ Ἠσαΐας"
    assert " ".join(map(levelled_form, printed.split())) == "επι εστι τω λογοσ θεοσ εισ οικοσ ημεισ αιων ωδη ησαιασ"
    assert " ".join(map(accented_form, printed.split())) == "ἐφ’ ἐστίν τῷ λόγος θεος εἰς οἶκος ἡμεῖς αἰών ᾠδῇ ἠσαΐας"
