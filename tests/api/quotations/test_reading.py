from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from florilegium.api.quotations.reading import PAGE_WORDS, _page_of
from tests.sources import document, part, tei


@given(st.lists(st.sampled_from([1, 7, 299, 300, 601, 1500]), min_size=1, max_size=6))
def test_the_pages_hold_every_word_once_however_long_the_sections(sizes):
    text = document(tei("".join(part(number, f"<p>{'λόγος ' * size}</p>") for number, size in enumerate(sizes, 1))))
    words = [*range(0, len(text.text), 50), len(text.text) - 1]
    assert all((page := _page_of(text, word)).start <= word < page.stop for word in words)
    pages = sorted({_page_of(text, word) for word in words})
    assert all(before.stop == after.start for before, after in pairwise(pages))
    assert max(page.size for page in pages) <= 2 * PAGE_WORDS
