import pytest

from florilegium.api.admin.integrity import check
from florilegium.api.quotations import decisions as verdicts
from florilegium.schema.errors import ConflictError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Alternative, Find, Origin, Reuse, State
from florilegium.schema.spans import Span
from florilegium.store import finds
from florilegium.store.library import editions
from florilegium.store.quotations import quotation, quotations_in, quotations_of
from tests.library import GOSPEL, HOMILY, LORD, TREASURE, VERSES, column, found, gospel, homily, know, suggest, words


@pytest.fixture(autouse=True)
def texts(store, put):
    put(GOSPEL, HOMILY)
    yield
    assert check(store) == []


def test_a_find_reads_back_as_a_suggestion(store):
    parallel = Alternative(source=words(GOSPEL, "ἐκ τοῦ ἰδίου"), score=0.1, alignment=((9, 3), (10, 4)))
    find = TREASURE.model_copy(update={"alternatives": (parallel,), "kind": Reuse.VERBATIM})
    suggest(store, find)
    (stored,) = quotations_in(store)
    assert (stored.find, stored.state) == (find, State.SUGGESTED)
    assert (stored.source.start, stored.source.end, stored.quoting.units) == ("6.45.2", "6.45.7", ("1",))
    assert quotations_of(store, [GOSPEL.urn]) == [stored]


def test_a_fragment_contains_the_largest_passages_that_it_covers(store):
    source = Passage(document=GOSPEL.urn, spans=(Span(6, 20), Span(31, 42)))
    know(store, Find(quoting=LORD.quoting, source=source))
    held = "MATCH ()-[:QUOTES]->()-[:CONTAINS]->(part) RETURN part.name ORDER BY coalesce(part.first, part.offset)"
    assert column(store, held) == ["καρποῦ", "γινώσκεται", "verse 6.45", "chapter 7"]


def test_detecting_again_keeps_an_id_only_with_its_words_and_withdraws_what_is_not_found(store):
    first = suggest(store, TREASURE, LORD)
    assert suggest(store, TREASURE.model_copy(update={"score": 0.7}), LORD).ids == first.ids
    shorter = found("ἀγαθὸς ἄνθρωπος ἐκ τοῦ", score=0.6)
    second = suggest(store, shorter)
    assert (second.ids[0] in first.ids, second.renewed, second.withdrawn) == (False, 1, 1)
    assert [each.find for each in quotations_in(store)] == [shorter]


def test_only_the_searched_passages_and_sources_are_renewed(store):
    suggest(store, TREASURE, LORD)
    assert suggest(store, sources=[words(GOSPEL, VERSES["7.1"])]).withdrawn == 0
    assert suggest(store, searched=[Passage.between(HOMILY.urn, 0, 15)]).withdrawn == 1
    assert [each.find for each in quotations_in(store)] == [LORD]


def test_detecting_again_never_changes_a_verdict(store):
    valid, invalid = suggest(store, TREASURE, LORD).ids
    verdicts.validate(store, valid)
    verdicts.reject(store, invalid)
    before = quotations_in(store)
    assert suggest(store, found("ἄνθρωπος ἐκ τοῦ", score=0.5), found("με καλεῖτε κύριε")).joined == 2
    suggest(store)
    assert quotations_in(store) == before


def test_a_rejected_find_does_not_come_back_from_another_edition_or_a_parallel(store, put):
    other = gospel({"6.43": "οὐ γάρ ἐστιν δένδρον καλόν"} | VERSES, "evangelist.gospel.second")
    put(other)
    verdicts.reject(store, suggest(store, LORD).ids)
    parallel = Find(
        quoting=LORD.quoting,
        source=words(GOSPEL, "πάντα τὰ ῥήματα"),
        alternatives=(Alternative(source=LORD.source, score=0.2),),
    )
    suggest(store, found("τί δέ με καλεῖτε", source=other), parallel, sources=[GOSPEL.whole, other.whole])
    assert [each.state for each in quotations_in(store)] == [State.INVALID]


@pytest.mark.parametrize("known_first", [True, False])
def test_a_find_and_a_known_reference_become_one(store, known_first):
    known = found("ἄνθρωπος ἐκ τοῦ ἀγαθοῦ", VERSES["6.45"], score=None, kind=Reuse.ALLUSION)
    steps = [lambda: know(store, known), lambda: suggest(store, TREASURE)]
    _, second = (step() for step in (steps if known_first else reversed(steps)))
    (stored,) = quotations_in(store)
    assert second.ids == (stored.id,)
    assert (stored.state, stored.origin, stored.kind, stored.score) == (
        State.REFINABLE,
        Origin.LIST,
        Reuse.ALLUSION,
        0.9,
    )
    assert (stored.quoting.passage, stored.source.passage) == (known.quoting, known.source)
    assert stored.alignment == TREASURE.alignment[1:5]


def test_known_references_are_saved_once_however_they_are_batched(store, monkeypatch):
    monkeypatch.setattr(finds, "_FINDS_A_TRANSACTION", 1)
    known = [found(phrase, VERSES["6.45"], score=None) for phrase in ("ἀγαθὸς ἄνθρωπος", "ἄνθρωπος ἐκ", "ἐκ τοῦ")]
    first = know(store, *known, known[0])
    assert (first.added, first.joined) == (3, 1)
    assert know(store, *reversed(known)).ids == first.ids[2::-1]
    assert len(quotations_in(store)) == 3


def test_a_reference_that_a_reviewer_corrected_is_not_imported_again(store):
    known = found("τί δέ με", VERSES["6.45"], score=None)
    (id,) = know(store, known).ids
    verdicts.rebound(store, id, source=LORD.source)
    assert know(store, known).ids == (id,)
    assert quotation(store, id).source.passage == LORD.source


def test_finds_in_a_text_that_has_since_been_replaced_are_refused(store, put):
    suggest(store)
    seen = editions(store)
    put(homily({"1": "ἄλλο κείμενον " * 20}), replace=True)
    with pytest.raises(ConflictError, match="replaced or removed"):
        finds.save_finds(store, [TREASURE], searched=[HOMILY.whole], sources=[GOSPEL.whole], seen=seen)
    assert quotations_in(store) == []
