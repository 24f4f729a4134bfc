"""The keys of the review loop, and the terminal program that reads them."""

import io
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from prompt_toolkit import ANSI, Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document as Line
from prompt_toolkit.filters import Condition
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import BufferControl, ConditionalContainer, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput
from rich.console import Console, RenderableType
from rich.text import Text

from florilegium.api.quotations import lexicon
from florilegium.api.quotations.review import Review
from florilegium.engine.quotations.drafts import Side, ending_at, starting_at, toggled
from florilegium.engine.quotations.sources import one_source
from florilegium.reports.quotations.review import Cursor, review_screen
from florilegium.schema.document import Document
from florilegium.schema.errors import FlorilegiumError, RefusedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Action, Reuse

Step = Callable[[], object]
"""What a key does. If it returns a string, that is shown."""

# Notes and lemmas are typed on a Greek keyboard, and the commands should not need another.
_ON_A_GREEK_KEYBOARD = dict(zip("arupsnflxjkqmAR", "αρθπσνφλχξκ;μΑΡ", strict=True))
_HELP = (
    "a accept|r reject|u undo|j next|k back|p parallel|s other source|A R all the rest|q quit",
    "1 verbatim|2 altered|3 allusion|+ add a source|< > its order|m join to the last|/ split",
    "n note|f nonquote|l lemma of the word|esc discard changes",
    "←→ word|↑↓ first, last|tab other side|[ start|] end|x leave out",
)
_TOO_EARLY = "Keys that you pressed before this was shown have been ignored."
_LINES_AROUND_THE_TEXTS, _LETTERS_A_WORD, _PAGE = 14, 7.5, 10


class _Question(NamedTuple):
    prompt: str
    answer: Callable[[str], object]


def _is_a_person(keyboard: Input) -> bool:
    """Keys that a script sends through a pipe are all meant, though it sees no screen."""
    return os.isatty(keyboard.fileno())


class ReviewLoop:
    """A full-screen program that runs until the reviewer quits or the input ends."""

    def __init__(self, review: Review, numbering: str | None) -> None:
        self._review, self._numbering = review, numbering
        self._cursor: Cursor | None = None
        self._question: _Question | None = None
        self._message = Text()
        self._line = Buffer(multiline=False)
        asking = Condition(lambda: self._question is not None)
        prompt = BeforeInput(lambda: self._question.prompt if self._question else "", "bold")
        self._texts = Window(FormattedTextControl(self._screen, focusable=True), always_hide_cursor=True)
        self._input = Window(BufferControl(self._line, [prompt]), wrap_lines=True, dont_extend_height=True)
        footer = Window(FormattedTextControl(self._footer), dont_extend_height=True)
        layout = Layout(HSplit([self._texts, ConditionalContainer(self._input, asking), footer]))
        self._program: Application[None] = Application(layout, key_bindings=self._keys(asking), full_screen=True)
        self._program.ttimeoutlen = 0.05
        self._program.after_render += self._drop_early_keys
        self._on_screen: object = None

    def run(self) -> None:
        with suppress(EOFError):
            self._program.run()
        self._review.save()

    def _steps(self) -> dict[str, Step]:
        review = self._review
        return {
            "a": self._moving(review.accept),
            "r": self._moving(review.reject),
            "u": self._moving(review.undo),
            "j": self._moving(review.forward),
            " ": self._moving(review.forward),
            "k": self._moving(review.back),
            "p": self._moving(review.next_draft),
            "escape": self._moving(review.discard_edits),
            "left": lambda: self._step(-1),
            "right": lambda: self._step(1),
            "pageup": lambda: self._step(-_PAGE),
            "pagedown": lambda: self._step(_PAGE),
            "up": lambda: self._place(self._side, self._passage.extent.start),
            "down": lambda: self._place(self._side, self._passage.extent.stop - 1),
            "tab": self._other_text,
            "[": lambda: self._reshape(starting_at),
            "]": lambda: self._reshape(ending_at),
            "x": lambda: self._reshape(toggled),
            "s": lambda: self._ask(f"Source of {review.quotation.id}: ", self._set_source),
            "+": self._ask_source,
            "<": lambda: review.move_source(-1),
            ">": lambda: review.move_source(1),
            **{str(number): partial(review.set_kind, kind) for number, kind in enumerate(Reuse, 1)},
            "m": self._moving(review.join),
            "/": self._split,
            "A": partial(self._ask_about_the_rest, Action.VALIDATE),
            "R": partial(self._ask_about_the_rest, Action.REJECT),
            "n": lambda: self._ask(f"Note on {review.quotation.id}: ", self._annotate),
            "f": self._ask_formula,
            "l": self._ask_lemma,
            "q": self._quit,
            "c-c": self._quit,
        }

    def _keys(self, asking: Condition) -> KeyBindings:
        keys = KeyBindings()

        def bind(key: str, step: Step, when_asking: bool) -> None:
            keys.add(key, filter=asking if when_asking else ~asking, eager=True)(lambda event: self._take(step))

        for key, step in self._steps().items():
            for spelling in {key, _ON_A_GREEK_KEYBOARD.get(key, key)}:
                bind(spelling, step, when_asking=False)
        for key, step in {
            "enter": self._answer,
            "c-j": self._answer,
            "escape": self._close,
            "c-c": self._close,
        }.items():
            bind(key, step, when_asking=True)
        return keys

    def _showing(self) -> object:
        """What a key would apply to."""
        quotation = self._review.current
        return quotation and (quotation.id, quotation.state)

    def _drop_early_keys(self, program: Application[None]) -> None:
        """Keys that were pressed while the store was busy were meant for what was on the screen then."""
        if self._on_screen != self._showing():
            self._on_screen = self._showing()
            if _is_a_person(program.input) and program.input.read_keys():
                self._message = Text(_TOO_EARLY, "bold red")
                program.invalidate()

    def _take(self, step: Step) -> None:
        if self._on_screen != self._showing() and _is_a_person(self._program.input) and step != self._quit:
            self._message = Text(_TOO_EARLY, "bold red")
            return
        try:
            said = step()
            self._message = Text(said if isinstance(said, str) else "", "green")
        except FlorilegiumError as error:
            self._message = Text(str(error), "bold red")

    def _moving(self, step: Step) -> Step:
        def moved() -> object:
            self._cursor = None
            return step()

        return moved

    def _quit(self) -> None:
        self._program.exit()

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
        self._cursor = None
        self._review.annotate(note)

    def _set_source(self, reference: str) -> None:
        self._cursor = None
        self._review.edit(Side.SOURCE, one_source(self._review.references, reference, self._numbering))

    def _ask_source(self) -> None:
        """The parallel that is shown is the likeliest second source."""

        def add(reference: str) -> str:
            self._review.add_source(reference, self._numbering)
            self._review.discard_edits()
            return "It comes next in the queue."

        draft = self._review.draft
        parallel = self._review.references.cite(draft.passages[Side.SOURCE]) if draft.is_parallel else ""
        self._ask("Another source of these words: ", add, parallel)

    def _split(self) -> None:
        if self._side is not Side.QUOTING:
            raise RefusedError("Put the cursor on the quoting word with which the second part begins.")
        self._review.split(self._offset)
        self._cursor = None

    def _ask_about_the_rest(self, action: Action) -> None:
        def judge(answer: str) -> str:
            if answer != str(len(rest)):
                return "Nothing is changed."
            self._cursor = None
            self._review.judge_all(rest, action)
            return "u undoes them all."

        if not (rest := self._review.rest()):
            raise RefusedError("No undecided quotation is left in the queue.")
        verb = "Accept" if action is Action.VALIDATE else "Reject"
        self._ask(f"{verb} all {len(rest)} from here on? Type that number to go ahead: ", judge)

    def _ask_formula(self) -> None:
        def add(words: str) -> str:
            nonquote = lexicon.add_nonquote(self._review.store, words, by=self._review.by)
            return f"“{nonquote.words}” is a nonquote from the next detection on."

        self._ask("Nonquote: ", add, self._document.text.quote(self._passage.spans))

    def _ask_lemma(self) -> None:
        store, form = self._review.store, self._document.text.words[self._offset]

        def correct(lemma: str) -> str:
            correction = lexicon.correct_lemma(store, form, lemma, by=self._review.by)
            return f"The lemma of {correction.form} is {correction.lemma} from the next detection on."

        self._ask(f"Lemma of {form} (now {lexicon.lemma_of(store, form, self._document.metadata.language)}): ", correct)

    def _ask(self, prompt: str, answer: Callable[[str], object], default: str = "") -> None:
        self._question = _Question(prompt, answer)
        self._line.reset(Line(default))
        self._program.layout.focus(self._input)

    def _answer(self) -> object:
        """A refused answer stays on the line, to be mended."""
        text = self._line.text.strip()
        said = self._question.answer(text) if self._question and text else None
        self._close()
        return said

    def _close(self) -> None:
        self._question = None
        self._program.layout.focus(self._texts)

    def _screen(self) -> ANSI:
        lines, columns = self._program.output.get_size()
        room = max(lines - _LINES_AROUND_THE_TEXTS, 3) * (columns // 2 - 4) / _LETTERS_A_WORD
        return self._drawn(review_screen(self._review, self._cursor, max(int(room), 10)))

    def _footer(self) -> ANSI:
        rows = ["enter store|esc cancel"] if self._question else _HELP
        keys = ([item.partition(" ") for item in row.split("|")] for row in rows)
        lines = (
            Text("  ").join(Text.assemble((key, "bold"), (f" {name}", "dim")) for key, _, name in row) for row in keys
        )
        return self._drawn(Text("\n").join([self._message, *lines]))

    def _drawn(self, renderable: RenderableType) -> ANSI:
        width, page = self._program.output.get_size().columns, io.StringIO()
        Console(file=page, width=width, force_terminal=True, color_system="standard", legacy_windows=False).print(
            renderable
        )
        return ANSI(page.getvalue().rstrip("\n"))
