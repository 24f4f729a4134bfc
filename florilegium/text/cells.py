"""Text in the cells of a spreadsheet, which has a limit on its length and may take it for a formula."""

import re

CELL_LETTERS = (1 << 15) - 1
_ACTIVE = re.compile(r"'*[=+\-@\t\r]")


def guarded(text: str) -> str:
    """The text, behind an apostrophe if it starts as a formula does.

    >>> guarded("=1+1"), unguarded(guarded("'=1+1")), guarded("'tis")
    ("'=1+1", "'=1+1", "'tis")
    """
    return f"'{text}" if _ACTIVE.match(text) else text


def unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _ACTIVE.match(cell) else cell


def fitted(text: str) -> str:
    """As much of a text as a workbook's cell holds."""
    return text if len(text) <= CELL_LETTERS else text[: CELL_LETTERS - 1] + "…"
