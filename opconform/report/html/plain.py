"""Results as JSON's own types."""

from dataclasses import is_dataclass
from typing import Any

from opconform.report.wording import printable


def plain(value: Any) -> Any:
    """With every control character spelt out."""
    if isinstance(value, str):
        return printable(value)
    if isinstance(value, (int, float)):
        return value
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {plain(key): plain(item) for key, item in value.items()}
    return plain(vars(value)) if is_dataclass(value) else value
