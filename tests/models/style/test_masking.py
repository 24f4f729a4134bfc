import pytest

from florilegium.models.style.features import DEFAULT_SIZES, WORD, Vocabulary
from florilegium.models.style.masking import without_addresses
from florilegium.models.style.wording import spelt_alike
from tests.styles import prose


def read(text, **metadata):
    document = prose("a.b.c", text.split(), **metadata)
    return without_addresses(document, spelt_alike(document, document.whole.spans))


@pytest.mark.parametrize(
    "text",
    [
        "ταῦτα ὦ ἄνδρες Ἀθηναῖοι λέγω ᾧ δοκεῖ",
        "ταῦτα Ὦ φίλε Σώκρατες λέγω ᾧ δοκεῖ",
        "ταῦτα λέγω ἀγαπητοί ᾧ δοκεῖ",
        "ταῦτα λέγω ᾧ fol 12r δοκεῖ ὦ Θεόδοτε",
    ],
)
def test_forms_of_address_and_an_editors_latin_are_left_out(text):
    assert read(text).words.tolist() == ["ταυτα", "λεγω", "ω", "δοκει"]


def test_latin_loses_only_its_addresses():
    assert read("haec carissimi dico o Marce uobis", language="lat").words.tolist() == ["haec", "dico", "uobis"]


def test_names_count_for_nothing_however_an_edition_uses_capitals():
    corpus = [read("ὁ Πλάτων λέγει ὅτι ὁ θεὸς ἀγαθός ἐστι καὶ ὁ θεὸς ποιεῖ Καὶ λέγει καὶ ποιεῖ")] * 3
    vocabulary = Vocabulary.learn_masked(corpus, DEFAULT_SIZES)
    assert vocabulary.names == {"πλατων"}
    assert not any("πλα" in name for _, name in vocabulary.features)
    texts = (
        "ὁ Πλάτων λέγει ὅτι ὁ θεὸς",
        "ὁ Ἀγαθίας λέγει ὅτι ὁ Θεὸς",
        "ὁ πλάτων λέγει ὅτι ὁ θεὸς",
        "Ο ΠΛΑΤΩΝ ΛΕΓΕΙ ΟΤΙ Ο ΘΕΟΣ",
    )
    first, *others = vocabulary.count(list(map(read, texts))).toarray()
    assert [(row == first).all() for row in others] == [True] * 3
    assert first[vocabulary.features.index((WORD, "θεοσ"))] == 1
