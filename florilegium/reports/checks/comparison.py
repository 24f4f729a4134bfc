"""A verse's editions and its quotations, with each word marked by the editions that support it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count, product
from string import ascii_uppercase

from rich import box
from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from florilegium.api.checks.comparison import Comparison, Witness
from florilegium.schema.spans import Span
from florilegium.schema.text import GAP
from florilegium.store.connection import Store
from florilegium.store.library import document

_COLOURS = ("cyan", "yellow", "magenta", "green", "blue")


def comparison_tables(store: Store, result: Comparison) -> Iterator[RenderableType]:
    letters = ("".join(each) for length in count(1) for each in product(ascii_uppercase, repeat=length))
    sigla = {
        version.passage.document: Text(next(letters), f"bold {_COLOURS[number % len(_COLOURS)]}")
        for number, version in enumerate(result.versions)
    }
    editions = Table(
        "", Column("Edition", ratio=1), Column(Text(result.reference), ratio=3), box=box.SIMPLE_HEAD, expand=True
    )
    for version in result.versions:
        editions.add_row(
            sigla[version.passage.document], Text(f"{version.title}\n{version.reference}"), Text(version.text)
        )
    yield editions
    if result.witnesses:
        columns = "Date", Column("Quoted in", ratio=1), Column("Wording", ratio=2), Column("Same words", no_wrap=True)
        table = Table(*columns, *["Follows"] * (len(sigla) > 1), box=box.SIMPLE_HEAD, expand=True, leading=1)
        for each in result.witnesses:
            counts = (
                sigla[one.edition] + Text(f" {len(one.identical)}/{each.passage.size}", "not bold")
                for one in each.agreements
            )
            place = Text.assemble(
                (each.author or "Anonymous", "bold"), "\n", each.reference, (f"\n{each.state}", "dim")
            )
            follows = [sigla.get(each.closest or "", Text("unclear", "dim"))] * (len(sigla) > 1)
            table.add_row(Text(_date(each)), place, _wording(store, each, sigla), Text("\n").join(counts), *follows)
        yield table
        yield Text("A word in (brackets) is in no edition." + " One marked [A] agrees best with A." * (len(sigla) > 1))
        yield from _editions_followed(result, sigla) if len(sigla) > 1 else ()
    elif not result.distant:
        yield Text("No stored quotation has it as its source. `florilegium detect` finds them.")
    if result.distant:
        yield Text(f"Left out, as sharing too few words with it: {len(result.distant):,}.")


def _date(witness: Witness) -> str:
    first, last = (
        year and (str(year) if year > 0 else f"{-year} BCE") for year in (witness.not_before, witness.not_after)
    )
    if first and last:
        return first if first == last else f"{first}–{last}"
    return f"from {first}" if first else f"by {last}" if last else "undated"


def _wording(store: Store, witness: Witness, sigla: Mapping[str, Text]) -> Text:
    text = document(store, witness.passage.document).text
    support = {
        each.edition: Counter([*(ours for ours, _ in each.alignment), *each.identical]) for each in witness.agreements
    }

    def word(offset: int) -> Text:
        most = max(levels[offset] for levels in support.values())
        best = [sigla[urn] for urn, levels in support.items() if levels[offset] == most]
        if not most:
            return Text(f"({text.words[offset]})", "dim")
        if len(best) == len(sigla):
            return Text(text.words[offset])
        return Text(f"{text.words[offset]}[{','.join(siglum.plain for siglum in best)}]", best[0].style)

    def running(span: Span) -> Text:
        pieces = enumerate(text.pieces(span))
        return Text.assemble(*(word(span.start + index // 2) if index % 2 else piece for index, piece in pieces))

    return Text(GAP).join(map(running, witness.passage.spans))


def _editions_followed(result: Comparison, sigla: Mapping[str, Text]) -> Iterator[Text]:
    authors: dict[str, Counter[str]] = {}
    for each in result.witnesses:
        verdict = f"closest to {sigla[each.closest].plain}" if each.closest else "unclear"
        authors.setdefault(each.author or "Anonymous works", Counter())[verdict] += 1
    for author, verdicts in authors.items():
        yield Text(
            f"{author}: " + ", ".join(f"{number:,} {verdict}" for verdict, number in verdicts.most_common()) + "."
        )
