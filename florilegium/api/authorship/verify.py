"""Whether a text is by the author of some other works, with the evidence."""

from collections.abc import Iterable, Sequence
from itertools import chain, compress, islice, repeat
from typing import NamedTuple

from florilegium.api.authorship.colleagues import chosen_reference, nearest_colleagues
from florilegium.api.authorship.impostors import ImpostorsVerdict, impostors_verdict
from florilegium.api.authorship.models import NamedModel, named_model
from florilegium.api.authorship.pool import Pool, Side, repeats
from florilegium.api.authorship.texts import StyleText, caveats_of, read_texts, selected_works, sound_texts, trained_on
from florilegium.api.texts.passages import resolver
from florilegium.models.impostors.choice import is_vouched_for
from florilegium.models.style.comparison import compare_texts
from florilegium.models.style.evidence import Feature, leading_features
from florilegium.models.style.likelihood import MOST_WORKS, interval
from florilegium.models.style.model import Model
from florilegium.models.style.reference import Reference
from florilegium.models.style.verdict import answer_of, verdict, what_would_help
from florilegium.models.style.verification import Counted, Direction, Outcome, Verification
from florilegium.models.style.wording import spread
from florilegium.schema.document import Attribution, Edition
from florilegium.schema.errors import RefusedError
from florilegium.schema.impostors import DEFAULT_METHOD
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress, silent
from florilegium.schema.selection import Selection
from florilegium.schema.style import DEFAULT_MODEL, FEWEST_WORDS, OWN_REFERENCE, Answer, Basis
from florilegium.schema.value import Value
from florilegium.store.connection import Store

_SAMPLES_A_SIDE = 96
_SAMPLES_A_COLLEAGUE = 9
_IMPOSTORS_PIECES = 4


class Control(Value):
    """What the same test says of a work whose author is not in question."""

    colleague: str | None
    """None for a work of the author's own."""
    title: str
    answer: Answer
    likelihood_ratio: float | None
    precision: float


class StyleVerdict(Value):
    """The evidence is left empty where the texts cannot be judged."""

    first: str
    second: str
    model: str
    reference: str
    answer: Answer
    reason: str
    """One sentence that says what was found and how sure it is."""
    would_help: tuple[str, ...] = ()
    likelihood_ratio: float | None = None
    """How many times as likely the text's style is from the author as from a colleague or an imitator.

    It is None for a model of the paper's preset or of format 1, which answer by the precision."""
    interval: tuple[float, float] | None = None
    """The middle 90% of the ratios when the words, the works and the calibration are resampled."""
    basis: Basis | None = None
    text: str | None = None
    """Whichever selection has fewer works. The other stands for the author."""
    words: tuple[int, int] | None = None
    quoted_words: tuple[int, int] | None = None
    """How many words of the first and the second were compared, and how many were left out as quotations."""
    forward: Direction | None = None
    backward: Direction | None = None
    """The two selections as a pair alone, from the first to the second and back."""
    colleagues: tuple[str, ...] = ()
    own_controls: tuple[Control, ...] = ()
    colleague_controls: tuple[Control, ...] = ()
    impostors: ImpostorsVerdict | None = None
    without_impostors: str | None = None
    """Why there is no impostors score, where there is none."""
    features: tuple[Feature, ...] = ()
    trained_on: tuple[str, ...] = ()
    """Those of the texts that the model learnt from, of which it will repeat what it was told."""


class _Texts(NamedTuple):
    asked: list[StyleText]
    works: list[StyleText]
    colleagues: list[list[StyleText]]


def authorship_verify(
    store: Store,
    first: Selection,
    second: Selection,
    model: str = DEFAULT_MODEL,
    impostors: Selection | None = None,
    progress: Progress = silent,
    *,
    reference: Selection | None = None,
) -> StyleVerdict:
    """Answer "same author", "different authors" or "undecided" for two selections. Nothing is written to the store.

    The selection with more works is taken as one author's, and a text that both hold counts only in the other.
    `impostors` selects the works from which colleagues are drawn, in place of the whole store. `reference` takes the
    place of the model's own reference corpus.
    """
    loaded = named_model(model)
    style, corpus = loaded.model, chosen_reference(store, loaded.model, reference, progress)
    (first_name, firsts), (second_name, seconds) = selected_works(store, first), selected_works(store, second)
    order = -1 if len(firsts) > len(seconds) else 1
    (text_name, author_name), (asked, works) = (first_name, second_name)[::order], (firsts, seconds)[::order]
    undecided = StyleVerdict(
        first=first_name,
        second=second_name,
        model=model,
        reference=corpus.name if corpus else OWN_REFERENCE,
        answer=Answer.UNDECIDED,
        reason="They share much of their wording, which hides their styles.",
        would_help=("Other works of the author, which the text does not copy.",),
    )
    texts = _read(store, loaded, asked, works, impostors, progress)
    if not texts.works:
        return undecided
    for name, side in ((text_name, texts.asked), (author_name, texts.works)):
        if all(caveats := caveats_of(style, side)):
            help = (f"More words of {name}.",) * (len(side[0].wording) < FEWEST_WORDS)
            return undecided.model_copy(update={"reason": f"{name} {caveats[0]}.", "would_help": help})
    texts = texts._replace(asked=sound_texts(style, texts.asked), works=sound_texts(style, texts.works))
    progress("Comparing", 0, None)
    evidence = _evidence(style, corpus, texts, (text_name, author_name), order)
    return StyleVerdict.model_validate(dict(undecided) | evidence)


def _read(
    store: Store,
    loaded: NamedModel,
    asked: Sequence[Passage],
    works: Sequence[Passage],
    colleagues: Selection | None,
    progress: Progress,
) -> _Texts:
    """A single text is read whole, and of several works only so much as makes an answer surer."""
    references = resolver(store)
    own = {references.edition(passage.document).work: passage.document for passage in asked}
    works = [
        work
        for work in works
        if own.get(references.edition(work.document).work, work.document) == work.document
        and not any(work.overlaps(passage) for passage in asked)
    ]
    # A doubted work is no evidence of the author's style.
    works = [work for work in works if references.edition(work.document).attribution is Attribution.GENUINE] or works
    if not works:
        return _Texts([], [], [])
    nearest = nearest_colleagues(store, loaded, [*asked, *works], colleagues, progress)
    sides = [
        spread([each for each in side if each.size >= FEWEST_WORDS] or side, MOST_WORKS) for side in (asked, works)
    ]
    shares = [_SAMPLES_A_SIDE // len(side) if len(side) > 1 else None for side in sides for _ in side]
    shares += [_SAMPLES_A_COLLEAGUE // len(hand) for hand in nearest for _ in hand]
    read = iter(read_texts(store, list(chain(*sides, *nearest)), loaded.model.reading, progress, shares))
    text, author, *others = (list(islice(read, len(group))) for group in (*sides, *nearest))
    # Someone who has a copy of any of these texts may well be their author under another name.
    others = [sound_texts(loaded.model, hand) for hand in others if not repeats(hand, text + author).any()]
    return _Texts(
        text, list(compress(author, (not row.any() for row in repeats(author, text)))), list(filter(None, others))
    )


def _colleague_name(work: Edition) -> str:
    return str(work.author) if is_vouched_for(work) else work.title


def _controls(
    texts: Sequence[StyleText], outcomes: Sequence[Outcome], colleagues: Iterable[str | None]
) -> list[Control]:
    return [
        Control(
            colleague=colleague,
            title=text.edition.title,
            answer=answer_of(outcome),
            likelihood_ratio=outcome.ratio,
            precision=min(outcome.forward.precision, outcome.backward.precision),
        )
        for text, outcome, colleague in zip(texts, outcomes, colleagues, strict=False)
    ]


def _hand(name: str, works: Sequence[StyleText]) -> str:
    """The writer of the works, as a sentence names them."""
    authors = {work.edition.author if is_vouched_for(work.edition) else None for work in works}
    return author if len(authors) == 1 and (author := authors.pop()) else f"the author of {name}"


def _evidence(
    model: Model, reference: Reference | None, texts: _Texts, names: tuple[str, str], order: int
) -> dict[str, object]:
    """The fields of the verdict. `order` is -1 where the author was named first."""
    groups = [texts.asked, texts.works, *texts.colleagues]
    counted = iter(Counted.each(model, [(each.wording, each.ties) for each in chain(*groups)]))
    asked, works, *colleagues = (list(islice(counted, len(group))) for group in groups)
    text, author = Counted.joined(asked), Counted.joined(works)
    tests = [Verification.embedding(model, text, works, colleagues, reference, n) for n in range(len(model.members))]
    test, embedded = tests[0]
    outcome, own, others = test.test(embedded), test.own_controls(), test.colleague_controls()
    resampled = [ratio for rerun, rows in tests for ratio in rerun.resampled(rows)]
    bounds = interval(outcome.ratio, resampled) if outcome.ratio else None
    subjects = names[0], _hand(names[1], texts.works)
    answer, reason = verdict(outcome, bounds, own, others, subjects)
    passing = any(answer_of(each) is Answer.SAME for each in others)
    advice = what_would_help(int(text.lengths.sum()), len(works), len(colleagues), passing, subjects)
    ways = [outcome.forward, outcome.backward]
    if reference:
        embeddings = (model.members[0].encoder.embed(*side[:2]) for side in (text, author))
        pair = compare_texts(model, embeddings, [text.ties, author.ties], reference)
        figures = {"distance": pair.distances[0, 1].item(), "precision": pair.precisions[0, 1].item()}
        ways = [way.model_copy(update=figures) for way in ways]
    sides, their_works = (texts.asked, texts.works)[::order], list(chain(*texts.colleagues))
    their_names = [_colleague_name(work.edition) for hand in texts.colleagues for work in hand[:1] * len(hand)]
    return {
        "answer": answer,
        "reason": reason,
        "would_help": advice if answer is Answer.UNDECIDED else (),
        "likelihood_ratio": outcome.ratio,
        "interval": bounds,
        "basis": outcome.basis,
        "text": names[0],
        "words": [int(side.lengths.sum()) for side in (text, author)[::order]],
        "quoted_words": [sum(each.quoted for each in side) for side in sides],
        "forward": ways[::order][0],
        "backward": ways[::order][1],
        "colleagues": [_colleague_name(hand[0].edition) for hand in texts.colleagues],
        "own_controls": _controls(texts.works, own, repeat(None)),
        "colleague_controls": _controls(their_works, others, their_names),
        "features": leading_features(model, *(text, author)[::order]),
        "trained_on": trained_on(model, chain(texts.asked, texts.works)),
        **_second_opinion(list(map(Side.of, names[::order], sides)), their_works),
    }


def _second_opinion(sides: Sequence[Side], colleagues: Sequence[StyleText]) -> dict[str, object]:
    try:
        return {"impostors": impostors_verdict(sides, Pool(colleagues), DEFAULT_METHOD, _IMPOSTORS_PIECES)}
    except RefusedError as refusal:
        return {"without_impostors": str(refusal)}
