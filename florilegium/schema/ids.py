"""Names for quotations, steps and decisions that are easy to type, and that no spreadsheet takes for numbers."""

import hashlib
import re
import secrets

QUOTATION, STEP, DECISION = "q", "s", "d"
"""The first letter of each kind of id."""
_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def new_id(kind: str) -> str:
    return kind + _spelt(secrets.randbits(64), 10)


def is_quotation_id(text: str) -> bool:
    """Whether a text has the form of one.

    >>> is_quotation_id(new_id(QUOTATION)), is_quotation_id("Quis dives")
    (True, False)
    """
    return re.fullmatch(f"{QUOTATION}[{_LETTERS}]{{10}}", text.strip()) is not None


def digest(text: str, length: int = 10) -> str:
    """Letters that are the same wherever the text is."""
    return _spelt(int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()), length)


def _spelt(number: int, length: int) -> str:
    return "".join([_LETTERS[number // len(_LETTERS) ** place % len(_LETTERS)] for place in range(length)])
