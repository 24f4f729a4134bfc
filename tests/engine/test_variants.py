import pytest
from hypothesis import given
from hypothesis import strategies as st

from florilegium.engine.variants import columns, common_words, reading_at, variants

WORDS = st.lists(st.sampled_from("abcdef"), min_size=1, max_size=12)
EDITIONS = ["the good man of the heart brings good", "the good man of the heart his bringeth forth good"]


def keys(text):
    return text.split()


@given(st.lists(WORDS, min_size=2, max_size=4))
def test_the_base_with_an_editions_readings_put_in_is_that_edition(editions):
    places = variants(editions)
    for number, edition in enumerate(editions):
        rebuilt = list(editions[0])
        for place in reversed(places):
            rebuilt[slice(*place.readings[0])] = edition[slice(*place.readings[number])]
        assert rebuilt == edition


@given(WORDS, WORDS, st.booleans())
def test_the_columns_hold_every_word_once_and_in_order(base, wording, whole):
    cells = list(columns(base, wording, whole))
    assert len(cells) == 2 * len(base) + 1
    assert [word for cell in cells if cell for word in wording[cell.start : cell.stop]] == wording


@pytest.mark.parametrize(
    ("quotation", "reading"),
    [
        ("of the heart brings good", "brings"),
        ("heart his bringeth forth good", "his bringeth forth"),
        ("heart gives good", "gives"),
        ("of the heart brings", "brings"),
        ("his bringeth forth good", "his bringeth forth"),
        ("of the heart his", None),
        ("of the heart", None),
        ("heart as he says in one place or another good", None),
    ],
)
def test_a_quotation_is_a_witness_only_where_it_shows_a_reading(quotation, reading):
    editions, wording = [keys(each) for each in EDITIONS], keys(quotation)
    (place,) = variants(editions)
    found = reading_at(place, editions, wording, common_words(editions[0], wording))
    assert (found and " ".join(wording[found.start : found.stop])) == reading


def test_a_quotation_that_stops_is_no_witness_to_an_omission():
    editions = [keys("a b c"), keys("a b x c")]
    (place,) = variants(editions)
    sizes = [reading_at(place, editions, keys(each), common_words(editions[0], keys(each))) for each in ("a b", "b c")]
    assert [span and span.size for span in sizes] == [None, 0]


def test_a_transposition_is_one_place():
    editions = [keys("sitting in darkness light saw great"), keys("sitting in darkness saw light great")]
    assert [place.readings for place in variants(editions)] == [((3, 5), (3, 5))]


def test_a_common_word_is_matched_beside_the_rest():
    assert common_words(keys("and behold and he saw the dove and"), keys("and saw the and")) == {2: 0, 4: 1, 5: 2, 7: 3}
    assert common_words(keys("the dove and he and"), keys("the dove and")) == {0: 0, 1: 1, 2: 2}
