"""The exit status of a run."""

from opconform.results.gaps import problems
from opconform.results.model import Results

CLEAN = 0
FAILED = 1
UNUSABLE = 2


def exit_status(results: Results, exit_zero: bool = False, strict: bool = False) -> int:
    """`exit_zero` forgives a library's failures, never a run that went wrong."""
    if results.incomplete or problems(results):
        return UNUSABLE
    new = any(not finding.known for finding in results.findings)
    stale = strict and any(not fault.unstable for fault in results.absent)
    return FAILED if (new or stale or results.lost) and not exit_zero else CLEAN
