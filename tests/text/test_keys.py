import unicodedata

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from florilegium.text.keys import accented_form, normal_form


@pytest.mark.parametrize(
    "spellings",
    [
        [
            "λ\u03ccγος",
            "λ\u1f79γος",
            "λο\u0301γος",
            "λόγοϲ",
            "λόγοσ",
            "Λόγος",
            "λό[γ]ος",
            "λό⟨γ⟩ο\u0323ς",
            "λό\u00adγος",
        ],
        ["καί", "καὶ", "ϰαί"],
        ["θεοσέβεια", "ϑεοσέϐεια"],
        ["τῷ", "τῶι"],
        ["ᾅδης", "Ἅιδης", "ᾍδης"],
        [f"ἀλλ{mark}" for mark in "\u2019\u02bc\u1fbd\u1fbf'\u0313"],
        ["παρ’", "παῤ"],
        ["δι’", "δἰ"],
        ["κόσμος", "κo\u0301σμoς"],
        ["Ἰσραήλ", "᾿Ισραήλ"],
        ["πνεῦμα", "πνεῦμά"],
        ["ιβ\u0374", "ιβ\u02b9", "ιβ\u0384"],
    ],
)
def test_spellings_of_one_word_have_one_key(spellings):
    assert len({accented_form(spelling) for spelling in spellings}) == 1
    assert len({normal_form(spelling) for spelling in spellings}) == 1


@pytest.mark.parametrize(
    ("capitals", "word"),
    [("ΛΟΓΟΣ", "λόγος"), ("ΤΩΙ", "τῷ"), ("ΠΡΩΙ", "πρωΐ"), ("APXH", "ἀρχή"), ("O", "ὁ"), ("ΛΟΓΟC", "λόγος")],
)
def test_capitals_match_the_accented_word(capitals, word):
    assert normal_form(capitals) == normal_form(word)


def test_real_latin_stays_latin():
    assert [normal_form(word) for word in ("via", "ET", "XII", "DEUS", "c\u03bfnsul")] == [
        "uia",
        "et",
        "xii",
        "deus",
        "consul",
    ]
    assert normal_form("TANTA", "lat") == "tanta"


def test_different_words_keep_different_keys():
    assert accented_form("ἤ") != accented_form("ἡ")
    assert normal_form("δ’") != normal_form("δέ")
    assert normal_form("καί") != normal_form("κα")


@given(st.text("αάᾳᾷηῆῃιϊΐωὥςσρῥλΑΗΙΩἍ", min_size=1, max_size=8))
@example("ἍΙΙ")
def test_keys_do_not_depend_on_composition(word):
    assert normal_form(unicodedata.normalize("NFD", word)) == normal_form(word) == normal_form(accented_form(word))
