"""How reproducers name MNN's own objects."""

from typing import Any

from opconform.backends.mnn.variables import DTYPES, F

SETUP = """\
F = MNN.expr._F  # The raw binding, under the wrappers of MNN.expr.
MNN.expr.lazy_eval(True)"""
_MNN_NAMES = {
    id(F): "F",
    **{
        id(value): f"F.{name}"
        for name, value in vars(F).items()
        if any(value is dtype for dtype in (*DTYPES.values(), F.int8))
    },
}


def library_name(value: Any) -> str | None:
    return _MNN_NAMES.get(id(value))
