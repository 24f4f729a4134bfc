import json

import pytest

from florilegium.api.quotations import decisions as verdicts
from florilegium.api.quotations.entries import add
from florilegium.api.quotations.excerpts import LONGEST_EXCERPT, Role, excerpt, excerpts
from florilegium.api.quotations.listing import quotations
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.spans import Span
from tests.editions import edition
from tests.library import HOMILY, SECTIONS, VERSES, homily
from tests.scripture import LORD, LUKE, TREASURE, stock


def test_filters(store, put):
    treasure, lord = stock(store, put, TREASURE, LORD)
    psalm = add(store, "Homily 2 w14-16", "Ps 22:1").id
    put(edition("bible.luke.second", {"6.45": "ἄλλως", "6.46": VERSES["6.46"]}, book="LUK"), collection="other")

    def ids(*arguments, **options):
        return [each.id for each in quotations(store, *arguments, **options)]

    assert ids() == ids("Preacher", "bible") == [treasure, lord, psalm]
    assert ids("Homily 2") == [lord, psalm]
    assert ids("Lk") == ids([]) == []
    assert ids(None, "NT") == ids(None, "other") == [treasure, lord]
    assert ids(None, "Lk 6:46") == ids(None, "[second] Lk 6:46") == [lord]
    assert ids(None, ["Ps 23:1", "Lk 6:45"], numbering="english") == [treasure, psalm]
    assert ids(min_score=0.8) == [treasure, psalm]
    assert ids(states="suggested", max_score=0.8) == [lord]
    verdicts.reject(store, treasure)
    verdicts.validate(store, lord)
    assert ids(min_score=0.8) == [lord, psalm]
    assert ids(states="invalid") == [treasure]
    with pytest.raises(UnresolvedError):
        ids("Nowhere")


def test_the_command_shows_both_texts_at_any_granularity(store, put, run):
    stock(store, put, TREASURE, LORD)
    shown = run("quotations", "--limit", 1, "--context", 1).out
    assert "διττούς ⟪ἀγαθὸς ἄνθρωπος ἐκ τοῦ ἀγαθοῦ θησαυροῦ⟫ φησίν" in shown
    assert "καλεῖτε" not in shown
    assert "2 quotations: 2 suggested. The first 1 are shown" in shown
    for granularity, expected in {"word": "Luke 6:45 w2-7", "verse": "Luke 6:45", "work": "Luke"}.items():
        listed = json.loads(run("quotations", "--granularity", granularity, "--format", "json").out)
        assert listed[0]["source_reference"] == expected


def test_quotations_outlive_their_words_and_their_documents(store, put, run, tmp_path):
    treasure, lord = stock(store, put, TREASURE, LORD)
    verdicts.validate(store, [treasure, lord])
    put(homily({"2": SECTIONS["2"]}), replace=True)
    assert {each.id: each.lost for each in quotations(store, "Homily")} == {treasure: True, lord: False}
    assert "Left out because their words are gone from an edition: 1." in run("index").out
    run("remove", HOMILY.urn, "--force")
    assert f"[{HOMILY.urn}] 1.8-1.13" in [each.quoting_reference for each in quotations(store, HOMILY.urn, "Lk")]
    assert run("quotations").out.count("its words are gone") == 2
    assert run("export", "--format", "html").out.count('"quoting":[') == 2


def test_a_known_quotation_has_its_shared_words_marked(store, put):
    stock(store, put)
    [(quoting, _)] = excerpts(store, [add(store, "Homily 2 w3-7", "Lk 6:46")], context=1)
    assert quoting == [
        (Role.CONTEXT, "οὖν "),
        (Role.QUOTED, "ἀδελφοί "),
        (Role.SHARED, "τί δέ με καλεῖτε"),
        (Role.CONTEXT, " κύριε"),
    ]


def test_an_excerpt_says_what_it_leaves_out():
    apart = Passage(document=LUKE.urn, spans=(Span(0, 1), Span(9, 10)))
    assert "".join(text for _, text in excerpt(LUKE, apart, (), 1)) == "ἕκαστον γὰρ … ὁ ἀγαθὸς ἄνθρωπος"
    long = edition("a.long.text", {"1.1": "λόγος " * (LONGEST_EXCERPT + 5)})
    [(role, text)] = excerpt(long, long.whole, ())
    assert (role, text.count("λόγος"), text.endswith("… (5 more)")) == (Role.QUOTED, LONGEST_EXCERPT, True)
