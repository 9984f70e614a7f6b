"""The results of an earlier run, named on the command line."""

from pathlib import Path

from opconform.results.model import Results
from opconform.results.reading import UnreadableResultsError, read_results
from opconform.spec.errors import UsageError


def saved_results(path: Path) -> Results:
    try:
        return read_results(path)
    except UnreadableResultsError as error:
        raise UsageError(str(error)) from None


def results_of_ops(path: Path, use: str) -> Results:
    """Refuses those of a model. `use` says what is done with them, such as "compared"."""
    results = saved_results(path)
    if results.model:
        raise UsageError(f"{path} has the results of `opconform model`, which cannot be {use}")
    return results
