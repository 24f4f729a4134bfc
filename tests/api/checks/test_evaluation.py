import json

import pytest

from florilegium.api.checks.evaluation import evaluate
from florilegium.api.quotations import decisions as verdicts
from florilegium.api.quotations.detection import detect
from florilegium.api.quotations.importing import import_markup
from florilegium.api.quotations.listing import quotations
from florilegium.engine.detection.settings import Settings
from florilegium.schema.errors import RefusedError
from tests.library import contents
from tests.sermons import LUKE, PATHS, PSALMS, SHEPHERD, STAFF, TREASURE, quote, sermon

SERMON = sermon(
    f"Λέγει γάρ· {quote(TREASURE, 'NA:Lk:6:45')}.",
    f"Καὶ ὁ Δαυίδ φησιν· {quote(SHEPHERD.replace('μου', 'ἡμῶν'), 'LXX:Ps:22:2')}.",
    quote("Ὁ ποιμὴν τῷ σκήπτρῳ παραμυθεῖται", "LXX:Ps:22:4"),
    f"Καὶ πάλιν λέγει· {PATHS}.",
)


@pytest.fixture
def marked(store, put):
    put(LUKE, PSALMS, collection="bible")
    put(SERMON, sermon(f"Λέγει· {STAFF}.", number=2))
    import_markup(store, "texts")


def test_finds_are_scored_against_the_editors_and_nothing_is_written(store, marked):
    before, result = contents(store), evaluate(store, "texts", "bible", ceiling=True)
    assert contents(store) == before
    assert (result.raw.right, result.raw.wrong, result.raw.known) == (2, 1, 3)
    assert {row.label: row.recall for row in result.by_kind} == {"verbatim": 1, "altered": 1, "allusion": 0}
    assert result.missed == (quotations(store, "Sermo A 3")[0].id,)
    assert (result.documents, len(result.passed_over)) == (1, 1)
    assert {row.in_common[2] for row in result.ceiling if row.counted == "no stop words"} == {2 / 3}


def test_accepted_finds_raise_precision_but_never_recall(store, marked):
    detect(store, "texts", "bible")
    assert evaluate(store, "texts", "bible").raw.wrong == 1
    verdicts.validate(store, quotations(store, states="suggested"))
    raw = evaluate(store, "texts", "bible").raw
    assert (raw.optional, raw.precision, raw.recall) == (1, 1, 2 / 3)


def test_only_standing_references_within_both_selections_must_be_found(store, marked):
    assert evaluate(store, "texts", "Luke").raw.known == evaluate(store, "Sermo A 2", "bible").raw.known == 1
    verdicts.reject(store, quotations(store, "Sermo A 3"))
    assert evaluate(store, "texts", "bible").raw.recall == 1
    with pytest.raises(RefusedError, match="florilegium import"):
        evaluate(store, "Sermo B", "bible")


def test_the_command_sweeps_and_plots(marked, run, tmp_path):
    printed = run("evaluate", "--in", "texts", "--against", "bible", "--ceiling", "--plot", tmp_path / "sweep.svg").out
    assert all(label in printed for label in ("0.667", "significant only", "unordered"))
    assert "Refined recall" in (tmp_path / "sweep.svg").read_text("utf-8")


def test_the_command_takes_the_options_of_detect(marked, run):
    selections = "evaluate", "--in", "texts", "--against", "bible"
    result = json.loads(run(*selections, "--set", "threshold=1", "--format", "json").out)
    assert (result["finds"], result["raw"]["recall"]) == (0, 0)
    assert "OPTION=VALUE" in run(*selections, "--set", "preset=paper", status=1).err
    assert "threshold cannot be" in run(*selections, "--set", "threshold=high", status=1).err
    assert ".png" in run(*selections, "--plot", "sweep.doc", status=1).err


def test_the_markup_that_is_measured_against_is_no_evidence(store, put):
    def sermon_with(markup, number):
        return sermon(
            f"Οὐ γὰρ {markup.format('ἐκ περισσεύματος καρδίας')} ταῦτα πάντα ποιοῦσιν οἱ πολλοί.", number=number
        )

    put(LUKE, collection="bible")
    put(sermon_with(f"«{quote('{}', 'NA:Lk:6:45')}»", 1), sermon_with("{}", 2))
    marked, plain = (
        detect(store, name, "bible", Settings.of(threshold=0)).best[0].score for name in ("Sermo A", "Sermo B")
    )
    between = Settings.of(threshold=(marked + plain) / 2)
    import_markup(store, "Sermo A")
    result = evaluate(store, "Sermo A", "bible", between)
    assert marked > plain
    assert (result.finds, result.marks_hidden) == (0, 1)


def test_the_plot_does_not_replace_someones_file(marked, run, tmp_path):
    (picture := tmp_path / "sweep.svg").write_text("her own")
    assert "--force" in run("evaluate", "--in", "texts", "--against", "bible", "--plot", picture, status=1).err
    assert picture.read_text() == "her own"
