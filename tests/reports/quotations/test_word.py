import io
import zipfile

import docx
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from florilegium.reports.quotations.layout import Anchor, Layout, Note, Paragraph, printable
from florilegium.reports.quotations.word import write_word

ANY_TEXT = st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from("<>&\"' ]"), max_size=12)


@settings(max_examples=40)
@given(ANY_TEXT, ANY_TEXT, ANY_TEXT)
def test_any_text_stays_text(title, words, sources):
    note = Note("1", words, sources)
    pieces = [Anchor(0, note, is_end=False), words, Anchor(0, note, is_end=True)]
    write_word(file := io.BytesIO(), Layout(title, [], "la", [Paragraph("1", "lat", pieces)]))
    shown = [each.text for each in docx.Document(file).paragraphs]
    assert shown == [printable(title), "", f"1\N{EN SPACE}{printable(words)}"]
    footnote = etree.fromstring(zipfile.ZipFile(file).read("word/footnotes.xml"))[-1]
    assert "".join(footnote.itertext()) == printable(f" {words}] {sources}")
