"""How a notebook shows a value. Values know nothing of reports, so the package sets this as it is imported."""

from collections.abc import Callable
from typing import Any

to_html: Callable[[Any], str]
