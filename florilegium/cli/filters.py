"""The options by which commands choose among stored quotations."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

import typer

from florilegium.schema.reference import Granularity, Numbering


class StateChoice(StrEnum):
    REFINABLE = "refinable"
    SUGGESTED = "suggested"
    VALID = "valid"
    INVALID = "invalid"
    DISPUTED = "disputed"
    ALL = "all"


WithinOption = Annotated[
    list[str] | None,
    typer.Option(
        "--in", metavar="SELECTION", help="The quoting texts: a collection, an author, a work or a reference."
    ),
]
AgainstOption = Annotated[
    list[str] | None, typer.Option("--against", metavar="SELECTION", help="The sources, such as NT, Ps or 'Lk 6'.")
]
StateOption = Annotated[list[StateChoice], typer.Option("--state", help="The states to take. Repeat it for several.")]
MinScoreOption = Annotated[float | None, typer.Option(min=0, max=1, help="Leave out suggestions that score less.")]
MaxScoreOption = Annotated[float | None, typer.Option(min=0, max=1, help="Leave out suggestions that score more.")]
NumberingOption = Annotated[
    Numbering | None,
    typer.Option(case_sensitive=False, help="The numbering of the references that you give. By default the edition's."),
]
GranularityOption = Annotated[Granularity, typer.Option(help="How finely references are printed.")]

UNDECIDED = [StateChoice.REFINABLE, StateChoice.SUGGESTED, StateChoice.DISPUTED]
NOT_REJECTED = [*UNDECIDED, StateChoice.VALID]


def states(choices: Sequence[StateChoice]) -> list[str]:
    """The names of the states that `--state` asks for."""
    return [choice.value for choice in (StateChoice if StateChoice.ALL in choices else choices) if choice != "all"]
