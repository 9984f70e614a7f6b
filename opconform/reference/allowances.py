"""In words, the error that each op is allowed."""

from opconform.reference.bounds import QUOTIENT, TRANSCENDENTAL
from opconform.reference.literals import LITERALS
from opconform.spec.library import SpecLibrary
from opconform.spec.model import PythonReference, Spec
from opconform.spec.steps import called_in_define

EXACT = "The result must be exact."
_UNIT = "r is the true result, and e the dtype's machine epsilon"
_SUM = (
    "A floating sum of n terms may be off by (n + 1)·u·Σ|terms| in any order, where u is the unit roundoff "
    "of the accumulator: float32, or float64 for float64. A long sum passes only within "
    "4·√(n + 1)·u·(|r| + 2·√Σterms²). A float16 or bfloat16 result is then rounded."
)
_NO_ZERO = " The approximate level adds 2⁻¹³·|r|, or 2⁻⁴¹·|r| in float64."
_CROSSES_ZERO = " The approximate level adds 2⁻¹³·|r| + 4e, with 2⁻⁴¹ in float64."


def _relative(factor: str) -> str:
    return f"A floating result may be off by {factor}e·|r|, where {_UNIT}."


_BY_GROUP = {
    "add subtract multiply square sqrt remainder": _relative(""),
    "divide": _relative(f"{QUOTIENT.relative}"),
    "rsqrt": _relative("3.5"),
    "exp": _relative("(3 + 2|x|)·") + _NO_ZERO,
    "cosh": _relative("(5 + 2|x|)·") + _NO_ZERO,
    "erfc": _relative("(5 + 2·max(x, 0)²)·") + _NO_ZERO,
    "pow": _relative("(5 + 3|b·ln a|)·") + _NO_ZERO,
    "sinh": _relative("(5 + 2|x|)·") + _CROSSES_ZERO,
    "expm1": _relative("(5 + 2·max(x, 0))·") + _CROSSES_ZERO,
    "softplus": _relative("(10 + 2·max(-x, 0))·") + _NO_ZERO,
    "log log2 log10 log1p tanh asinh acosh atanh erf sin cos tan asin acos atan atan2": (
        _relative(f"{TRANSCENDENTAL.relative}") + _CROSSES_ZERO
    ),
    "floor_divide": "The result is the floor of any quotient that `divide` may give.",
    "cast": "A floating result is the nearest number of its dtype; it may be rounded through a wider one.",
    "reduce_sum cumulative_sum segment_sum matmul": _SUM,
    "col2im": _SUM,
    "conv1d conv2d conv3d conv1d_transpose conv2d_transpose conv3d_transpose": (
        f"{_SUM} The bias is one of the terms, or is added to the rounded result. "
        "With stride 1, the approximate level adds 2⁻⁸·m·√Σw², with 2⁻³⁶ in float64, where m "
        "is the larger of max|x| and 5·rms(x). It grows with the root of the channels past 256. "
        "That admits Winograd's method. The gradient for w gets 2⁻⁸ of the same, with dy in the place of w."
    ),
    "reduce_prod cumulative_prod": (
        "A floating product of n terms may be off by (1 + u)ⁿ⁺¹ - 1 times its size, where u is the dtype's "
        "unit roundoff."
    ),
    "einsum": (
        f"{_SUM} A kernel may store a partial result, which adds e·Σ|terms|, for each operand past two. "
        "It may store one for every operand if a summed label is in one operand only."
    ),
    "det": (
        "With singular values s, n of them, the result may be off by Π(s + 2n·e·max s) - Πs, and by "
        "(n + Σ|ln s|)·2e·|r|, where e is the accumulator's machine epsilon. Up to n = 4 it also gets "
        "2n·e times the permanent of |x|, for the expansion by cofactors."
    ),
    "cumulative_logsumexp": (
        "Result k may be off by what a sum of k terms of total size |r| + 2 may, and by (8 + 7·ln k)·e, "
        "where e is the accumulator's machine epsilon. The approximate level adds 2⁻¹³, or 2⁻⁴¹ in float64."
    ),
    "hypot": _relative("3"),
    "diagonal copysign bitcast bitwise_not bitwise_left_shift bitwise_right_shift": EXACT,
    "resize_nearest": f"{EXACT} At the approximate level, an index may tip over an exact boundary.",
    "resize_bilinear": (
        "The result is a weighted sum, each of whose weights may be off by 3e·(coordinate + 1), where e is "
        "the dtype's machine epsilon. The approximate level allows coordinates in float32."
    ),
    "resize_bicubic": (
        "The result is a weighted sum along one axis and then the other, at coordinates that may be off by "
        "3e·(coordinate + 1), where e is float32's machine epsilon, or float64's for float64. The "
        "approximate level allows weights from a table with 1,024 entries for each pixel."
    ),
    "grid_sample crop_and_resize roi_align": (
        "The result is a weighted sum, at coordinates that may be off by a few roundings in the accumulator: "
        "float32, or float64 for float64. Where that could tip a sample over an edge or a tie, either side "
        "passes."
    ),
    "non_max_suppression nms": f"{EXACT} An overlap within rounding of the threshold is left open.",
    "quantize_linear": (
        "The result is the nearest level to any quotient that `divide` may give, and a tie follows the "
        "conventions. If x was computed from integers, the approximate level admits any level within one "
        "step of the quotient."
    ),
    "dequantize_linear": (
        _relative("") + " The approximate level adds e·(|x| + |zero point|)·|scale|, for a folded zero point."
    ),
    "matmul_nbits": (
        f"{_SUM} Each weight may also be off by e·(level + zero point)·|scale|, where e is the machine "
        "epsilon, and the levels and the zero points may be summed apart."
    ),
    "fixed_point_multiply quantize_multiplier": EXACT,
    "negative abs maximum minimum floor ceil trunc round sign fmod isnan isinf isfinite": EXACT,
    "less less_equal greater greater_equal equal not_equal where": EXACT,
    "logical_not logical_and logical_or logical_xor bitwise_and bitwise_or bitwise_xor": EXACT,
    "reshape permute_dims broadcast_to raster concat split flip roll tile pad strided_slice tril triu": EXACT,
    "take gather_nd one_hot sort top_k argmax argmin": EXACT,
    "gather_elements nonzero compress unique argsort searchsorted": EXACT,
    "repeat reverse_sequence shape_of eye kv_cache_update": EXACT,
    "scatter_nd scatter_elements": (
        f"{EXACT} With the reduction `add` or `mul`, an element and its updates are a sum or a product, and "
        "have the bound of `reduce_sum` or `reduce_prod`. A floating `mean` is such a sum and a division."
    ),
    "arange": (
        f"Element i of a floating result may be off by e·(|i·step| + |r|), where {_UNIT}. The approximate "
        "level also admits a kernel that keeps adding `step` in float32, or in float64 for float64."
    ),
    "reduce_max reduce_min reduce_all reduce_any": EXACT,
    "max_pool1d max_pool2d max_pool3d max_unpool2d im2col": EXACT,
}
ALLOWANCES = {op: words for group, words in _BY_GROUP.items() for op in group.split()}


def _declared(reference: PythonReference) -> str:
    origin = f"The true result r comes from the Python function {reference.function}."
    if reference.error == 0:
        return f"{origin} {EXACT}"
    size = f"m, where m comes from {reference.magnitude} and" if reference.magnitude else "|r|, where"
    bound = f"A floating result may be off by {reference.error:g}e·{size} e is the dtype's machine epsilon."
    return (
        f"{origin} {bound}"
        + " The approximate level adds 2⁻¹³ to that factor, or 2⁻⁴¹ in float64." * reference.approximate
    )


def allowance(library: SpecLibrary, spec: Spec) -> str:
    if spec.reference:
        return _declared(spec.reference)
    if not spec.define:
        return ALLOWANCES[spec.primitive]
    steps = [op for op in called_in_define(spec) if op in library or op not in LITERALS]
    inexact = [op for op in steps if op not in library or allowance(library, library[op]) != EXACT]
    if not inexact:
        return EXACT
    named = ", ".join(op for op in inexact if op in library)
    return (
        "The bound comes from running the formula on intervals: each inexact step"
        f"{f' ({named})' * bool(named)} passes on the error of its operands, and adds its own."
        + f" In float16, these have float32's range: {', '.join(spec.accumulated)}."
        * bool(spec.accumulated)
    )
