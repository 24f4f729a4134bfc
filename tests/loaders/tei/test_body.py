import pytest

from florilegium.schema.errors import InputError
from tests.sources import document, left_out, part, reading, section, tei, units, words


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("λό<add>γ</add>ος <supplied>ἐ</supplied>ν <hi>Θ</hi>εῷ [ἐν] ⟨δὲ⟩", "λόγος ἐν Θεῷ ἐν δὲ"),
        ('λό\n <lb break="no"/>\n γος', "λόγος"),
        ('λό-\n<pb n="2"/><note>sic</note> <lb/>γος', "λόγος"),
        ('λό-<note>sic</note>γος λό<pb n="2"/>γος καὶ<lb/>θεός', "λόγος λόγος καὶ θεός"),
        ('λό <note>sic</note> <pb n="2" break="no"/> <lb break="no"/>γος', "λόγος"),
        ("<app><rdg>β</rdg><lem>α <app><lem>γ</lem><rdg>δ</rdg></app></lem></app>", "α γ"),
        ("<app><rdgGrp><lem>α</lem><rdg>β</rdg></rdgGrp></app> <app><rdg>γ</rdg><rdg>δ</rdg></app>", "α γ"),
        ('α <app><lem/><rdg>β</rdg></app> <app><rdg type="addition">γ</rdg></app>', "α"),
        ("<choice> <sic>λογς</sic> <corr>λόγος</corr> </choice>", "λόγος"),
        ("<choice><abbr>θς</abbr><expan>θεός</expan></choice> <sic>λογς</sic>", "θεός λογς"),
        ("<corr>λόγος</corr><sic>λογς</sic>", "λόγος"),
        ("ὁ <del>δὲ</del> <surplus>ὁ</surplus> λόγ<subst> <del>α</del> <add>ο</add> </subst>ς", "ὁ λόγος"),
        ("ὁ <note>σχόλιον</note> <bibl>Jo 1, 1</bibl> <!-- ἄλλως --> λόγος <?x y?>", "ὁ λόγος"),
        ("ἐν <bibl>Ψαλμοῖς</bibl> λέγει", "ἐν Ψαλμοῖς λέγει"),
        ("<w>ὁ</w><w>λόγος</w><pc>,</pc><w>καὶ</w>", "ὁ λόγος καὶ"),
        ("<speaker>Σωκράτης</speaker><l>ὁ</l><l>λόγος</l> κα<gap/>ος", "ὁ λόγος κα ος"),
    ],
)
def test_reading_text(markup, expected):
    assert words(document(section(markup))) == expected


def test_punctuation_is_kept_and_layout_is_not():
    read = document(section("\n «<w>Ὁ</w>\n  <w>λόγος</w>\n <pc>,</pc> <quote>φησί\n</quote>.»\n"))
    assert read.text.quote(read.whole.spans) == "«Ὁ λόγος, φησί.»"


def test_a_split_word_is_cited_where_it_starts():
    read = document(tei(part(1, "<p>ὁ λό-</p>") + part(2, "<p>γος ἦν</p>")))
    assert units(read) == {"1": "ὁ λόγος", "2": "ἦν"}


def test_prefaces_and_the_title_are_not_text():
    preface = '<div type="praefatio" xml:lang="deu"><p>Der Text λόγος</p></div>'
    latin = '<div type="textpart" n="praef" xml:lang="lat"><p>Lectori salutem</p></div>'
    body = f"<head>ΛΟΓΟΣ</head>{latin}" + part(1, "<head>Caput</head><head>περὶ ἀρχῆς</head><p>ἐν ἀρχῇ ἦν ὁ λόγος</p>")
    assert units(document(tei(body, before=preface))) == {"1": "περὶ ἀρχῆς ἐν ἀρχῇ ἦν ὁ λόγος"}


def test_a_translation_is_left_out_with_a_note():
    read = reading(section("In the beginning was the word").replace('xml:lang="grc"', 'xml:lang="eng"'))
    assert not read.documents
    assert "neither Greek nor Latin" in read.notes[0]


P4 = """<?xml version="1.0"?>
<!DOCTYPE TEI.2 PUBLIC "-//TEI P4//DTD Main DTD Driver File//EN" "{dtd}" [
<!ENTITY % Prose SYSTEM "{dtd}"> %Prose;
<!ENTITY word "{word}"> <!ENTITY secret SYSTEM "{secret}">
]>
<TEI.2><teiHeader><fileDesc><titleStmt><title>Oratio</title>&responsibility;</titleStmt></fileDesc>
<profileDesc><langUsage><language id="greek">Greek</language></langUsage></profileDesc></teiHeader>
<text><body><div1 type="book" n="1"><div2 type="chapter" n="2"><p>{text}</p></div2></div1></body></text></TEI.2>"""


def test_p4_loads_without_reading_its_dtd_or_any_external_entity(tmp_path):
    dtd, secret = tmp_path / "tei.dtd", tmp_path / "secret.txt"
    dtd.write_text("not a DTD, so reading it would fail")
    secret.write_text("μυστήριον", encoding="utf-8")
    read = reading(P4.format(dtd=dtd.as_uri(), secret=secret.as_uri(), word="λόγος", text="ὁ &word;&mdash;ἦν &secret;"))
    [loaded] = read.documents
    assert units(loaded) == {"1.2": "ὁ λόγος ἦν"}
    assert loaded.text.gaps[2] == "—"
    assert any("external file" in note for note in read.notes)


def test_beta_code_is_converted_when_the_header_says_greek():
    text = "*)en a)rxh=| h)=n o( lo/gos, kai\\ ko/s<add>m</add>os"
    assert words(document(P4.format(dtd="none", secret="none", word="", text=text))) == "Ἐν ἀρχῇ ἦν ὁ λόγος καὶ κόσμος"


def test_a_broken_file_is_named_with_its_line_and_cause():
    with pytest.raises(InputError, match=r"^text.xml, line 5: is not well-formed XML: .*mismatch"):
        reading(section("<hi>λόγος"))


@pytest.mark.parametrize(
    ("markup", "kind"),
    [
        ('ὁ <app to="#a"><rdg>νόμος</rdg></app>λόγος<anchor xml:id="a"/>', "apparatus"),
        ('<anchor xml:id="a"/>ὁ λόγος<app from="#a"><lem>ὁ λόγος</lem><rdg>νόμος</rdg></app>', "apparatus"),
        ("<said><label>Σωκράτης</label> ὁ λόγος</said>", "speaker"),
        ("<label>ΣΩ.</label> ὁ λόγος", "speaker"),
        ("ὁ λό[fol. 51]γος", "page_mark"),
        ("ὁ λόγος [voy. ch. suivant]", "remark"),
        ("ὁ λόγος [cf. VII, 13]", "reference"),
        ("ὁ λόγος</p><p>Das ist die Rede.", "other_language"),
        ("ὁ λόγος und das ist die Rede", "other_language"),
        ('ὁ λόγος <foreign xml:lang="en">sic</foreign>', "other_language"),
    ],
)
def test_what_is_not_the_authors_is_left_out_and_counted(markup, kind):
    file = section(f"ἐν ἀρχῇ ἦν {markup}")
    assert (words(document(file)), left_out(file)) == ("ἐν ἀρχῇ ἦν ὁ λόγος", {kind: 1})


def test_an_authors_own_brackets_are_text():
    latin = section("dicit (ut ait Paulus) Leo (Leo III) et [Christus]").replace('"grc"', '"lat"')
    assert words(document(latin)) == "dicit ut ait Paulus Leo Leo III et Christus"


def test_a_verse_that_is_surplus_can_still_be_cited():
    assert units(document(tei('<l n="1">α</l><l n="2"><surplus>β</surplus></l>'))) == {"1": "α", "2": "β"}


def test_quotations_and_italics_are_set_off():
    marked = '<head><hi rend="italic">α</hi></head><p>β <q>γ <quote>δ</quote></q> ε '
    marked += '<hi rend="italic">ζ</hi> <hi rend="bold">η</hi></p>'
    assert document(tei(part(1, marked))).set_off == ((2, 4), (5, 6))
    assert not document(section('<hi rend="italic">α β γ</hi>')).set_off
