"""Teaching the engine."""

from typing import TYPE_CHECKING, Annotated

import typer

from florilegium.cli.console import Format, FormatOption, ReviewerOption, console, opened_store, print_json

if TYPE_CHECKING:
    from florilegium.store.connection import Store

app = typer.Typer(
    name="lexicon", help="Keep the nonquotes and corrected lemmas that detection uses.", no_args_is_help=True
)

Words = Annotated[list[str], typer.Argument(metavar="WORDS...", help="A formula, such as εἰς τοὺς αἰῶνας τῶν αἰώνων.")]
Form = Annotated[str, typer.Argument(help="A word as texts spell it.")]


@app.command("list")
def list_(format: FormatOption = Format.TEXT) -> None:
    """Show the nonquotes and the corrected lemmas."""
    with opened_store() as store:
        _print(store, format)


@app.command()
def add_nonquote(words: Words, by: ReviewerOption = None, format: FormatOption = Format.TEXT) -> None:
    """Keep a formula from being by itself evidence of a quotation."""
    from florilegium.api.quotations import lexicon

    with opened_store() as store:
        lexicon.add_nonquote(store, " ".join(words), by=by)
        _print(store, format)


@app.command()
def remove_nonquote(words: Words, format: FormatOption = Format.TEXT) -> None:
    """Let a formula count again."""
    from florilegium.api.quotations import lexicon

    with opened_store() as store:
        lexicon.remove_nonquote(store, " ".join(words))
        _print(store, format)


@app.command()
def correct_lemma(
    form: Form,
    lemma: Annotated[str, typer.Argument(help="Its lemma.")],
    by: ReviewerOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Give a form another lemma."""
    from florilegium.api.quotations import lexicon

    with opened_store() as store:
        lexicon.correct_lemma(store, form, lemma, by=by)
        _print(store, format)


@app.command()
def remove_correction(form: Form, format: FormatOption = Format.TEXT) -> None:
    """Give a form its dictionary lemma again."""
    from florilegium.api.quotations import lexicon

    with opened_store() as store:
        lexicon.remove_correction(store, form)
        _print(store, format)


def _print(store: "Store", format: Format) -> None:
    from florilegium.api.quotations.lexicon import lexicon
    from florilegium.reports.quotations.lexicon import lexicon_table

    print_json(lexicon(store)) if format is Format.JSON else console.print(lexicon_table(lexicon(store)))
