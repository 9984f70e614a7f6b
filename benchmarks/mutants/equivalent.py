"""The mutants that compute the same function as their original, each by an identity.

Every other mutant counts as changing behaviour, even if no case shows a difference. So neither a weak draw
nor a loose bound can shrink the number that has to be caught.
"""

from fnmatch import fnmatchcase

from benchmarks.mutants.operators import IGNORED, SCALED, SWAPPED, UNSUMMED, Mutant

SYMMETRIC = "add multiply maximum minimum equal not_equal logical_* bitwise_* squared_difference mse_loss"
STEPS = "sign floor ceil round trunc floor_divide"

# The identity; then the ops, check, kind and targets that it covers, as patterns.
IDENTITIES = [
    ("The op is symmetric in the two operands", SYMMETRIC, "*", SWAPPED, "*"),
    ("The op is symmetric in the two operands", "mul_div_neg_square", "*", SWAPPED, "a,?b"),
    ("The op is symmetric in the two operands", "bias_add", "*", SWAPPED, "*"),
    ("The operands never have one rank, so no swap is valid", "batch_norm", "*", SWAPPED, "x,*"),
    *(("The gradient is zero", STEPS, "gradient", kind, "*") for kind in (SCALED, SWAPPED, UNSUMMED)),
    ("The attribute only reshapes the cotangent", "reduce_*", "gradient", IGNORED, "keepdims"),
    ("The attribute only reshapes the cotangent", "reshape squeeze expand_dims", "gradient", IGNORED, "*"),
    ("The attribute only reshapes the cotangent", "raster", "gradient", IGNORED, "shape"),
    ("The gradient does not depend on the attribute", "segment_sum", "gradient", IGNORED, "num_segments"),
    ("The gradient does not depend on the attribute", "pad", "gradient", IGNORED, "constant_value"),
    ("The attribute only gives the cotangent's dtype", "cast", "gradient", IGNORED, "dtype"),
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
