"""The exit status of a run."""

from opconform.results.model import Results

CLEAN = 0
FAILED = 1
UNUSABLE = 2


def exit_status(results: Results, exit_zero: bool = False) -> int:
    """`exit_zero` forgives a library's failures, never a run that went wrong."""
    if results.errors or not results.judged:
        return UNUSABLE
    return FAILED if not exit_zero and any(not finding.known for finding in results.findings) else CLEAN
