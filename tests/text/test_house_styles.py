import pytest

from florilegium.schema.errors import InputError, RefusedError
from florilegium.schema.settings import CitationSettings
from florilegium.text.books import BOOKS
from florilegium.text.house_styles import house_style, style_named


def test_a_file_changes_a_built_in_style(tmp_path):
    lines = [
        'based_on = "French"',
        'numbering = "hebrew"',
        'order = ["Ps", "Genèse"]',
        "[abbreviations]",
        'Jn = "Jean"',
    ]
    (path := tmp_path / "sc.toml").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    own = style_named(str(path))
    style = house_style(own)
    assert (style.abbreviations["JHN"], style.abbreviations["LUK"], style.numberings) == ("Jean", "Lc", ("hebrew",))
    assert (style.order[:3], sorted(style.order)) == (("PSA", "GEN", "EXO"), sorted(BOOKS))
    assert CitationSettings.model_validate_json(CitationSettings(style=own).model_dump_json()).style == own


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('dash = "-"', "must begin with a line like based_on"),
        ("based_on = “french”", "straight quotes"),
        ('based_on = "french"\ndashes = "-"', "dashes is not part of a style"),
        ('based_on = "french"\nafter_chapter = "/"', "could not be read back"),
        ('based_on = "french"\nafter_chapter = ","\nbetween_verses = ", "', "must be different marks"),
        ('based_on = "french"\nnumbering = "greek"', "numbering: .*septuagint"),
        ('based_on = "french"\norder = "mine"', "use septuagint"),
        ('based_on = "french"\n[abbreviations]\nXy = "X"', "'Xy' does not name one biblical book"),
        ('based_on = "french"\n[abbreviations]\nJoel = "Jn"', "Jn would be both Joel and John"),
    ],
)
def test_a_bad_file_names_its_fault(tmp_path, content, cause):
    (path := tmp_path / "style.toml").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        style_named(path)


def test_an_unknown_name():
    with pytest.raises(RefusedError, match="Use english, french"):
        style_named("frnch")
