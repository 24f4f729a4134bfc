import pytest

from florilegium.loaders.lemma_tables import read_lemmas
from florilegium.schema.errors import InputError


def lemmas(content, tmp_path):
    (tmp_path / "lemmas").write_text(content, encoding="utf-8")
    return list(read_lemmas(tmp_path / "lemmas"))


@pytest.mark.parametrize(
    "content",
    ["λόγου,λόγος", "λόγου\tN-GSM\tλόγος", "7;λόγου;λόγος;word", "Nr,Lemma,Wortform\n1,λόγος,λόγου"],
)
def test_the_form_and_the_lemma_are_found_among_other_columns(content, tmp_path):
    assert lemmas(content, tmp_path) == [("λόγου", "λόγος")]


def test_a_part_of_speech_is_no_latin_lemma(tmp_path):
    assert lemmas("verbi\tNOUN\tverbum\nerat\tv3siia---\tsum", tmp_path) == [("verbi", "verbum"), ("erat", "sum")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("λόγου,λογου,λόγος", "3 columns of words"),
        ("Eintrag,Beleg\nλόγος,λόγου", "unknown columns Eintrag, Beleg"),
        ("λόγου,λόγος\nἦν", "line 2: 'ἦν' is not a form and a lemma"),
        ("form,lemma", "has no lemmas"),
        ("", "has no lemmas"),
    ],
)
def test_a_table_that_may_be_read_in_several_ways_is_refused(content, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        lemmas(content, tmp_path)
