import pytest

from florilegium.engine.detection.scripture import search_each
from tests.quoting import LUKE, invented, texts_of, whole

FIGS = "οὐ γὰρ ἐξ ἀκανθῶν συλλέγουσιν σῦκα οὐδὲ ἐκ βάτου σταφυλὴν τρυγῶσιν"
STORY = "ἐπειδὴ τοῦ τυράννου τελευτήσαντος ἀπὸ τῆς Πάτμου τῆς νήσου μετῆλθεν ἐπὶ τὴν Ἔφεσον"


def outcome(words, earlier, with_bible=False, **dates):
    text = invented("history", f"Σκοπήσωμεν τοίνυν ἀδελφοί. Γράφει δὲ οὕτως· {words}. Εἶδες τὴν ἀκρίβειαν;")
    source = invented("homily", f"Τί οὖν; {earlier}. Ταῦτα μὲν ἱκανά.", **dates)
    (result,) = search_each(whole(text), whole(source, *[LUKE] * with_bible), whole(LUKE))
    return [(find.source.document == LUKE.urn, *texts_of([find], text)) for find in result.finds], result.shared


@pytest.mark.parametrize("with_bible", [False, True])
def test_a_verse_that_both_quote_is_no_borrowing(with_bible):
    finds, (shared,) = outcome(f"λέγει ὁ σωτήρ, {FIGS}", f"λέγει ὁ σωτήρ, {FIGS}", with_bible)
    assert finds == [(True, FIGS)] * with_bible
    assert [LUKE.citation.leaf_at(verse.extent.start).dotted for verse in shared.verses] == ["6.44"]


def test_an_excerpt_is_a_borrowing_though_it_holds_a_verse():
    excerpt = f"{STORY}· {FIGS}"
    assert outcome(excerpt, excerpt, with_bible=True) == ([(False, f"{STORY} {FIGS}"), (True, FIGS)], [])


def test_an_author_who_wrote_before_the_book_does_not_share_it():
    dated = invented("bible", FIGS, book="LUK", not_before=70)
    text, poet = invented("history", f"Γράφει δὲ οὕτως· {FIGS}."), invented("poet", FIGS, not_after=-240)
    (result,) = search_each(whole(text), whole(poet), whole(dated))
    assert (len(result.finds), result.shared) == (1, [])
