from hypothesis import given
from hypothesis import strategies as st

from florilegium.schema.spans import Span, SpanIndex, without

SPAN = st.builds(lambda start, size: Span(start, start + size), st.integers(0, 30), st.integers(1, 10))


def offsets(spans):
    return {offset for span in spans for offset in range(*span)}


@given(st.lists(SPAN), st.lists(SPAN))
def test_without_is_the_difference_of_the_words(spans, holes):
    assert offsets(without(spans, holes)) == offsets(spans) - offsets(holes)


@given(st.lists(SPAN), SPAN)
def test_the_index_finds_what_a_loop_does(spans, span):
    assert sorted(SpanIndex(spans).on(span)) == [index for index, each in enumerate(spans) if each.overlaps(span)]
