import csv
import json
import subprocess
import sys

import pytest

from florilegium.api.authorship import score as authorship
from florilegium.api.authorship.rolling import authorship_rolling
from florilegium.api.authorship.score import authorship_neighbours, authorship_score
from florilegium.api.authorship.texts import read_texts
from florilegium.api.authorship.verify import authorship_verify
from florilegium.api.quotations.decisions import reject
from florilegium.api.texts.catalogue import remove
from florilegium.models.style.files import model_bytes
from florilegium.models.style.training import calibrated
from florilegium.schema.errors import RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Find, Origin
from florilegium.schema.style import Answer, Basis
from florilegium.store import styles
from florilegium.store.finds import save_known
from florilegium.store.library import editions
from tests.styles import HEBREWS, JOHN, new_testament, prose, small_model, works, written
from tests.writers import writing

MATCHES = "MATCH (a)-[m:STYLE_MATCH]->(b) RETURN a.urn, b.urn, m.distance, m.precision"
SAMPLES = "MATCH (s:Sample:Passage)-[:EMBEDDED_BY]->(:Model) RETURN elementId(s) ORDER BY elementId(s)"


@pytest.fixture
def model(tmp_path):
    (file := tmp_path / "small.safetensors").write_bytes(model_bytes(small_model()))
    return str(file)


def test_plain_samples_are_scored_with_no_training_and_no_torch(store, run, tmp_path):
    texts = {"s01": new_testament(JOHN)[3000:4000], "s02": new_testament(JOHN)[5000:6000]}
    texts |= {"s03": new_testament(HEBREWS)[:1000], "=short": new_testament(HEBREWS)[2000:2100]}
    for stem, words in texts.items():
        (tmp_path / f"{stem}.txt").write_text(" ".join(words), encoding="utf-8")
    run("load", tmp_path, "--collection", "samples")
    program = "import sys; sys.modules['torch'] = None; from florilegium.cli.main import main; main()"
    arguments = ["authorship", "score", "--in", "samples", "-o", tmp_path / "pairs.csv"]
    out = subprocess.run([sys.executable, "-c", program, *arguments], check=True, capture_output=True).stdout.decode()
    assert "12 ordered pairs" in out
    assert "too short" in out
    with (tmp_path / "pairs.csv").open(encoding="utf-8-sig") as file:
        rows = {(row["document_a"][-3:], row["document_b"][-3:]): row for row in csv.DictReader(file)}
    assert len(rows) == 12
    assert float(rows["s01", "s02"]["precision"]) > 0.5 > 0.1 > float(rows["s01", "s03"]["precision"])
    assert float(rows["s01", "ort"]["precision"]) == 0
    assert rows["s01", "ort"]["caveat"].startswith("B is too short")


def test_scores_become_samples_and_edges(store, put, model, monkeypatch):
    put(written(20, 0, 2050), written(20, 1), written(21, 0))
    scores = authorship_score(store, "texts", model)
    pairs = [(a, b) for a in range(3) for b in range(3) if a != b]
    assert sorted(map(tuple, store.read(MATCHES))) == [
        tuple(scores.match(*pair).model_dump().values()) for pair in pairs
    ]
    held = store.read(
        "MATCH (s:Sample)-[e:EMBEDDED_BY]->() "
        "RETURN size(e.vector), s.last - s.first + 1, COUNT { (s)-[:CONTAINS*]->(:Word) }"
    )
    assert len(held) == 4
    assert all(dimensions == 512 and extent == words >= 990 for dimensions, extent, words in held)

    before = store.read(SAMPLES)
    monkeypatch.setattr(authorship, "ALL_EDGES_UP_TO", 2)
    monkeypatch.setattr(authorship, "NEAREST_EDGES", 1)
    authorship_score(store, "texts", model)
    assert store.read(SAMPLES) == before
    assert [(a[-9:], b[-9:]) for a, b, *_ in sorted(map(tuple, store.read(MATCHES)))][:2] == [
        ("a20.w0.ed", "a20.w1.ed"),
        ("a20.w1.ed", "a20.w0.ed"),
    ]
    assert len(store.read(MATCHES)) == 3

    remove(store, "Work20x0")
    assert len(store.read(SAMPLES)) == 2


def test_texts_are_measured_in_company_unless_nearly_all_are_one_authors(store, put, model, run):
    put(*(written(20, work, 600) for work in range(7)), *(written(21 + work // 2, work, 600) for work in range(3)))
    put(written(30, 0, 100))
    alone = authorship_score(store, "texts", model)
    assert not alone.in_company
    assert alone.precisions[:7, :7].min() > alone.precisions[:7, 7:].max()
    put(*(written(23 + work // 2, work, 600) for work in range(4)))
    assert "against one another" in run("authorship", "score", "--in", "texts", "--model", model).out


def test_a_retrained_model_leaves_nothing_of_the_old(store, put, model, tmp_path, monkeypatch):
    monkeypatch.setattr(styles, "_SAMPLES_A_WRITE", 2)
    put(written(20, 0), written(20, 1), written(21, 0))
    authorship_score(store, "texts", model)
    (tmp_path / "small.safetensors").write_bytes(model_bytes(calibrated(small_model(), works(range(30, 34)))))
    authorship_score(store, "Author20", model)
    assert (len(store.read(SAMPLES)), len(store.read(MATCHES))) == (2, 2)


def test_neighbours_come_from_the_index(store, put, model, run):
    put(written(20, 0), written(21, 0), written(22, 0), written(21, 1))
    with pytest.raises(RefusedError, match="authorship score"):
        authorship_neighbours(store, "Work21x0", model=model)
    authorship_score(store, "texts", model)
    found = authorship_neighbours(store, "Work21x0", 2, model)
    assert [(each.author == "Author21", each.precision > 0.9) for each in found] == [(True, True), (False, False)]
    assert "Work21x1" in run("authorship", "neighbours", "Work21x0", "--model", model).out


def test_a_quotation_is_left_out_until_it_is_rejected(store, put):
    quoting, source = written(20, 0, 300), written(21, 0, 100)
    put(quoting, source)
    [whole] = read_texts(store, [quoting.whole], None)
    find = Find(quoting=Passage.between(quoting.urn, 10, 40), source=Passage.between(source.urn, 0, 30))
    save_known(store, [find], Origin.LIST, seen=editions(store))
    [text] = read_texts(store, [quoting.whole], None)
    assert set(text.wording.offsets) == set(whole.wording.offsets) - set(range(10, 40))
    reject(store, [store.read("MATCH ()-[q:QUOTES]->() RETURN q.id")[0][0]])
    assert len(read_texts(store, [quoting.whole], None)[0].wording) == len(whole.wording)


def test_verdicts_and_their_evidence(store, put, model, run):
    copy = prose("x.copy.ed", writing(20, 0, 1000))
    put(written(20, 0), written(20, 1), written(21, 0), written(21, 1, 400), copy, written(0, 0, 600))
    same = authorship_verify(store, "Work20x0", "Author20", model)
    assert (same.answer, same.reruns, same.trained_on) == (Answer.SAME, (Answer.SAME,) * 2, ())
    assert min(same.forward.precision, same.backward.precision) >= 0.9
    assert max(same.words) <= 1000
    assert "impostors" in same.without_impostors
    shared = same.features[0]
    assert (shared.first - shared.usual) * (shared.second - shared.usual) > 0
    for second, answer, reason in (
        ("Work21x0", Answer.DIFFERENT, "as far apart"),
        ("Work21x1", Answer.UNDECIDED, "Work21x1 is too short"),
        ("Copy", Answer.UNDECIDED, "share much of their wording"),
    ):
        verdict = json.loads(run("authorship", "verify", "Work20x0", second, "--model", model, "--format", "json").out)
        assert (verdict["answer"], reason in verdict["reason"]) == (answer, True)
    assert "learnt from Work0x0" in run("authorship", "verify", "Work20x0", "Work0x0", "--model", model).out
    assert "unlike anything" in authorship_verify(store, "Work20x0", "Work20x1").reason


def test_rivals_and_impostors_are_part_of_the_evidence(store, put, model, run):
    put(*(written(20, work, 600) for work in range(3)))
    assert authorship_verify(store, "Work20x0", "Author20", model).basis is Basis.OEUVRE
    put(*(written(author, 0, 600) for author in range(30, 41)))
    verdict = authorship_verify(store, "Author20", "Work20x0", model)
    found = verdict.likenesses
    assert (verdict.answer, verdict.basis, found.text, len(found.own)) == (Answer.SAME, Basis.RIVALS, "Work20x0", 2)
    assert [rival.to_text < found.likeness for rival in found.rivals] == [True] * 4
    assert verdict.impostors.score > 0.9
    out = run("authorship", "verify", "Work30x0", "Author20", "--model", model).out
    assert all(words in out for words in ("Different authors", "Each of 3 works of B", "Impostors score"))
    assert "Author30" not in out


def test_the_rolling_view_finds_a_splice(store, put, model, run, tmp_path):
    put(prose("x.spliced.ed", writing(20, 5, 2500) + writing(21, 5, 2500)), written(20, 0), written(21, 0))
    positions = authorship_rolling(store, "Spliced", ["Author20", "Author21"], model).positions
    assert [abs(position.offset - 2500) < 300 for position in positions if position.is_break] == [True]
    assert [[each > 0.9 for each in positions[end].precisions] for end in (0, -1)] == [[True, False], [False, True]]
    plot = tmp_path / "rolling.svg"
    out = run("authorship", "rolling", "Spliced", "--against", "Author20", "--model", model, "--plot", plot).out
    assert "breaks near" in out
    assert "Change of style" in plot.read_text(encoding="utf-8")
    assert "needs 2,000" in run("authorship", "rolling", "Work20x0", "--model", model, status=1).err
