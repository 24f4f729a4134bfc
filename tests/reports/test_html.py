from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from rich.console import Group
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from florilegium.reports.html import as_html


def test_tables_and_emphasis_keep_their_meaning():
    table = Table("Work", Column("Words", justify="right"), title="Sizes")
    table.add_row(Text("Luke"), "19,446")
    page = html.fromstring(as_html(Group(Text.assemble(("Same author", "bold"), ". Sure."), table)))
    assert page.xpath("//p/strong/text()") == ["Same author"]
    assert [each.text_content() for each in page.xpath("//caption | //th | //td[@class='number']")] == [
        *("Sizes", "Work", "Words", "19,446")
    ]


@given(st.text("<>&\"'{}[]/biλ", min_size=1))
def test_text_stays_text(words):
    table = Table(words)
    table.add_row(Text(words))
    page = html.fromstring(as_html(Text(words), Panel(table, title=Text(words))))
    assert page.text_content() == words * 4
