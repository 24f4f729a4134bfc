import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

import florilegium as fl
from florilegium.reports.notebook.views import MOST_ITEMS
from florilegium.schema.value import Value
from tests.library import GOSPEL, HOMILY, LORD, TREASURE, found, homily, know, suggest
from tests.styles import model_file, written

TYPED = "<script>x</script>[bold]&amp;$a$"


def page(result):
    shown = html.fromstring(fl.to_html(result))
    shown.remove(shown.find("style"))
    return shown


def test_shared_words_are_marked_with_no_store_open(store, put):
    put(GOSPEL, HOMILY)
    know(store, found("ὁ κύριος οἶδε διττούς ἀγαθὸς ἄνθρωπος", "ἀγαθὸς ἄνθρωπος ἐκ", score=None))
    with fl.connect() as other:
        chosen = fl.quotations(other)
    cells = page(chosen).xpath("//tr[2]/td")
    assert [cell.xpath("strong/text()") for cell in cells] == [["ἀγαθὸς", "ἄνθρωπος"]] * 2
    assert [cell.text_content() for cell in cells] == [chosen[0].quoting.text, chosen[0].source.text]


def test_results_of_every_kind_show_their_content_and_users_text_stays_text(store, put):
    shared = "ἀγαθὸς ἄνθρωπος ἐκ τοῦ ἀγαθοῦ θησαυροῦ"
    sermon = homily({"1": f"οἶδε διττούς {TYPED} {shared}"})
    put(GOSPEL, sermon)
    ids = suggest(store, found(f"{TYPED} {shared}", f"ὁ {shared}", quoting=sermon), searched=[sermon.whole]).ids
    fl.correct(store, HOMILY.urn, title=TYPED)
    results = [
        fl.show(store, HOMILY.urn),
        fl.quotations(store),
        fl.validate(store, ids[0], note=TYPED) and fl.quotation(store, ids[0]),
        fl.list_documents(store),
        fl.scripture_index(store, fl.quotations(store)),
        fl.apparatus(store, fl.quotations(store)),
        fl.search(store, "διττούς"),
        fl.compare(store, "Gospel 6.45"),
        fl.entries(store, fl.quotations(store)),
        fl.query(store, "who-quotes", "Gospel 6.45"),
    ]
    for result in results:
        assert TYPED in page(result).text_content()
        assert not page(result).xpath("//script")
    assert "θησαυροῦ" in page(fl.suggest(store, f"{HOMILY.urn}:1", "Gospel")).xpath("//strong/text()")
    assert fl.show(store, "Gospel 6.45")._repr_html_() == fl.to_html(fl.show(store, "Gospel 6.45"))


def test_a_result_with_plots_shows_them_and_writes_no_file(store, put, tmp_path, monkeypatch):
    put(*(written(author, work, 2200) for author in (20, 21) for work in (0, 1)))
    model = model_file(tmp_path)
    (groups := tmp_path / "groups.csv").write_text("group,text\na,Work20x0\na,Work20x1", encoding="utf-8")
    results = fl.authorship_rolling(store, "Work20x0", model=model), fl.authorship_study(store, groups, model)
    monkeypatch.chdir(tmp_path)
    before = set(tmp_path.iterdir())
    assert all(page(result).xpath("//img") for result in results)
    assert set(tmp_path.iterdir()) == before


class Finding(Value):
    """A kind of result that has no report."""

    remark: str
    parts: tuple["Finding", ...] = ()


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.text("<>&\"'/[]$:ab λ", min_size=1).filter(str.strip))
def test_a_result_with_no_report_shows_its_fields_as_text(remark):
    shown = page(Finding(remark="outer", parts=(Finding(remark=remark),)))
    assert shown.xpath("//table//table//td")[0].text_content() == remark


def test_a_long_list_says_that_it_is_cut():
    shown = page([Finding(remark="again")] * 1200).text_content()
    assert shown.count("again") == MOST_ITEMS
    assert "first 50 of 1,200" in shown


def test_importing_in_ipython_shows_lists_of_results_only_and_stays_light(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    script = """
import sys
from IPython import InteractiveShell
format = InteractiveShell.instance().display_formatter.format
import florilegium as fl
assert not {"pydantic", "rich", "pandas", "neo4j"} & set(sys.modules)
line = fl.Line(unit="1", text="word")
assert ["text/html" in format(each)[0] for each in (line, [line], (line,), [], [1], [line, 1])] == [1, 1, 1, 0, 0, 0]
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_list_becomes_a_dataframe(store, put, monkeypatch):
    put(GOSPEL, HOMILY)
    suggest(store, TREASURE, LORD)
    frame = fl.dataframe(fl.quotations(store))
    assert list(frame["source_units"]) == [["6.45"], ["6.46"]]
    assert (list(frame["state"]), frame["score"].sum()) == (["suggested"] * 2, pytest.approx(1.8))
    assert list(fl.dataframe(fl.query(store, "most-quoted", "Preacher"))["quotations"]) == [2]
    assert fl.dataframe([]).empty
    with pytest.raises(fl.RefusedError, match=r"\.hits"):
        fl.dataframe(fl.search(store, "κύριε"))
    with pytest.raises(fl.RefusedError, match="list of"):
        fl.dataframe("Luke")
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(fl.RefusedError, match="pip install pandas"):
        fl.dataframe([])
