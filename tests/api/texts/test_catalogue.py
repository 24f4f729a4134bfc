import json

import pytest

from florilegium.api.admin.integrity import check
from florilegium.api.quotations import decisions as verdicts
from florilegium.api.texts import catalogue
from florilegium.api.texts.passages import resolver
from florilegium.schema.errors import RefusedError
from florilegium.schema.quotation import State
from florilegium.store.quotations import quotation, quotations_in
from tests.library import GOSPEL, HOMILY, LORD, SECTIONS, TREASURE, VERSES, column, gospel, homily, suggest


@pytest.fixture
def valid(store, put):
    """The id of a valid quotation, in a store that has a suggestion too."""
    put(GOSPEL, HOMILY)
    id, _ = suggest(store, TREASURE, LORD).ids
    verdicts.validate(store, id)
    yield id
    assert check(store) == []


def test_a_corrected_edition_moves_each_quotation_to_the_same_words(store, put, valid):
    before = quotation(store, valid)
    put(homily({"praef": "εὐλόγησον πάτερ"} | SECTIONS), gospel({"1.1": "ἐπειδήπερ"} | VERSES), replace=True)
    after = quotation(store, valid)
    assert (after.state, after.quoting.text, after.source.start) == (State.VALID, before.quoting.text, "6.45.2")
    assert after.alignment == tuple((ours + 2, theirs + 1) for ours, theirs in before.alignment)


def test_a_quotation_whose_words_are_gone_is_kept_and_comes_back_with_them(store, put, valid):
    before = quotation(store, valid)
    (published,) = put(homily({"2": SECTIONS["2"]}), replace=True)
    gone = quotation(store, valid)
    assert (published.lost, gone.quoting.lost, gone.state, gone.quoting.text) == (
        1,
        True,
        State.VALID,
        before.quoting.text,
    )
    assert check(store) == []
    put(HOMILY, replace=True)
    assert quotation(store, valid) == before


@pytest.mark.parametrize("document", [GOSPEL, HOMILY])
def test_removing_a_reviewed_document_needs_consent_and_loses_no_decision(store, put, run, valid, document):
    before = quotation(store, valid)
    assert "--force" in run("remove", document.urn, status=1).err
    assert len(quotations_in(store)) == 2
    assert "kept and flagged: 1" in run("remove", document.urn, "--force").out
    assert column(store, "MATCH (unit:Unit {document: $urn}) RETURN unit", urn=document.urn) == []
    assert [(each.id, each.lost) for each in quotations_in(store)] == [(valid, True)]
    put(document)
    assert quotations_in(store) == [before]


def test_a_quotation_that_a_user_added_is_not_removed_unasked(store, put, run):
    put(GOSPEL, HOMILY)
    run("add", "Homily 2", "Gospel 6.46")
    assert "--force" in run("remove", "Homily", status=1).err


def test_remove_never_guesses(store, put):
    put(GOSPEL, gospel(name="evangelist.gospel.second"))
    with pytest.raises(RefusedError, match="several editions"):
        catalogue.remove(store, "Gospel")
    with pytest.raises(RefusedError, match="only a part"):
        catalogue.remove(store, "Gospel 6.45")
    assert len(catalogue.remove(store, "texts").documents) == 2
    assert column(store, "MATCH (n:Work|Word|Unit|Revision) RETURN n") == []


def test_corrections_join_a_known_person_and_outlast_a_reload(store, put, run):
    put(GOSPEL, HOMILY)
    run("correct", "Gospel", "--author", "preacher", "--not-before", "-30", "--title", "[red]Good news")
    put(GOSPEL, replace=True)
    (listed,) = json.loads(run("list", GOSPEL.urn, "--format", "json").out)
    assert (listed["author_id"], listed["not_before"], listed["words"]) == ("preacher", -30, 42)
    assert "Preacher, [red]Good news (30 BC–)" in run("list").out
    assert "Correct both years" in run("correct", GOSPEL.urn, "--not-after", "-40", status=1).err
    assert "title" in run("correct", GOSPEL.urn, "--clear", "title", status=1).err
    run("correct", "Preacher", "--clear", "author")
    assert column(store, "MATCH (person:Person) RETURN person") == []


def test_users_choose_the_default_edition_and_name_works(store, put, run):
    second = gospel(name="evangelist.gospel.second")
    put(GOSPEL, second, HOMILY)
    run("prefer", second.urn)
    run("alias", "Gospel", "Evg")
    assert resolver(store).resolve("Evg 6.45").document == second.urn
    assert len(catalogue.list_documents(store, "Evg")) == 2
    assert "already an alias" in run("alias", "Homily", "evg", status=1).err
