"""The steps of a formula that have the accumulator's range, such as the statistics of a norm.

In float16, the square of 256 overflows, and an epsilon of 1e-6 is subnormal. A norm whose input and result
are ordinary must not lose either. Such steps may still be rounded to 11 bits, which does no harm.
"""

from collections.abc import Callable
from typing import Any

from opconform.reference.bounds import Accuracy, widened
from opconform.reference.precision import accumulated_in, computed_in
from opconform.reference.value import Mode, Value
from opconform.spec.closures import Caller
from opconform.spec.model import Spec

# The other floating dtypes have the range of their accumulator already.
NARROW, WIDE = "float16", "float32"


def has_wider_range(mode: Mode, dtype: str) -> bool:
    """Whether the `accumulated` steps of an op on this dtype differ from its other steps."""
    if dtype != NARROW or mode.gradient or mode.by_steps:
        return False
    return accumulated_in(mode, dtype) != computed_in(mode, dtype)


def run_accumulating(
    spec: Spec, names: dict[str, Any], mode: Mode, caller: Callable[[Mode, str], Caller]
) -> None:
    """As `run_define`. An accumulated step reads another as it is, and the others read it as stored."""
    call, wide_call = caller(mode, NARROW), caller(mode._replace(rounded_to=NARROW), WIDE)
    held: dict[str, Any] = {}
    for name, step in spec.define.items():
        if name in spec.accumulated:
            wide = {each: _loaded(value) for each, value in names.items()}
            held[name] = step.evaluate(wide | held, wide_call)
            names[name] = _stored(mode, held[name])
        else:
            names[name] = step.evaluate(names, call)


def _loaded(x: Any) -> Any:
    if isinstance(x, tuple):
        return tuple(map(_loaded, x))
    if isinstance(x, Value) and x.dtype == NARROW:
        return Value(WIDE, x.data, x.low, x.high, x.flags).sampled_as(x)
    return x


def _stored(mode: Mode, x: Any) -> Any:
    """It has been rounded already, but may now overflow or underflow."""
    if isinstance(x, tuple):
        return tuple(_stored(mode, each) for each in x)
    if isinstance(x, Value) and x.dtype == WIDE:
        return widened(mode, NARROW, x.data, x.low, x.high, x.flags, Accuracy(0))
    return x
