"""Quotations and their histories with no store, for tests of the rules."""

from florilegium.engine.quotations import rulings
from florilegium.engine.quotations.duplicates import Place
from florilegium.engine.quotations.history import History
from florilegium.schema.quotation import Action, Fragment, Origin, Quotation, State
from florilegium.schema.spans import Span

VERSE = 10
"""The words in each verse of the source."""


def fragment(document, start, stop):
    units = tuple(str(verse) for verse in range(start // VERSE, (stop - 1) // VERSE + 1))
    text = " ".join(f"{document}{offset}" for offset in range(start, stop))
    return Fragment(
        document=document, spans=(Span(start, stop),), work=document, text=text, units=units, start="", end=""
    )


def suggestion(id="q", quoting=(0, 5), source=(0, 5)):
    sides = {"quoting": fragment("homily", *quoting), "source": fragment("gospel", *source)}
    return History(Quotation(id=id, state=State.SUGGESTED, origin=Origin.DETECTED, **sides))


def decided(history, *asked, by="reviewer"):
    for ruling in asked:
        rulings.check(history, ruling)
        undone = rulings.last_step(history, ruling.verdict_only) if ruling.action is Action.UNDO else ()
        history = rulings.Step(by).record(history, ruling, undone=undone)
    return history


def place_of(side):
    return Place(side.work, side.units, side.text)
