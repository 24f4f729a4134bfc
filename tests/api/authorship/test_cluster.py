import csv

import pytest

from florilegium.api.authorship.cluster import Clustering, authorship_cluster
from florilegium.schema.distance import ClusterMeasure
from florilegium.schema.errors import RefusedError
from tests.styles import written


def table(file):
    with file.open(encoding="utf-8-sig") as opened:
        return list(csv.reader(opened))


def test_authors_form_supported_branches_and_the_tables_are_exported(store, put, model, run, tmp_path):
    put(written(20, 0), written(20, 1), written(23, 0, 100))
    with pytest.raises(RefusedError, match=r"needs 3 texts.*too short"):
        authorship_cluster(store, "texts", model)
    put(written(21, 0), written(21, 1, 2000), written(22, 0))
    found = authorship_cluster(store, "texts", model, words=50)
    assert {(branch.left, branch.right) for branch in found.branches[:2]} == {(0, 1), (2, 3)}
    assert min(branch.support[measure] for branch in found.branches[:2] for measure in ClusterMeasure) > 0.9
    assert (found.frequencies.shape, len(found.left_out)) == ((5, 50), 1)
    assert Clustering.model_validate_json(found.model_dump_json()) == found

    files = {name: tmp_path / f"{name}.csv" for name in ("frequencies", "distances")} | {"plot": tmp_path / "tree.svg"}
    options = [f"--{name}={file}" for name, file in files.items()]
    out = run(
        "authorship", "cluster", "--in", "texts", "--model", model, "--words", 50, "--measure", "burrows", *options
    ).out
    assert all(words in out for words in ("Clustered by Burrows's Delta", "4 by Cosine Delta", "Reference corpus"))
    header, first, *_ = table(files["frequencies"])
    assert (header[1:], first[0]) == (list(found.words), found.references[0])
    assert float(table(files["distances"])[1][3]) == pytest.approx(found.distances["burrows"][0, 2], abs=1e-5)
    assert "Bootstrap support" in files["plot"].read_text(encoding="utf-8")
