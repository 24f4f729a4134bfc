import pytest

from florilegium.schema.errors import InputError
from tests.sources import document, reading


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("\\id JHN\n\\c 1\n\\v 1 ἐν ἀρχῇ", "is USFM"),
        ("#!cexversion\n3.0\n#!ctsdata\nurn:cts:greekLit:a.b.c:1.1#μῆνιν", "is CEX"),
        ("<!DOCTYPE html><p>λόγος</p>", "is a web page"),
        ("\\documentclass{book}", "is LaTeX"),
        ("{\\rtf1 logos}", "RTF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old or locked Word file"),
        (b"PK\x03\x04" + bytes(26) + b"mimetypeapplication/vnd.oasis.opendocument.text", "OpenDocument"),
        ("?? ???? ?? ? ?????, ?a? ? ?????", "Greek was lost"),
        ("kai. o` lo,goj h=n pro.j to.n qeo,n(", "legacy font"),
        ('kai; oJ lovgo" h\\n pro;" to;n qeovn', "legacy font"),
        ("kai\\ o( lo/goj h]n pro\\j to\\n qeo/n", "legacy font"),
        ("kaˆ Ð lÒgoj Ãn prÕj tÕn qeÒn", "legacy font"),
        ("kai ho logos ēn pros ton theon", "in Latin letters"),
    ],
)
def test_what_is_not_read_is_refused_by_name(content, cause):
    with pytest.raises(InputError, match=cause):
        reading(content, "a.txt")


@pytest.mark.parametrize(
    "text",
    [
        "Blessed are peacemakers, for they shall inherit.",
        "God is love.",
        "Selig sind, die da arm sind.",
        "Heureux les doux.",
    ],
)
def test_a_modern_text_is_left_out_however_short(text):
    assert "neither Greek nor Latin" in reading(text, "a.txt").notes[0]


@pytest.mark.parametrize("text", ["Gloria Patri", "die dei his ne des", "Adam Seth Enos Cainan Malaleel Iared"])
def test_latin_is_not_taken_for_a_modern_language(text):
    assert document(text, "a.txt").metadata.language == "lat"
