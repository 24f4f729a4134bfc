import json

import pytest
from typer.testing import CliRunner

from florilegium.api.texts.passages import show
from florilegium.api.texts.settings import citation_settings, cite_by, set_style
from florilegium.cli.commands.settings import app
from florilegium.schema.errors import RefusedError, UnresolvedError
from florilegium.schema.settings import CitationSettings
from florilegium.store.connection import connect
from florilegium.store.settings import change_settings, fill_settings
from tests.engine.references.shelf import QUIS_DIVES, book


@pytest.fixture(autouse=True)
def _no_settings_left(store):
    yield
    change_settings(store, lambda _: CitationSettings())


def test_the_stores_style_and_one_commands(store, put, run):
    put(book("EXO", ["20.2"]), book("ISA", ["20.2"]))
    with pytest.raises(UnresolvedError, match="--style"):
        show(store, "Es 20,2")
    with connect() as other:
        set_style(other, "Italian")
    assert show(store, "Es 20,2").title == "Exodus"
    with connect(style="french") as french:
        assert show(french, "Es 20,2").reference == "Is 20, 2"
    listed = json.loads(run("show", "Es 20,2 ; Ex 20,2", "--style", "french", "--format", "json").out)
    assert [excerpt["reference"] for excerpt in listed] == ["Is 20, 2", "Ex 20, 2"]
    assert json.loads(CliRunner().invoke(app, ["settings", "--no-style", "--format", "json"]).output)["style"] is None


def test_choosing_a_scheme(store, put):
    put(QUIS_DIVES)
    assert [(each.name, each.in_use) for each in cite_by(store, "Quis dives")] == [
        ("chapter.paragraph.line", True),
        ("column", False),
    ]
    assert cite_by(store, "Quis dives", "columns")[1].in_use
    assert show(store, "Quis dives praef.1.1").reference == "Quis dives salvetur PG 9, 603 w1-10"
    with pytest.raises(RefusedError, match=r"Choose chapter\.paragraph\.line or column"):
        cite_by(store, "Quis dives", "page")


def test_a_restore_fills_in_only_what_is_unset(store):
    change_settings(store, lambda _: CitationSettings(style="french", schemes={"a": "page"}))
    fill_settings(store, CitationSettings(style="german", schemes={"a": "column", "b": "column"}))
    assert citation_settings(store) == CitationSettings(style="french", schemes={"a": "page", "b": "column"})
