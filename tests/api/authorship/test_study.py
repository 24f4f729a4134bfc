import json

import pytest

from florilegium.api.authorship.models import authorship_train
from florilegium.api.authorship.study import authorship_study
from florilegium.models.style.files import model_bytes
from florilegium.schema.errors import InputError, RefusedError
from florilegium.schema.style import Standing
from tests.styles import small_model, written

GROUPS = """Cluster;Work;Hypothesis
[bold]one $x^$;Work20x0;sure
;Work20x1
two;Work20x0
two;Work21x0
three;Work21x0
three;Work21x1
"""


@pytest.fixture
def model(tmp_path):
    (file := tmp_path / "small.safetensors").write_bytes(model_bytes(small_model()))
    return str(file)


def test_a_study_gives_verdicts_tables_and_plots(store, put, model, run, tmp_path):
    put(written(20, 0), written(20, 1), written(21, 0), written(21, 1, 300), written(22, 0, 1100), written(22, 1, 1100))
    (groups := tmp_path / "groups.csv").write_text(GROUPS, encoding="utf-8-sig")
    put(written(23, 0, 1100))
    study = authorship_study(store, groups, model, known="texts")
    assert [group.standing for group in study.groups] == [Standing.CONFIRMED, Standing.UNCONFIRMED, Standing.UNTESTED]
    assert (study.groups[0].hypothesis, study.reruns, len(study.texts)) == ("sure", 2, 3)
    [unseen] = study.assessment.parts
    assert unseen.auroc == 1
    assert len(set(unseen.first_false_authors)) == 2

    out = run("authorship", "study", groups, "--model", model, "--known", "texts", "-o", tmp_path / "plots").out
    assert all(words in out for words in ("[bold]one $x^$", "too short", "First false positive", "Fleiss's kappa"))
    plots = {"pairing", "precision-all", "precision-1--bold-one-x-", "precision-2-two", "map", "roc"}
    assert {file.stem for file in (tmp_path / "plots").iterdir()} == plots


def test_a_table_of_groups_names_its_faults(store, put, model, run, tmp_path):
    put(written(20, 0, 100))
    groups = tmp_path / "groups.csv"
    for rows, fault in (("", "names no texts"), ("a,Work20x0\na,Missing", "line 3"), (",Work20x0", "needs a group")):
        groups.write_text(f"group,text\n{rows}", encoding="utf-8")
        with pytest.raises(InputError, match=fault):
            authorship_study(store, groups, model)
    groups.write_text("group,text\na,Work20x0", encoding="utf-8")
    assert "untested" in run("authorship", "study", groups, "--model", model, "-o", tmp_path / "plots").out


def test_training_calibrating_and_evaluating(store, put, run):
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
