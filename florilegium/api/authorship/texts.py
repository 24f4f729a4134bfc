"""From selections to the words that a style model reads."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from florilegium.api.authorship.pool import in_one_language, one_for_each_work, quoted_spans
from florilegium.api.texts.passages import resolver
from florilegium.models.impostors.choice import by_author
from florilegium.models.style.corpus import SHORTEST_SAMPLE, Corpus, Work
from florilegium.models.style.filters import objection, papers_objection
from florilegium.models.style.model import Model
from florilegium.models.style.wording import Wording, own_words, printed_words, spread
from florilegium.models.tagging import load_tagger
from florilegium.schema.document import Edition
from florilegium.schema.errors import RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress, silent
from florilegium.schema.style import SAMPLE_WORDS, Network, Part
from florilegium.store.connection import Store
from florilegium.store.library import documents_of

_SAMPLES_A_WORK = 40
_SAMPLES_AN_AUTHOR = 120


class StyleText(NamedTuple):
    """The selected words of one edition."""

    edition: Edition
    passage: Passage
    wording: Wording

    @property
    def is_whole(self) -> bool:
        return self.passage.size == self.edition.words


def read_texts(
    store: Store, passages: Sequence[Passage], network: Network | None, progress: Progress = silent
) -> list[StyleText]:
    """As the paper's network reads them, or else without every quotation that has not been rejected."""
    references = resolver(store)
    wanted = [references.edition(passage.document) for passage in passages]
    tagger = load_tagger(network.tagger) if network and network.pos_trigrams else None
    quoted = quoted_spans(store, () if network else (edition.urn for edition in wanted))
    texts = []
    for edition, passage, document in zip(wanted, passages, documents_of(store, wanted), strict=True):
        spans = passage.spans
        wording = printed_words(document, spans, tagger) if network else own_words(document, spans, quoted[edition.urn])
        texts.append(StyleText(edition, passage, wording))
        progress("Reading texts", len(texts), len(passages))
    return texts


def caveats_of(model: Model, texts: Iterable[StyleText]) -> tuple[str | None, ...]:
    return tuple(model.caveat(text.wording, text.edition.language) for text in texts)


def sound_text(store: Store, reference: str, model: Model) -> StyleText:
    """The words of one passage, unless nothing can be claimed of them."""
    [text] = read_texts(store, [resolver(store).resolve(reference)], model.card.network)
    if caveat := model.caveat(text.wording, text.edition.language):
        raise RefusedError(f"{reference} {caveat}.")
    return text


def sampled_works(model: Model, texts: Sequence[StyleText]) -> list[list[Wording]]:
    """A bounded number of samples from the texts that can be judged, work by work."""
    works: dict[str, list[Wording]] = {}
    for text, caveat in zip(texts, caveats_of(model, texts), strict=True):
        if not caveat:
            works.setdefault(text.edition.work, []).extend(model.samples(text.wording))
    chosen = spread(list(works.values()), _SAMPLES_AN_AUTHOR // 2)
    return [spread(samples, min(_SAMPLES_A_WORK, _SAMPLES_AN_AUTHOR // len(chosen))) for samples in chosen]


def selected_works(store: Store, selections: str | Sequence[str]) -> list[Passage]:
    """One edition of each work that the selections name."""
    return one_for_each_work(store, dict.fromkeys(resolver(store).select(selections)))


def part_played(model: Model, edition: Edition) -> Part:
    parts = model.card.parts
    return next((parts[key] for key in (edition.work, *edition.work_ids) if key in parts), Part.UNSEEN)


def trained_on(model: Model, texts: Iterable[StyleText]) -> tuple[str, ...]:
    return tuple(text.edition.title for text in texts if part_played(model, text.edition) is Part.TRAIN)


class KnownWorks(NamedTuple):
    corpus: Corpus
    editions: dict[str, Edition]
    """By the key of each work."""
    unfiltered: list[Wording]
    """Every text of the selection, where the paper chooses its features."""
    left_out: dict[str, int]
    """How many works, for each reason."""


def known_works(
    store: Store, selections: str | Sequence[str], network: Network | None, progress: Progress = silent
) -> KnownWorks:
    """The works of a selection that can stand for their authors."""
    description = selections if isinstance(selections, str) else ", ".join(selections)
    texts = read_texts(store, selected_works(store, selections), network, progress)
    left_out: Counter[str] = Counter()
    kept: dict[str, StyleText] = {}
    for text in texts:
        reason = (papers_objection if network else objection)(text.edition)
        if not reason and len(text.wording) < (SAMPLE_WORDS if network else SHORTEST_SAMPLE):
            reason = "too short"
        if reason or text.edition.work in kept:
            left_out[reason or "selected twice"] += 1
        else:
            kept[text.edition.work] = text
    if not kept:
        reasons = ", ".join(f"{count} {reason}" for reason, count in left_out.items())
        raise RefusedError(f"No work of {description} can stand for its author: {reasons}. Select others.")
    editions = {key: text.edition for key, text in kept.items()}
    oeuvres: dict[str, list[Edition]] = {}
    for oeuvre in by_author(editions.values()):
        name = min(str(edition.author) for edition in oeuvre)
        # Two persons may have one name, as the Xenophons do.
        oeuvres[f"{name} ({oeuvre[0].author_id})" if name in oeuvres else name] = oeuvre
    works = sorted(
        Work(each.work, name, kept[each.work].wording) for name, oeuvre in oeuvres.items() for each in oeuvre
    )
    corpus = Corpus(works, description, in_one_language(editions.values()))
    return KnownWorks(corpus, editions, [text.wording for text in texts], dict(left_out))
