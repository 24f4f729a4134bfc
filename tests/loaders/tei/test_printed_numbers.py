from florilegium.loaders.tei.marking import Marking, mark_quotations
from florilegium.schema.spans import Span
from tests.sources import document, marks, source, tei, units

MIGNE = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>Moralia</title>
<author>Gregorius I<date>540-604</date></author></titleStmt>
<seriesStmt><title>Patrologia Latina, vol. 76</title></seriesStmt></fileDesc></teiHeader><text><body>
<div1><head>Pars quarta</head><head>LIBER DECIMUS SEPTIMUS.</head><pb n="0009A"/>
<div2><head>CAPUT IV. <hi>De humilitate.</hi></head><p>5. Dicit <emph>534</emph> enim:
<hi>Beati pauperes <note>(Matth. V, 3)</note></hi>.</p><p>Et iterum: <hi>Beati mites</hi> <note>(Ibid., 4)</note>.</p>
<p><hi>Summa capitis.</hi> --6. Ut <pb n="0010A"/> supra <note>(Num. 5)</note> diximus.</p></div2>
<div2><head>CAPUT V.</head><p><hi>Summa.</hi></p>
<div3><head>7.</head><p>Finis <note>(al. fines)</note>.</p></div3></div2>
</div1></body></text></TEI>"""


def test_migne_is_cited_by_the_printed_numbers_and_has_only_the_authors_words():
    read = document(MIGNE)
    assert units(read) == {
        "17.4.5": "Dicit enim Beati pauperes Et iterum Beati mites",
        "17.4.6": "Ut supra diximus",
        "17.5.7": "Finis",
    }
    assert marks(read) == [("Beati pauperes", "Matth. V, 3"), ("Beati mites", "Matth. V, 4")]
    assert list(units(read, "column")) == ["9A", "10A"]
    metadata = read.metadata
    assert (metadata.author, metadata.not_before, metadata.not_after, metadata.migne) == (
        "Gregorius I",
        540,
        604,
        ("PL 76, 9-10",),
    )


def test_its_copy_is_marked_in_the_file_as_it_is():
    copy = mark_quotations(source(MIGNE), document(MIGNE).text, [Marking([Span(8, 9)], "NA:Jn:1:1")])
    assert copy.decode() == MIGNE.replace("Ut ", '<quote>Ut<ref cRef="NA:Jn:1:1"/></quote> ')


def test_other_editions_keep_their_headings_as_text():
    body = "<div><head>ΚΕΦΑΛΑΙΟΝ Δ΄</head><p>α</p></div><div><head>ΚΕΦΑΛΑΙΟΝ Ε΄</head><p>β</p></div>"
    assert units(document(tei(body))) == {"4": "ΚΕΦΑΛΑΙΟΝ Δ΄ α", "5": "ΚΕΦΑΛΑΙΟΝ Ε΄ β"}


def test_a_mark_leaves_the_numbers_of_the_sections_to_be_read():
    copy = mark_quotations(source(MIGNE), document(MIGNE).text, [Marking([Span(6, 12)], "NA:Jn:1:1")])
    assert units(document(copy)) == units(document(MIGNE))
