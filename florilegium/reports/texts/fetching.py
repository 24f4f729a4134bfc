"""The public corpora that can be fetched."""

from collections.abc import Iterable

from rich.table import Table
from rich.text import Text

from florilegium.loaders.corpora import Corpus


def corpus_table(corpora: Iterable[Corpus]) -> Table:
    table = Table("Name", "Corpus", "Licence", box=None)
    for corpus in corpora:
        table.add_row(*map(Text, (corpus.name, corpus.title, corpus.licence)))
    return table
