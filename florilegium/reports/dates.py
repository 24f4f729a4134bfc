"""The years in which a work was written, as a report gives them."""


def years(not_before: int | None, not_after: int | None) -> str:
    """Empty if neither is known.

    >>> years(-20, 40), years(397, 397), years(None, 215)
    ('20 BCE–40', '397', 'by 215')
    """
    first, last = (year and (str(year) if year > 0 else f"{-year} BCE") for year in (not_before, not_after))
    if first and last:
        return first if first == last else f"{first}–{last}"
    return f"from {first}" if first else f"by {last}" if last else ""
