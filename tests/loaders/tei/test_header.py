import pytest

from tests.sources import document, part, tei

BODY = part(1, "λόγος")
URN = "urn:cts:pta:pta0001.pta001.pta-grc1"
WORK = """<work xmlns="http://chs.harvard.edu/xmlns/cts" urn="urn:cts:pta:pta0001.pta001"><title>On faith</title>
<structured-metadata><created>0401–0404</created><type>Paraenetic</type><type>Sermon</type>
<identifier>TLG:tlg4139.tlg001</identifier><identifier>CPG:4185</identifier></structured-metadata></work>"""
GROUP = '<textgroup urn="urn:cts:pta:pta0001"><groupname>Severian of Gabala</groupname></textgroup>'


def test_the_header_and_the_catalogues_together():
    licence = '<availability><licence target="https://creativecommons.org/licenses/by-sa/4.0/"/></availability>'
    file = tei(BODY, URN, title="De fide", author="<persName>Severianus</persName>", publication=licence)
    assert document(file, catalogues=[WORK, GROUP]).metadata.model_dump(exclude_defaults=True) == {
        "urn": URN,
        "title": "De fide",
        "other_titles": ("On faith",),
        "work_ids": ("pta0001.pta001", "tlg4139.tlg001"),
        "author": "Severianus",
        "author_id": "pta0001",
        "author_aliases": ("Severian of Gabala",),
        "not_before": 401,
        "not_after": 404,
        "genre": "Sermon",
        "cpg": "4185",
        "licence": "CC BY-SA 4.0",
    }


def test_the_catalogue_of_another_work_is_ignored():
    assert document(tei(BODY), catalogues=[WORK, GROUP]).metadata == document(tei(BODY)).metadata


def test_options_take_the_place_of_the_header():
    metadata = document(tei(BODY, URN), catalogues=[WORK], author="Proclus", not_after=446, title="Sermo").metadata
    assert (metadata.author, metadata.author_id, metadata.not_before, metadata.not_after) == (
        "Proclus",
        "proclus",
        401,
        446,
    )
    assert (metadata.title, metadata.other_titles) == ("Sermo", ("De prova", "On faith"))


@pytest.mark.parametrize(("title", "cpg"), [("In Iob sermo 3", ""), ("In Iob", "4564.3")])
def test_the_tlg_number_of_a_series_does_not_join_its_sermons(title, cpg):
    numbers = f'<idno type="TLG">tlg4139.tlg038</idno><idno type="CPG">{cpg}</idno>'
    assert document(tei(BODY, URN, title=title, publication=numbers)).metadata.work_ids == ("pta0001.pta001",)


def test_a_biblical_book_has_its_code_and_no_author():
    metadata = document(tei(BODY, "urn:cts:pta:pta9999.pta065.pta-grc1", author="Lucas")).metadata
    assert (metadata.book, metadata.author, metadata.work_ids) == ("LUK", None, ("pta9999.pta065", "tlg0031.tlg003"))


def test_an_undated_biblical_book_is_still_later_than_plato_and_earlier_than_the_fathers():
    def years(work, **options):
        metadata = document(tei(BODY, f"urn:cts:pta:pta9999.{work}.pta-grc1"), **options).metadata
        return metadata.not_before, metadata.not_after

    assert (years("pta001"), years("pta065")) == ((-300, 200), (35, 175))
    assert years("pta065", not_before=400) == (400, None)


@pytest.mark.parametrize(
    ("name", "title", "expected"),
    [
        ("Anonymus (Ps.-Johannes Chrysostomus)", "Homilia", (None, "spurious")),
        ("(Ps.-?)Johannes Chrysostomus", "Homilia", ("pseudo-tlg9998", "doubtful")),
        ("Pseudo-Plato", "Definitiones", ("pseudo-tlg9998", "spurious")),
        ("Aristoteles", "De plantis [Dub.]", ("tlg9998", "doubtful")),
        ("Origenes", "In Ps. XXII", ("tlg9998", "genuine")),
        ("Acta Pauli", "Martyrium", (None, "genuine")),
        ("Ilias Parva", "Fragmenta", (None, "genuine")),
        ("Josephus Et Aseneth", "Confessio", (None, "genuine")),
    ],
)
def test_attribution(name, title, expected):
    metadata = document(tei(BODY, title=title, author=name)).metadata
    assert (metadata.author_id, metadata.attribution) == expected


@pytest.mark.parametrize(
    ("title", "book"),
    [
        ("Commentarius in Isaiam", "ISA"),
        ("Commentarii in Psalmos (Tom. I)", "PSA"),
        ("Commentarii in evangelium Joannis", "JHN"),
        ("Commentarium in evangelium Matthaei", "MAT"),
        ("Selecta in Genesim", "GEN"),
        ("Commentary on Luke", "LUK"),
        ("In Hippocratis aphorismos commentarii", None),
        ("Epistula ad Romanos", None),
    ],
)
def test_the_subject_of_a_commentary(title, book):
    assert document(tei(BODY, title=title)).metadata.comments_on == book


@pytest.mark.parametrize(("start", "end", "expected"), [("-0020", "0040", (-20, 40)), ("0030", "0800", (None, None))])
def test_dates_but_not_those_of_the_archives_template(start, end, expected):
    metadata = document(
        tei(BODY, profile=f'<creation><date notBefore="{start}" notAfter="{end}"/></creation>')
    ).metadata
    assert (metadata.not_before, metadata.not_after) == expected


@pytest.mark.parametrize(("named", "expected"), [("Epiphanius", "Epiphanius"), ("KARL HOLL", None)])
def test_the_editor_of_the_printed_book_is_not_the_author(named, expected):
    book = f"<sourceDesc><editor>\n<name>KARL HOLL</name></editor><author>{named}</author></sourceDesc></fileDesc>"
    assert document(tei(BODY, author="").replace("</fileDesc>", book)).metadata.author == expected


def test_a_pseudonymous_author_does_not_bear_the_name_of_the_text_group():
    metadata = document(tei(BODY, URN, author="Pseudo-Severianus"), catalogues=[GROUP]).metadata
    assert (metadata.author_id, metadata.author_aliases) == ("pseudo-pta0001", ())


@pytest.mark.parametrize(
    ("own", "expected"), [("Orationes I-V", "Oratio 11"), ("CORPUS SCRIPTORUM", "Oratio 11"), ("De pace", "De pace")]
)
def test_the_catalogues_title_outranks_that_of_a_whole_volume(own, expected):
    catalogue = '<work urn="urn:cts:greekLit:tlg9998.tlg001"><title>Oratio 11</title></work>'
    assert document(tei(part(1, "λόγος"), title=own), catalogues=[catalogue]).metadata.title == expected
