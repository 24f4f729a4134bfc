"""Nonquotes and corrected lemmas."""

from rich import box
from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from florilegium.schema.lexicon import Lexicon


def lexicon_table(lexicon: Lexicon) -> RenderableType:
    entries = [("nonquote", each.words, each.by, each.at) for each in lexicon.nonquotes]
    entries += [("lemma", f"{each.form} → {each.lemma}", each.by, each.at) for each in lexicon.corrections]
    if not entries:
        return Text("There is no nonquote and no corrected lemma.")
    table = Table("Kind", Column("Words", overflow="fold"), "By", "When", box=box.SIMPLE_HEAD)
    for *cells, at in entries:
        table.add_row(*map(Text, cells), f"{at.astimezone():%Y-%m-%d %H:%M}")
    return table
