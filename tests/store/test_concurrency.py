import os
import random
import subprocess
import sys

from florilegium.api.admin.integrity import check
from florilegium.api.texts.loading import load
from florilegium.loaders.samples import new_testament_paths
from florilegium.store.library import document, editions
from florilegium.store.quotations import quotations_in
from tests.library import column


def write_homilies(folder, source, count=3):
    """Homilies of shuffled words, each of which quotes twenty words of the source."""
    folder.mkdir()
    for number in range(count):
        chance = random.Random(f"{folder.name}{number}")
        start = chance.randrange(len(source) - 20)
        text = [*chance.choices(source, k=1500), *source[start : start + 20], *chance.choices(source, k=1500)]
        (folder / f"{folder.name}{number}.txt").write_text(" ".join(text), encoding="utf-8")


def test_several_processes_load_and_detect_on_one_routing_address(store, tmp_path):
    (james,) = load(store, new_testament_paths()[19], collection="bible").documents
    for name in ("north", "south", "east", "west"):
        write_homilies(tmp_path / name, document(store, james.urn).text.words.between())
    load(store, [tmp_path / "north", tmp_path / "south"])
    environment = os.environ | {"NEO4J_URI": store.address.uri.replace("bolt:", "neo4j:")}
    jobs = [
        ["load", tmp_path / "east"],
        ["load", tmp_path / "west"],
        ["detect", "--in", "north", "--against", "bible"],
        ["detect", "--in", "north", "--in", "south", "--against", "bible"],
    ]
    processes = [subprocess.Popen([sys.executable, "-m", "florilegium", *job], env=environment) for job in jobs]
    assert [process.wait() for process in processes] == [0] * len(jobs)
    assert len(editions(store)) == 13
    planted = [each for each in quotations_in(store) if {1505, 1515} <= set(each.quoting.offsets())]
    assert sorted(each.quoting.document for each in planted) == [
        f"urn:cts:local:{name}{number}" for name in ("north", "south") for number in range(3)
    ]
    assert (
        column(store, "MATCH (a:Term)-[e]->(b) WITH a, type(e) AS t, b, count(*) AS n WHERE n > 1 RETURN a.name") == []
    )
    assert check(store) == []
