"""Tagged words, and how well a tagger does."""

from collections.abc import Iterable, Iterator

from rich.text import Text

from florilegium.api.texts.tagging import TaggedPassage, TrainedTagger
from florilegium.models.tagging.annotated import Accuracy


def tagged_texts(passages: Iterable[TaggedPassage]) -> Iterator[Text]:
    """Each passage's reference, and then its words as `λόγος/NOUN`."""
    for passage in passages:
        yield Text(passage.reference, style="bold")
        yield Text(" ".join(f"{word}/{tag}" for word, tag in zip(passage.words, passage.tags, strict=True)))


def accuracy_line(result: Accuracy) -> Text:
    return Text(f"The tagger agrees with the editions on {result.accuracy:.1%} of {result.words:,} words.")


def training_summary(trained: TrainedTagger) -> Text:
    summary = Text(f"Trained on {trained.words:,} words and saved as {trained.name}")
    return Text.assemble(summary, "\nHeld out: ", accuracy_line(trained.held_out)) if trained.held_out else summary
