"""The closed lists of verdicts, and of the reasons why a run leaves a case out."""

from collections.abc import Mapping
from enum import StrEnum


class Verdict(StrEnum):
    PASS = "pass"
    APPROXIMATE = "approximate"
    WRONG_VALUE = "wrong_value"
    CRASH = "crash"
    CORRUPTED = "corrupted"
    TIMEOUT = "timeout"
    WRONG_SHAPE = "wrong_shape"
    WRONG_DTYPE = "wrong_dtype"
    REJECTED = "rejected"
    SPECIAL = "special"
    ACCEPTED = "accepted"
    UNSUPPORTED = "unsupported"
    SKIPPED = "skipped"


class CrashSkip(StrEnum):
    """Why a case was skipped beside a crash. Stored results hold these words, so they never change."""

    KNOWN = "a known crash covers it"
    ALIKE = "cases like it had crashed"
    ROUTE = "the route was stopped after repeated crashes or timeouts"
    POLLUTED = "an earlier case had damaged the worker"


GOOD = (Verdict.PASS, Verdict.APPROXIMATE)
NOT_JUDGED = (Verdict.UNSUPPORTED, Verdict.SKIPPED)
# The most serious first.
FAILURES = tuple(verdict for verdict in Verdict if verdict not in (*GOOD, *NOT_JUDGED))
DEATHS = (Verdict.CRASH, Verdict.TIMEOUT)
# Those that leave a process dead or not to be trusted.
DAMAGE = (*DEATHS, Verdict.CORRUPTED)

MEANINGS = {
    Verdict.PASS: "within the strict error bound",
    Verdict.APPROXIMATE: "within the bound for deliberate approximations only",
    Verdict.WRONG_VALUE: "a wrong number that no NaN, infinity or overflow accounts for",
    Verdict.CRASH: "the process died",
    Verdict.CORRUPTED: "an input changed, or memory outside the output did",
    Verdict.TIMEOUT: "no answer in time",
    Verdict.WRONG_SHAPE: "a result has the wrong shape",
    Verdict.WRONG_DTYPE: "a result has the wrong dtype",
    Verdict.REJECTED: "valid input was refused",
    Verdict.SPECIAL: "wrong only where NaN, infinity or overflow is involved",
    Verdict.ACCEPTED: "invalid input was not refused",
    Verdict.UNSUPPORTED: "the adapter declares that the library cannot do this",
    Verdict.SKIPPED: "not run, or with no element that has a right answer",
}


def total(counts: Mapping[Verdict, int], verdicts: tuple[Verdict, ...]) -> int:
    return sum(counts.get(verdict, 0) for verdict in verdicts)
