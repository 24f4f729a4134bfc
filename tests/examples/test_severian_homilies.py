import runpy
from pathlib import Path

from tests.styles import HEBREWS, JOHN, new_testament

EXAMPLE = Path(__file__).parents[2] / "examples" / "severian_homilies.py"


def test_each_homily_gets_an_answer(store, tmp_path, capsys):
    john, hebrews = new_testament(JOHN), new_testament(HEBREWS)
    texts = {f"known/{start}": john[start : start + 1000] for start in (3000, 4000, 6000)}
    texts |= {"asked/his": john[5000:6000], "asked/other": hebrews[:2000]}
    for name, words in (texts | {"asked/scrap": hebrews[2000:2200]}).items():
        (file := tmp_path / f"{name}.txt").parent.mkdir(exist_ok=True)
        file.write_text(" ".join(words), encoding="utf-8")
    runpy.run_path(str(EXAMPLE))["main"](tmp_path / "known", tmp_path / "asked")
    his, other, scrap = capsys.readouterr().out.splitlines()
    assert "as likely from the author of" in his
    assert "as likely from a colleague or an imitator" in other
    assert "too short" in scrap
