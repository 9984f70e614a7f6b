"""The failures that are PyTorch's, each named after its demonstration in scripts/torch_faults.

Each module has the `FAULTS` of one family of ops.
"""

from collections.abc import Callable
from dataclasses import dataclass

from opconform.cases.case import Case


@dataclass(frozen=True)
class Fault:
    name: str
    op: str
    check: str
    verdict: str
    applies: Callable[[Case], bool]
