import pytest
from hypothesis import given
from hypothesis import strategies as st

from florilegium.engine.quotations.drafts import ending_at, starting_at, toggled
from florilegium.schema.errors import RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.spans import Span, joined


def passage(words):
    return Passage(document="text", spans=joined(Span(word, word + 1) for word in words))


@given(st.sets(st.integers(0, 12), min_size=1), st.integers(0, 12))
def test_moving_a_bound_is_arithmetic_on_sets_of_words(words, word):
    later, earlier = {each for each in words if each > word}, {each for each in words if each < word}
    assert starting_at(passage(words), word) == passage({word, *later, *range(word, min(words))})
    assert ending_at(passage(words), word) == passage({word, *earlier, *range(max(words) + 1, word)})
    if words == {word}:
        with pytest.raises(RefusedError):
            toggled(passage(words), word)
    else:
        assert toggled(passage(words), word) == passage(words ^ {word})
