from florilegium.api.texts.demo import demo
from florilegium.schema.quotation import State
from tests.editions import edition


def test_the_demo_finds_luke_in_clement_and_can_be_run_again_beside_a_full_edition(store, put, run):
    printed = run("demo").out
    assert "28 added" in printed
    assert "florilegium show 'Quis Dives.17.1.4.8-5.2'" in printed
    assert "Luke 6:45" in printed

    put(edition("tlg0555.tlg006.full", {"17.1": "λόγος " * 5000}, title="Quis dives salvetur"))
    again = demo(store)
    assert {loaded.outcome for loaded in again.load.documents} == {"unchanged"}
    assert again.excerpt.units == ("17.1.4", "17.1.5")
    luke = [each for each in again.quotations if each.source.work == "LUK" and each.source.units == ("6.45",)]
    assert luke
    assert all(each.state is State.SUGGESTED and each.quoting.start.startswith("17.2.") for each in luke)
