import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from florilegium.engine.refinement.ends import WEIGHTS, choices
from florilegium.engine.refinement.proposal import candidates, refine
from florilegium.schema.passage import Passage
from florilegium.schema.spans import Span, joined, without
from tests.library import words
from tests.sermons import CALL, EVIL, LUKE, MOUTH, PROSE, TREASURE, quote, sermon

VERSE = Passage.between(LUKE.urn, *LUKE.citation.by_coordinates["6", "45"].span)


def wordings(text, given=None):
    found = refine(text, given or text.whole, LUKE, VERSE)
    return found and (text.text.quote(found.quoting.spans), LUKE.text.quote(found.source.spans))


def test_a_whole_section_and_a_whole_verse_shrink_to_the_words():
    assert wordings(sermon(f"Λέγει γὰρ ὁ σωτήρ· {TREASURE}. {PROSE}")) == (f"{TREASURE}.", f"{TREASURE},")


def test_a_start_is_followed_into_the_next_verse():
    text = sermon(f"Ἄκουε τοῦ σωτῆρος· {MOUTH}. {CALL}; {PROSE}")
    assert wordings(text, words(text, "ἐκ")) == (f"{MOUTH}. {CALL};", f"{MOUTH}. {CALL};")


def test_the_repetition_at_the_given_place_is_chosen_over_a_fuller_one():
    text = sermon(f"Λέγει· {TREASURE}. Τί δηλοῖ τοῦτο; Ἄκουε πάλιν· Ἐκ τοῦ ἀγαθοῦ θησαυροῦ. {PROSE}")
    assert wordings(text, words(text, "Ἐκ")) == ("Ἐκ τοῦ ἀγαθοῦ θησαυροῦ.", "ἐκ τοῦ ἀγαθοῦ θησαυροῦ")


def test_an_aside_is_cut_out_of_the_quoting_text():
    text = sermon("Ὁ ἀγαθὸς ἄνθρωπος, φησὶν ὁ σωτήρ, ἐκ τοῦ ἀγαθοῦ θησαυροῦ τῆς καρδίας προφέρει τὸ ἀγαθόν.")
    assert wordings(text) == (
        "Ὁ ἀγαθὸς ἄνθρωπος, … ἐκ τοῦ ἀγαθοῦ θησαυροῦ τῆς καρδίας προφέρει τὸ ἀγαθόν.",
        f"{TREASURE},",
    )


def test_an_omission_is_cut_out_of_the_source():
    assert wordings(sermon(f"{TREASURE}· {MOUTH}.")) == (f"{TREASURE}· {MOUTH}.", f"{TREASURE}, … {MOUTH}.")


def test_parts_with_a_comment_between_them_are_one_quotation():
    text = sermon(f"{TREASURE}. {PROSE} Εἶτα ἐπάγει· {EVIL}.")
    assert wordings(text) == (f"{TREASURE}. … {EVIL}.", f"{TREASURE}, {EVIL}·")


def test_the_editors_own_bounds_stand():
    marked = f"ὦ φίλοι μου πιστοί, {MOUTH}"
    text = sermon(quote(marked, "NA:Lk:6:45"))
    assert wordings(text, Passage(document=text.urn, spans=(text.marked[0].span,))) == (marked, f"{MOUTH}.")


@pytest.mark.parametrize("section", ["", "Ἡ δὲ καρδία τῶν ἀκροατῶν πολλάκις ῥᾳθυμεῖ περὶ νηστείαν."])
def test_nothing_is_proposed_without_enough_shared_words(section):
    assert wordings(sermon(section)) is None


def test_the_shipped_weights_are_those_of_the_features():
    case = (text := sermon(TREASURE)), text.whole, LUKE, VERSE
    assert list(choices(candidates(*case)[0], *case).features) == list(json.loads(WEIGHTS.read_text("utf-8")))


WORDS = st.sampled_from([TREASURE, EVIL, MOUTH, CALL, "φησίν,", "καρδίας", "νηστεία·", "ἀγαθοῦ θησαυροῦ.", PROSE])


@settings(max_examples=60)
@given(st.lists(WORDS, min_size=1, max_size=6), st.data())
def test_a_proposal_can_be_stored_and_holds_its_alignment(pieces, data):
    text = sermon(" ".join(pieces))
    start = data.draw(st.integers(0, len(text.text) - 1))
    passage = Passage.between(text.urn, start, data.draw(st.integers(start + 1, len(text.text))))
    if found := refine(text, passage, LUKE, VERSE):
        for side, (bounds, document) in enumerate([(found.quoting, text), (found.source, LUKE)]):
            assert bounds.spans == joined(bounds.spans)
            assert {pair[side] for pair in found.alignment} <= set(bounds.offsets()) <= set(document.whole.offsets())
        assert found.source.overlaps(VERSE)


SPANS = st.lists(st.builds(lambda start, size: Span(start, start + size), st.integers(0, 20), st.integers(1, 6)))


@given(SPANS.map(joined), SPANS)
def test_without_is_the_difference_of_sets(spans, holes):
    def offsets(some):
        return {offset for span in some for offset in range(*span)}

    assert offsets(without(spans, holes)) == offsets(spans) - offsets(holes)
