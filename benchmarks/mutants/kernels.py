"""The correct kernels: PyTorch's, and NumPy ones for what it lacks. None of them uses the reference."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from benchmarks.mutants.operators import Answer, Kernel
from opconform.backends.families import families
from opconform.backends.protocol import Call, Route
from opconform.cases.case import Case
from opconform.checks import why_unsupported
from opconform.spec.dtypes import FLOATS, NUMPY_DTYPES, dtype_name
from opconform.spec.errors import UsageError
from opconform.spec.model import Spec

NUMPY_KERNELS: dict[tuple[str, str], Kernel] = {
    key: kernel
    for family in families(f"{__package__}.families")
    for key, kernel in getattr(family, "KERNELS", {}).items()
}
OWN_DTYPE_KERNELS: dict[tuple[str, str], Kernel] = {
    key: kernel
    for family in families(f"{__package__}.families")
    for key, kernel in getattr(family, "OWN_DTYPE_KERNELS", {}).items()
}


@dataclass(frozen=True)
class Correct:
    """A kernel that takes every case of its op, with what it declares."""

    kernel: Kernel
    conventions: Mapping[str, str] = field(default_factory=dict)
    accumulator: str = "float32"


def _in_float32(kernel: Kernel, case: Case) -> Answer:
    """Floats are computed in float32, and each result is stored in its own dtype."""
    inputs, dy = (
        tuple(x.astype(np.float32) if dtype_name(x) in FLOATS else x for x in arrays)
        for arrays in (case.inputs, case.dy)
    )
    dtypes = [x.dtype for x in case.inputs] if case.dy else [NUMPY_DTYPES[y.dtype] for y in case.outputs]
    results = zip(kernel(replace(case, inputs=inputs, dy=dy)), dtypes, strict=True)
    return [None if y is None else y.astype(dtype) for y, dtype in results]


def correct_kernel(spec: Spec, check: str, routes: Sequence[Route]) -> Correct:
    if (spec.op, check) in OWN_DTYPE_KERNELS:
        return Correct(OWN_DTYPE_KERNELS[spec.op, check])
    if (spec.op, check) in NUMPY_KERNELS:
        return Correct(partial(_in_float32, NUMPY_KERNELS[spec.op, check]))
    own = [route for route in routes if (route.op, route.kind) == (spec.op, check)]

    def kernel(case: Case) -> Answer:
        route = next((route for route in own if not why_unsupported(spec, route, case)), None)
        if route is None:
            raise UsageError(f"PyTorch lacks some of {spec.op} {check}: add a kernel to mutants/families")
        inputs, dy = (tuple(array.copy() for array in arrays) for arrays in (case.inputs, case.dy))
        return route.run(Call(inputs, case.attrs, case.outputs, dy, case.omitted, given=case.given))

    conventions = {name: variant for route in own for name, variant in route.conventions.items()}
    narrow = (route.accumulator for route in own if route.accumulator != "float32")
    return Correct(kernel, conventions, next(narrow, "float32"))
