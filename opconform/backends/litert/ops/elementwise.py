"""Unary and binary ops, and activations."""

from functools import partial

from opconform.backends.litert.dtypes import FLOAT32, FLOATS, LEVELS, WITH_BFLOAT16, all_but
from opconform.backends.litert.model import Operator, Tensor, operator, options
from opconform.backends.litert.row import Only, Row
from opconform.spec.dtypes import DTYPES, INTEGERS, SIGNED

LAST_AXIS = Only("axis == -1 or axis == rank(x) - 1", "the operator works along the last axis", steers=True)
SAME_SHAPES = Only("shape(a) == shape(b)", "the operator does not broadcast", steers=True)


def _with(table: str, *inputs: Tensor, **fields: object) -> Operator:
    return operator(*inputs, options=options(table, **fields))


def _comparison(a: Tensor, b: Tensor) -> Operator:
    return operator(a, b, results=[Tensor("bool")])


def _ignoring_attributes(x: Tensor, **_: object) -> Operator:
    """The row's limits fix them."""
    return operator(x)


def _conversion(x: Tensor, dtype: str) -> Operator:
    return operator(x, results=[Tensor(dtype)])


def _select(condition: Tensor, a: Tensor, b: Tensor) -> Operator:
    return operator(condition, a, b, results=[Tensor(a.dtype)])


def _range_of(low: int, high: int) -> tuple[Only]:
    return (Only(f"min == {low} and max == {high}", f"the range is fixed at {low} to {high}", steers=True),)


_UP_TO_32_BITS = ("int8", "int16", "int32", "uint8", "uint16", "uint32")
# Any scale keeps the order, but the kernels abort unless it is below 1.
_compares = partial(Row, lower=_comparison, byte_scale=0.5)
_delegated = partial(Row, xnnpack=FLOATS)
_thrice = partial(Row, xnnpack=FLOATS, has_reference=True)
ROWS = (
    _delegated("abs", "ABS", ("float32", "int8", "int16", "int32"), byte_scale=1),
    _delegated("negative", "NEG", (*WITH_BFLOAT16, *SIGNED)),
    _delegated("square", "SQUARE", FLOAT32),
    _delegated("sqrt", "SQRT", FLOAT32),
    _delegated("rsqrt", "RSQRT", FLOAT32),
    _thrice("exp", "EXP", FLOAT32),
    _delegated("log", "LOG", FLOAT32),
    _delegated("sin", "SIN", FLOATS),
    _delegated("cos", "COS", FLOATS),
    _thrice("floor", "FLOOR", WITH_BFLOAT16),
    _delegated("ceil", "CEIL", FLOAT32),
    _delegated("round", "ROUND", WITH_BFLOAT16, conventions={"rounding": "half_even"}),
    Row("sign", "SIGN", ("float32", "float64", "int32")),
    Row("logical_not", "LOGICAL_NOT", ("bool",)),
    Row("cast", "CAST", all_but("uint64"), _conversion),
    Row("bitcast", "BITCAST", DTYPES, _conversion),
    _delegated("relu", "RELU", (*FLOAT32, *LEVELS), byte_scale=1),
    _delegated("relu6", "RELU6", (*FLOAT32, *LEVELS), byte_scale=1),
    _delegated(
        "clip", "RELU_N1_TO_1", ("float32", "int8"), _ignoring_attributes, _range_of(-1, 1), byte_scale=1
    ),
    Row("clip", "RELU_0_TO_1", (*FLOAT32, *LEVELS), _ignoring_attributes, _range_of(0, 1), byte_scale=1),
    _thrice("sigmoid", "LOGISTIC", WITH_BFLOAT16),
    _thrice("tanh", "TANH", WITH_BFLOAT16),
    _thrice("hard_swish", "HARD_SWISH", FLOAT32),
    _delegated("elu", "ELU", FLOAT32, _ignoring_attributes, (Only("alpha == 1", "alpha is 1", steers=True),)),
    _delegated("gelu", "GELU", FLOATS, partial(_with, "Gelu", approximate=False)),
    _delegated("gelu_tanh", "GELU", FLOATS, partial(_with, "Gelu", approximate=True)),
    _thrice(
        "leaky_relu",
        "LEAKY_RELU",
        FLOAT32,
        partial(_with, "LeakyRelu"),
        xnnpack_limits=(Only("abs(alpha) > 1.2e-38", "XNNPACK needs a slope that is a normal number"),),
    ),
    _thrice("prelu", "PRELU", FLOAT32, constants=(1,)),
    # Options default to 0, beta too.
    _thrice("softmax", "SOFTMAX", FLOATS, lambda x, axis: _with("Softmax", x, beta=1.0), (LAST_AXIS,)),
    Row("log_softmax", "LOG_SOFTMAX", FLOAT32, _ignoring_attributes, (LAST_AXIS,), has_reference=True),
    _thrice("add", "ADD", (*FLOATS, "int16", "int32", "int64"), partial(_with, "Add")),
    _thrice("subtract", "SUB", ("float32", "int32", "int64"), partial(_with, "Sub")),
    _thrice("multiply", "MUL", (*FLOATS, "int16", "int32", "int64", "uint32"), partial(_with, "Mul")),
    _thrice(
        "divide",
        "DIV",
        ("float32", "int32"),
        partial(_with, "Div"),
        conventions={"integer_division": "truncate"},
    ),
    _thrice("maximum", "MAXIMUM", (*WITH_BFLOAT16, *SIGNED, "uint8")),
    _thrice("minimum", "MINIMUM", (*WITH_BFLOAT16, *SIGNED, "uint8")),
    _delegated("squared_difference", "SQUARED_DIFFERENCE", ("float32", "int32")),
    Row("floor_divide", "FLOOR_DIV", ("float32", "int8", "int16", "int32")),
    Row("remainder", "FLOOR_MOD", ("float32", *SIGNED)),
    Row("pow", "POW", ("float32", "int32")),
    Row("atan2", "ATAN2", (*WITH_BFLOAT16, "float64"), limits=(SAME_SHAPES,)),
    _compares("equal", "EQUAL", (*FLOATS, *SIGNED, "uint8", "bool")),
    _compares("not_equal", "NOT_EQUAL", (*FLOATS, *SIGNED, "uint8", "bool")),
    _compares("less", "LESS", (*WITH_BFLOAT16, *SIGNED, "uint8")),
    _compares("less_equal", "LESS_EQUAL", (*FLOATS, *SIGNED, "uint8")),
    _compares("greater", "GREATER", (*WITH_BFLOAT16, *SIGNED, "uint8")),
    _compares("greater_equal", "GREATER_EQUAL", (*FLOATS, *SIGNED, "uint8")),
    Row("logical_and", "LOGICAL_AND", ("bool",)),
    Row("logical_or", "LOGICAL_OR", ("bool",)),
    Row("bitwise_xor", "BITWISE_XOR", _UP_TO_32_BITS),
    Row("bitwise_right_shift", "RIGHT_SHIFT", _UP_TO_32_BITS),
    Row("bitwise_and", "STABLEHLO_AND", (*INTEGERS, "bool"), limits=(SAME_SHAPES,)),
    Row("bitwise_left_shift", "STABLEHLO_SHIFT_LEFT", ("int8", "int16", "int32"), limits=(SAME_SHAPES,)),
    Row("where", "SELECT_V2", DTYPES, _select),
)
