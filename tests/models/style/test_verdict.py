import pytest

from florilegium.models.style.verdict import ratio_in_words, verdict, what_would_help
from florilegium.models.style.verification import Direction, Outcome
from florilegium.schema.style import Answer, Basis

NAMES = ("the homily", "Severian")


def outcome(ratio, precision=0.5, farther=0.5):
    way = Direction(distance=1 - precision, precision=precision, farther=farther)
    return Outcome(way, way, ratio and Basis.AUTHOR, ratio)


@pytest.mark.parametrize(
    ("ratio", "bounds", "own", "others", "answer", "words"),
    [
        (40, (5, 90), [50], [0.1] * 9, Answer.SAME, "about 40 times as likely from Severian as from a"),
        (1000, (900, 1000), [], [], Answer.SAME, "at least 1,000 times"),
        (40, (0.5, 90), [], [], Answer.UNDECIDED, "depends on which words"),
        (40, (5, 90), [], [50, 0.1, 0.1], Answer.UNDECIDED, "1 of 3 works by colleagues do as well"),
        (5, (2, 9), [], [], Answer.UNDECIDED, "only a hint"),
        (1.2, (1, 2), [], [], Answer.UNDECIDED, "about as likely"),
        (0.004, (0.001, 0.1), [50], [], Answer.DIFFERENT, "250 times as likely from a colleague or an imitator as"),
        (0.04, (0.01, 0.1), [50, 0.01], [], Answer.UNDECIDED, "1 of the author's own 2 works do as badly"),
    ],
)
def test_an_answer_needs_the_ratio_its_interval_and_the_controls(ratio, bounds, own, others, answer, words):
    found, sentence = verdict(outcome(ratio), bounds, list(map(outcome, own)), list(map(outcome, others)), NAMES)
    assert (found, words in sentence, sentence.count(". ")) == (answer, True, 0)


def test_without_a_ratio_the_precision_decides():
    outcomes = outcome(None, 0.95), outcome(None, 0.5), outcome(None, 0.01, 0.01)
    answers = [verdict(each, None, [], [], NAMES)[0] for each in outcomes]
    assert answers == [Answer.SAME, Answer.UNDECIDED, Answer.DIFFERENT]
    assert verdict(outcomes[0], None, [], [outcome(None, 0.99)], NAMES)[0] is Answer.UNDECIDED


def test_advice_names_only_what_is_short_and_there_is_always_some():
    def advice(*evidence):
        return [" ".join(line.split()[:2]) for line in what_would_help(*evidence, NAMES)]

    assert advice(900, 1, 0, False) == ["More words", "More undoubted", "More colleagues:"]
    assert advice(9000, 2, 10, False) == ["More undoubted"]
    assert advice(9000, 9, 10, True) == ["Other colleagues:"]
    assert advice(9000, 9, 10, False) == ["Colleagues, and"]


def test_ratios_are_rounded_for_reading():
    assert list(map(ratio_in_words, (137.2, 0.031, 1000, 0.99, 2.34))) == ["140", "1/32", "1,000", "1", "2.3"]
