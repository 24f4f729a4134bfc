import pytest

from florilegium.text.authors import dated, works_cited_as
from tests.editions import edition


def years(name, corrected=(), **metadata):
    document = dated(edition(name, {"1.1": "λόγος"}, **metadata).metadata, corrected)
    return document.not_before, document.not_after


def test_a_work_has_its_own_years_or_else_its_authors():
    assert years("tlg0645.tlg003.ed") == (150, 165)
    assert years("tlg0555.tlg999.ed", author="Clemens", author_id="tlg0555") == (175, 221)
    assert years("local.confessiones.ed", author="Augustinus", author_id="augustinus") == (397, 401)


@pytest.mark.parametrize(
    "metadata",
    [
        {"author": "Clement", "author_id": "clement"},
        {"author": "Origenes", "author_id": "tlg9998"},
        {"author": "Origenes", "author_id": "tlg2042", "attribution": "spurious"},
        {"author": "Pseudo-Origenes", "author_id": "pseudo-tlg2042"},
    ],
)
def test_no_years_are_guessed(metadata):
    assert years("local.homily.ed", **metadata) == (None, None)


def test_a_files_and_a_users_years_stand():
    assert years("tlg0645.tlg003.ed", not_after=400) == (None, 400)
    assert years("tlg0645.tlg003.ed", corrected={"not_before"}) == (None, None)


def test_an_abbreviation_may_have_two_works():
    assert [work.titles[0] for work in works_cited_as("Pl. Pol.")] == ["Politicus", "Respublica"]
