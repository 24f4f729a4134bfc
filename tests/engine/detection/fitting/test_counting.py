from florilegium.engine.detection.fitting.counting import tally, total
from florilegium.engine.detection.fitting.examples import Known, Status
from florilegium.engine.detection.pipeline import detect
from florilegium.schema.spans import Span
from tests.quoting import LUKE, invented, whole

SERMON = invented("sermon", "ἐξ ἀκανθῶν συλλέγουσιν σῦκα")


def test_a_verse_counts_by_its_score_and_ever_less_within_one_work_unless_an_editor_says_otherwise():
    (find,) = detect(whole(SERMON), whole(LUKE))
    sure, doubtful = (find.model_copy(update={"score": score}) for score in (1.0, 0.25))
    known = [Known(Span(0, 4), Status.QUOTATION, frozenset({"LUK 6.45"}))]
    works = [([sure] * 4, []), ([doubtful], []), ([sure], known)]
    counts = total([tally(SERMON, "one", finds, {LUKE.urn: LUKE}, own) for finds, own in works])
    assert counts == {"grc": {"LUK 6.44": 2.25, "LUK 6.45": 1}}
