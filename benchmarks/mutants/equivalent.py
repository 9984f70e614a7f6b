"""The mutants that compute the same function as their original, each by an identity.

Every other mutant counts as changing behaviour, even if no case shows a difference. So neither a weak draw
nor a loose bound can shrink the number that has to be caught.
"""

from fnmatch import fnmatchcase

from benchmarks.mutants.operators import Mutant
from opconform.backends.families import families

IDENTITIES = [
    each for family in families(f"{__package__}.families") for each in getattr(family, "IDENTITIES", ())
]


def identity(mutant: Mutant) -> str | None:
    """Why the mutant is equivalent, if it is."""
    parts = (mutant.op, mutant.check, mutant.target)
    for reason, ops, check, kind, targets in IDENTITIES:
        if kind == mutant.kind and all(
            any(fnmatchcase(part, pattern) for pattern in patterns.split())
            for part, patterns in zip(parts, (ops, check, targets), strict=True)
        ):
            return reason
    return None
