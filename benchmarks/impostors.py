"""Measure the impostors method: the Apuleius study, speed, and accuracy on Greek.

    python benchmarks/impostors.py DATA apuleius|speed|greek

DATA holds `corpora/apuleius`, `corpora/glaux.tar.xz` and `bench/authorship`.
"""

import argparse
import csv
import time
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

from florilegium.loaders.reading import read
from florilegium.loaders.sources import Source, discover
from florilegium.models.impostors import unmasking
from florilegium.models.impostors.baselines import similarity, svm_margins
from florilegium.models.impostors.candidates import candidate_scores
from florilegium.models.impostors.texts import AuthoredText, unrelated_to
from florilegium.models.impostors.verification import impostors_scores
from florilegium.models.style.wording import own_words
from florilegium.schema.impostors import APULEIUS_METHOD, DEFAULT_METHOD, Measure
from florilegium.schema.text import Column

RUZICKA_SECONDS = 0.25
"""For a pair in one direction. It is a recorded figure, since the package is not on PyPI."""

EXPOSITIO, DE_PLATONE = "apulx_xxxxx_001", "apulx_platx_001"
APULEIUS = {
    "apulx_apolx_001": "Apologia",
    "apulx_deoxx_001": "De deo Socratis",
    "apulx_florx_001": "Florida",
    "apulx_metax_001": "Metamorphoses",
    "apulx_mundx_001": "De mundo",
    DE_PLATONE: "De Platone",
    EXPOSITIO: "Expositio",
}
# The files name these authors in two ways.
SAME_AUTHOR = {"cicex": "cicer", "senix": "senex", "laccu": "aulxx"}


def authored(source: Source, author: str) -> AuthoredText:
    (document,) = read(source).documents
    return AuthoredText(Column.of(own_words(document, document.whole.spans).words.tolist()), frozenset([author]))


def latin(folder: Path) -> dict[str, AuthoredText]:
    return {each.stem: authored(each, SAME_AUTHOR.get(each.stem[:5], each.stem[:5])) for each in discover([folder])}


def is_prose(text: AuthoredText) -> bool:
    """Some files of the impostors hold a tagger's output, with each word's case and lemma, in place of the text."""
    return "abl" not in text.words.values


def study(names: list[str], scores: np.ndarray) -> dict[str, float]:
    def score(first: str, second: str) -> float:
        return scores[names.index(first), names.index(second)]

    others = [name for name in names if name not in APULEIUS]
    genuine = [name for name in APULEIUS if name != EXPOSITIO]
    return {
        "Expositio with De Platone (0.73)": score(EXPOSITIO, DE_PLATONE),
        "Expositio with Apuleius's other works (0.04)": max(score(EXPOSITIO, x) for x in genuine if x != DE_PLATONE),
        "Expositio with other authors (0.04)": max(score(EXPOSITIO, other) for other in others),
        "Apuleius with other authors (0.35)": max(score(own, other) for own in genuine for other in others),
        **{
            f"{APULEIUS[first]} with {APULEIUS[second]}": score(first, second)
            for first, second in combinations(genuine, 2)
        },
    }


def apuleius(data: Path) -> None:
    works, files = latin(data / "corpora/apuleius/works"), latin(data / "corpora/apuleius/impostors")
    names, texts = list(works), list(works.values())
    prose = [text for text in files.values() if is_prose(text)]
    whole = impostors_scores(texts, prose, APULEIUS_METHOD)
    print(
        f"{len(texts)} works, {whole.words.min():,} words each; {len(prose)} of {len(files)} impostor files are prose"
    )
    unsifted = study(names, impostors_scores(texts, list(files.values()), APULEIUS_METHOD).mutual)
    generator = np.random.default_rng(0)
    eligible = unrelated_to(texts, prose) & [len(text) >= whole.words.min() for text in prose]
    draws = []
    for seed in range(20):
        # The published scores are those of one draw: each text meets the same fifty impostors in every round.
        suited = np.zeros((len(texts), len(prose)), dtype=bool)
        for row, allowed in zip(suited, eligible, strict=True):
            row[generator.choice(np.flatnonzero(allowed), APULEIUS_METHOD.impostors, replace=False)] = True
        method = APULEIUS_METHOD.model_copy(update={"seed": seed})
        draws.append(study(names, impostors_scores(texts, prose, method, suited).mutual))
    print(f"{'(published)':48} prose  all files  20 single draws")
    for name, score in study(names, whole.mutual).items():
        spread = [draw[name] for draw in draws]
        print(f"{name:48} {score:.2f}   {unsifted[name]:.2f}       {min(spread):.2f} to {max(spread):.2f}")


def speed(data: Path) -> None:
    works, files = latin(data / "corpora/apuleius/works"), latin(data / "corpora/apuleius/impostors")
    background = list(files.values())
    impostors_scores(background[:2], background[:20], DEFAULT_METHOD)
    for title, method in {"default": DEFAULT_METHOD, "apuleius": APULEIUS_METHOD}.items():
        for texts in (
            [*works.values()][:2],
            [*works.values()],
            [text for text in background if len(text) > 4000][:200],
        ):
            fresh = [[AuthoredText(each.words, each.ties) for each in group] for group in (texts, background)]
            start = time.perf_counter()
            scores = impostors_scores(*fresh, method)
            seconds = time.perf_counter() - start
            each = seconds / (len(texts) * (len(texts) - 1))
            print(
                f"{title}: {len(texts)} texts of {scores.words.min():,} words and {len(background)} impostors in "
                f"{seconds:.2f} s with their features: {each * 1000:.2f} ms an ordered pair, "
                f"{RUZICKA_SECONDS / each:,.1f} times ruzicka's recorded speed"
            )


def rows(file: Path) -> list[dict[str, str]]:
    with file.open(encoding="utf-8") as lines:
        return list(csv.DictReader(lines, delimiter="\t"))


def greek(data: Path, glaux: Path, split: str) -> None:
    """The samples of a split are the texts, and the training works are the impostors and the known texts."""
    folder = data / "bench/authorship"
    key = {row["sample"]: row for row in rows(folder / split / "key.tsv")}
    sources = [source for source in discover([folder / split]) if source.stem in key]
    texts = [authored(source, key[source.stem]["author"]) for source in sources]
    training = {row["work"]: row["author"] for row in rows(folder / "train.tsv")}
    wanted = training | {row["work"]: row["author"] for row in key.values()}
    whole = {
        source.stem: authored(source, wanted[source.stem]) for source in discover([glaux]) if source.stem in wanted
    }
    background = [whole[work] for work in sorted(training)]

    works, authors = (np.array([key[source.stem][column] for source in sources]) for column in ("work", "author"))
    pairs = np.triu(works[:, None] != works)
    same = (authors[:, None] == authors)[pairs]
    print(f"{split}: {len(texts)} samples, {len(same):,} pairs from different works, {same.sum():,} by one author")
    print(f"the shortest has {min(map(len, texts))} words of its own")
    for name, scores in verifiers(texts, background, pairs):
        area, precision = roc_auc_score(same, scores), average_precision_score(same, scores)
        print(f"{name}: AUROC {area:.3f}, average precision {precision:.3f}")
        if name == "impostors":
            yes = scores > DEFAULT_METHOD.threshold
            print(
                f"  says yes to {yes[same].mean():.1%} of pairs by one author and {yes[~same].mean():.1%} of the rest"
            )
    many_candidates(texts, authors, background)
    unmask([text for work, text in sorted(whole.items()) if len(text) >= unmasking.FEWEST_WORDS])


def verifiers(
    texts: list[AuthoredText], background: list[AuthoredText], pairs: np.ndarray
) -> Iterator[tuple[str, np.ndarray]]:
    for measure in Measure:
        method = DEFAULT_METHOD.model_copy(update={"measure": measure})
        yield f"{measure} similarity", similarity(texts, background, method)[pairs]
        name = "impostors" if method == DEFAULT_METHOD else f"impostors by {measure}"
        yield name, impostors_scores(texts, background, method).mutual[pairs]
    # The SVM refuses known by the texts' authors. Here it is let learn from them, as one model serves every pair.
    unnamed = [AuthoredText(text.words) for text in texts]
    yield "SVM", svm_margins(unnamed, np.argwhere(pairs).tolist(), background, DEFAULT_METHOD)


def many_candidates(texts: list[AuthoredText], authors: np.ndarray, background: list[AuthoredText]) -> None:
    names = sorted({author for work in background for author in work.ties})
    known = [AuthoredText.joined([work for work in background if name in work.ties]) for name in names]
    scores = np.array([candidate_scores(text, known, DEFAULT_METHOD) for text in texts])
    answered = scores.max(axis=1) > DEFAULT_METHOD.majority
    right, present = np.array(names)[scores.argmax(axis=1)] == authors, np.isin(authors, names)
    print(
        f"many candidates among {len(names)} authors: names one for {answered[present].mean():.0%} of "
        f"{present.sum()} samples by a candidate, {right[answered & present].mean():.0%} rightly; "
        f"says don't know for {(~answered[~present]).mean():.0%} of the {(~present).sum()} others"
    )


def unmask(works: list[AuthoredText]) -> None:
    pairs = np.random.default_rng(0).permutation([*combinations(range(len(works)), 2)])
    same = np.array([works[first].ties == works[second].ties for first, second in pairs])
    drops = []
    for chosen in (pairs[same][:30], pairs[~same][:30]):
        curves = [unmasking.unmasking_curve(works[first], works[second]) for first, second in chosen]
        drops.append([curve[0] - curve[-1] for curve in curves])
    labels = [True] * len(drops[0]) + [False] * len(drops[1])
    print(
        f"unmasking, {len(labels)} pairs of long works: median drop {np.median(drops[0]):.2f} for one author and "
        f"{np.median(drops[1]):.2f} for two, AUROC {roc_auc_score(labels, drops[0] + drops[1]):.3f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("measurement", choices=["apuleius", "speed", "greek"])
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--glaux", type=Path, help="GLAUx unpacked, in place of the archive")
    options = parser.parse_args()
    if options.measurement == "greek":
        greek(options.data, options.glaux or options.data / "corpora/glaux.tar.xz", options.split)
    else:
        {"apuleius": apuleius, "speed": speed}[options.measurement](options.data)


if __name__ == "__main__":
    main()
