"""The titles, signs and legends of an index and an apparatus, in the language of the house style."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Protocol

from florilegium.api.quotations.publishing import Conventions, Publication, is_printable
from florilegium.schema.quotation import Quotation, State
from florilegium.schema.reference import CitationStyle

UNBROKEN = "\N{NO-BREAK SPACE}"


class Marked(Protocol):
    """A reference that may have a sign."""

    @property
    def allusion(self) -> bool: ...

    @property
    def suggested(self) -> bool: ...


@cache
def wording(language: CitationStyle) -> Mapping[str, str]:
    table: dict[str, dict[str, str]] = tomllib.loads(files(__package__).joinpath("legends.toml").read_text("utf-8"))
    return table[language]


def title_of(publication: Publication, kind: str, works: Sequence[str]) -> str:
    """Such as `Scripture index to Quis dives`. The `kind` is `index` or `apparatus`."""
    words = wording(publication.conventions.language)
    return words["of_work"].format(title=words[kind], work=works[0]) if len(works) == 1 else words[kind]


def marked(conventions: Conventions, reference: str, allusion: bool, suggested: bool) -> str:
    return f"{conventions.compare}{UNBROKEN}" * allusion + reference + "?" * suggested


def listed(conventions: Conventions, references: Iterable[str]) -> str:
    """No line may begin with the French semicolon, which has a space before it."""
    return conventions.separator.replace(" ;", f"{UNBROKEN};").join(references)


def legend_of(publication: Publication, references: Sequence[Marked], *, counts: bool = False) -> list[str]:
    """For the reader: whether it is partial, and what the numbers and signs mean that it uses."""
    conventions = publication.conventions
    words, printed = wording(conventions.language), sum(publication.printed.values())
    lacking = sum(publication.not_chosen.get(state, 0) for state in {State.VALID, *publication.printed})
    limits = f" ({'; '.join(publication.limits)})" if publication.limits else ""
    notes = {
        "partial": lacking,
        **{f"{role}{each}": True for role, each in zip(("", "beside_"), conventions.numberings, strict=False)},
        "allusion": any(each.allusion for each in references),
        "suggested": any(each.suggested for each in references),
        "counts": counts,
    }
    fields = {"compare": conventions.compare, "limits": limits, "printed": printed, "total": printed + lacking}
    return [words[note].format(**fields) for note, applies in notes.items() if applies]


def working_notes(publication: Publication) -> list[str]:
    """For the editor: what is not ready to be printed, and what is printed although it was rejected."""
    undecided = {State.SUGGESTED, State.REFINABLE} - publication.printed.keys()
    notes = {
        "Left out because no one has accepted them": sum(publication.not_chosen.get(state, 0) for state in undecided),
        "Left out because their words are gone from an edition": publication.lost,
        "Left out until a disagreement on them is settled": publication.disputed,
        "Included although they were rejected": publication.printed.get(State.INVALID, 0),
    }
    found = [f"{note}: {count:,}." for note, count in notes.items() if count]
    return found if publication.printed else [*found, "No quotation matches."]


def account(chosen: Sequence[Quotation], others: Sequence[Quotation]) -> str:
    """What a file has of the `chosen` quotations, and what it leaves out of them and of those in other states."""
    printed = [each for each in chosen if is_printable(each)]
    unprintable = [each for each in (*chosen, *others) if not is_printable(each)]
    unchosen = [each for each in others if is_printable(each)]
    lost = sum(each.state is not State.DISPUTED for each in unprintable)
    left_out = {
        _by_state(unchosen): unchosen,
        f"{len(unprintable) - lost:,} disputed": len(unprintable) - lost,
        f"{lost:,} whose words are gone from the edition": lost,
    }
    sentences = [f"It has {len(printed):,} quotation{'s' * (len(printed) != 1)}"]
    sentences[0] += f": {_by_state(printed)}." if printed else "."
    if omitted := ", ".join(phrase for phrase, applies in left_out.items() if applies):
        sentences.append(f"Left out: {omitted}.")
    if unchosen:
        states = (state for state in State if any(each.state is state for each in (*printed, *unchosen)))
        sentences.append(f"For more, give {' '.join(f'--state {state}' for state in states)}.")
    return " ".join(sentences)


def _by_state(quotations: Iterable[Quotation]) -> str:
    counts = Counter(each.state for each in quotations)
    return ", ".join(f"{counts[state]:,} {state}" for state in State if counts[state])
