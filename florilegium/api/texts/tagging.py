"""Tagging parts of speech, and training and measuring taggers."""

from collections.abc import Sequence
from pathlib import Path

from florilegium.api.outputs import OutputFile
from florilegium.api.texts.passages import resolver
from florilegium.api.texts.selections import named
from florilegium.models.device import require_ml
from florilegium.models.tagging import DEFAULT_BASE, FAST, SHIPPED_WEIGHTS, Tagger, load_tagger
from florilegium.models.tagging.annotated import Accuracy, Annotated, accuracy
from florilegium.schema.errors import InputError, RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress, silent
from florilegium.schema.selection import Selection
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.library import documents
from florilegium.system.files import replacing

_CONTEXT = 20


class TaggedPassage(Value):
    reference: str
    document: str
    words: tuple[str, ...]
    tags: tuple[str, ...]


class TrainedTagger(Value):
    name: str
    """What to give wherever a tagger is asked for."""
    words: int
    """How many annotated words it learnt from."""
    held_out: Accuracy | None


def tagger_tag(
    store: Store, selection: Selection, tagger: str = FAST, progress: Progress = silent
) -> list[TaggedPassage]:
    """The part of speech of each selected word. The edition's own tags are neither read nor changed."""
    references = resolver(store)
    passages = references.select(selection)
    model = _tagger_for(store, passages, tagger)
    tagged = []
    for passage, document in zip(passages, documents(store, (each.document for each in passages)), strict=True):
        words: list[str] = []
        tags: list[str] = []
        for span in passage.spans:
            start, stop = span.widened(_CONTEXT, len(document.text))
            words += document.text.words.between(*span)
            in_context = model.tag(document.text.words.between(start, stop))
            tags += in_context[span.start - start : span.stop - start]
        reference = references.cite(passage)
        tagged.append(TaggedPassage(reference=reference, document=document.urn, words=tuple(words), tags=tuple(tags)))
        progress("Tagging", len(tagged), len(passages))
    return tagged


def tagger_evaluate(store: Store, selection: Selection, tagger: str = FAST) -> Accuracy:
    """How often a tagger agrees with the annotated editions in a selection."""
    name, passages = named(store, selection)
    texts = _annotated(store, passages, name)
    return accuracy(_tagger_for(store, passages, tagger), texts)


def tagger_train(
    store: Store,
    selection: Selection,
    output: str | Path,
    *,
    base: str = DEFAULT_BASE,
    hold_out: Selection | None = None,
    epochs: int = 3,
    rate: float = 5e-5,
    seed: int = 0,
    force: bool = False,
    progress: Progress = silent,
) -> TrainedTagger:
    """Train a tagger on the annotated editions in a selection, and save it as `output`.

    `base` is the hub id or folder of an encoder to fine-tune, or `fast` for a tagger of the fast kind, which is one
    `.safetensors` file. No edition of a work in `hold_out` is trained on, and the tagger is measured on that selection.
    A folder must be new, and a file is replaced only with `force`.
    """
    target = _new_target(output, base)
    weights = OutputFile(target, store, force) if base == FAST else None
    if epochs < 1 or not 0 < rate < 1:
        raise RefusedError(f"Cannot train for {epochs} epochs at a rate of {rate}. Try 3 epochs at 5e-5.")
    references = resolver(store)
    (name, selected), (held_name, held) = named(store, selection), named(store, hold_out or ())
    tests = _annotated(store, held, held_name) if held else []
    held_works = {references.edition(passage.document).work for passage in held}
    passages = [each for each in selected if references.edition(each.document).work not in held_works]
    texts = _annotated(store, passages, f"{name}, less {held_name}," if held else name)
    words = sum(bool(tag) for text in texts for tag in text.tags)
    source = f"{words:,} words of {name}, seed {seed}"
    tagger: Tagger
    if weights:
        from florilegium.models.tagging.fitting import fit_fast

        with weights.opened(holds_work=True) as file:
            tagger = fit_fast(texts, source, epochs=epochs, seed=seed, progress=progress)
            file.write(tagger.to_bytes())
    else:
        require_ml("Fine-tuning a tagger")
        from florilegium.models.tagging.tuning import fine_tune, save_tuned

        with replacing(target) as draft:
            tagger = fine_tune(texts, base, epochs=epochs, rate=rate, seed=seed, progress=progress)
            save_tuned(tagger, draft, source)
    return TrainedTagger(name=str(target), words=words, held_out=accuracy(tagger, tests) if tests else None)


def _new_target(output: str | Path, base: str) -> Path:
    target = Path(output).expanduser().absolute()
    if base == FAST and target.suffix != SHIPPED_WEIGHTS.suffix:
        raise InputError(output, f"a fast tagger is one file; end its name with {SHIPPED_WEIGHTS.suffix}")
    if base != FAST and target.suffix == SHIPPED_WEIGHTS.suffix:
        raise InputError(output, f"a fine-tuned tagger is a folder; leave out {SHIPPED_WEIGHTS.suffix}")
    if base != FAST and target.exists():
        raise InputError(output, "exists already; give the tagger a new name")
    return target


def _tagger_for(store: Store, passages: Sequence[Passage], name: str) -> Tagger:
    if name == FAST:
        references = resolver(store)
        for edition in (references.edition(passage.document) for passage in passages):
            if edition.language != "grc":
                raise RefusedError(f"{edition.title} is not Greek, as the fast tagger is. Name another tagger.")
    return load_tagger(name)


def _annotated(store: Store, passages: Sequence[Passage], selection: str) -> list[Annotated]:
    read = documents(store, (passage.document for passage in passages))
    pairs = zip(passages, read, strict=True)
    texts = [Annotated.of(document.text, span) for passage, document in pairs for span in passage.spans]
    if not (texts := [text for text in texts if any(text.tags)]):
        raise RefusedError(f"{selection} has no parts of speech. Select editions from GLAUx, CoNLL-U or MorphGNT.")
    return texts
