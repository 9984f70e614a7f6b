"""Which of an op's options a Python function takes."""

import inspect
from collections.abc import Callable
from typing import Any


def named_by(*functions: Callable[..., Any]) -> tuple[str, ...]:
    """The names of the parameters that may come by keyword. `**rest` names nothing."""
    return tuple(name for function in functions for name in keyword_parameters(function))


def keyword_parameters(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    try:
        parameters = inspect.signature(function).parameters
    except ValueError:
        # A function that is written in C may have no signature.
        return {}
    return {
        name: each
        for name, each in parameters.items()
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)
    }
