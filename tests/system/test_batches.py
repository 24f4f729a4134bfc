from hypothesis import given
from hypothesis import strategies as st

from florilegium.system.batches import batches, by_size


@given(st.lists(st.integers(0, 9)), st.integers(1, 20))
def test_a_batch_ends_as_soon_as_it_is_full(sizes, limit):
    cut = list(by_size(sizes, lambda size: size, limit))
    assert [size for batch in cut for size in batch] == sizes
    assert all(sum(batch) >= limit for batch in cut[:-1])
    assert all(batch and sum(batch[:-1]) < limit for batch in cut)


def test_batches_count_items():
    assert list(batches("αβγδε", 2)) == [["α", "β"], ["γ", "δ"], ["ε"]]
