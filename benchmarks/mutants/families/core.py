"""Elementwise ops, reductions, data movement and batch norm."""

import numpy as np

from benchmarks.mutants.operators import IGNORED, SCALED, SWAPPED, UNSUMMED, Answer, Kernel
from opconform.cases.case import Case


def _batch_norm_gradient(case: Case) -> Answer:
    x, dy = (np.moveaxis(array, 1, -1) for array in (case.inputs[0], *case.dy))
    _, scale, _, mean, variance = case.inputs
    spread = variance + x.dtype.type(case.attrs["epsilon"])
    gain, others = scale / np.sqrt(spread), tuple(range(x.ndim - 1))
    dx, dscale = dy * gain, dy * ((x - mean) / np.sqrt(spread))
    terms = (dscale, dy, -dx, -dscale * (scale / spread) / 2)
    return [np.moveaxis(dx, -1, 1), *(each.sum(others) for each in terms)]


KERNELS: dict[tuple[str, str], Kernel] = {
    # PyTorch has no gradient for the mean or the variance.
    ("batch_norm", "gradient"): _batch_norm_gradient,
}


SYMMETRIC = (
    "add multiply maximum minimum equal not_equal logical_* "
    "bitwise_and bitwise_or bitwise_xor squared_difference mse_loss"
)
STEPS = "sign floor ceil round trunc floor_divide"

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
