from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from florilegium.engine.detection.marks import marked_words, without_editors_marks
from florilegium.schema.document import MarkedReference
from florilegium.schema.spans import Span
from tests.quoting import invented


def marked(prose, **changes):
    text = replace(invented("sermon", prose), **changes)
    return [" ".join(text.text.words.between(*span)) + "?" * (not paired) for span, paired in marked_words(text)]


@pytest.mark.parametrize("marks", ["«»", "»«", "„“", "“”", '""', "‘’", "„”", ("« ", " »"), ("» ", " «")])
def test_each_countrys_marks_enclose_the_same_words(marks):
    start, end = marks
    prose = f"λέγει· {start}ἅρμα θεοῦ{end}, καὶ {start}ποτήριον σωτηρίου.{end} Τί οὖν;"
    assert marked(prose) == ["ἅρμα θεοῦ", "ποτήριον σωτηρίου"]


@pytest.mark.parametrize(
    ("prose", "words"),
    [
        ("«ἅρμα θεοῦ»", ["ἅρμα θεοῦ"]),
        ("»Δοῦλός μου »εἶ σύ« καὶ", ["Δοῦλός μου εἶ σύ"]),
        ("φησί· »ἅρμα θεοῦ. Τί οὖν λέγει;", ["ἅρμα θεοῦ?"]),
        ("Τί οὖν; ἅρμα θεοῦ« λέγει", ["ἅρμα θεοῦ?"]),
        ("“εἶπε τὸ ‘ἅρμα θεοῦ,’ καὶ ἀπῆλθεν”", ["εἶπε τὸ", "ἅρμα θεοῦ", "καὶ ἀπῆλθεν"]),
        ("ἀλλ’ ἐπ’ αὐτὸν ⟨τὸ⟩ ‹καὶ› δ ’ ἦν", []),
        ("καὶ «» τό", []),
    ],
)
def test_marks_that_are_repeated_lost_nested_or_no_marks(prose, words):
    assert marked(prose) == words


def test_italics_stand_for_marks_and_are_hidden_with_them_beside_an_editors_references():
    text = replace(invented("sermon", "τὸ «ἅρμα θεοῦ» καὶ ποτήριον"), set_off=(Span(1, 3), Span(4, 5)))
    assert [each.span for each in marked_words(without_editors_marks(text))] == [(1, 3), (4, 5)]
    assert marked_words(without_editors_marks(replace(text, marked=(MarkedReference(Span(1, 3), "Ps 67:18"),)))) == []


@given(st.lists(st.sampled_from(["λόγος", "λόγος", " ", " ", ". ", *"«»„“”\"‘’'"]), max_size=60))
def test_marked_words_are_in_the_text_in_order_and_apart(pieces):
    text = invented("random", "".join(pieces) + " τέλος")
    spans = [Span(0, 0), *(each.span for each in marked_words(text)), Span(len(text.text), len(text.text))]
    assert all(before.stop <= after.start for before, after in pairwise(spans))
    assert all(span.size > 0 for span in spans[1:-1])
