import json
from dataclasses import replace

import pytest

from florilegium.api.texts.tagging import tagger_tag
from florilegium.schema.text import Column
from tests.editions import edition

VERSE = "ὁ λόγος ἦν πρὸς τὸν θεόν"
CODES = ["l-s---mn-", "n-s---mn-", "v3siia---", "r--------", "l-s---ma-", "n-s---ma-"]
PARTS = ["DET", "NOUN", "VERB", "ADP", "DET", "NOUN"]


def annotated(name, verses):
    document = edition(name, {f"1.{verse + 1}": VERSE for verse in range(verses)})
    return replace(document, text=replace(document.text, tags=Column.of(CODES * verses)))


@pytest.fixture(autouse=True)
def _library(put):
    put(annotated("a.lesson.one", 8), annotated("a.exam.one", 2), collection="treebank")
    put(edition("b.plain.one", {"1.1": VERSE}), edition("b.latin.one", {"1.1": "in principio"}, language="lat"))


def test_any_greek_passage_is_tagged_and_measured(store, run):
    assert [each.tags for each in tagger_tag(store, "Lesson 1.2")] == [tuple(PARTS)]
    assert "ὁ/DET λόγος/NOUN" in run("tagger", "tag", "Plain").out
    assert "100.0% of 60 words" in run("tagger", "evaluate", "--in", "treebank").out
    assert "has no parts of speech" in run("tagger", "evaluate", "--in", "Plain", status=1).err
    assert "is not Greek" in run("tagger", "tag", "Latin", status=1).err


@pytest.mark.parametrize(
    ("base", "name"), [("fast", "mine.safetensors"), ("google/bert_uncased_L-2_H-128_A-2", "mine")]
)
def test_a_tagger_is_trained_without_the_held_out_work(run, tmp_path, base, name):
    if base != "fast":
        pytest.importorskip("transformers")
    command = (
        "tagger",
        "train",
        "--in",
        "treebank",
        "--base",
        base,
        "--epochs",
        30,
        "--rate",
        2e-3,
        "-o",
        tmp_path / name,
    )
    trained = json.loads(run(*command, "--hold-out", "Exam", "--format", "json").out)
    assert (trained["words"], trained["held_out"]["words"]) == (48, 12)
    assert trained["held_out"]["accuracy"] > 0.8
    tagged = json.loads(run("tagger", "tag", "Lesson", "--tagger", trained["name"], "--format", "json").out)
    assert tagged[0]["tags"] == PARTS * 8
    assert "exists" in run(*command, status=1).err
    assert [path.name for path in tmp_path.iterdir()] == [name]
