"""The output folder of a call that may raise before it has results."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from opconform.report.unfinished import Outputs, explaining_failure, withdraw

Arguments = ParamSpec("Arguments")
Saved = TypeVar("Saved")


def replacing_reports(run: Callable[Arguments, Saved]) -> Callable[Arguments, Saved]:
    """For a function that writes a run's files into the folder of its keyword `out`."""

    @wraps(run)
    def guarded(*args: Arguments.args, **keywords: Arguments.kwargs) -> Saved:
        out: Any = keywords.get("out")
        if out is None:
            return run(*args, **keywords)
        outputs = Outputs("run", Path(out))
        withdraw(outputs)
        with explaining_failure(outputs):
            return run(*args, **keywords)

    return guarded
