from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from florilegium.models.style.shared_wording import RUN, borrowed_words, runs_of
from tests.styles import prose
from tests.writers import writing


def borrowed(text, *sources):
    """Each is a list of words, and its metadata."""
    documents = [prose(f"a.w{number}.ed", words, **about) for number, (words, about) in enumerate((text, *sources))]
    entries = [
        SimpleNamespace(**dict(each.metadata), work=each.urn, words=len(each.text), document=each) for each in documents
    ]
    [found] = borrowed_words(entries[:1], entries, lambda entry: runs_of(entry.document))
    return found


@given(
    st.lists(st.sampled_from(["βα", "γα"]), min_size=1, max_size=60),
    st.lists(st.sampled_from(["βα", "γα"]), max_size=40),
)
def test_it_finds_what_a_plain_search_finds(start, other):
    text, source = start + writing(0, 0, 100), other + writing(1, 0, 100)
    runs = {tuple(source[place : place + RUN]) for place in range(len(source) - RUN + 1)}
    starts = [place for place in range(len(text)) if tuple(text[place : place + RUN]) in runs]
    assert set(borrowed((text, {}), (source, {})).quoted) == {place + each for place in starts for each in range(RUN)}


@pytest.mark.parametrize(
    ("text", "source", "quoted"),
    [
        ({}, {}, 20),
        ({"not_after": 400}, {"not_before": 300}, 20),
        ({"not_after": 200}, {"not_before": 300}, 0),
        ({"book": "ROM"}, {}, 0),
    ],
)
def test_no_text_quotes_a_later_one(text, source, quoted):
    shared = writing(2, 0, 20)
    assert len(borrowed((writing(0, 0, 99) + shared, text), (shared + writing(1, 0, 99), source)).quoted) == quoted


def test_a_copy_is_no_quotation_unless_it_is_another_authors_work_quoted_whole():
    whole = writing(0, 0, 300)
    for text, source in ((whole, whole[:100]), (whole[:100], whole)):
        found = borrowed((text, {}), (source, {}))
        assert (len(found.quoted), len(found.copies)) == (0, 1)
    assert len(borrowed((whole, {}), (whole[:100], {"author": "Marcellus", "author_id": "m"})).quoted) == 100
