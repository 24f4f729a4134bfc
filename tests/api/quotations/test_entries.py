import io
import json
import re

import pytest

import florilegium as fl
from tests.editions import edition
from tests.library import HOMILY, SECTIONS, VERSES, found, homily, suggest
from tests.scripture import LORD, LUKE, MATTHEW, TREASURE, stock


@pytest.fixture
def ids(store, put):
    yield stock(store, put, TREASURE, LORD)
    assert fl.check(store) == []


def sources(store):
    return [entry.sources for entry in fl.entries(store, fl.quotations(store))]


def index(store, **options):
    books = fl.scripture_index(store, fl.quotations(store, **options)).books
    return [(book.name, entry.passage) for book in books for entry in book.entries]


def test_a_parallel_is_a_second_source_and_each_has_its_kind_and_place(store, ids, run):
    fl.validate(store, ids[0])
    run("add", "Homily 1 w8-13", "Mt 12:35", "--valid", "--kind", "allusion")
    assert sources(store)[0] == "Luke 6:45; cf. Matt 12:35"
    matthew = fl.quotations(store, against="Mt")[0].id
    run("order", matthew, ids[0])
    run("kind", matthew, "altered")
    assert "Matt 12:35; Luke 6:45" in run("quotations").out
    for expected in ("cf. Matt 12:35; Luke 6:45", "Luke 6:45; cf. Matt 12:35"):
        run("undo", matthew)
        assert sources(store)[0] == expected
    assert len(fl.quotations(store, states="valid")) == 2
    assert "not on the same words" in run("order", *ids, status=1).err


def test_several_sources_in_one_line_keep_their_order(store, ids):
    fl.add(store, "Homily 2 w13-16", "Lk 6, 44; Ps 9, 2; cf. 22, 1; Mt 12, 34")
    assert sources(store)[-1] == "Luke 6:44; Ps 9:2; cf. Ps 22:1; cf. Matt 12:34"


def test_adding_again_with_another_kind_changes_the_kind(store, ids):
    fl.validate(store, ids[0])
    assert fl.add(store, ids[0], "Lk 6:45", kind="altered").kind == "altered"
    assert [each.after for each in fl.undo(store, ids[0], verdict=True)] == ["suggested"]
    assert fl.quotation(store, ids[0]).kind == "altered"


def test_a_join_is_in_the_history_and_is_undone_even_in_a_later_text(store, put, ids, run):
    fl.validate(store, ids)
    joined = json.loads(run("join", *ids, "--format", "json").out)
    assert (joined["state"], joined["quoting"]["text"].count("…")) == ("valid", 1)
    assert index(store) == [("Luke", "6:45-46")]
    assert f"joined into {joined['id']}" in run("history", ids[0]).out
    assert "took its place" in run("reject", ids[0], status=1).err
    assert suggest(store, TREASURE, LORD, sources=(LUKE.whole,)).ids == (joined["id"],) * 2
    put(homily({"0": "προοίμιον"} | SECTIONS), replace=True)
    run("undo", joined["id"])
    assert [(each.id, each.state, each.quoting.start) for each in fl.quotations(store, states=fl.State)] == [
        (ids[0], "valid", "1.8"),
        (ids[1], "valid", "2.4"),
    ]


def test_a_split_divides_the_source_too_and_keeps_later_verdicts_from_being_undone_with_it(store, ids):
    first, second = fl.split(store, ids[1], "κύριε κύριε")
    assert [each.source.text for each in (first, second)] == ["τί δέ με καλεῖτε", "κύριε κύριε"]
    fl.reject(store, second)
    with pytest.raises(fl.RefusedError, match="Undo that first"):
        fl.undo(store, first)
    fl.undo(store, second.id)
    fl.undo(store, first)
    assert [each.id for each in fl.quotations(store, states=fl.State)] == list(ids)


def test_what_cannot_be_joined_or_split_is_refused(store, ids):
    psalm = fl.add(store, "Homily 2 w14-16", "Ps 22:1")
    fl.reject(store, ids[0])
    attempts = {
        "different texts": lambda: fl.join(store, [ids[1], psalm]),
        "no one rejects": lambda: fl.join(store, ids),
        "two quotations or more": lambda: fl.join(store, [ids[1], ids[1]]),
        "stands 2 times": lambda: fl.split(store, ids[1], "κύριε"),
        "must begin inside": lambda: fl.split(store, ids[1], "Homily 1 w2"),
    }
    for cause, attempt in attempts.items():
        with pytest.raises(fl.RefusedError, match=cause):
            attempt()
    assert len(fl.quotations(store, states=fl.State)) == 3


def test_a_source_that_is_not_loaded_is_in_the_index_and_is_linked_when_it_is(store, ids, run, tmp_path):
    hebrews = fl.add(store, "Homily 1 w1-3", "Gospel of the Hebrews fr. 2", valid=True)
    fl.add(store, "Homily 1 w4-5", "Eur. fr. 2; cf. unloaded: Gen 1:1", valid=True)
    assert "unloaded:" in run("add", "Homily 1 w4-5", "Didache 9.5", status=1).err
    cited = [("Genesis", "1:1"), ("Eur.", "fr. 2"), ("Gospel of the Hebrews", "fr. 2")]
    assert index(store, states="valid") == cited
    assert "not loaded" in run("quotations").out
    assert "Eur. fr. 2" in run("export", "--format", "html").out

    (path := tmp_path / "hebrews.txt").write_text("ἄρτι ἔλαβέ με\n\nἡ μήτηρ μου τὸ ἅγιον πνεῦμα", encoding="utf-8")
    (play := tmp_path / "play.txt").write_text("εἴθ᾽ ὤφελ᾽ Ἀργοῦς\n\nμὴ διαπτάσθαι σκάφος", encoding="utf-8")
    run("load", path, "--title", "Gospel of the Hebrews")
    run("load", play, "--title", "Medea", "--author", "Euripides")
    linked = fl.quotation(store, hebrews.id)
    assert (linked.state, linked.source.text) == ("valid", "ἡ μήτηρ μου τὸ ἅγιον πνεῦμα")
    assert index(store, states="valid") == [*cited[:2], ("Gospel of the Hebrews", "2")]
    run("remove", "Gospel of the Hebrews", "--force")
    assert index(store, states="valid") == cited


def test_one_verdict_for_all_that_a_filter_selects_after_the_count_and_undone_as_one(store, ids, run, monkeypatch):
    psalm = fl.add(store, "Homily 2 w14-16", "Ps 22:1").id
    monkeypatch.setattr("sys.stdin", io.StringIO("\ny\n"))
    assert "3 quotations: 1 refinable, 2 suggested." in run("validate", "--in", "Homily", status=1).err
    assert fl.quotations(store, states="valid") == []
    step = re.search(r"undo (s\w+)", run("validate", "--in", "Homily").out)[1]
    fl.undo(store, psalm)
    fl.reject(store, psalm)
    run("undo", step)
    assert [each.state for each in fl.quotations(store, states=fl.State)] == ["suggested", "suggested", "invalid"]
    assert "left to undo" in run("undo", step, status=1).err
    run("reject", "--max-score", 0.7, "--yes")
    assert [each.id for each in fl.quotations(store)] == [ids[0]]
    assert "either" in run("reject", status=1).err


def test_a_rejection_holds_in_a_bible_that_numbers_the_verse_otherwise(store, put, ids):
    fl.reject(store, ids[1])
    fl.remove(store, LUKE.urn, force=True)
    put(other := edition("bible.luke.second", {"6.47": VERSES["6.46"], "6.48": VERSES["7.1"]}, book="LUK"))
    suggest(store, found("τί δέ με καλεῖτε κύριε", source=other), sources=(other.whole, MATTHEW.whole))
    assert [each.state for each in fl.quotations(store, HOMILY.urn, states=fl.State)] == ["invalid"]
