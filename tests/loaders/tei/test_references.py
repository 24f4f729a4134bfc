import pytest

from tests.sources import document, marks, section, words

REF = '<ref cRef="NA:Jn:1:1"/>'


@pytest.mark.parametrize(
    ("markup", "reference"),
    [
        (f"<quote>ἐν ἀρχῇ{REF}</quote>", "NA:Jn:1:1"),
        (f"<quote>ἐν ἀρχῇ</quote>, {REF}", "NA:Jn:1:1"),
        ('<cit><ref cRef="NA:Jn:1:1">λέγων·</ref> <quote>ἐν ἀρχῇ</quote></cit>', "NA:Jn:1:1"),
        ("<cit><quote>ἐν ἀρχῇ</quote><bibl>John 1.1</bibl></cit>", "John 1.1"),
        ("<quote>ἐν ἀρχῇ</quote><note><bibl>πς. 104, 15</bibl></note>", "Ps. 104, 15"),
        (f'<quote xml:id="a">ἐν</quote> <quote prev="#a">ἀρχῇ{REF}</quote>', "NA:Jn:1:1"),
        ('<quote source="urn:cts:greekLit:tlg0031.tlg004:1.1">ἐν ἀρχῇ</quote>', "urn:cts:greekLit:tlg0031.tlg004:1.1"),
        ("<quote>ἐν ἀρχῇ</quote><note><bibl>1 Jοην 2, 7</bibl></note>", "1 John 2, 7"),
        ("<quote>ἐν ἀρχῇ</quote><note><bibl>Ματτ. 2, 1-7 φφ.</bibl></note>", "Matt. 2, 1-7 ff."),
        ("<quote>ἐν ἀρχῇ</quote><bibl>Jοην 1, 9. 10, προϝ. 8, 23</bibl>", "John 1, 9. 10; Prov. 8, 23"),
        ("<quote>ἐν ἀρχῇ</quote><bibl>ρομ. 2, 16 2 τιμ. 2, 8 μαρκ 6, 3</bibl>", "Rom. 2, 16; 2 Tim. 2, 8; Mark 6, 3"),
        ("<quote>ἐν ἀρχῇ</quote><bibl>ις. 35?\u0314σεε αβοϝἐ</bibl>", "Is. 35"),
        ("<quote>ἐν ἀρχῇ</quote><bibl>Ψαλμ. 22, 1</bibl>", "Ψαλμ. 22, 1"),
        ("<quote>ἐν ἀρχῇ</quote><bibl>ωισδ. 3, 6 2ξορ. 6, 2</bibl>", "Wisd. 3, 6; 2Cor. 6, 2"),
        ("„ἐν ἀρχῇ“ (Gen. 2, 3).", "Gen. 2, 3"),
        ('«ἐν <pb n="2"/>ἀρχῇ» (I Reg.\n<lb/> 2, 3)', "I Reg. 2, 3"),
    ],
)
def test_bounded_references(markup, reference):
    read = document(section(f"φησὶ {markup} καὶ"))
    assert marks(read) == [("ἐν ἀρχῇ", reference)]
    assert (read.marked[0].bounded, read.marked[0].allusion) == (True, False)
    assert words(read).replace("λέγων ", "") == "φησὶ ἐν ἀρχῇ καὶ"


def test_allusions():
    read = document(section(f'<seg type="allusion">φῶς{REF}</seg> „ζωή“ (cf. Gen. 1, 3)'))
    assert marks(read) == [("φῶς", "NA:Jn:1:1"), ("ζωή", "Gen. 1, 3")]
    assert [(mark.allusion, mark.line) for mark in read.marked] == [(True, 5), (True, None)]


def test_a_comparison_that_was_converted_from_beta_code_is_an_allusion():
    [mark] = document(section("<quote>ἐν ἀρχῇ</quote><bibl>ξφ. 1 τηεσς. 5, 21</bibl>")).marked
    assert (mark.reference, mark.allusion) == ("1 Thess. 5, 21", True)


def test_ibid_is_spelt_out():
    read = document(section("„α“ (Gen. 2, 3) „β“ (ibid. 4) „γ“ (ibid.) „δ“ (ib. 5, 6) „ε“ (ibid. v. 7)"))
    assert [mark.reference for mark in read.marked] == ["Gen. 2, 3", "Gen. 2, 4", "Gen. 2, 4", "Gen. 5, 6", "Gen. 5, 7"]
    assert words(read) == "α β γ δ ε"


def test_a_place_alone_gives_an_estimate():
    read = document(section("α " * 20 + "<note><bibl>Mt. 12, 33</bibl></note>" + " β" * 20 + " (Gen. 1, 1)"))
    assert [(mark.span, mark.bounded) for mark in read.marked] == [((14, 26), False), ((28, 40), False)]


def test_placeholders_and_the_authors_parentheses_are_not_references():
    read = document(section('<quote>φῶς<ref cRef="XXX"/></quote> (ὡς ἔφη) <ref target="#La">καί</ref>'))
    assert (marks(read), words(read)) == ([], "φῶς ὡς ἔφη καί")


def test_references_in_square_brackets_with_roman_chapters():
    read = document(
        section("α β [Ps., II, 7; XVIII, 8, et Is., LV, 3] γ δ [ibid., 10; cf. JÉR., IV, 22] ε ζ [ibid., X, 2]")
    )
    assert [(mark.reference, mark.allusion) for mark in read.marked] == [
        ("Ps., II, 7; XVIII, 8, et Is., LV, 3", False),
        ("Is. LV, 10", False),
        ("JÉR., IV, 22", True),
        ("JÉR. X, 2", False),
    ]
    assert words(read) == "α β γ δ ε ζ"


def test_ibid_after_a_reference_that_names_no_work_names_none():
    assert [mark.reference for mark in document(section("α (Col. 4, 3) β (Vers. 5) γ (ibid. 6)")).marked] == [
        "Col. 4, 3"
    ]


def test_a_footnote_of_a_scan_belongs_to_the_line_that_it_names():
    lines = "".join(f"{word} <lb/>" for word in "αβγδεζη")
    read = document(
        section(f'<pb n="1"/>{lines}<note type="footnote">2] Ps. 17, 3. 6] cf. Io. 1, 1.</note><pb n="2"/>θ')
    )
    assert marks(read) == [("α β γ", "Ps. 17, 3"), ("ε ζ η", "Io. 1, 1")]


def test_ibid_passes_over_the_number_of_an_older_edition():
    read = document(section("α (Act. VII, 51) β [Vet. XXIII] γ (Ibid., 59)"))
    assert [mark.reference for mark in read.marked] == ["Act. VII, 51", "Act. VII, 59"]
