"""Random sequences of all that can be done to a store, after each step of which every verdict is on its words.

The homily is made of numbered sections of invented words, each of which quotes one of three verses, so every verse is
repeated. A verdict's note says which section was judged.
"""

import random
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import florilegium as fl
from florilegium.store.backup import quotation_ids
from florilegium.store.histories import histories
from florilegium.store.library import document
from florilegium.store.quotations import quotations_by_id
from tests.conftest import EMPTY
from tests.library import HOMILY, VERSES, homily
from tests.scripture import LUKE, rows_of, write_rows

QUOTED = [VERSES[verse] for verse in ("6.44", "6.45", "7.1")]
SECTIONS = range(6)
TEXTS = st.lists(
    st.tuples(st.sampled_from(SECTIONS), st.booleans() | st.just(True)), min_size=2, unique_by=lambda each: each[0]
)
"""Sections in any order, each with or without its quotation."""
WHOLE = [(section, True) for section in SECTIONS]
VERDICTS = st.sampled_from(["valid", "invalid"])
PICK = st.integers(0, 99)


def prose(section, part):
    chance = random.Random(f"{section}{part}")
    return " ".join("".join(chance.choices("βγδζθκλμνξπρτφχψ", k=5)) + "αεηιοω"[section] for _ in range(9))


def text_of(sections):
    units = (
        f"{prose(each, 1)} φησὶν ὁ σωτήρ {QUOTED[each % 3] * quotes} {prose(each, 2)}" for each, quotes in sections
    )
    return homily({str(number): unit for number, unit in enumerate(units, 1)})


class Scholar(RuleBasedStateMachine):
    def __init__(self, store, put, paths):
        super().__init__()
        self.store, self.put, self.paths = store, put, paths
        self.sheets, self.files = [], []

    @initialize()
    def begin(self):
        self.become_a_colleague(WHOLE, "word")

    @rule(sections=TEXTS, granularity=st.sampled_from(["word", "unit"]))
    def become_a_colleague(self, sections, granularity):
        self.store.write(EMPTY)
        self.decisions = set()
        self.put(LUKE, text_of(sections))
        self.detect(granularity)

    def is_loaded(self):
        return len(fl.list_documents(self.store)) == 2

    def section_of(self, quotation):
        """Every invented word ends in the vowel of its section."""
        text = document(self.store, HOMILY.urn)
        return "αεηιοω".index(text.text.words[text.citation.leaf_at(quotation.quoting.extent.start).start][-1])

    def placed(self, pick, *states):
        found = [each for each in fl.quotations(self.store, states=states) if not each.lost]
        return [found[pick % len(found)]] if found else []

    @precondition(is_loaded)
    @rule(granularity=st.sampled_from(["word", "unit"]))
    def detect(self, granularity):
        fl.detect(self.store, HOMILY.urn, LUKE.urn, fl.Settings.of("default", granularity=granularity))

    @rule(picks=st.lists(PICK, min_size=1, max_size=3), verdict=st.sampled_from([fl.validate, fl.reject]))
    def judge(self, picks, verdict):
        for pick in picks:
            for each in self.placed(pick, "suggested", "refinable", "disputed"):
                verdict(self.store, each, note=f"section {self.section_of(each)}")

    @rule(pick=PICK)
    def undo(self, pick):
        fl.undo(self.store, self.placed(pick, "valid", "invalid"))

    @rule(verdict=VERDICTS)
    def export_and_fill_in(self, verdict):
        chosen = [each for each in fl.quotations(self.store, states="suggested") if not each.lost]
        fl.export(self.store, chosen, path := next(self.paths).with_suffix(".csv"))
        notes = (f"section {self.section_of(each)}" for each in chosen)
        if rows := [row | {"state": verdict, "note": note} for row, note in zip(rows_of(path), notes, strict=True)]:
            self.sheets.append(write_rows(path, rows))

    @precondition(lambda self: self.sheets)
    @rule(pick=PICK)
    def import_a_sheet(self, pick):
        fl.import_list(self.store, self.sheets[pick % len(self.sheets)])

    @rule(sections=TEXTS | st.just(WHOLE))
    def replace(self, sections):
        self.put(text_of(sections), LUKE, replace=True)

    @precondition(is_loaded)
    @rule(urn=st.sampled_from([HOMILY.urn, LUKE.urn]))
    def remove(self, urn):
        fl.remove(self.store, urn, force=True)

    @precondition(is_loaded)
    @rule(whole=st.booleans())
    def back_up_or_share(self, whole):
        path = next(self.paths)
        fl.backup(self.store, path) if whole else fl.share(self.store, HOMILY.urn, path)
        self.files.append((fl.restore if whole else fl.merge, path, set(self.decisions)))

    @precondition(lambda self: self.files)
    @rule(pick=PICK)
    def restore_or_merge(self, pick):
        take, path, decisions = self.files[pick % len(self.files)]
        take(self.store, path)
        self.decisions |= decisions
        assert take(self.store, path).quotations == 0

    @invariant()
    def every_verdict_is_on_the_words_that_were_judged_or_is_lost(self):
        stored = histories(self.store, quotations_by_id(self.store, quotation_ids(self.store)).values())
        for history in (each for each in stored if each.verdicts and not each.quotation.lost):
            quotation = history.quotation
            assert {each.note for each in history.verdicts} == {f"section {self.section_of(quotation)}"}
            judged = {word for each in history.verdicts for word in each.quoting_text.split()}
            assert set(quotation.quoting.text.split()) - {"…"} <= judged
        decisions = {each.id for history in stored for each in history.decisions}
        assert decisions >= self.decisions
        self.decisions = decisions

    def teardown(self):
        assert fl.check(self.store) == []


def test_no_sequence_of_commands_misplaces_or_loses_a_verdict(store, put, tmp_path):
    paths = (tmp_path / f"{number}.zip" for number in count())
    run_state_machine_as_test(
        lambda: Scholar(store, put, paths), settings=settings(max_examples=6, stateful_step_count=40)
    )
