from florilegium.api.authorship.rolling import authorship_rolling
from tests.styles import prose, written
from tests.writers import writing


def test_the_rolling_view_finds_a_splice(store, put, model, run, tmp_path):
    put(prose("x.spliced.ed", writing(20, 5, 2500) + writing(21, 5, 2500)), written(20, 0), written(21, 0))
    positions = authorship_rolling(store, "Spliced", ["Author20", "Author21"], model).positions
    assert [abs(position.offset - 2500) < 300 for position in positions if position.is_break] == [True]
    assert [[each > 0.9 for each in positions[end].precisions] for end in (0, -1)] == [[True, False], [False, True]]
    plot = tmp_path / "rolling.svg"
    out = run("authorship", "rolling", "Spliced", "--against", "Author20", "--model", model, "--plot", plot).out
    assert "breaks near" in out
    assert "Change of style" in plot.read_text(encoding="utf-8")
    assert "needs 2,000" in run("authorship", "rolling", "Work20x0", "--model", model, status=1).err
