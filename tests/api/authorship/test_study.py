import pytest

from florilegium.api.authorship.study import authorship_study
from florilegium.schema.errors import InputError
from florilegium.schema.style import Standing
from tests.styles import prose, written
from tests.writers import writing

GROUPS = """Cluster;Work;Hypothesis
[bold]one $x^$;Work20x0;sure
;Work20x1
two;Work20x0
two;Work21x0
three;Work21x0
three;Work21x1
"""


def test_a_study_gives_verdicts_tables_and_plots(store, put, model, run, tmp_path):
    put(written(20, 0), written(20, 1), written(21, 0), written(21, 1, 300), written(22, 0, 1100), written(22, 1, 1100))
    (groups := tmp_path / "groups.csv").write_text(GROUPS, encoding="utf-8-sig")
    put(written(23, 0, 1100))
    [one, *_] = authorship_study(store, groups, model).groups
    assert (one.standing, one.raw_standing, one.controls.are_enough) == (
        Standing.UNCONFIRMED,
        Standing.CONFIRMED,
        False,
    )
    assert "too few controls" in run("authorship", "study", groups, "--model", model).out

    put(*(written(author, 0, 600) for author in range(30, 42)), collection="others")
    study = authorship_study(store, groups, model, known="texts")
    assert [group.standing for group in study.groups] == [Standing.CONFIRMED, Standing.UNCONFIRMED, Standing.UNTESTED]
    assert (study.groups[0].hypothesis, study.reruns, len(study.texts)) == ("sure", 10, 3)
    assert study.groups[0].controls.as_close == 0 < study.groups[1].controls.as_close
    [unseen] = study.assessment.parts
    assert unseen.auroc == 1
    assert len(set(unseen.first_false_authors)) == 2

    command = ("authorship", "study", groups, "--model", model, "--known", "texts", "-o", tmp_path / "plots")
    out = run(*command).out
    assert all(words in out for words in ("[bold]one $x^$", "too short", "First false positive", "Fleiss's kappa"))
    plots = {"pairing", "precision-all", "precision-1--bold-one-x-", "precision-2-two", "map", "roc"}
    assert {file.stem for file in (tmp_path / "plots").iterdir()} == plots
    (tmp_path / "plots/precision-2-two.png").write_bytes(b"her drawing")
    assert "--force" in run(*command, status=1).err


def test_a_groups_name_may_be_typed_in_several_ways_and_a_copy_counts_once(store, put, model, run, tmp_path):
    put(written(20, 0, 600), written(20, 1, 600), prose("x.copy.ed", writing(20, 0, 600)))
    rows = "group,text\nPaulé,Work20x0\npaulé,Work20x1\nPaulé.,Copy\nPaulé',Copy"
    (groups := tmp_path / "groups.csv").write_text(rows, encoding="cp1252")
    run("authorship", "study", groups, "--model", model, status=1)
    paul, other = authorship_study(store, groups, model, encoding="cp1252").groups
    assert (paul.name, len(paul.texts), other.name) == ("Paulé", 2, "Paulé'")
    assert ["repeats" in reason for reason in paul.left_out.values()] == [True]


def test_a_table_of_groups_names_its_faults(store, put, model, run, tmp_path):
    put(written(20, 0, 100))
    groups = tmp_path / "groups.csv"
    for rows, fault in (("", "names no texts"), ("a,Work20x0\na,Missing", "line 3"), (",Work20x0", "needs a group")):
        groups.write_text(f"group,text\n{rows}", encoding="utf-8")
        with pytest.raises(InputError, match=fault):
            authorship_study(store, groups, model)
    groups.write_text("group,text\na,Work20x0", encoding="utf-8")
    assert "untested" in run("authorship", "study", groups, "--model", model, "-o", tmp_path / "plots").out
