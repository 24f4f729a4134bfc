import csv
import subprocess
import sys

import pytest

from florilegium.api.authorship import score as authorship
from florilegium.api.authorship.score import StyleScores, authorship_neighbours, authorship_score
from florilegium.api.texts.catalogue import remove
from florilegium.models.style.training import calibrated
from florilegium.schema.errors import RefusedError
from florilegium.store import styles
from tests.styles import HEBREWS, JOHN, model_file, new_testament, prose, small_model, works, written
from tests.writers import writing

MATCHES = "MATCH (a)-[m:STYLE_MATCH]->(b) RETURN a.urn, b.urn, m.distance, m.precision"
SAMPLES = "MATCH (s:Sample:Passage)-[:EMBEDDED_BY]->(:Model) RETURN elementId(s) ORDER BY elementId(s)"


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
    assert float(rows["s01", "s02"]["precision"]) > 0.5 > 0.2 > float(rows["s01", "s03"]["precision"])
    assert float(rows["s01", "ort"]["precision"]) == 0
    assert (rows["s01", "s02"]["model"], rows["s01", "s02"]["reference"]) == ("default", "default")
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


def test_a_pair_has_the_same_figures_whatever_else_is_loaded_or_selected(store, put, model):
    put(written(20, 0), written(21, 0), collection="pair")
    alone = authorship_score(store, "pair", model)
    put(*(written(22, work, 600) for work in range(10)))
    among = authorship_score(store, ["pair", "texts"], model)
    assert among.distances[0, 1] == pytest.approx(alone.distances[0, 1], rel=1e-4)
    assert among.precisions[0, 1] == alone.precisions[0, 1]
    assert StyleScores.model_validate_json(among.model_dump_json()) == among != alone


def test_a_reference_corpus_is_named_and_never_raises_a_precision(store, put, model, run):
    put(written(20, 0), written(20, 1), written(21, 0))
    put(*(written(author, 0, 600) for author in range(40, 45)), collection="others")
    assert (
        "needs 6 authors"
        in run("authorship", "score", "--in", "texts", "--reference", "others", "--model", model, status=1).err
    )
    put(written(45, 0, 600), collection="others")
    own = authorship_score(store, "texts", model)
    assert {edge for (edge,) in store.read("MATCH ()-[e:STYLE_MATCH|EMBEDDED_BY]->() RETURN e.reference")} == {
        "default"
    }
    scores = authorship_score(store, "texts", model, reference="others")
    assert scores.distances[0, 2] != pytest.approx(own.distances[0, 2], rel=1e-3)
    assert (scores.precisions <= own.precisions).all()
    assert list(map(tuple, store.read("MATCH ()-[e:STYLE_MATCH]->() RETURN DISTINCT e.model, e.reference"))) == [
        (model, "others")
    ]
    put(written(20, 2), collection="kin")
    with_the_author = authorship_score(store, "Author20", model, reference=["others", "kin"])
    assert with_the_author.distances[0, 1] == pytest.approx(scores.distances[0, 1], rel=1e-4)
    assert (
        "Reference corpus: others"
        in run("authorship", "score", "--in", "texts", "--reference", "others", "--model", model).out
    )


def test_nothing_is_claimed_of_a_text_and_its_copy(store, put, model):
    put(prose("x.whole.ed", writing(20, 0, 2000)), prose("x.part.ed", writing(20, 0, 2000)[:900]), written(20, 1))
    scores = authorship_score(store, ["Whole", "Part", "Work20x1"], model)
    assert (scores.copies, scores.precisions[0, 1], scores.nearest(5)) == (((0, 1), (1, 0)), 0, [(0, 2), (1, 2)])
    assert scores.precisions[0, 2] > 0.9


def test_a_file_that_may_hold_work_is_refused_before_anything_is_scored(store, put, model, run, tmp_path):
    put(written(20, 0), written(21, 0))
    (file := tmp_path / "pairs.csv").write_text("her notes")
    command = ("authorship", "score", "--in", "texts", "--model", model, "-o", file)
    assert "--force" in run(*command, status=1).err
    assert (file.read_text(), store.read(MATCHES)) == ("her notes", [])
    run(*command, "--force")
    run(*command)
    assert "end it in .csv" in run(*command[:-1], tmp_path / "pairs.xlsx", status=1).err


def test_what_an_earlier_version_left_in_the_graph_is_replaced(store, put, model):
    put(written(20, 0), written(21, 0))
    store.write(
        "MATCH (a:Document), (b:Document) WHERE a.urn < b.urn "
        "CREATE (a)-[:STYLE_MATCH {model: $model, distance: 9.0, precision: 0.97}]->(b), "
        "(:Sample:Passage {flor_id: 'old', document: a.urn, first: 0, last: 9})-[:EMBEDDED_BY {vector: $vector}]->"
        "(:Model {flor_id: $model, name: $model, digest: 'earlier'})",
        model=model,
        vector=[1.0] * 512,
    )
    with pytest.raises(RefusedError, match="authorship score"):
        authorship_neighbours(store, "Work21x0", model=model)
    authorship_score(store, "texts", model)
    assert [precision < 0.1 for *_, precision in store.read(MATCHES)] == [True, True]
    assert len(store.read(SAMPLES)) == 2


def test_a_retrained_model_leaves_nothing_of_the_old(store, put, model, tmp_path, monkeypatch):
    monkeypatch.setattr(styles, "_SAMPLES_A_WRITE", 2)
    put(written(20, 0), written(20, 1), written(21, 0))
    authorship_score(store, "texts", model)
    model_file(tmp_path, calibrated(small_model(), works(range(30, 34))))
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
