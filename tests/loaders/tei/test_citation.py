import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sources import document, part, reading, section, tei, units


def milestone(unit, number):
    return f'<milestone unit="{unit}" n="{number}"/>'


def test_text_before_the_second_milestone_is_unit_one():
    first = f"{milestone('section', 1)}<p>α {milestone('subsection', 2)}β</p><p>γ {milestone('subsection', 3)}δ</p>"
    second = f"{milestone('section', 2)}<p>ε {milestone('subsection', 2)}ζ</p>"
    third = f"{milestone('section', 3)}<p>η</p>"
    read = document(tei("".join(part(n, text, "chapter") for n, text in enumerate((first, second, third), 1))))
    assert read.citation.levels == ("chapter", "subsection")
    assert units(read) == {"1.1": "α", "1.2": "β γ", "1.3": "δ", "2.1": "ε", "2.2": "ζ", "3.1": "η"}


def test_a_section_runs_on_across_chapters():
    body = milestone("section", 1) + part(1, f"α {milestone('section', 2)} β", "chapter")
    body += part(2, f"γ {milestone('section', 3)} δ", "chapter") + part(3, "ε", "chapter")
    assert units(document(tei(body))) == {"1.1": "α", "1.2": "β", "2.2": "γ", "2.3": "δ", "3.3": "ε"}


def test_milestones_alone_are_enough():
    body = f"<p>α {milestone('chapter', 2)} β {milestone('section', 2)} γ</p>"
    assert units(document(tei(body))) == {"1.1": "α", "2.1": "β", "2.2": "γ"}


def test_stephanus_pages_are_a_further_scheme_or_the_only_one():
    text = f"<p>{milestone('section', '17a')}α {milestone('section', '17b')}β</p>"
    assert units(document(tei(part(17, text))), "stephanus") == {"17a": "α", "17b": "β"}
    assert units(document(tei(text))) == {"17a": "α", "17b": "β"}


def test_pages_and_columns():
    read = document(section('α <pb n="v.2.p.8"/>β <pb edRef="#PG" n="23,1028"/>γ <pb n="9"/>δ <pb ed="alt" n="1 P"/>ε'))
    assert units(read, "page") == {"7": "α", "8": "β γ", "9": "δ ε"}
    assert units(read, "column") == {"1027": "α β", "1028": "γ δ ε"}
    assert units(read, "page_P") == {"1": "ε"}


def test_the_pages_of_migne_are_columns():
    source = "<sourceDesc><bibl><title>Patrologia graeca</title></bibl></sourceDesc></fileDesc>"
    assert units(document(section('<pb n="1081"/>α').replace("</fileDesc>", source)), "column") == {"1081": "α"}


@pytest.mark.parametrize(
    ("sources", "edition", "expected"),
    [
        ("<bibl><title>Patrologia graeca</title> <biblScope>48</biblScope></bibl>", "", ["PG 48, 7-9"]),
        ('<bibl xml:id="Migne">Patrologia Latina 3</bibl> <bibl>PG 50</bibl>', "Migne", ["PL 3, 7-9"]),
        ("<bibl>PG 48</bibl> <bibl>PG 50</bibl>", "PG", []),
        ("<bibl>CPG 418</bibl>", "PG", []),
        ("", "PG93", ["PG 93, 7-9"]),
    ],
)
def test_the_volume_of_migne_comes_from_the_marks_or_else_the_header(sources, edition, expected):
    body = section(f'α <pb edRef="#{edition}" n="8"/>β <pb edRef="#{edition}" n="9A"/>γ')
    read = document(body.replace("</fileDesc>", f"<sourceDesc>{sources}</sourceDesc></fileDesc>"))
    assert list(read.metadata.migne) == expected


def test_an_edition_may_span_volumes_of_migne():
    read = document(section('<pb edRef="#PG93" n="1180"/>α <pb edRef="#PG55" n="711"/>β <pb edRef="#PG55" n="712"/>γ'))
    assert read.metadata.migne == ("PG 93, 1180", "PG 55, 711-712")


def test_numbered_lines_belong_to_their_page():
    read = document(section('<pb n="4"/><lb n="1"/>α <lb n="2"/>β <pb n="5"/><lb n="1"/>γ'))
    assert units(read) == {"1": "α β γ"}
    assert units(read, "page") == {"4.1": "α", "4.2": "β", "5.1": "γ"}


def test_the_files_lines_are_taken_on_request_and_said_to_be_so():
    read = reading(section('α β\n\n γ <lb n="5"/>δ-\nε <lb n="10"/>ζ'), file_lines=True)
    assert units(read.documents[0]) == {"1.1": "α β", "1.2": "γ δε", "1.3": "ζ"}
    assert read.documents[0].metadata.file_lines
    assert "not of the printed edition" in read.notes[0]


def test_the_editions_lines_come_before_the_files():
    read = document(section("α\nβ <lb/>γ"), file_lines=True)
    assert units(read) == {"1.1": "α β", "1.2": "γ"}
    assert not read.metadata.file_lines


def test_a_play_is_cited_by_line_alone():
    ode = part(1, '<l n="2">β</l><l>γ</l><l n="4"><del>δ</del></l><l n="5" part="I">ε</l><l part="F">ζ</l>', "strophe")
    body = f'<div type="textpart" subtype="episode"><l n="1">α</l></div><div type="textpart">{ode}</div>'
    assert units(document(tei(body))) == {"1": "α", "2": "β", "3": "γ", "4": "δ", "5": "ε ζ"}


@pytest.mark.parametrize(
    ("declaration", "note"),
    [
        ("", "declares no citation scheme"),
        ('<refDecl n="CTS"><cRefPattern n="chapter"/></refDecl>', "declares no citation scheme"),
        ('<refsDecl><cRefPattern n="book" replacementPattern="$1"/></refsDecl>', "declares book"),
        ('<refsDecl><citeStructure unit="chapter"><citeStructure unit="verse"/></citeStructure></refsDecl>', None),
    ],
)
def test_the_body_decides_and_a_note_says_so(declaration, note):
    read = reading(tei(part(1, part(2, "λόγος", "verse"), "chapter"), declaration=declaration))
    assert units(read.documents[0]) == {"1.2": "λόγος"}
    assert read.notes == ((f"the header {note}; it is cited by chapter.verse, as the body has it",) if note else ())


def test_odd_numbers_lose_no_text():
    labels = {"praef": "α", "100b": "β", "3": "γ", "": "δ", "2": "ε"}
    body = "ω" + "".join(part(label, text) for label, text in labels.items()) + "\n" + part(3, "ζ") + part(9, "")
    read = reading(tei(body + part(7, "η" + part("7.1", "θ") + "ι")))
    assert list(units(read.documents[0]).items()) == [
        *{"0": "ω", "praef": "α", "100b": "β", "3": "γ", "4": "δ", "2": "ε", "3_2": "ζ"}.items(),
        *{"7.0": "η", "7.1": "θ", "7.1_2": "ι"}.items(),
    ]
    assert "duplicate numbers are kept apart: cite 3 (line 6) as 3_2" in read.notes


LABELS = st.sampled_from(["", "1", "2", "2", "1_2", "0", "a b", "1.1", "-", "praef"])
BODIES = st.recursive(
    st.sampled_from([" α ", " ", '<pb n="3"/>', milestone("section", 2), milestone("verse", "x"), '<lb n="1"/>']),
    lambda inner: st.lists(inner, max_size=4).map("".join) | st.builds(part, LABELS, inner, st.just("chapter")),
)


@given(BODIES, st.booleans())
def test_any_structure_gives_each_word_one_place(body, file_lines):
    read = document(tei(body + " ω"), file_lines=file_lines)
    assert len(read.text) == body.count("α") + 1
    for scheme in read.schemes:
        assert len(scheme.by_coordinates) == len(scheme.units)
        assert all(unit.span.size > 0 and unit.label.replace("_", "").isalnum() for unit in scheme.units)
        for unit in scheme.units:
            if children := scheme.children(unit.coordinates):
                assert [unit.start, *(child.stop for child in children)] == [*(c.start for c in children), unit.stop]


def test_a_diogenes_export():
    read = document(
        """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>De sacerdotio</title>
        <author>Joannes Chrysostomus</author><author>Scr. Eccl.</author></titleStmt></fileDesc></teiHeader><text><body>
        <div type="Vol" n="48"><div type="pg" n="623"><p>Ἐμοὶ πολ-
        λοὶ</p></div><div type="pg" n="624"><p><label type="speaker">ΒΑΣ.</label> μὲν</p></div></div>
        </body></text></TEI>""",
        "tlg2062085.xml",
    )
    assert units(read) == {"48.623": "Ἐμοὶ πολλοὶ", "48.624": "μὲν"}
    assert read.citation.levels == ("volume", "page")
    assert read.urn == "urn:cts:greekLit:tlg2062.tlg085.tlg2062085"
    assert (read.metadata.author, read.metadata.other_titles) == ("Joannes Chrysostomus", ("tlg2062085",))


def test_a_counted_line_never_takes_the_number_of_a_printed_one():
    read = reading(tei('<l>α</l><l n="8">β</l><l>γ</l><l>δ</l><l n="10">ε</l>'))
    assert units(read.documents[0]) == {"7": "α", "8": "β", "9": "γ", "9_2": "δ", "10": "ε"}
    assert "more lines than its numbers leave room for" in read.notes[-1]


def test_bekkers_pages_and_lines_are_a_further_scheme():
    turns = [("section", "1249a"), ("line", 26), ("line", 30), ("section", "1249b"), ("line", 1)]
    text = "".join(f'<milestone unit="{unit}" resp="bekker" n="{n}"/>{"α " * (unit == "line")}' for unit, n in turns)
    read = document(section(text))
    assert (list(units(read)), list(units(read, "bekker"))) == (["1"], ["1249a.26", "1249a.30", "1249b.1"])


def test_a_page_on_which_a_book_begins_is_one_page():
    pages = [("1260a", milestone("Book", 1) + "α"), ("1260b", "β"), ("1260b", milestone("Book", 2) + "γ")]
    read = document(tei("".join(f'<div type="bekker page" n="{n}">{text}</div>' for n, text in pages)))
    assert (units(read), units(read, "book")) == ({"1260a": "α", "1260b": "β γ"}, {"1": "α β", "2": "γ"})


def test_the_lines_of_a_poem_run_on_across_pages():
    read = document(section('<pb n="4"/><lb n="1"/>α <lb n="2"/>β <pb n="6"/><lb n="3"/>γ'))
    assert units(read) == {"1.1": "α", "1.2": "β", "1.3": "γ"}


def test_a_number_may_be_written_as_a_urn():
    read = document(tei(part("urn:cts:greekLit:tlg9998.tlg001.a:17", "α", level="1")))
    assert (units(read), read.citation.levels) == ({"17": "α"}, ("section",))
