"""Detecting quotations and storing them as suggestions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from heapq import nlargest
from pathlib import Path

from florilegium.api.quotations.listing import CitedQuotation, cited
from florilegium.api.texts.passages import resolver
from florilegium.engine.detection.settings import Feedback, Settings
from florilegium.engine.detection.sources import may_quote
from florilegium.engine.references.resolver import Resolver
from florilegium.loaders.tables import read_rows, records_in
from florilegium.schema.document import Document
from florilegium.schema.errors import InputError, RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress, silent
from florilegium.schema.quotation import Find, Quotation, Reuse, State
from florilegium.schema.reference import Numbering
from florilegium.schema.selection import Selection
from florilegium.schema.spans import Span, joined
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.finds import Saved, save_finds
from florilegium.store.lexicon import lexicon
from florilegium.store.library import documents_of, editions
from florilegium.store.quotations import quotations_by_id
from florilegium.system.batches import by_size
from florilegium.system.bulk import in_bulk
from florilegium.text.keys import accented_form
from florilegium.text.lemmas import LemmaTable, by_priority

Text = tuple[Document, Sequence[Span]]
Texts = list[Text]

_LEMMA_COLUMNS = {"form": ("word", "term"), "lemma": ("headword",)}
_BATCH, _BATCHES_WAITING = 500, 16


class Detection(Value):
    """What one run found, and what became of it in the store."""

    documents: int
    words: int
    source_words: int
    found: int
    kinds: dict[Reuse, int]
    added: int
    renewed: int
    """Finds that were suggested before, and keep their ids."""
    joined: int
    """Finds that match a known or reviewed quotation, which keeps its state."""
    withdrawn: int
    """Untouched suggestions that were not found again."""
    ids: tuple[str, ...]
    """The quotation that each find became or joined, in text order."""
    best: tuple[CitedQuotation, ...]
    settings: Settings


@in_bulk()
def detect(
    store: Store,
    within: Selection,
    against: Selection,
    settings: Settings | str = "default",
    *,
    lemma_tables: Iterable[str | Path] = (),
    numbering: Numbering | str | None = None,
    best: int = 5,
    progress: Progress = silent,
) -> Detection:
    """Find where one selection quotes another, and store each find as a suggested quotation.

    `settings` is a preset's name or, for instance, `Settings.of("paper", order="kept")`. `lemma_tables` are files of
    forms and their lemmas, in order of priority. Running it again replaces only the suggestions that no one has
    touched. The result holds the `best` few quotations; `quotations` lists them all.
    """
    from florilegium.engine.detection import pipeline

    settings = Settings.of(settings) if isinstance(settings, str) else settings
    taught = feedback(store, lemma_tables)
    seen, references = editions(store), resolver(store)
    progress("Reading texts", 0, None)
    quoting = selected(store, references, within, numbering)
    sources = selected(store, references, against, numbering)
    require_a_possible_source(quoting, sources)

    def save(texts: Texts, finds: list[Find]) -> Saved:
        return save_finds(store, finds, searched=_passages(texts), sources=_passages(sources), seen=seen)

    kinds: Counter[Reuse] = Counter()
    batches: list[tuple[list[float], Future[Saved]]] = []
    # The server writes one batch while the engine finds the next.
    with ThreadPoolExecutor(1) as writer:
        found = pipeline.detect_each(quoting, sources, settings, taught, progress)
        for some in by_size(found, lambda searched: len(searched[1]), _BATCH):
            texts, finds = [text for text, _ in some], [find for _, own in some for find in own]
            if len(batches) >= _BATCHES_WAITING:
                batches[-_BATCHES_WAITING][1].result()
            kinds.update(find.kind for find in finds if find.kind)
            batches.append(([find.score or 0 for find in finds], writer.submit(save, texts, finds)))
        progress("Saving quotations", 0, None)
    saved = [batch.result() for _, batch in batches]
    ids = [quotation_id for each in saved for quotation_id in each.ids]
    return Detection(
        documents=len(quoting),
        words=sum(passage.size for passage in _passages(quoting)),
        source_words=sum(passage.size for passage in _passages(sources)),
        found=len(ids),
        kinds=kinds,
        added=sum(each.added for each in saved),
        renewed=sum(each.renewed for each in saved),
        joined=sum(each.joined for each in saved),
        withdrawn=sum(each.withdrawn for each in saved),
        ids=tuple(ids),
        best=tuple(cited(references, _best(store, ids, [score for scores, _ in batches for score in scores], best))),
        settings=settings,
    )


def _best(store: Store, ids: Sequence[str], scores: Sequence[float], count: int) -> list[Quotation]:
    """The likeliest quotations, less any that were rejected before."""
    ranked = nlargest(3 * count, range(len(ids)), key=scores.__getitem__)
    leading = list(dict.fromkeys(ids[index] for index in ranked))
    stored = quotations_by_id(store, leading)
    return [stored[each] for each in leading if each in stored and stored[each].state is not State.INVALID][:count]


def selected(
    store: Store, references: Resolver, selection: Selection, numbering: Numbering | str | None = None
) -> Texts:
    """The words of a selection as the engine takes them: each document once, and a work's default edition first."""
    spans: dict[str, list[Span]] = defaultdict(list)
    for passage in references.select(selection, numbering):
        spans[passage.document] += passage.spans
    chosen = sorted(map(references.edition, spans), key=lambda each: references.editions_of(each.urn).index(each))
    return [(document, joined(spans[document.urn])) for document in documents_of(store, chosen)]


def usual_sources(store: Store, cited: Iterable[str] = ()) -> list[Passage]:
    """Every loaded book of the Bible, and those of the cited documents that are loaded."""
    urns = set(cited)
    return [Passage.between(each.urn, 0, each.words) for each in editions(store) if each.book or each.urn in urns]


def feedback(store: Store, lemma_tables: Iterable[str | Path] = ()) -> Feedback:
    """The store's nonquotes and corrected lemmas. A correction outranks every table."""
    taught = lexicon(store)
    listed = by_priority([_lemma_table(path) for path in lemma_tables])
    return Feedback(
        lemmas=listed | {correction.form: correction.lemma for correction in taught.corrections},
        nonquotes=tuple(nonquote.words for nonquote in taught.nonquotes),
    )


def _lemma_table(path: str | Path) -> LemmaTable:
    """Each row has a form and its lemma, in that order unless a header says otherwise."""
    rows = read_rows(path)
    lines = [(row.line, row.cells) for row in rows]
    if (records := records_in(rows, _LEMMA_COLUMNS, required=_LEMMA_COLUMNS)) is not None:
        if faulty := next((record for record in records if record.fault), None):
            raise InputError(path, str(faulty.fault), faulty.line)
        lines = [(record.line, (record.cells["form"], record.cells["lemma"])) for record in records]
    table = defaultdict(list)
    for line, cells in lines:
        if len(words := [cell for cell in cells if cell]) < 2:
            raise InputError(path, f"'{''.join(words)}' is not a form and a lemma; give them a column each", line)
        table[accented_form(words[0])].append(accented_form(words[1]))
    if not table:
        raise InputError(path, "has no lemmas; give a form and its lemma on each row")
    return table


def require_a_possible_source(quoting: Texts, sources: Texts) -> None:
    if not any(may_quote(text.metadata, source.metadata) for text, _ in quoting for source, _ in sources):
        raise RefusedError(
            "Nothing selected can be a source: each text is the quoting work itself, later than it, or in another "
            "language. Choose other sources, or correct the dates."
        )


def _passages(texts: Texts) -> Sequence[Passage]:
    return [Passage(document=document.urn, spans=tuple(spans)) for document, spans in texts]
