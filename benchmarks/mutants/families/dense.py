"""Dense linear algebra, and the remaining elementwise ops and reductions."""

from benchmarks.mutants.operators import IGNORED, SCALED, SWAPPED, UNSUMMED

IDENTITIES = [
    ("The op is symmetric in the two operands", "hypot logaddexp vecdot huber_loss", "*", SWAPPED, "*"),
    *(("The gradient is zero", "copysign", "gradient", kind, "b db") for kind in (SCALED, UNSUMMED)),
    ("The attribute only reshapes the cotangent", "median", "gradient", IGNORED, "keepdims"),
    ("The attribute only reshapes the cotangent", "unsqueeze", "gradient", IGNORED, "axes"),
]
