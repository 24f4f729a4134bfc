from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from florilegium.schema.citation import CitationScheme, StrictOrder
from florilegium.schema.spans import Span, joined
from florilegium.schema.text import Column, Text
from tests.editions import edition

shapes = st.lists(st.lists(st.integers(1, 4), min_size=1, max_size=3), min_size=1, max_size=4)
spans = st.builds(lambda start, size: Span(start, start + size), st.integers(0, 30), st.integers(0, 8))


@given(shapes, st.data())
def test_a_cover_is_exact_and_uses_the_largest_units(shape, data):
    units = {f"{c}.{v}": "λόγος " * size for c, sizes in enumerate(shape, 1) for v, size in enumerate(sizes, 1)}
    document = edition("a.b.c", units)
    start = data.draw(st.integers(0, len(document.text) - 1))
    span = Span(start, data.draw(st.integers(start + 1, len(document.text))))
    cover = list(document.citation.cover(span))
    assert [offset for _, part in cover for offset in range(*part)] == list(range(*span))
    chapters = [unit for unit in document.citation.children() if span.start <= unit.start and unit.stop <= span.stop]
    assert chapters == [unit for unit, _ in cover if unit.level == "chapter"]


@given(st.lists(spans))
def test_joined_spans_are_the_same_words_apart_and_in_order(some):
    runs = joined(some)
    assert [offset for run in runs for offset in range(*run)] == sorted({n for span in some for n in range(*span)})
    assert all(run.stop < following.start for run, following in pairwise(runs))


def test_a_unit_cannot_be_in_two_places():
    leaves = [
        (("chapter", "verse"), path, Span(n, n + 1)) for n, path in enumerate([("1", "1"), ("2", "1"), ("1", "2")])
    ]
    with pytest.raises(ValueError, match="two places"):
        CitationScheme.from_leaves("main", leaves)


@pytest.mark.parametrize(("labels", "numeric"), [("1 2 10", True), ("praef 1", False), ("2 2a", False), ("3 1", False)])
def test_an_order_is_numeric_only_if_its_numbers_rise(labels, numeric):
    assert StrictOrder("verse", tuple(labels.split())).is_numeric is numeric


def test_a_quotation_keeps_only_the_punctuation_that_touches_it():
    text = Text(Column.of(["εἶπεν", "ἐγώ", "εἰμι", "καί"]), Column.of(["", "· «", " ", "». (", ")"]))
    assert text.quote([Span(1, 3)]) == "«ἐγώ εἰμι»."
    assert text.quote([Span(0, 1), Span(3, 4)]) == "εἶπεν· … (καί)"
