import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from florilegium.engine.quotations.anchors import Locator, anchor
from florilegium.schema.spans import Span
from tests.editions import edition


def prose(seed, size):
    chance = random.Random(seed)
    return ["".join(chance.choices("αβγδεζθκλμνξοπρστυφχψ", k=chance.randint(3, 8))) for _ in range(size)]


def relocate(old, new, *spans):
    before, after = (
        edition("a.b.c", {n: " ".join(words) for n, words in units.items()}, ("section",)) for units in (old, new)
    )
    anchors = [anchor(before.text, span) for span in spans]
    return Locator(after).locate(anchors, spans, before.citation.position(spans[0].start))


@given(st.integers(0, 79), st.integers(1, 20), st.integers(0, 60), st.integers(0, 100))
def test_words_added_elsewhere_only_shift_a_span(start, size, added, place):
    text, span = prose(1, 100), Span(start, start + size)
    place = span.stop if span.start < place < span.stop else place
    shift = added if place <= span.start else 0
    new = text[:place] + prose(2, added) + text[place:]
    assert relocate({"1": text}, {"1": new}, span) == (Span(span.start + shift, span.stop + shift),)


@pytest.mark.parametrize(
    ("span", "corrected"), [(Span(40, 46), 40), (Span(40, 46), 43), (Span(40, 46), 45), (Span(40, 41), 40)]
)
def test_a_corrected_word_stays_in_its_quotation(span, corrected):
    text = prose(1, 100)
    new = ["πρόλογος", *text[:corrected], text[corrected] + "ν", *text[corrected + 1 :]]
    assert relocate({"1": text}, {"1": new}, span) == (Span(span.start + 1, span.stop + 1),)


def test_each_part_of_a_discontinuous_passage_moves_by_itself():
    text = prose(1, 100)
    new = [*text[:25], "φησίν", *text[25:]]
    assert relocate({"1": text}, {"1": new}, Span(20, 24), Span(27, 30)) == (Span(20, 24), Span(28, 31))


def test_deleted_words_are_not_taken_for_the_same_words_elsewhere():
    text, verse = prose(1, 100), prose(2, 8)
    old = text[:20] + verse + text[20:70] + verse + text[70:]
    assert relocate({"1": old}, {"1": old[:20] + old[28:]}, Span(20, 28)) is None


def test_words_put_in_the_place_of_others_are_not_the_same_words():
    text = prose(1, 100)
    assert relocate({"1": text}, {"1": text[:40] + prose(2, 6) + text[46:]}, Span(40, 46)) is None


def test_a_section_that_changes_places_is_followed():
    one, two, three, four = (prose(seed, 12) for seed in range(4))
    old, new = {"1": one, "2": two, "3": three, "4": four}, {"1": one, "3": three, "4": four, "2": two}
    assert relocate(old, new, Span(12, 24)) == (Span(36, 48),)


def test_a_refrain_keeps_its_own_section():
    old = {str(number): prose(1, 30) for number in range(1, 40)}
    assert relocate(old, {"praef": prose(2, 45)} | old, Span(610, 615)) == (Span(655, 660),)
