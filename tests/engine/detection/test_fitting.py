import json

import pytest

from florilegium.engine.detection.network import Network
from florilegium.engine.detection.pipeline import Detector
from florilegium.engine.detection.ranker import Ranker, fitted_ranker
from florilegium.schema.spans import Span
from tests.quoting import LUKE, invented, texts_of, whole

fitting = pytest.importorskip("florilegium.engine.detection.fitting", exc_type=ImportError)

MARKED, UNMARKED = "ἐξ ἀκανθῶν συλλέγουσιν σῦκα", "ἐκ γὰρ περισσεύματος καρδίας λαλεῖ τὸ στόμα"


def test_a_refitted_ranker_learns_what_editors_mark_and_survives_json(monkeypatch, tmp_path):
    monkeypatch.setattr(fitting, "STEPS", 60)
    texts = [invented(f"sermon{number}", f"{MARKED}. Ἄκουε πάλιν τοῦ σωτῆρος· {UNMARKED}.") for number in range(4)]
    examples = [fitting.Example(text, [(Span(0, 4), frozenset({("LUK", "6.44")}))]) for text in texts]
    fitting.save_ranker(
        fitting.fit(examples, Detector(whole(LUKE)).library, {"LUK": {"6.44": 0.5}}), tmp_path / "ranker.json"
    )

    saved = json.loads((tmp_path / "ranker.json").read_text())
    ranker = Ranker(Network(saved["alone"]), Network(saved["in_context"]), saved["quoted"])
    (before,), (after,) = (Detector(whole(LUKE), ranker=each).search(whole(texts[0])) for each in (None, ranker))
    assert (texts_of(before, texts[0]), texts_of(after, texts[0])) == ([MARKED, UNMARKED], [MARKED])
    assert saved["quoted"] == {"LUK": {"6.44": 4.5}}
    # The shipped parameters were fitted to the features that the code now computes.
    assert list(saved["in_context"]["inputs"]) == list(fitted_ranker().in_context.parameters["inputs"])


def test_a_verse_counts_by_belief_and_ever_less_within_one_text():
    ((find,),) = Detector(whole(LUKE)).search(whole(invented("sermon", MARKED)))
    sure, doubtful = (find.model_copy(update={"score": score}) for score in (1.0, 0.25))
    assert fitting.quoted_in([[sure] * 4, [doubtful]], {LUKE.urn: LUKE}) == {"LUK": {"6.44": 2.25}}
