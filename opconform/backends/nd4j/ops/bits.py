"""Ops on the bits of a number, and plain copies."""

from opconform.backends.nd4j.arguments import TypeCode
from opconform.backends.nd4j.binding import Args, Custom, Graph, Nd4jBinding, bind, with_bp
from opconform.spec.dtypes import DTYPES, INTEGERS


def _shift(op: str, name: str, class_name: str) -> Nd4jBinding:
    graph = Graph(f"impl.transforms.custom.{class_name}", arity=2, differentiable=False)
    return bind(op, INTEGERS, Custom(name), graph)


BINDINGS = (
    bind("bitwise_not", INTEGERS, Custom("toggle_bits")),
    _shift("bitwise_left_shift", "shift_bits", "ShiftBits"),
    _shift("bitwise_right_shift", "rshift_bits", "RShiftBits"),
    bind("bitcast", DTYPES, Custom("bitcast", lambda x, dtype: Args([x], i=[TypeCode(dtype)]))),
    bind("identity", DTYPES, with_bp("identity"), Graph("impl.transforms.same.Identity")),
)
