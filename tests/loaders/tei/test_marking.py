import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from florilegium.loaders.tei.marking import Marking, mark_quotations
from florilegium.schema.errors import InputError
from florilegium.schema.spans import Span
from tests.sources import document, part, section, source, tei, units

REF = '<ref cRef="NA:Jn:1:1"/>'


def marked(file, *markings, **options):
    return mark_quotations(source(file), document(file, **options).text, markings)


def john(*spans, allusion=False):
    return Marking([Span(*span) for span in spans], "NA:Jn:1:1", allusion)


@pytest.mark.parametrize(
    ("before", "marking", "after"),
    [
        ("α &amp; «β\r\n&#947;», δ", john((1, 3)), f"α &amp; «<quote>β\r\n&#947;{REF}</quote>», δ"),
        ("α β", john((0, 1), allusion=True), f'<seg type="allusion">α{REF}</seg> β'),
        ("<w >α</w><w n='>'>β</w><w>γ</w>", john((0, 2)), f"<quote><w >α</w><w n='>'>β</w>{REF}</quote><w>γ</w>"),
        ("α <!-- <p> --><note>ω</note> β", john((0, 2)), f"<quote>α <!-- <p> --><note>ω</note> β{REF}</quote>"),
        (
            "α <hi>β γ</hi>",
            john((0, 2)),
            '<quote xml:id="quotation1-1" next="#quotation1-2">α</quote> '
            f'<hi><quote xml:id="quotation1-2" prev="#quotation1-1">β{REF}</quote> γ</hi>',
        ),
        ("α <quote>β γ.</quote>", john((1, 3)), f"α <quote>β γ.{REF}</quote>"),
        (f"α <quote>β γ{REF}</quote>", john((0, 2)), f"α <quote>β γ{REF}</quote>"),
    ],
)
def test_only_the_marks_are_added(before, marking, after):
    assert marked(section(before), marking) == section(after).encode()


def test_a_discontinuous_quotation_has_linked_parts():
    copy = marked(section("ἐν φησίν ἀρχῇ"), john((0, 1), (2, 3))).decode()
    assert re.findall(r"<quote[^>]*>(\w+)", copy) == ["ἐν", "ἀρχῇ"]
    assert copy.count("cRef=") == 1


def test_a_reference_stays_text():
    copy = marked(section("α"), Marking([Span(0, 1)], '1"/><x a="&'))
    assert document(copy).marked[0].reference == '1"/><x a="&'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_encoding_is_kept(encoding):
    assert marked(section("α β").encode(encoding), john((1, 2))) == section(f"α <quote>β{REF}</quote>").encode(encoding)


def test_beta_code_is_marked_as_it_stands():
    copy = marked(section("e)n a)rxh=| h)=n"), john((1, 2)))
    assert copy == section(f"e)n <quote>a)rxh=|{REF}</quote> h)=n").encode()


def test_other_files_are_refused():
    text = document(section("α β")).text
    with pytest.raises(InputError, match="no longer has the stored words"):
        mark_quotations(source(section("α γ")), text, [])
    with pytest.raises(InputError, match="is not TEI"):
        mark_quotations(source("α β", "text.txt"), text, [])


TANGLED = tei(
    part(1, "<p>α <hi>β <persName>γ</persName></hi> δ<add>ε</add> <app><lem>ζ η</lem><rdg>ω</rdg></app> θ-</p>")
    + part(2, '<p>ι κ<pb n="2" break="no"/> λ <corr>μ</corr><sic>ω</sic> <said>ν <l>ξ ο</l></said> π</p>')
)
SPANS = st.tuples(st.integers(0, 12), st.integers(1, 13)).map(lambda pair: Span(pair[0], min(13, sum(pair))))


@given(st.lists(SPANS, max_size=5))
def test_the_copy_reads_as_the_same_words_with_those_quotations(spans):
    markings = [Marking([span], f"NA:Jn:1:{number}") for number, span in enumerate(spans)]
    copy = marked(TANGLED, *markings)
    assert re.sub(r"</?quote[^>]*>|<ref [^>]*>", "", copy.decode()) == TANGLED
    assert units(document(copy)) == units(document(TANGLED))
    assert {mark.reference: [mark.span] for mark in document(copy).marked} == {m.reference: m.spans for m in markings}
    assert marked(copy, *markings) == copy


def test_the_same_words_may_have_several_sources_in_their_order():
    spans = [Span(0, 1)]
    sources = (
        Marking(spans, "NA:Mk:10:25"),
        Marking(spans, "NA:Lk:18:25", True),
        Marking(spans, "Eur. fr. 638", is_label=True),
    )
    copy = marked(section("α"), *sources)
    pointers = (
        '<ref cRef="NA:Mk:10:25"/><ref cRef="NA:Lk:18:25" type="cf"/><ref source="Eur._fr._638" n="Eur. fr. 638"/>'
    )
    assert copy == section(f"<quote>α{pointers}</quote>").encode()
    assert [(mark.reference, mark.allusion) for mark in document(copy).marked] == [source[1:3] for source in sources]
    assert marked(copy, *sources) == copy


def test_each_reference_names_the_declaration_that_the_file_has_for_it():
    declarations = "".join(f'<refsDecl xml:id="{name}"/>' for name in ("biblical", "pta", "perseus"))
    references = "NA:Jn:1:1", "urn:cts:pta:pta0001.pta001.a:1", "urn:cts:greekLit:tlg0012.tlg001.a:1.1"
    copy = marked(
        tei(part(1, "<p>α</p>"), declaration=declarations), *(Marking([Span(0, 1)], each) for each in references)
    )
    assert re.findall(r'decls="#(\w+)"', copy.decode()) == ["biblical", "pta", "perseus"]


@pytest.mark.parametrize(
    ("before", "marking", "after"),
    [
        ("<cit><q>α</q></cit>", john((0, 1), allusion=True), f'<cit><q><seg type="allusion">α{REF}</seg></q></cit>'),
        ("α <bibl>β</bibl>", john((0, 2)), f"<quote>α <bibl>β</bibl>{REF}</quote>"),
        ("<bibl>α β</bibl>", john((0, 1)), f"<bibl><seg><quote>α{REF}</quote></seg> β</bibl>"),
    ],
)
def test_a_mark_stands_only_where_the_tei_allows_it(before, marking, after):
    assert marked(section(before), marking) == section(after).encode()
