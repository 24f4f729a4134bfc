import zipfile

import pytest

import florilegium as fl
from tests.conftest import EMPTY
from tests.library import HOMILY, SECTIONS, found, homily, know
from tests.scripture import LORD, LUKE, MATTHEW, PSALMS, TREASURE, stock


@pytest.fixture
def begin(store, put):
    """Start again as a colleague who has loaded and detected the same, under ids of his own."""

    def begin(*finds):
        store.write(EMPTY)
        return stock(store, put, *finds)

    return begin


def states(store):
    return [(each.source.units[0], each.state, each.disagreement) for each in fl.quotations(store, states=fl.State)]


@pytest.mark.parametrize(("send", "take"), [("share", "merge"), ("backup", "restore")])
def test_agreements_join_and_a_disagreement_is_in_no_index_until_it_is_settled(store, begin, run, tmp_path, send, take):
    def sent(name):
        run(send, *(["--in", "Homily", "-o"] if send == "share" else []), path := tmp_path / name)
        return path

    fl.validate(store, begin(TREASURE, LORD), by="anna")
    hers = sent("anna.zip")
    treasure, lord = begin(TREASURE, found("με καλεῖτε κύριε", source=LUKE))
    fl.validate(store, treasure, by="bruno")
    fl.reject(store, lord, by="bruno", note="a formula")
    assert "Disputed: 1." in run(take, hers).out
    assert states(store) == [("6.45", "valid", None), ("6.46", "disputed", "anna: valid; bruno: invalid")]
    assert "anna: valid; bruno: invalid" in run("quotations", "--state", "disputed").out
    printed = run("index", "--state", "all").out
    assert ("6:46" in printed, "disagreement on them is settled: 1" in printed) == (False, True)
    assert "quotations 0, decisions 0" in run(take, hers).out

    fl.validate(store, lord, by="bruno")
    settled = sent("settled.zip")
    begin()
    for file in (hers, settled, hers):
        run(take, file)
    assert states(store) == [("6.45", "valid", None), ("6.46", "valid", None)]
    assert fl.check(store) == []


def test_two_files_give_the_same_in_either_order(store, begin, tmp_path):
    treasure, lord = begin(TREASURE, LORD)
    fl.join(store, [treasure, fl.validate(store, [treasure, lord], by="anna")[1].quotation], by="anna")
    fl.add(store, "Homily 2 w14-16", "Eur. fr. 1", valid=True, by="anna")
    fl.share(store, "Homily", hers := tmp_path / "anna.zip")
    treasure, lord = begin(TREASURE, LORD)
    fl.validate(store, treasure, by="bruno")
    fl.reject(store, lord, by="bruno")
    fl.add(store, "Homily 2 w14-16", "Eur fr. 1", kind="allusion", by="bruno")
    fl.share(store, "Homily", his := tmp_path / "bruno.zip")

    def after(*files):
        begin(TREASURE, LORD)
        for file in files:
            fl.merge(store, file)
        assert fl.check(store) == []
        found = fl.quotations(store, states=fl.State)
        return [
            (each.quoting.text, each.state, each.kind, [one.id for one in fl.history(store, each)]) for each in found
        ]

    assert after(hers, his) == after(his, hers) == after(his, hers, his, hers)
    assert [each.quoting.text for each in fl.quotations(store, states="valid")] == ["ὁ σωτὴρ ἡμῶν"]


def test_the_file_holds_nothing_else_of_hers(store, put, begin, tmp_path):
    treasure, lord = begin(TREASURE, LORD)
    put(diary := homily({"1": "μυστικὸν κείμενον τί δέ με"}, "preacher.diary.first"), collection="unpublished")
    fl.validate(store, [treasure, lord], note="for him")
    fl.annotate(store, lord, "about the second section")
    fl.add(store, "Diary 1 w3-5", "Lk 6:46", valid=True, note="private")
    fl.add_nonquote(store, "εἰς τοὺς αἰῶνας")
    fl.alias(store, "Homily", "Pet name")

    def shared(selection):
        fl.share(store, selection, path := tmp_path / f"{len(selection)}.zip")
        with zipfile.ZipFile(path) as archive:
            return archive.namelist(), b"".join(map(archive.read, archive.namelist())).decode(errors="replace")

    members, everything = shared("Homily")
    assert (len(members), "for him" in everything) == (3, True)
    secrets = ("μυστικὸν", diary.urn, "private", "unpublished", "αἰῶνας", "Pet name", MATTHEW.urn, PSALMS.urn)
    assert [each for each in secrets if each in everything] == []
    members, everything = shared("Homily 1")
    assert (len(members), "for him" in everything, "second section" in everything) == (2, True, False)


def test_work_finds_its_words_in_his_text_under_any_name_or_brings_the_text(store, put, begin, tmp_path):
    fl.validate(store, begin(TREASURE, LORD))
    fl.share(store, "Homily", file := tmp_path / "anna.zip")
    for his, starts in {
        None: ["1.8", "2.4"],
        homily(name="preacher.renamed.first"): ["1.8", "2.4"],
        homily(SECTIONS | {"2": "ναὶ " + SECTIONS["2"]}): ["1.8", "2.5"],
    }.items():
        store.write(EMPTY)
        put(LUKE, *filter(None, [his]))
        assert fl.merge(store, file).documents == (his is None)
        assert [(each.quoting.document, each.quoting.start) for each in fl.quotations(store, states="valid")] == [
            ((his or HOMILY).urn, start) for start in starts
        ]
    store.write(EMPTY)
    assert fl.merge(store, file).lost == 2
    put(LUKE)
    assert [each.lost for each in fl.quotations(store)] == [False, False]
    assert fl.check(store) == []


def test_check_reports_contradictory_verdicts(store, begin, run):
    (treasure,) = begin(TREASURE)
    (twin,) = know(store, found("ἀγαθὸς ἄνθρωπος ἐκ", source=LUKE), TREASURE).ids[:1]
    fl.validate(store, treasure)
    fl.reject(store, twin)
    assert f"Contradictory verdicts on the same words (1): {treasure} and {twin}" in run("check", status=1).out
