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


def document(units):
    return edition("a.b.c", {n: " ".join(words) for n, words in units.items()}, ("section",))


def relocate(old, new, *spans):
    return Locator(document(new)).from_text(document(old), spans)


def by_anchors(old, new, *spans):
    return Locator(document(new)).from_anchors([anchor(document(old).text, span) for span in spans], spans)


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


@given(st.integers(0, 1000), st.integers(0, 8), st.integers(0, 3))
def test_a_deleted_quotation_never_lands_on_its_repeat_however_alike_their_neighbours(seed, formula, deleted):
    verse, before, after = prose("verse", 9), prose("before", formula), prose("after", formula)
    sections = [prose(seed + number, 12) + before + verse + after for number in range(4)]
    size, start = len(sections[0]), 12 + formula
    spans = [Span(number * size + start, number * size + start + 9) for number in range(4)]
    old = [word for section in sections for word in section] + prose("end", 12)
    new = old[: spans[deleted].start] + old[spans[deleted].stop :]
    assert [relocate({"1": old}, {"1": new}, span) for span in spans] == [
        None if number == deleted else (span.shifted(-9 * (number > deleted)),) for number, span in enumerate(spans)
    ]
    assert by_anchors({"1": old}, {"1": new}, spans[deleted]) is None or formula > 2


def test_words_put_in_among_the_quoted_ones_are_not_quoted():
    text = prose(1, 100)
    new = text[:45] + prose(2, 7) + text[45:]
    assert relocate({"1": text}, {"1": new}, Span(40, 50)) == (Span(40, 45), Span(52, 57))


def test_an_emended_or_divided_word_stays_in_its_quotation():
    text = prose(1, 100)
    new = [*text[:42], "ἄλλως", *text[43:45], text[45][:2], text[45][2:], *text[46:]]
    assert relocate({"1": text}, {"1": new}, Span(40, 50)) == (Span(40, 51),)


def test_the_same_verse_in_another_homily_is_another_quotation():
    verse = prose(1, 10)
    old, new = prose(2, 30) + verse + prose(3, 30), prose(4, 40) + verse + prose(5, 30)
    assert relocate({"1": old}, {"1": new}, Span(30, 40)) is None
    assert by_anchors({"1": old}, {"1": new}, Span(30, 40)) is None


def test_a_verse_keeps_its_place_when_the_book_is_typed_out_around_it():
    refrain = prose(1, 6)
    whole = {str(number): prose(number + 10, 5) + refrain for number in range(1, 9)}
    assert relocate({"5": whole["5"]}, whole, Span(5, 11)) == (Span(49, 55),)


def test_anchors_follow_shifted_and_corrected_words():
    text = prose(1, 100)
    new = [*prose(2, 13), *text[:43], text[43] + "ν", *text[44:]]
    assert by_anchors({"1": text}, {"1": new}, Span(40, 46), Span(70, 72)) == (Span(53, 59), Span(83, 85))


def test_occurrences_are_whole_words():
    found = Locator(edition("a.b.c", {"1.1": "ὁ λόγος ἦν ἄλογος ὁ λόγος οὐκ ἦν"})).occurrences(["ΛΟΓΟΣ,", "ἦν"])
    assert list(found) == [(Span(1, 3),), (Span(5, 6), Span(7, 8))]
