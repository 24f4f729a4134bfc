"""The keys of a review: first on the quotations of the queue, and then on the marked words that have no source."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from rich.console import Group, RenderableType

from florilegium.api.quotations import lexicon
from florilegium.api.quotations.review import Review
from florilegium.api.quotations.source_review import SourceReview
from florilegium.api.quotations.suggestion import Suggestion
from florilegium.cli.terminal import Command, Question
from florilegium.engine.quotations.drafts import Side, ending_at, starting_at, toggled
from florilegium.engine.quotations.sources import one_source
from florilegium.reports.quotations.review import Cursor, marked_screen, review_screen, suggestion_list
from florilegium.schema.document import Document
from florilegium.schema.errors import RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Action, Reuse

_LINES_AROUND_THE_TEXTS, _LETTERS_A_WORD, _PAGE = 14, 7.5, 10


class ReviewScreen:
    """Whichever of the two is due."""

    def __init__(self, review: Review, sources: SourceReview, numbering: str | None) -> None:
        self._review = review
        self._quotations, self._marked = _QuotationKeys(review, sources, numbering), _MarkedKeys(review, sources)

    @property
    def _due(self) -> "_QuotationKeys | _MarkedKeys":
        return self._quotations if self._review.current else self._marked

    def subject(self) -> object:
        return self._due.subject()

    def commands(self) -> Mapping[str, Command]:
        return self._due.commands()

    def help(self) -> Sequence[str]:
        return self._due.HELP

    def drawn(self, lines: int, columns: int) -> RenderableType:
        return self._due.drawn(lines, columns)


class _MarkedKeys:
    HELP = ("1-5 take that source|s type a source|r quotes nothing|u undo|j next|k back|q quit",)

    def __init__(self, review: Review, sources: SourceReview) -> None:
        self._review, self._sources = review, sources
        self._suggested: dict[Passage, list[Suggestion]] = {}

    def subject(self) -> object:
        return self._sources.current

    def commands(self) -> Mapping[str, Command]:
        sources = self._sources
        return {
            **{str(number): partial(sources.give_source, each) for number, each in enumerate(self._suggestions(), 1)},
            **dict.fromkeys("s+", lambda: Question("Source of these words: ", sources.give_source)),
            "r": sources.dismiss,
            "u": sources.undo if sources.settled else partial(self._leave, self._review.undo),
            **dict.fromkeys("j ", partial(sources.move, 1)),
            "k": self._back,
        }

    def drawn(self, lines: int, columns: int) -> RenderableType:
        return marked_screen(self._review, self._sources, self._suggestions())

    def _back(self) -> None:
        if not self._sources.move(-1):
            self._leave(self._review.back)

    def _leave(self, command: Command) -> None:
        command()
        self._sources.reread()

    def _suggestions(self) -> list[Suggestion]:
        if (current := self._sources.current) is None:
            return []
        if current.quoting not in self._suggested:
            try:
                self._suggested[current.quoting] = self._sources.suggestions(current.quoting)
            except RefusedError:
                # No loaded text can be its source. She can still type one that is not loaded.
                self._suggested[current.quoting] = []
        return self._suggested[current.quoting]


class _QuotationKeys:
    HELP = (
        "a accept|r reject|u undo|j next|k back|p parallel|s other source|A/R all the rest|q quit",
        "g suggest|+ add a source|</> its order|v verbatim|t altered|c allusion|m join|/ split",
        "n note|f nonquote|l lemma of the word|esc discard changes",
        "←→ word|↑↓ first, last|tab other side|[ start|] end|x leave out",
    )

    def __init__(self, review: Review, sources: SourceReview, numbering: str | None) -> None:
        self._review, self._sources, self._numbering = review, sources, numbering
        self._cursor: Cursor | None = None
        self._suggested: tuple[Passage | None, list[Suggestion]] = None, []

    def subject(self) -> object:
        return self._review.quotation.id, self._review.quotation.state

    def commands(self) -> Mapping[str, Command]:
        review = self._review
        moves = {
            "a": review.accept,
            "r": review.reject,
            "u": review.undo,
            **dict.fromkeys("j ", review.forward),
            "k": review.back,
            "p": review.next_draft,
            "m": review.join,
            "escape": review.discard_edits,
        }
        return {
            **{key: partial(self._move, move) for key, move in moves.items()},
            **{key: partial(review.set_kind, kind) for key, kind in zip("vtc", Reuse, strict=True)},
            **{str(number): partial(self._enter, each) for number, each in enumerate(self._suggestions(), 1)},
            "left": partial(self._step, -1),
            "right": partial(self._step, 1),
            "pageup": partial(self._step, -_PAGE),
            "pagedown": partial(self._step, _PAGE),
            "up": lambda: self._place(self._side, self._passage.extent.start),
            "down": lambda: self._place(self._side, self._passage.extent.stop - 1),
            "c-i": self._other_text,
            "[": partial(self._reshape, starting_at),
            "]": partial(self._reshape, ending_at),
            "x": partial(self._reshape, toggled),
            "/": self._split,
            "<": partial(review.move_source, -1),
            ">": partial(review.move_source, 1),
            "g": self._suggest,
            "s": lambda: Question(f"Source of {review.quotation.id}: ", self._set_source),
            "n": lambda: Question(f"Note on {review.quotation.id}: ", self._annotate),
            "+": self._ask_source,
            "A": partial(self._ask_about_the_rest, Action.VALIDATE),
            "R": partial(self._ask_about_the_rest, Action.REJECT),
            "f": self._ask_formula,
            "l": self._ask_lemma,
        }

    def drawn(self, lines: int, columns: int) -> RenderableType:
        suggestions = self._suggestions()
        room = max(lines - _LINES_AROUND_THE_TEXTS - len(suggestions), 3) * (columns // 2 - 4) / _LETTERS_A_WORD
        screen = review_screen(self._review, self._cursor, max(int(room), 10))
        return Group(screen, *suggestion_list(self._review.references, suggestions))

    def _move(self, command: Command) -> object:
        self._cursor, self._suggested = None, (None, [])
        return command()

    @property
    def _side(self) -> Side:
        return self._cursor.side if self._cursor else Side.QUOTING

    @property
    def _passage(self) -> Passage:
        return self._review.draft.passages[self._side]

    @property
    def _document(self) -> Document:
        return self._review.references.document(self._passage.document)

    @property
    def _offset(self) -> int:
        if self._cursor is None:
            raise RefusedError("First choose a word with the arrow keys.")
        return self._cursor.offset

    def _place(self, side: Side, offset: int) -> None:
        self._cursor = Cursor(side, offset)

    def _step(self, words: int) -> None:
        offset = self._cursor.offset + words if self._cursor else self._passage.extent.start
        self._place(self._side, min(max(offset, 0), len(self._document.text) - 1))

    def _other_text(self) -> None:
        other = Side(1 - self._side)
        if not self._review.draft.passages[other].document:
            raise RefusedError("The source is not loaded, so it has no words to choose.")
        self._place(other, self._review.draft.passages[other].extent.start)

    def _reshape(self, change: Callable[[Passage, int], Passage]) -> None:
        self._review.edit(self._side, change(self._passage, self._offset))

    def _annotate(self, note: str) -> None:
        self._move(partial(self._review.annotate, note))

    def _set_source(self, reference: str) -> None:
        self._cursor = None
        self._review.edit(Side.SOURCE, one_source(self._review.source_references, reference, self._numbering))

    def _ask_source(self) -> Question:
        """The parallel that is shown is the likeliest second source."""

        def add(reference: str) -> str:
            self._review.add_source(reference, self._numbering)
            self._review.discard_edits()
            return "It comes next in the queue."

        draft = self._review.draft
        parallel = self._review.references.cite(draft.passages[Side.SOURCE]) if draft.is_parallel else ""
        return Question("Another source of these words: ", add, parallel)

    def _split(self) -> None:
        if self._side is not Side.QUOTING:
            raise RefusedError("Put the cursor on the quoting word with which the second part begins.")
        self._review.split(self._offset)
        self._cursor = None

    def _ask_about_the_rest(self, action: Action) -> Question:
        def judge(answer: str) -> str:
            if answer != str(len(rest)):
                return "Nothing is changed."
            self._cursor = None
            self._review.judge_all(rest, action)
            return "u undoes them all."

        if not (rest := self._review.rest()):
            raise RefusedError("No undecided quotation is left in the queue.")
        verb = "Accept" if action is Action.VALIDATE else "Reject"
        return Question(f"{verb} all {len(rest)} from here on? Type that number to go ahead: ", judge)

    def _ask_formula(self) -> Question:
        def add(words: str) -> str:
            nonquote = lexicon.add_nonquote(self._review.store, words, by=self._review.by)
            return f"“{nonquote.words}” is a nonquote from the next detection on."

        return Question("Nonquote: ", add, self._document.text.quote(self._passage.spans))

    def _ask_lemma(self) -> Question:
        store, form = self._review.store, self._document.text.words[self._offset]

        def correct(lemma: str) -> str:
            correction = lexicon.correct_lemma(store, form, lemma, by=self._review.by)
            return f"The lemma of {correction.form} is {correction.lemma} from the next detection on."

        return Question(
            f"Lemma of {form} (now {lexicon.lemma_of(store, form, self._document.metadata.language)}): ", correct
        )

    def _suggestions(self) -> list[Suggestion]:
        """Those for the quoting words that are shown."""
        words, suggestions = self._suggested
        return suggestions if self._review.drafts and words == self._review.draft.passages[Side.QUOTING] else []

    def _suggest(self) -> str:
        words = self._review.draft.passages[Side.QUOTING]
        self._suggested = words, self._sources.suggestions(words)
        return "A number makes that source a valid entry." if self._suggested[1] else "No source has these words."

    def _enter(self, suggestion: Suggestion) -> str:
        words = self._review.draft.passages[Side.QUOTING]
        self._move(self._review.save)
        self._review.take_in(self._sources.enter(words, suggestion))
        return f"{suggestion.source_reference} is a valid source of these words."
