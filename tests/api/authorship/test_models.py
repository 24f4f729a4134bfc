import json

import pytest

from florilegium.api.authorship.models import authorship_train
from florilegium.models.style.features import DEFAULT_SIZES
from florilegium.schema.errors import RefusedError
from tests.styles import written

pytest.importorskip("torch")


def test_training_calibrating_and_evaluating(store, put, run, monkeypatch):
    for family in DEFAULT_SIZES:
        monkeypatch.setitem(DEFAULT_SIZES, family, 200)
    put(*(written(author, work, 1040) for author in range(8) for work in range(1 + (author < 4))))
    put(written(0, 7, 10, attribution="spurious"), written(9, 0, 10, author=None, author_id=None))
    out = run("authorship", "train", "mine", "--in", "texts").out
    assert all(words in out for words in ("12 train", "1 spurious", "1 anonymous"))
    assert "--replace" in run("authorship", "train", "mine", "--in", "texts", status=1).err
    assert (
        "Select more works" in run("authorship", "calibrate", "own", "--model", "mine", "--in", "texts", status=1).err
    )

    put(*(written(author, work, 1040) for author in (20, 21, 22) for work in range(2)))
    assert "12 trained on" in run("authorship", "calibrate", "own", "--model", "mine", "--in", "texts").out
    parts = json.loads(run("authorship", "evaluate", "--model", "own", "--in", "texts", "--format", "json").out)[
        "parts"
    ]
    assert [(part["part"], part["texts"]) for part in parts] == [("train", 12), ("calibration", 6)]
    names = [model["name"] for model in json.loads(run("authorship", "models", "--format", "json").out)]
    assert names == ["default", "mine", "own"]


@pytest.mark.parametrize("name", ["default", "impostors", "../other", ""])
def test_names_that_a_model_cannot_have(store, name):
    with pytest.raises(RefusedError, match="name"):
        authorship_train(store, "texts", name)


def test_the_papers_preset_and_its_sweep(store, put, run, tmp_path):
    pytest.importorskip("torch")
    put(*(written(author, work, 3100) for author in range(2) for work in range(3)))
    assert "--preset paper" in run("authorship", "train", "paper", "--in", "texts", "--epochs", 2, status=1).err
    train = ("authorship", "train", "paper", "--in", "texts", "--preset", "paper", "--epochs", 2, "--seeds", 2)
    assert "Epochs: 2, 2." in run(*train).out
    verify = ("authorship", "verify", "Work0x0", "Work1x0", "--model", "paper", "--format", "json")
    verdict = json.loads(run(*verify).out)
    assert verdict["forward"]["distance"] != verdict["backward"]["distance"]
    run("authorship", "score", "--in", "texts", "--model", "paper")
    assert "Work0x1" in run("authorship", "neighbours", "Work0x0", "--model", "paper").out

    sizes = ("--words", 0, "--words", 50, "--affixes", 50, "--pos-trigrams", 0, "--distance", "l2", "--seed", 0)
    out = run("authorship", "sweep", "--in", "texts", *sizes, "--epochs", 2, "--plot", tmp_path / "sweep.png").out
    assert out.count("l2") == 3
    assert (tmp_path / "sweep.png").stat().st_size
