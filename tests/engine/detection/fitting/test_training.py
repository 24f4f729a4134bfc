from itertools import product

import pytest

from florilegium.engine.detection.fitting.counting import tally
from florilegium.engine.detection.fitting.examples import Example, Known, Status
from florilegium.engine.detection.pipeline import Detector
from florilegium.engine.detection.ranker import NETWORKS, Ranker, fitted_ranker
from florilegium.schema.spans import Span
from tests.quoting import LUKE, invented, texts_of, whole

fitting = pytest.importorskip("florilegium.engine.detection.fitting.networks", exc_type=ImportError)
training = pytest.importorskip("florilegium.engine.detection.fitting.training")

CITED, UNCITED = "ἐξ ἀκανθῶν συλλέγουσιν σῦκα", "ἐκ γὰρ περισσεύματος καρδίας λαλεῖ τὸ στόμα"
KNOWN = [Known(Span(0, 4), Status.QUOTATION, frozenset({"LUK 6.44"}))]


def test_a_refitted_ranker_learns_what_editors_cite_and_survives_its_file(monkeypatch, tmp_path):
    monkeypatch.setattr(fitting, "STEPS", 60)
    texts = [invented(f"sermon{number}", f"{CITED}. Ἄκουε πάλιν τοῦ σωτῆρος· {UNCITED}.") for number in range(4)]
    examples = training.TrainingSet(
        [Example(text, "one", KNOWN) for text in texts], Detector(whole(LUKE)).library, 3, 1
    )
    tallies = [tally(text, "one", [], {}, KNOWN) for text in texts]
    training.fit([examples], tallies).save(tmp_path / "ranker.safetensors")

    ranker = Ranker.read(tmp_path / "ranker.safetensors")
    (before,), (after,) = (Detector(whole(LUKE), ranker=each).search(whole(texts[0])) for each in (None, ranker))
    assert (texts_of(before, texts[0]), texts_of(after, texts[0])) == ([CITED, UNCITED], [CITED])
    assert ranker.counts == {"grc": {"LUK 6.44": 4}}
    # The shipped parameters were fitted to the features that the code now computes.
    for name, language in product(NETWORKS, ("grc", "lat")):
        assert getattr(ranker, name).inputs == getattr(fitted_ranker(language), name).inputs
