"""Group, instance and batch normalisation."""

from benchmarks.mutants.operators import IGNORED, SWAPPED

IDENTITIES = [
    (
        "The operands never have one rank, so no swap is valid",
        "group_norm instance_norm batch_norm_training",
        "*",
        SWAPPED,
        "x,*",
    ),
    ("The gradient does not depend on the attribute", "batch_norm_training", "gradient", IGNORED, "momentum"),
    ("The gradient depends on neither operand", "batch_norm_training", "gradient", SWAPPED, "mean,* bias,*"),
]
