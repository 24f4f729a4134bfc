"""Making hundreds of thousands of small values at once."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_ALLOCATIONS_A_COLLECTION = 1_000_000


@contextmanager
def in_bulk() -> Iterator[None]:
    """Look for reference cycles rarely. Looking through values that all stay alive would take half the time."""
    usual = gc.get_threshold()
    gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
