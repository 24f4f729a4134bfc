import pytest

from florilegium.models.impostors.baselines import similarity, svm_margins
from florilegium.models.impostors.candidates import candidate_scores
from florilegium.models.impostors.texts import AuthoredText
from florilegium.models.impostors.unmasking import unmasking_curve
from florilegium.schema.errors import RefusedError
from florilegium.schema.impostors import DEFAULT_METHOD
from florilegium.schema.text import Column
from tests.writers import VOCABULARY, writing


def work(author, number=0, size=1000):
    return AuthoredText(Column.of(writing(author, number, size)), frozenset([f"author {author}"]))


TEXTS = [work(1), work(1, 1), work(2)]
BACKGROUND = [work(author, number) for author in range(10, 30) for number in range(3)]


def test_the_true_candidate_wins_the_rounds():
    scores = candidate_scores(work(3, 1, 500), [work(author, 0, 2000) for author in range(12)], DEFAULT_METHOD)
    assert scores[3] > 0.95


def test_candidates_who_tie_win_nothing():
    assert candidate_scores(work(3, 1), [work(3), work(3), work(4)], DEFAULT_METHOD).sum() < 0.5


def test_one_author_is_more_similar_than_two():
    table = similarity(TEXTS, BACKGROUND, DEFAULT_METHOD)
    assert table[0, 0] == pytest.approx(1)
    assert table[0, 1] == pytest.approx(table[1, 0])
    assert table[0, 1] > table[0, 2]


def test_the_svm_judges_authors_whom_it_has_not_seen():
    pytest.importorskip("sklearn")
    same, different = svm_margins(TEXTS, [(0, 1), (0, 2)], BACKGROUND, DEFAULT_METHOD)
    assert same > 0 > different
    with pytest.raises(RefusedError, match="pairs of works by one author"):
        svm_margins(TEXTS, [(0, 1)], BACKGROUND[::3], DEFAULT_METHOD)


def test_unmasking_strips_a_topic_but_not_an_author():
    pytest.importorskip("sklearn")
    other_topic = [
        VOCABULARY[-1 - place // 8 % 18] if place % 8 == 0 else word for place, word in enumerate(writing(1, 1, 10_000))
    ]
    first = work(1, 0, 10_000)
    same, different = (
        unmasking_curve(first, AuthoredText(Column.of(other_topic))),
        unmasking_curve(first, work(2, 0, 10_000)),
    )
    assert same[-1] < 0.7 < same[0]
    assert different[-1] > 0.9
