"""From the outcome of a verification and its controls to an answer, said in plain words."""

from collections.abc import Iterator, Sequence

from florilegium.models.style.likelihood import LARGEST_RATIO, MOST_COLLEAGUES
from florilegium.models.style.verification import Outcome
from florilegium.schema.style import Answer, Basis

DECISIVE = 10
"""An answer needs a likelihood ratio of this much for it."""
DECISIVE_WITH_CONTROLS = 5
"""Enough for "same author" where the author's works and the colleagues are both there to check it. In cross-validation
it admits four in five undoubted works, and under one in ten imitations."""
SURE, RARE = 0.9, 0.02
"""Without ratios: the precision that "same author" needs, and the share of one author's pairs that may be as far apart
as "different authors"."""

_LEANING = 3
_STRENGTHS = {100: "strong", DECISIVE: "moderate", 0: "limited"}
_STRAY_CONTROLS = 0.1
"""The share of the controls that may look as much like the other answer as the text does."""
_AMPLE_WORDS, _AMPLE_WORKS = 5000, 6


def answer_of(outcome: Outcome) -> Answer:
    """Before the interval and the controls are looked at."""
    if outcome.ratio is None:
        ways = outcome.forward, outcome.backward
        same = all(way.precision >= SURE for way in ways)
        different = all(way.farther <= RARE and way.precision < SURE for way in ways)
    else:
        needed = DECISIVE_WITH_CONTROLS if outcome.basis is Basis.AUTHOR_AMONG_COLLEAGUES else DECISIVE
        same, different = outcome.ratio >= needed, outcome.ratio <= 1 / DECISIVE
    return Answer.SAME if same else Answer.DIFFERENT if different else Answer.UNDECIDED


def ratio_in_words(ratio: float) -> str:
    """With two significant figures, as a number or as a fraction.

    >>> ratio_in_words(137.2), ratio_in_words(0.031), ratio_in_words(1000)
    ('140', '1/32', '1,000')
    """
    figure = f"{float(f'{max(ratio, 1 / ratio):.2g}'):,g}"
    return figure if ratio >= 1 or figure == "1" else f"1/{figure}"


def _finding(outcome: Outcome, text: str, author: str) -> str:
    if outcome.ratio is None:
        precision = min(outcome.forward.precision, outcome.backward.precision)
        farther = max(outcome.forward.farther, outcome.backward.farther)
        return f"the precision is {precision:.2f}, and {farther:.1%} of the pairs that have one author are as far apart"
    times = max(outcome.ratio, 1 / outcome.ratio)
    if times < 1.5:
        return f"the style of {text} is about as likely from {author} as from a colleague or an imitator"
    hands = [author, "a colleague or an imitator"][:: 1 if outcome.ratio > 1 else -1]
    about = "at least" if round(times) >= LARGEST_RATIO else "about"
    return f"the style of {text} is {about} {ratio_in_words(times)} times as likely from {hands[0]} as from {hands[1]}"


def _objection(
    outcome: Outcome, bounds: tuple[float, float] | None, own: Sequence[Outcome], others: Sequence[Outcome]
) -> str | None:
    if bounds and bounds[0] <= 1 <= bounds[1]:
        return "that depends on which words and works are taken"
    if answer_of(outcome) is Answer.SAME:
        stray = sum(each.strength >= outcome.strength for each in others)
        return f"{stray} of {len(others)} works by colleagues do as well" * (stray > _STRAY_CONTROLS * len(others))
    stray = sum(each.strength <= outcome.strength for each in own)
    return f"{stray} of the author's own {len(own)} works do as badly" * (stray > _STRAY_CONTROLS * len(own))


def verdict(
    outcome: Outcome,
    bounds: tuple[float, float] | None,
    own: Sequence[Outcome],
    others: Sequence[Outcome],
    names: tuple[str, str],
) -> tuple[Answer, str]:
    """The answer, and one sentence that says what was found and how sure it is. `names` are the text and the author."""
    answer, finding = answer_of(outcome), _finding(outcome, *names)
    times = max(outcome.ratio, 1 / outcome.ratio) if outcome.ratio else None
    if answer is Answer.UNDECIDED:
        ending = ", which is too little to decide" if (times or 0) < _LEANING else ", which is only a hint"
    elif objection := _objection(outcome, bounds, own, others):
        answer, ending = Answer.UNDECIDED, f", but {objection}"
    else:
        strength = times and next(word for least, word in _STRENGTHS.items() if times >= least)
        ending = f", which is {strength} evidence" if strength else ""
    return answer, f"{finding[0].upper()}{finding[1:]}{ending}."


def what_would_help(
    words: int, works: int, colleagues: int, colleagues_pass: bool, names: tuple[str, str]
) -> Iterator[str]:
    """For an undecided case: whichever kinds of evidence are short."""
    text, author = names
    if words < _AMPLE_WORDS:
        yield f"More words of {text}: {words:,} were compared, and the test is surer from {_AMPLE_WORDS:,}."
    if works < _AMPLE_WORKS:
        yield f"More undoubted works by {author}: the test had {works}, and is surer from {_AMPLE_WORKS}."
    if colleagues < MOST_COLLEAGUES:
        yield f"More colleagues: the test had {colleagues}. Load works by other authors of the same genre and period."
    elif colleagues_pass:
        yield "Other colleagues: some of these pass for the author, so check that their works are rightly ascribed."
    elif words >= _AMPLE_WORDS and works >= _AMPLE_WORKS:
        yield "Colleagues, and works of the author, that are nearer to the text in genre. There are enough words."
