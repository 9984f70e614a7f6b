"""Elementwise ops, reductions and data movement."""

import math
from functools import partial, reduce
from typing import Any

import numpy as np

from opconform.backends.onnx.importing.calls import (
    Operand,
    OurCall,
    Row,
    as_indices,
    by_axis,
    call,
    constant,
    in_dtype,
    ints,
    outside_if,
)
from opconform.spec.dtypes import FLOATS, INTEGER_RANGES, Array, dtype_name


def _plain(op: str) -> Row:
    return lambda *inputs: call(op, *inputs)


def _folded(op: str, first: Operand, *others: Operand) -> tuple[Operand]:
    return (reduce(partial(call, op), others, first),)


def _mean(*inputs: Array) -> OurCall:
    return call("divide", *_folded("add", *inputs), constant(len(inputs), inputs[0].dtype))


def _pow(a: Array, b: Array) -> OurCall:
    """The exponent may have another dtype. Where that is the wider float, the power is taken in it."""
    base, exponent = dtype_name(a), dtype_name(b)
    if base == exponent or exponent not in FLOATS:
        return call("pow", a, in_dtype(b, base))
    outside_if(base not in FLOATS, "an integer to a floating power")
    wider = "float64" if "float64" in (base, exponent) else "float32"
    power = call("pow", in_dtype(a, wider), in_dtype(b, wider))
    return power if base == wider else call("cast", power, dtype=base)


def _clip(x: Array, low: Array | None = None, high: Array | None = None) -> OurCall:
    ends = INTEGER_RANGES.get(dtype_name(x), (-math.inf, math.inf))
    least, most = (
        end if given is None else given.item() for given, end in zip((low, high), ends, strict=True)
    )
    return call("clip", x, min=min(least, most), max=most)


def _shrink(x: Array, *, lambd: float, bias: float) -> OurCall:
    outside_if(bias not in (0, lambd), "a bias other than 0 or `lambd`")
    return call("soft_shrink" if bias else "hard_shrink", x, lambd=lambd)


def _swish(x: Array, *, alpha: float) -> OurCall:
    return call("silu", x) if alpha == 1 else call("quick_gelu", x, alpha=alpha)


def _reduce(op: str, x: Array, axes: Any = None, *, keepdims: int, noop_with_empty_axes: int = 0) -> OurCall:
    if axes is None or not len(axes):
        axes = () if noop_with_empty_axes else range(x.ndim)
    if x.dtype == bool:
        op = {"reduce_max": "reduce_any", "reduce_min": "reduce_all"}[op]
    return call(op, x, axes=ints(axes), keepdims=bool(keepdims))


def _scan(op: str, x: Array, axis: Array, *, exclusive: int, reverse: int) -> OurCall:
    return call(op, x, axis=axis.item(), exclusive=bool(exclusive), reverse=bool(reverse))


def _top_k(x: Array, k: Array, *, axis: int, largest: int) -> OurCall:
    return call("top_k", x, k=k.item(), axis=axis, largest=bool(largest)).following(tie_index="first")


def _reshape(x: Array, shape: Array, *, allowzero: int) -> OurCall:
    sizes = [size if size or allowzero else x.shape[axis] for axis, size in enumerate(shape)]
    return call("reshape", x, shape=ints(sizes))


def _split(x: Array, sizes: Any = None, *, axis: int, num_outputs: int) -> OurCall:
    if sizes is None:
        most = math.ceil(x.shape[axis] / num_outputs)
        sizes = [*[most] * (num_outputs - 1), x.shape[axis] - most * (num_outputs - 1)]
    return call("split", x, sizes=ints(sizes), axis=axis)


def _squeeze(x: Array, axes: Any = None) -> OurCall:
    return call("squeeze", x, axis=ints(np.flatnonzero(np.equal(x.shape, 1)) if axes is None else axes))


def _unsqueeze(x: Array, axes: Array) -> OurCall:
    return (
        call("expand_dims", x, axis=axes.item()) if axes.size == 1 else call("unsqueeze", x, axes=ints(axes))
    )


def _slice(x: Array, starts: Array, ends: Array, axes: Any = None, steps: Any = ()) -> OurCall:
    firsts = ints(by_axis(x, axes, starts, [0] * x.ndim))
    lasts = ints(by_axis(x, axes, ends, x.shape))
    # Exporters write "to the end" as the largest integer. A start before the axis is its first element, even
    # for a negative step.
    return call(
        "strided_slice",
        x,
        starts=tuple(min(max(start, -size), size) for start, size in zip(firsts, x.shape, strict=True)),
        ends=tuple(min(max(end, -size - 1), size) for end, size in zip(lasts, x.shape, strict=True)),
        steps=ints(by_axis(x, axes, () if steps is None else steps, [1] * x.ndim)),
    )


def _one_hot(indices: Array, depth: Array, values: Array, *, axis: int) -> OurCall:
    # ONNX's indices may be out of range, and ours may not.
    outside_if(((indices < -depth) | (indices >= depth)).any(), "indices out of range")
    return call("one_hot", as_indices(indices), values, depth=int(depth.item()), axis=axis)


def _trilu(x: Array, k: Array | None = None, *, upper: int) -> OurCall:
    return call("triu" if upper else "tril", x, k=0 if k is None else k.item())


LOWER_CASED = (
    "Abs Acos Acosh Add Asin Asinh Atan Atanh Ceil Cos Cosh Equal Erf Exp Expm1 Floor Greater IsNaN "
    "Less Log Log1p MatMul Mish PRelu Reciprocal Relu Sigmoid Sign Sin Sinh Softplus Softsign Sqrt Tan "
    "Tanh Where"
)
RENAMED = {
    "And": "logical_and",
    "BitwiseAnd": "bitwise_and",
    "BitwiseOr": "bitwise_or",
    "BitwiseXor": "bitwise_xor",
    "GreaterOrEqual": "greater_equal",
    "HardSwish": "hard_swish",
    "LessOrEqual": "less_equal",
    "Mul": "multiply",
    "Neg": "negative",
    "Not": "logical_not",
    "Or": "logical_or",
    "Sub": "subtract",
    "Xor": "logical_xor",
}
REDUCTIONS = "L1 L2 LogSumExp Max Mean Min Prod Sum"

ROWS: dict[str, Row] = {
    **{name: _plain(name.lower()) for name in LOWER_CASED.split()},
    **{name: _plain(op) for name, op in RENAMED.items()},
    **{f"Reduce{name}": partial(_reduce, f"reduce_{name.lower()}") for name in REDUCTIONS.split()},
    "Celu": lambda x, *, alpha: call("celu", x, alpha=alpha),
    "Clip": _clip,
    "Concat": lambda *xs, axis: call("concat", *xs, axis=axis),
    "CumProd": partial(_scan, "cumulative_prod"),
    "CumSum": partial(_scan, "cumulative_sum"),
    "DepthToSpace": lambda x, *, blocksize, mode: call("depth_to_space", x, blocksize=blocksize, mode=mode),
    "Div": lambda a, b: call("divide", a, b).following(integer_division="truncate"),
    "Elu": lambda x, *, alpha: call("elu", x, alpha=alpha),
    "Expand": lambda x, shape: call("broadcast_to", x, shape=np.broadcast_shapes(x.shape, ints(shape))),
    "Gather": lambda x, indices, *, axis: call("take", x, as_indices(indices), axis=axis),
    "Gelu": lambda x, *, approximate: call("gelu_tanh" if approximate == "tanh" else "gelu", x),
    "HardSigmoid": lambda x, *, alpha, beta: call("hard_sigmoid", x, alpha=alpha, beta=beta),
    "LeakyRelu": lambda x, *, alpha: call("leaky_relu", x, alpha=alpha),
    "Max": partial(_folded, "maximum"),
    "Mean": _mean,
    "Min": partial(_folded, "minimum"),
    "Mod": lambda a, b, *, fmod: call("fmod" if fmod else "remainder", a, b),
    "OneHot": _one_hot,
    "Pow": _pow,
    "ReduceLogSum": partial(_reduce, "reduce_log_sum"),
    "ReduceSumSquare": partial(_reduce, "reduce_sum_square"),
    "Reshape": _reshape,
    "Round": lambda x: call("round", x).following(rounding="half_even"),
    "Selu": lambda x, *, alpha, gamma: call("selu", x, alpha=alpha, gamma=gamma),
    "Shrink": _shrink,
    "Slice": _slice,
    "SpaceToDepth": lambda x, *, blocksize: call("space_to_depth", x, blocksize=blocksize),
    "Split": _split,
    "Squeeze": _squeeze,
    "Sum": partial(_folded, "add"),
    "Swish": _swish,
    "Tile": lambda x, repeats: call("tile", x, repetitions=ints(repeats)),
    "TopK": _top_k,
    "Transpose": lambda x, *, perm: call("permute_dims", x, axes=perm or tuple(range(x.ndim))[::-1]),
    "Trilu": _trilu,
    "Unsqueeze": _unsqueeze,
}
