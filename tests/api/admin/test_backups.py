import json
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import pytest

from florilegium.api.admin.backups import backup, restore
from florilegium.api.admin.integrity import check
from florilegium.api.quotations import decisions as verdicts
from florilegium.api.quotations.decisions import history
from florilegium.api.texts import catalogue
from florilegium.schema.errors import InputError
from florilegium.schema.lexicon import LemmaCorrection, Lexicon, Nonquote
from florilegium.schema.quotation import Alternative, State
from florilegium.store import lexicon
from florilegium.store.library import editions
from florilegium.store.quotations import quotation, quotations_in
from tests.conftest import EMPTY
from tests.library import (
    GOSPEL,
    HOMILY,
    LORD,
    SECTIONS,
    TREASURE,
    contents,
    found,
    gospel,
    homily,
    know,
    suggest,
    words,
)


@pytest.fixture
def ids(store, put):
    put(GOSPEL, HOMILY)
    parallel = Alternative(source=words(GOSPEL, "ἐκ τοῦ ἰδίου"), score=0.1, alignment=((9, 3),))
    ids = suggest(store, TREASURE.model_copy(update={"alternatives": (parallel,)}), LORD).ids
    verdicts.reject(store, ids[0], note="=SUM(A1)\n“no”")
    yield ids
    assert check(store) == []


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.zip"


def test_a_backup_restores_everything_into_an_empty_store(store, put, ids, file, run):
    gone, second = homily(name="preacher.sermon.first"), gospel(name="evangelist.gospel.second")
    put(gone, second, collection="more")
    verdicts.validate(store, know(store, found("τί δέ με", quoting=gone, score=None)).ids)
    catalogue.remove(store, gone.urn, force=True)
    catalogue.correct(store, "Homily", genre="sermon")
    catalogue.alias(store, "Homily", "Hom")
    catalogue.prefer(store, second.urn)
    lexicon.add_nonquote(store, Nonquote(words="εἰς τοὺς αἰῶνας", by="me", at=datetime.now(UTC)))
    lexicon.correct_lemma(store, LemmaCorrection(form="οἶδε", lemma="οἶδα", by="me", at=datetime.now(UTC)))

    def everything():
        return contents(store), quotations_in(store), [history(store, each) for each in ids], lexicon.lexicon(store)

    before = everything()
    assert "documents 3, quotations 3, decisions 2" in run("backup", file).out
    store.write(EMPTY)
    assert "documents 3, quotations 3, decisions 2" in run("restore", file).out
    assert everything() == before
    assert "documents 0, quotations 0, decisions 0" in run("restore", file).out
    put(HOMILY, replace=True)
    assert everything() == before


def test_restoring_undoes_nothing_newer_and_adds_what_is_later(store, ids, file, tmp_path):
    backup(store, file)
    verdicts.rebound(store, ids[1], quoting=words(HOMILY, "με καλεῖτε"))
    verdicts.validate(store, ids[1])
    later = contents(store)
    backup(store, tmp_path / "later.zip")
    restore(store, file)
    assert contents(store) == later
    store.write(EMPTY)
    restore(store, file)
    assert restore(store, tmp_path / "later.zip").decisions == 2
    assert contents(store) == later


def test_verdicts_return_to_a_corrected_edition_that_was_detected_anew(store, put, ids, file):
    backup(store, file)
    store.write(EMPTY)
    longer = homily({"praef": "εὐλόγησον πάτερ"} | SECTIONS)
    put(GOSPEL, longer)
    suggest(store, found("ἀγαθὸς ἄνθρωπος ἐκ", quoting=longer), searched=[longer.whole])
    restore(store, file)
    assert [(each.id, each.state) for each in quotations_in(store)] == [
        (ids[0], State.INVALID),
        (ids[1], State.SUGGESTED),
    ]
    assert quotation(store, ids[1]).quoting.passage == words(longer, "τί δέ με καλεῖτε κύριε κύριε")


@pytest.mark.parametrize(("verdict", "state"), [(verdicts.validate, "valid"), (verdicts.reject, "disputed")])
def test_two_stores_from_one_backup_agree_or_dispute(store, ids, file, tmp_path, verdict, state):
    backup(store, tmp_path / "start.zip")
    verdicts.validate(store, ids[1], by="first")
    backup(store, file)
    store.write(EMPTY)
    restore(store, tmp_path / "start.zip")
    verdict(store, ids[1], by="second")
    restore(store, file)
    assert [each.state for each in quotations_in(store)] == ["invalid", state]
    assert [each.by for each in history(store, ids[1])] == ["first", "second"]


def test_an_older_backup_brings_back_nothing_that_was_removed_since(store, ids, file, run):
    run("lexicon", "add-nonquote", "εἰς τοὺς αἰῶνας")
    run("lexicon", "correct-lemma", "οἶδε", "οἶδα")
    backup(store, file)
    run("lexicon", "remove-nonquote", "εις τους αιωνας")
    run("lexicon", "remove-correction", "οἶδε")
    verdicts.undo(store, ids[0])
    restore(store, file)
    assert (lexicon.lexicon(store), quotation(store, ids[0]).state) == (Lexicon(), "suggested")


def test_lost_words_and_the_corrections_of_a_removed_text_return_after_a_restore(store, put, ids, file):
    catalogue.correct(store, HOMILY.urn, title="De thesauro", not_before=390)
    catalogue.remove(store, HOMILY.urn, force=True)
    backup(store, file)
    store.write(EMPTY)
    restore(store, file)
    put(longer := homily({"praef": "εὐλόγησον πάτερ"} | SECTIONS))
    assert (editions(store)[1].title, editions(store)[1].not_before) == ("De thesauro", 390)
    assert quotation(store, ids[0]).quoting.passage == words(longer, "ἀγαθὸς ἄνθρωπος ἐκ τοῦ ἀγαθοῦ θησαυροῦ")
    assert store.read("MATCH (text:FormerText) RETURN text") == []


def test_a_backup_of_the_first_format_always_opens(store):
    """The file is never made anew: it stands for those that users keep."""
    restore(store, Path(__file__).with_name("backup-format-1.zip"))
    valid, known = quotations_in(store)
    assert (valid.state, valid.find, known.state) == (State.VALID, TREASURE, State.REFINABLE)
    assert [(step.by, step.note) for step in history(store, valid)] == [("reviewer", "sure")]
    assert [(each.genre, each.aliases) for each in editions(store)] == [(None, ()), ("sermon", ("Hom",))]
    assert check(store) == []


def test_a_backup_is_never_overwritten(store, ids, file, run):
    file.write_text("years of work")
    assert "Choose a new name" in run("backup", file, status=1).err
    assert file.read_text() == "years of work"


@pytest.mark.parametrize(
    ("member", "damage", "message"),
    [
        ("manifest.json", lambda data: json.dumps(json.loads(data) | {"format": 3}), "upgrade Florilegium"),
        ("quotations.jsonl", lambda data: data[:-40], "damaged"),
        (".packed", lambda data: data[:-4], "damaged"),
    ],
)
def test_a_damaged_or_newer_backup_restores_nothing(store, ids, file, tmp_path, member, damage, message):
    backup(store, file)
    with zipfile.ZipFile(file) as good, zipfile.ZipFile(tmp_path / "bad.zip", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, damage(good.read(name)) if name.endswith(member) else good.read(name))
    store.write(EMPTY)
    with pytest.raises(InputError, match=message):
        restore(store, tmp_path / "bad.zip")
    assert editions(store) == ()
