import csv
import json

import pytest

from florilegium.api.authorship.impostors import impostors_score, impostors_verify
from florilegium.schema.errors import RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Find
from tests.editions import edition
from tests.library import know
from tests.writers import writing

NAMES = ["Alpha", "Beta", "Gamma", "Delta", "Epsilon", "Zeta", "Eta", "Theta", "Iota", "Kappa", "Lambda", "Mu"]
EDGES = """
MATCH (first:Document)-[edge:STYLE_MATCH]->(second:Document)
RETURN first.title AS first, second.title AS second, properties(edge) AS edge ORDER BY first, second
"""


def work(title, author, number, size=600, named=True, **metadata):
    words = writing(author, number, size)
    verses = {f"1.{start // 100 + 1}": " ".join(words[start : start + 100]) for start in range(0, size, 100)}
    group = NAMES[author].lower() if named else "anonymous"
    by = {"author": NAMES[author], "author_id": group} if named else {}
    return edition(f"{group}.{title}.one", verses, **by | metadata)


def pool(size=600, named=True):
    return [work(f"speech{author}", author, 0, size, named) for author in range(2, 12)]


def test_a_work_is_verified_against_strangers_only(store, put, run):
    put(work("hymn", 0, 0), work("ode", 0, 1), work("satire", 1, 0), *pool())
    put(
        work("nameless", 0, 2, named=False),
        work("forgery", 5, 7, attribution="spurious"),
        work("copy", 0, 0, named=False),
    )

    verdict = impostors_verify(store, "Hymn", "Alpha")
    assert verdict.same_author
    assert verdict.score == pytest.approx((verdict.forward + verdict.backward) / 2, abs=1e-4)
    assert {urn.split(".")[1] for urn in verdict.impostors} == {"satire", *(f"speech{n}" for n in range(2, 12))}
    assert not impostors_verify(store, "Hymn", "Satire").same_author
    assert "Same author" in run("impostors", "verify", "Nameless", "Beta", "--threshold", 0, "--impostors", 1).out

    options = ("--preset", "apuleius", "--size", 1, "--measure", "cosine", "--format", "json")
    method = json.loads(run("impostors", "verify", "Hymn", "Ode", *options).out)["method"]
    assert (method["unit"], method["sizes"], method["measure"], method["impostors"]) == ("word", [1], "cosine", 50)
    assert "Min-max" in run("impostors", "baselines", "Hymn", "Ode").out

    for first, second, cause in [
        ("Hymn", "Copy", "share much of their text"),
        ("Hymn", "Hymn", "share much of their text"),
        ("Hymn 1.1-2", "Ode", "has 200 words of its own"),
    ]:
        with pytest.raises(RefusedError, match=cause):
            impostors_verify(store, first, second)
    assert store.read(EDGES) == []

    quoting, source = (Passage.between(f"urn:cts:test:{name}.one", 0, 300) for name in ("alpha.ode", "beta.satire"))
    know(store, Find(quoting=quoting, source=source))
    with pytest.raises(RefusedError, match="Ode has 300 words of its own"):
        impostors_verify(store, "Hymn", "Ode")


def test_scores_become_edges_and_rows(store, put, run, tmp_path, monkeypatch):
    asked = work("hymn", 0, 0), work("ode", 0, 1), work("satire", 1, 0), work("scrap", 1, 1, 100)
    put(*asked, work("copy", 0, 0, named=False), collection="asked")
    put(*pool(named=False), collection="others")
    assert "needs 10 works" in run("impostors", "score", "--in", "asked", status=1).err
    store.write("MATCH (a:Document {title: 'Hymn'}), (b:Document {title: 'Copy'}) CREATE (a)-[:STYLE_MATCH]->(b)")

    impostors_score(store, "asked", "others")
    file = tmp_path / "pairs.csv"
    report = run(
        "impostors", "score", "--in", "asked", "--from", "others", "--rounds", 50, "--words", 500, "-o", file
    ).out
    assert "Too short: Scrap" in report
    edges = {(row["first"], row["second"]): row["edge"] for row in store.read(EDGES)}
    assert len(edges) == len(store.read(EDGES)) == 11
    assert edges.pop(("Hymn", "Copy")) == {}
    assert {(edge["model"], edge["rounds"], edge["words"]) for edge in edges.values()} == {("impostors", 50, 500)}
    assert edges["Hymn", "Ode"]["same_author"]
    assert edges["Hymn", "Satire"]["forward"] == edges["Satire", "Hymn"]["backward"]

    with file.open(encoding="utf-8-sig") as lines:
        rows = {(row["reference_a"], row["reference_b"]): row["score"] for row in csv.DictReader(lines)}
    assert rows == {pair: str(edge["score"]) for pair, edge in edges.items()} | {
        ("Hymn", "Copy"): "",
        ("Copy", "Hymn"): "",
    }
    printed = json.loads(run("impostors", "score", "--in", "asked", "--from", "others", "--format", "json").out)
    assert len(printed["pairs"]) == 5

    monkeypatch.setattr("florilegium.api.authorship.impostors.EDGES_FROM_A_DOCUMENT", 1)
    impostors_score(store, "asked", "others")
    kept = [(row["first"], row["second"]) for row in store.read(EDGES) if row["edge"]]
    assert len(kept) == 4
    assert ("Hymn", "Ode") in kept


def test_many_candidates_and_unmasking(store, put, run):
    speeches = pool(2100)
    put(*speeches[:5], collection="early")
    put(*speeches[5:], collection="late")
    put(work("nameless", 4, 1, named=False), work("latin", 0, 0, language="lat"))

    assert "By Epsilon." in run("impostors", "attribute", "Nameless").out
    assert "Don't know" in run("impostors", "attribute", "Nameless", "--majority", 1).out
    assert "and has 9" in run("impostors", "attribute", "Speech2", status=1).err
    assert "different languages" in run("impostors", "verify", "Latin", "Speech2", status=1).err
    assert "needs 10,000" in run("impostors", "unmask", "Speech2", "late", status=1).err
    pytest.importorskip("sklearn")
    assert "Drop" in run("impostors", "unmask", "early", "late").out
