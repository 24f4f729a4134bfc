import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from florilegium.schema.spans import Span
from florilegium.text.tokens import JOIN, split_token, tokenise, words_in


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ὁ λόγος, καὶ· τί; ναί.", "ὁ λόγος καὶ τί ναί"),
        ("λόγος\u0387καὶ\u037eτί", "λόγος καὶ τί"),
        ("[ἐν] ⟨δὲ⟩ †τῷ† 12. ΑΒ", "ἐν δὲ τῷ ΑΒ"),
        ("λό[γ]ος [λό]γος λόγ[ος] θ(εό)ς", "λό[γ]ος [λό]γος λόγ[ος] θ(εό)ς"),
        ("λό-\n  γος ὄντων—οὐκ ὄντων-οὐκ α - β", "λόγος ὄντων οὐκ ὄντων οὐκ α β"),
        (f"λό \n{JOIN} γος λό- {JOIN}{JOIN}γος", "λόγος λόγος"),
        ("δ’ἂν ἀλλʼ ἐπ᾽ καθ᾿ μετ' παῤ ιβʹ ͵α ᾿Ισραήλ", "δ’ ἂν ἀλλʼ ἐπ᾽ καθ᾿ μετ' παῤ ιβʹ ͵α ᾿Ισραήλ"),
        ("‘δι’ αὐτοῦ ἀλλ’ ἐγένετο’ φησὶ παρ’ αὐτῷ ‘λόγος’", "δι’ αὐτοῦ ἀλλ’ ἐγένετο φησὶ παρ’ αὐτῷ λόγος"),
        ("dixit 'verbum' æquum", "dixit verbum æquum"),
    ],
)
def test_words(text, expected):
    assert words_in(text) == tokenise(text).text.words.between() == expected.split()


def test_decomposed_words_stay_whole_and_unchanged():
    text = unicodedata.normalize("NFD", "ᾄδων τῇ Ἠσαΐᾳ")
    assert words_in(text) == text.split()


@given(st.text("αὰβςΩab\u0301 ’‘[]()·,«»1", max_size=40))
def test_no_character_is_lost(text):
    text = " ".join(f"α{text}α".split())
    packed, starts, stops = tokenise(text)
    assert [text[start:stop] for start, stop in zip(starts, stops, strict=True)] == packed.words.between()
    assert packed.quote([Span(0, len(packed))]).replace(" ", "") == text.replace(" ", "")


def test_a_treebank_token_is_one_word():
    assert split_token("(λόγος),") == ("(", "λόγος", "),")
    assert split_token("ὡσαύ-τως") == ("", "ὡσαύ-τως", "")
    assert split_token("—") == ("—", "", "")
