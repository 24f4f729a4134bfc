import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from florilegium.models.tagging import load_tagger
from florilegium.models.tagging.annotated import Annotated, accuracy
from florilegium.models.tagging.clues import positions
from florilegium.models.tagging.fitting import fit_fast
from florilegium.models.tagging.tagset import part_of_speech
from florilegium.schema.errors import InputError

SENTENCE = "Ὁ μὲν γεωργὸς ἐν τῷ ἀγρῷ καλῶς ἐργάζεται καὶ ἡμεῖς δ’ αὐτὸν ἐπαινοῦμεν"
PARTS = "DET PART NOUN ADP DET NOUN ADV VERB CONJ PRON CONJ PRON VERB"


@pytest.fixture(scope="module")
def shipped():
    return load_tagger()


@pytest.mark.parametrize(
    "spelling", [SENTENCE, unicodedata.normalize("NFD", SENTENCE), SENTENCE.replace("’", "'").replace("ς", "ϲ")]
)
def test_the_shipped_tagger_reads_every_spelling_alike(shipped, spelling):
    assert shipped.tag(spelling.split()) == PARTS.split()


def test_the_shipped_tagger_guesses_new_words_from_their_endings(shipped):
    assert shipped.tag(["οἱ", "βλαπτύροι", "ἐκλωμύζοντο"]) == ["DET", "NOUN", "VERB"]


@given(st.lists(st.text(max_size=8), max_size=8))
def test_any_words_get_one_tag_each(shipped, words):
    tags = shipped.tag(words)
    assert len(tags) == len(words)
    assert set(tags) <= set(shipped.tags)


@given(st.sets(st.integers(0, 20), min_size=1), st.lists(st.integers(0, 25)))
def test_positions_agree_with_a_list(known, wanted):
    known = sorted(known)
    expected = [known.index(clue) if clue in known else len(known) for clue in wanted]
    assert positions(np.array(known, dtype=np.uint32), np.array(wanted, dtype=np.uint32)).tolist() == expected


def test_a_trained_tagger_uses_context_and_survives_saving(tmp_path):
    words = ["cum", "amico", "venit", "cum", "venit", "amicus"] * 30
    tags = ["ADP", "NOUN", "VERB", "CONJ", "VERB", ""] * 30
    file = tmp_path / "latin.safetensors"
    file.write_bytes(fit_fast([Annotated(words, tags)], "a drill").to_bytes())
    tagger = load_tagger(str(file))
    assert tagger.source == "a drill"
    assert accuracy(tagger, [Annotated(words, tags)]).model_dump() == {"words": 150, "accuracy": 1.0}
    assert accuracy(tagger, [Annotated(words, ["VERB"] * 180)]).accuracy < 0.6


@pytest.mark.parametrize("content", [None, b"", b"not a tensor file"])
def test_a_file_that_is_no_tagger_is_named(tmp_path, content):
    file = tmp_path / "other.safetensors"
    if content is not None:
        file.write_bytes(content)
    with pytest.raises(InputError, match=r"other\.safetensors: there is no fast tagger"):
        load_tagger(str(file))


@pytest.mark.parametrize(
    ("tag", "part"),
    [
        ("v3piia---", "VERB"),
        ("b--------", "CONJ"),
        ("u--------", ""),
        ("RA ----NSM-", "DET"),
        ("V- 3PAI-S--", "VERB"),
        ("SCONJ", "CONJ"),
        ("PUNCT", ""),
        ("B-PER", ""),
        ("", ""),
    ],
)
def test_every_scheme_gives_the_same_parts_of_speech(tag, part):
    assert part_of_speech(tag) == part
