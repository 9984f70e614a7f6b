"""How much a finding matters."""

from enum import StrEnum


class Severity(StrEnum):
    """The worst comes first."""

    BUG = "bug"
    EDGE = "edge"
    UNCHECKED = "unchecked"
    INTENDED = "intended"


SEVERITIES = tuple(Severity)
SEVERITY_MEANINGS = {
    Severity.BUG: "a wrong answer, crash or refusal on ordinary valid input",
    Severity.EDGE: "only with NaN, infinity, overflow or an empty tensor",
    Severity.UNCHECKED: "invalid input that is not refused",
    Severity.INTENDED: "the library's source or docs show that it is meant",
}
