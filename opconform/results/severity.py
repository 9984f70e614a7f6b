"""How much a finding matters."""

from enum import StrEnum

from opconform.results.checks import CHECK_TRAITS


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


def severity_of(check: str, on_ordinary_input: bool) -> Severity:
    """From where a fault shows. Only its rule can say that it is intended."""
    if CHECK_TRAITS[check].of_invalid_input:
        return Severity.UNCHECKED
    return Severity.BUG if on_ordinary_input else Severity.EDGE
