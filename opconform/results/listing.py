"""A list in a sentence."""

from collections.abc import Sequence


def some_of(items: Sequence[str], most: int = 8) -> str:
    """The first few, and how many follow."""
    if len(items) <= most:
        return ", ".join(items)
    return f"{', '.join(items[:most])} and {len(items) - most:,} more"
