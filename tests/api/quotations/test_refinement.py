import json

import pytest

from florilegium.api.quotations import decisions as verdicts
from florilegium.api.quotations.entries import add
from florilegium.api.quotations.listing import quotation
from florilegium.api.quotations.refinement import accept_bounds, propose, refine, set_bounds
from florilegium.schema.errors import ConflictError
from tests.library import contents
from tests.sermons import LUKE, MOUTH, PROSE, TREASURE, sermon


@pytest.fixture
def coarse(store, put):
    """A quotation, and an allusion that shares no words, each known by its section and verse."""
    put(LUKE, sermon(f"Λέγει γὰρ ὁ σωτήρ· {TREASURE}· {MOUTH}. {PROSE}", PROSE, PROSE))
    return add(store, "Sermo A 1", "Lk 6:45"), add(store, "Sermo A 3", "Lk 6:46")


def test_proposing_stores_nothing(store, coarse):
    before, result = contents(store), refine(store, "Sermo A")
    assert [(each.quoting_reference, each.source_reference) for each in result.proposals] == [
        ("Sermo A 1 w17-36", "Luke 6:45 w1-12, 22-29")
    ]
    assert result.unaligned == (coarse[1].id,)
    assert contents(store) == before


def test_accepting_keeps_the_state_and_records_the_old_bounds(store, coarse):
    (decision,) = accept_bounds(store, propose(store, coarse[0].id), by="ada")
    now = quotation(store, coarse[0].id)
    assert (now.state, now.source.text) == ("refinable", f"{TREASURE}, … {MOUTH}.")
    assert decision.by == "ada"
    assert coarse[0].quoting.text in decision.detail
    assert refine(store).exact == (now.id,)


def test_a_reviewers_bounds_are_not_proposed_away(store, coarse):
    set_bounds(store, coarse[0].id, quoting="Sermo A 1 w17-20")
    assert not refine(store).proposals
    assert refine(store, only=coarse[0].id).proposals


def test_a_stale_proposal_is_refused(store, coarse):
    proposal = propose(store, coarse[0])
    set_bounds(store, coarse[0].id, source="Lk 6:45 w1-3")
    with pytest.raises(ConflictError):
        accept_bounds(store, proposal)
    assert quotation(store, coarse[0].id).source.text == "ὁ ἀγαθὸς ἄνθρωπος"


def test_the_command_shows_accepts_and_edits(store, coarse, run):
    key = coarse[0].id
    assert "Luke 6:45 w1-12, 22-29" in run("refine", "--in", "Sermo A").out
    assert json.loads(run("refine", key, "--format", "json").out)["proposals"][0]["quotation"]["version"] == 0
    assert "1 with new bounds, now stored" in run("refine", "--in", "Sermo A", "--accept").out
    run("refine", key, "--quoting", "Sermo A 1 w17-19, 29-36")
    assert quotation(store, key).quoting.text == f"ὁ ἀγαθὸς ἄνθρωπος … {MOUTH}."
    verdicts.validate(store, key)
    assert "Undo that verdict" in run("refine", key, "--accept", status=1).err


@pytest.mark.parametrize(
    "arguments",
    [(), ("--source", "Lk 6:45"), ("q1", "--in", "Luke"), ("q1", "--accept", "--source", "Lk 6:45"), ("q1",)],
)
def test_the_command_refuses_in_one_line(store, run, arguments):
    assert run("refine", *arguments, status=1).err.count("\n") == 1
