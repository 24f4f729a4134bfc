import json

import pytest

from florilegium.api.authorship.score import authorship_score
from florilegium.api.authorship.verify import authorship_verify
from florilegium.schema.passage import Passage
from florilegium.schema.style import Answer, Basis
from tests.styles import FORMAT_1, prose, written
from tests.writers import writing


def test_verdicts_and_their_evidence(store, put, model, run):
    copy = prose("x.copy.ed", writing(20, 0, 1000))
    put(written(20, 0), written(20, 1), written(21, 0), written(21, 1, 400), copy, written(0, 0, 600))
    same = authorship_verify(store, "Work20x0", "Author20", model)
    assert (same.answer, same.trained_on, same.would_help) == (Answer.SAME, (), ())
    assert 1 < same.interval[0] <= same.likelihood_ratio <= same.interval[1]
    assert "times as likely from Author20" in same.reason
    scores = authorship_score(store, "Author20", model)
    assert same.forward.distance == pytest.approx(scores.distances[0, 1], rel=0.01)
    assert "impostors" in same.without_impostors
    shared = same.features[0]
    assert (shared.first - shared.usual) * (shared.second - shared.usual) > 0
    for second, answer, reason in (
        ("Work21x0", Answer.DIFFERENT, "as likely from a colleague or an imitator"),
        ("Work21x1", Answer.UNDECIDED, "Work21x1 is too short"),
        ("Copy", Answer.UNDECIDED, "share much of their wording"),
        ("Work20x0", Answer.UNDECIDED, "share much of their wording"),
    ):
        verdict = json.loads(run("authorship", "verify", "Work20x0", second, "--model", model, "--format", "json").out)
        assert (verdict["answer"], reason in verdict["reason"]) == (answer, True)
        assert bool(verdict["would_help"]) == (answer is Answer.UNDECIDED)
    assert "learnt from Work0x0" in run("authorship", "verify", "Work20x0", "Work0x0", "--model", model).out
    assert "unlike anything" in authorship_verify(store, "Work20x0", "Work20x1").reason


def test_the_authors_works_and_the_colleagues_are_named_and_put_to_the_same_test(store, put, model, run):
    put(*(written(20, work) for work in range(3)))
    put(written(20, 9, 600, attribution="spurious"))
    assert authorship_verify(store, "Work20x0", "Author20", model).basis is Basis.AUTHOR
    put(*(written(author, 0, 600) for author in range(30, 42)))
    verdict = authorship_verify(store, "Author20", "Work20x0", model)
    assert (verdict.answer, verdict.basis, verdict.text) == (Answer.SAME, Basis.AUTHOR_AMONG_COLLEAGUES, "Work20x0")
    assert [each.title for each in verdict.own_controls] == ["Work20x1", "Work20x2"]
    assert min(each.likelihood_ratio for each in verdict.own_controls) > 10
    assert [each.colleague for each in verdict.colleague_controls] == list(verdict.colleagues)
    assert [each.likelihood_ratio < 1 for each in verdict.colleague_controls] == [True] * 10
    assert verdict.words[0] > 1000 >= verdict.words[1]
    assert verdict.impostors.score > 0.9
    chosen = authorship_verify(store, "Work20x0", "Author20", model, ["Author30", "Author31"], reference="texts")
    assert (sorted(chosen.colleagues), chosen.reference) == (["Author30", "Author31"], "texts")
    out = run("authorship", "verify", "Work30x0", "Author20", "--model", model).out
    assert all(words in out for words in ("Different authors", "90% interval", "Author3", "Reference corpus"))
    assert "Author30" not in out


def test_a_cento_does_not_pass_for_the_author_whom_it_quotes(store, put, model):
    own, quoted = writing(21, 0, 600), writing(20, 0, 2000)
    pieces = ([*own[10 * turn :][:10], *quoted[30 * turn :][:20]] for turn in range(60))
    put(prose("x.cento.ed", [word for piece in pieces for word in piece]), written(20, 0, 2000), written(20, 1))
    put(written(20, 2))
    verdict = authorship_verify(store, "Cento", ["Work20x1", "Work20x2"], model)
    assert verdict.answer is Answer.DIFFERENT
    assert verdict.quoted_words[0] == pytest.approx(1200, abs=40)


def test_two_passages_of_one_work_can_be_compared(store, put, model):
    put(spliced := prose("x.spliced.ed", writing(20, 5, 1000) + writing(21, 5, 1000)))
    halves = Passage.between(spliced.urn, 0, 1000), Passage.between(spliced.urn, 1000, 2000)
    assert authorship_verify(store, *halves, model).answer is Answer.DIFFERENT


def test_a_model_of_format_1_answers_by_its_precision(store, put, run):
    put(written(20, 0), written(20, 1), written(21, 0))
    model = FORMAT_1 / "default.safetensors"
    verdict = authorship_verify(store, "Work20x0", "Work20x1", str(model))
    assert (verdict.answer, verdict.likelihood_ratio) == (Answer.SAME, None)
    assert "no likelihood ratio" in run("authorship", "verify", "Work21x0", "Author20", "--model", model).out
    assert (
        "Leave out"
        in run("authorship", "score", "--in", "texts", "--reference", "texts", "--model", model, status=1).err
    )
