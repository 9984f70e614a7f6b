"""Unary and binary ops."""

import numpy as np

from opconform.backends.nd4j.arguments import TypeCode, data_type
from opconform.backends.nd4j.binding import NUMBERS, Args, Custom, Graph, Legacy, Nd4jBinding, bind, with_bp
from opconform.backends.protocol import Limit
from opconform.spec.dtypes import DTYPES, FLOATS, INTEGERS

_BROADCASTS = Limit("divide_bp broadcasts its inputs", lambda call: bool(call.broken))
_SELECTS_ROWS = Limit(
    "select takes a condition with one element for each row",
    lambda call: bool(call.broken) and (call.inputs[0].size,) == call.inputs[1].shape[:1],
)
SAME_SHAPES = Limit(
    "the op takes inputs of one shape and does not broadcast",
    lambda call: not call.broken and len({value.shape for value in call.inputs}) > 1,
)


def transform(op: str, dtypes: tuple[str, ...], path: str, **more: object) -> Nd4jBinding:
    """A legacy op of one input, run on its own and in a graph."""
    full_path = f"impl.transforms.{path}"
    differentiable = not path.startswith("bool.")
    return bind(op, dtypes, Legacy(full_path), Graph(full_path, differentiable=differentiable), **more)


def _logarithm(op: str, base: float) -> Nd4jBinding:
    path = "impl.scalar.LogX"
    return bind(
        op, FLOATS, Legacy(path, lambda: (base,), infers_shape=False), Graph(path, lambda x: (x, base))
    )


def _pair(path: str, *, differentiable: bool = True) -> Graph:
    return Graph(f"impl.transforms.{path}", arity=2, differentiable=differentiable)


def _arithmetic(op: str, name: str, path: str, **more: object) -> Nd4jBinding:
    return bind(op, NUMBERS, with_bp(name), _pair(path), **more)


def _predicate(op: str, dtypes: tuple[str, ...], name: str, path: str) -> Nd4jBinding:
    return bind(op, dtypes, Custom(name), _pair(f"custom.{path}", differentiable=False))


_UNARY = (
    transform("abs", NUMBERS, "same.Abs"),
    transform("negative", NUMBERS, "same.Negative"),
    transform("sign", NUMBERS, "same.Sign"),
    transform("square", NUMBERS, "same.Square"),
    transform("reciprocal", FLOATS, "same.Reciprocal"),
    transform("floor", NUMBERS, "same.Floor"),
    transform("ceil", NUMBERS, "same.Ceil"),
    # Two functions: Round is C's round, and rint is C's rint.
    transform("round", NUMBERS, "same.Round", conventions={"rounding": "half_away"}),
    bind("round", FLOATS, Custom("rint"), conventions={"rounding": "half_even"}),
    transform("sqrt", FLOATS, "floating.Sqrt"),
    transform("rsqrt", FLOATS, "floating.RSqrt"),
    transform("exp", FLOATS, "strict.Exp"),
    transform("expm1", FLOATS, "strict.Expm1"),
    transform("log", FLOATS, "strict.Log"),
    transform("log1p", FLOATS, "strict.Log1p"),
    _logarithm("log2", 2.0),
    _logarithm("log10", 10.0),
    transform("sin", FLOATS, "strict.Sin"),
    transform("cos", FLOATS, "strict.Cos"),
    transform("tan", FLOATS, "strict.Tan"),
    transform("asin", FLOATS, "strict.ASin"),
    transform("acos", FLOATS, "strict.ACos"),
    transform("atan", FLOATS, "strict.ATan"),
    transform("sinh", FLOATS, "strict.Sinh"),
    transform("cosh", FLOATS, "strict.Cosh"),
    transform("asinh", FLOATS, "strict.ASinh"),
    transform("acosh", FLOATS, "strict.ACosh"),
    transform("atanh", FLOATS, "strict.ATanh"),
    transform("erf", FLOATS, "strict.Erf"),
    transform("erfc", FLOATS, "strict.Erfc"),
    transform("isnan", NUMBERS, "bool.IsNaN"),
    transform("isinf", NUMBERS, "bool.IsInf"),
    transform("isfinite", NUMBERS, "bool.IsFinite"),
    bind(
        "logical_not",
        ("bool",),
        Custom("boolean_not"),
        Graph("impl.transforms.bool.BooleanNot", differentiable=False),
    ),
    bind(
        "cast",
        DTYPES,
        Custom("cast", lambda x, dtype: Args([x], i=[TypeCode(dtype)])),
        Graph("impl.transforms.dtype.Cast", lambda x, dtype: (x, data_type(dtype))),
    ),
    bind(
        "clip",
        FLOATS,
        Custom("clipbyvalue", lambda x, min, max: Args([x], t=[min, max])),
        Graph("impl.transforms.clip.ClipByValue", lambda x, min, max: (x, float(min), float(max))),
    ),
)

_BINARY = (
    _arithmetic("add", "add", "pairwise.arithmetic.AddOp"),
    _arithmetic("subtract", "subtract", "pairwise.arithmetic.SubOp"),
    _arithmetic("multiply", "multiply", "pairwise.arithmetic.MulOp"),
    _arithmetic(
        "divide", "divide", "pairwise.arithmetic.DivOp", conventions={"integer_division": "truncate"}
    ),
    _arithmetic("maximum", "maximum", "custom.Max", conventions={"tie_gradient": "both"}),
    _arithmetic("minimum", "minimum", "custom.Min", conventions={"tie_gradient": "both"}),
    # In lower case, pow is the op with a scalar exponent.
    _arithmetic("pow", "Pow", "custom.Pow"),
    _arithmetic("floor_divide", "floordiv", "pairwise.arithmetic.FloorDivOp"),
    _arithmetic("remainder", "floormod", "pairwise.arithmetic.FloorModOp"),
    _arithmetic("squared_difference", "squaredsubtract", "pairwise.arithmetic.SquaredDifferenceOp"),
    bind(
        "fmod",
        NUMBERS,
        Legacy("impl.transforms.pairwise.arithmetic.FModOp"),
        _pair("pairwise.arithmetic.FModOp"),
        limits=(SAME_SHAPES,),
    ),
    bind("atan2", FLOATS, Custom("tf_atan2"), _pair("custom.ATan2")),
    # divide_bp(x, y, dy) gives -dy * x / y² as the gradient of y.
    bind(
        "div_neg_square",
        FLOATS,
        Custom("divide_bp", lambda a, b: Args([a, b, np.ones_like(a)]), outputs=slice(1, 2)),
        limits=(_BROADCASTS,),
    ),
    bind(
        "mul_div_neg_square",
        FLOATS,
        Custom("divide_bp", lambda a, b, c: Args([a, c, b]), outputs=slice(1, 2)),
        limits=(_BROADCASTS,),
    ),
    _predicate("equal", DTYPES, "equals", "EqualTo"),
    _predicate("not_equal", DTYPES, "not_equals", "NotEqualTo"),
    _predicate("less", NUMBERS, "less", "LessThan"),
    _predicate("less_equal", NUMBERS, "less_equal", "LessThanOrEqual"),
    _predicate("greater", NUMBERS, "greater", "GreaterThan"),
    _predicate("greater_equal", NUMBERS, "greater_equal", "GreaterThanOrEqual"),
    _predicate("logical_and", ("bool",), "boolean_and", "LogicalAnd"),
    _predicate("logical_or", ("bool",), "boolean_or", "LogicalOr"),
    _predicate("logical_xor", ("bool",), "boolean_xor", "LogicalXor"),
    _predicate("bitwise_and", INTEGERS, "bitwise_and", "BitwiseAnd"),
    _predicate("bitwise_or", INTEGERS, "bitwise_or", "BitwiseOr"),
    _predicate("bitwise_xor", INTEGERS, "bitwise_xor", "BitwiseXor"),
    # where_np swaps its branches.
    bind("where", DTYPES, Custom("select"), limits=(SAME_SHAPES, _SELECTS_ROWS)),
    bind(
        "where",
        NUMBERS,
        Graph("impl.controlflow.Where", lambda condition, a, b: (a, b, condition), 3, differentiable=False),
        limits=(SAME_SHAPES,),
    ),
)

BINDINGS = _UNARY + _BINARY
