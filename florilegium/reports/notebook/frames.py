"""Lists of results as pandas DataFrames."""

from collections.abc import Iterable, Mapping
from typing import Any

from florilegium.schema.errors import RefusedError
from florilegium.schema.value import Value


def dataframe(results: Iterable[Value | Mapping[str, object]]) -> Any:
    """A `pandas.DataFrame` with a row for each result, or for each row of a saved query.

    The columns are the fields of the JSON form. A field within a field has both names, as in `source_text`.
    """
    if isinstance(results, Value):
        lists = [f".{name}" for name, field in results if isinstance(field, tuple) and _are_rows(field[:1] or [None])]
        remedy = f"Give one of its lists ({', '.join(lists)}), or put" if lists else "Put"
        raise RefusedError(f"This {type(results).__name__} is one result and no list. {remedy} it in [brackets].")
    if not _are_rows(rows := list(results)):
        raise RefusedError("A DataFrame is made of a list of Florilegium's results, such as `quotations` returns.")
    try:
        import pandas
    except ImportError:
        raise RefusedError("A DataFrame needs pandas. Install it with `pip install pandas`.") from None
    records = [row.model_dump(mode="json") if isinstance(row, Value) else dict(row) for row in rows]
    return pandas.json_normalize(records, sep="_")


def _are_rows(items: Iterable[object]) -> bool:
    return all(isinstance(item, Value | Mapping) for item in items)
