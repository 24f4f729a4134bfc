"""Training the default preset, and calibrating any model, on works of known authorship."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from florilegium.models.device import require_ml
from florilegium.models.style.calibration import Curve, Trials, across_works
from florilegium.models.style.corpus import Corpus, Labelled, Work, draw_samples
from florilegium.models.style.features import DEFAULT_SIZES, Counts, Vocabulary, lengths_of
from florilegium.models.style.logistic import fit_logistic
from florilegium.models.style.member import LONG, Encoder, Length, Member, cautious_encoder
from florilegium.models.style.model import Card, Model
from florilegium.models.style.network import TERMS_OF_CAUTION, StyleNetwork
from florilegium.models.style.pairwise import Matrix
from florilegium.models.style.paper import observed_member
from florilegium.models.style.paper_network import PaperEncoder
from florilegium.models.style.validation import FOLDS, Fold, Question, held_out_texts, splits
from florilegium.schema.progress import Progress, silent
from florilegium.schema.style import Basis, Part

PRIOR = 0.05
"""The share of pairs with one author that a precision assumes."""
BOOTSTRAP_FITS = 100

_FEWEST_AUTHORS = 2
"""A curve or a regression is fitted if the works of so many authors were tried on it."""
_NEW_KINDS = 0.3
"""The weight of the folds in which a whole kind of writing is new, against 1 for the others."""
_IMITATIONS = 0.15
"""Their share of the weight of all the wrong claims, where a corpus has any."""
_COLLEAGUES = 0.1
"""The share of near colleagues in the weight of the pairs with two authors."""
_PENALTY = 1e-5

_Weights = NDArray[np.float64]
_Marks = NDArray[np.bool_]


def _suffice(trials: Trials) -> bool:
    return trials.has_both_kinds and len(set(trials.first[trials.same])) >= _FEWEST_AUTHORS


def _emphasised(weights: _Weights, chosen: _Marks, among: _Marks, share: float) -> _Weights:
    """The weights, changed so that the chosen cases have this share of those among which they stand."""
    chosen, rest = chosen & among, ~chosen & among
    if not (chosen.any() and rest.any()):
        return weights
    return np.where(chosen, weights * share / (1 - share) * weights[rest].sum() / weights[chosen].sum(), weights)


def _last_layers(folds: Sequence[Fold]) -> tuple[Matrix, Matrix]:
    """The weights that give distances, and the cautious ones."""
    columns, pairs, circles = zip(*(fold.pairs() for fold in folds), strict=True)
    terms, trials, near = np.hstack(columns), Trials.joined(pairs), np.concatenate(circles)
    new_kind = np.repeat([fold.circles is None for fold in folds], [len(each) for each in circles])
    weights, same = trials.weights, trials.same
    suited = _emphasised(weights * ~new_kind, near, ~same, _COLLEAGUES)
    plain = np.pad(fit_logistic(terms[:-TERMS_OF_CAUTION], same, suited, PRIOR), (0, TERMS_OF_CAUTION))
    cautious = fit_logistic(terms, same, weights * np.where(new_kind, _NEW_KINDS, 1), PRIOR)
    return plain.astype(np.float32), cautious.astype(np.float32)


def _pair_trials(encoder: Encoder, embeddings: Matrix, drawn: Labelled, held: NDArray[np.bool_], size: int) -> Trials:
    """Of held-out texts of so many samples. Pairs of two training authors would flatter the model, and are left out."""
    texts = held_out_texts(drawn, held, size)
    means, authors = embeddings[texts].mean(axis=1), drawn.authors[texts[:, 0]]
    known = np.isin(authors, drawn.authors[~held])
    wanted = np.triu(across_works(drawn.works[texts[:, 0]]) & ~np.outer(known, known))
    return Trials.within(cautious_encoder(encoder).distances(means, means), authors, wanted)


def _curves(folds: Sequence[tuple[Encoder, Matrix, Labelled, NDArray[np.bool_]]]) -> dict[Length, Curve]:
    sizes = {Length.SAMPLES: 1, Length.WORKS: LONG}
    trials = {length: Trials.joined([_pair_trials(*fold, size) for fold in folds]) for length, size in sizes.items()}
    return {
        length: Curve.cautious(each, PRIOR)
        for length, each in trials.items()
        if length is Length.SAMPLES or _suffice(each)
    }


def _bootstrap_weights(trials: Trials, weights: NDArray[np.float64]) -> Iterator[NDArray[np.float64]]:
    """A Bayesian bootstrap over the authors whose works were asked about, which never leaves a fit without cases."""
    random, (authors, numbers) = np.random.default_rng(0), np.unique(trials.first, return_inverse=True)
    return (weights * random.exponential(size=len(authors))[numbers] for _ in range(BOOTSTRAP_FITS))


def _regression(questions: Sequence[Question]) -> Matrix | None:
    """With equal weight on both hypotheses, the fitted log odds are the logarithm of a likelihood ratio."""
    if not questions:
        return None
    cases, writers, claimants, imitations = zip(*questions, strict=True)
    terms, imitated = np.column_stack([case.terms for case in cases]), np.array(imitations)
    if not _suffice(trials := Trials(terms[0], np.array(writers), np.array(claimants))):
        return None
    same = trials.same
    weights = _emphasised(trials.weights, imitated, ~same, _IMITATIONS)
    fits = (fit_logistic(terms, same, each, 0.5, _PENALTY) for each in (weights, *_bootstrap_weights(trials, weights)))
    return np.array(list(fits), np.float32)


def _regressions(folds: Iterable[Fold]) -> dict[Basis, Matrix]:
    """One for every basis, or else none."""
    questions = [question for fold in folds for question in fold.questions()]
    fitted = {basis: _regression([each for each in questions if each.case.basis is basis]) for basis in Basis}
    complete = {basis: fits for basis, fits in fitted.items() if fits is not None}
    return complete if len(complete) == len(Basis) else {}


def calibrated_member(network: StyleNetwork, folds: Sequence[Fold]) -> Member:
    """The network with the last layer, the precisions and the likelihood ratios that the folds bear out."""
    plain, cautious = _last_layers(folds)
    curves = _curves(
        [(replace(each.network, cautious_weights=cautious), each.embeddings, each.drawn, each.held) for each in folds]
    )
    return Member(replace(network, weights=plain, cautious_weights=cautious), curves, _regressions(folds))


def cross_validated(drawn: Labelled, counts: Counts, seed: int, progress: Progress) -> tuple[StyleNetwork, list[Fold]]:
    """The network of all the samples, and one for each fold."""
    from florilegium.models.style.network_training import fit_style_network

    lengths, step = lengths_of(drawn.samples), f"Training with seed {seed}"
    progress(step, 0, 2 * FOLDS + 1)
    network = fit_style_network(counts, lengths, drawn.works, drawn.authors, seed)
    folds: list[Fold] = []
    for held, circles in splits(drawn, network.centroids):
        progress(step, len(folds) + 1, 2 * FOLDS + 1)
        partial = fit_style_network(counts[~held], lengths[~held], drawn.works[~held], drawn.authors[~held], seed)
        folds.append(Fold(partial, partial.compact(partial.embed(counts, lengths)), drawn, held, circles))
    return network, folds


def train_default(corpus: Corpus, seeds: Sequence[int] = (0,), progress: Progress = silent) -> Model:
    """Each seed draws its own samples."""
    require_ml("Training a style model")
    draws = [draw_samples(corpus.works, None, seed) for seed in seeds]
    draws[0].require(2 * FOLDS, FOLDS)
    progress("Choosing features", 0, None)
    vocabulary = Vocabulary.learn_masked(draws[0].samples, DEFAULT_SIZES)
    members = tuple(
        calibrated_member(*cross_validated(drawn, vocabulary.count(drawn.samples), seed, progress))
        for drawn, seed in zip(draws, seeds, strict=True)
    )
    return Model(Card.of(corpus, draws[0], vocabulary, seeds), vocabulary, members)


def calibrated(model: Model, works: Sequence[Work]) -> Model:
    """The model with the precisions and ratios that it has on these works. It must have been trained on none."""
    drawn = draw_samples(works, model.card.network, model.card.seeds[0])
    drawn.require(_FEWEST_AUTHORS + 1, _FEWEST_AUTHORS)
    measured, everything = model.measure(drawn.samples), np.ones(len(drawn.samples), bool)
    members = []
    for encoder in (member.encoder for member in model.members):
        embeddings = encoder.embed(*measured)
        if isinstance(encoder, PaperEncoder):
            members.append(observed_member(encoder, embeddings, drawn.authors))
            continue
        folds = (
            [Fold(encoder, encoder.compact(embeddings), drawn, everything)] if isinstance(encoder, StyleNetwork) else []
        )
        members.append(Member(encoder, _curves([(encoder, embeddings, drawn, everything)]), _regressions(folds)))
    kept = {work: part for work, part in model.card.parts.items() if part is not Part.CALIBRATION}
    parts = kept | dict.fromkeys(drawn.works.tolist(), Part.CALIBRATION)
    return replace(model, card=model.card.model_copy(update={"parts": parts}), members=tuple(members))
