"""The correct kernels: PyTorch's, and NumPy ones for what it lacks. None of them uses the reference."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial

import numpy as np

from benchmarks.mutants.operators import Answer, Kernel
from opconform.backends.protocol import Call, Route
from opconform.cases.case import Case
from opconform.checks import why_unsupported
from opconform.spec.dtypes import Array
from opconform.spec.errors import UsageError
from opconform.spec.model import Spec

HALF = Fraction(1, 2)
ROUNDINGS: dict[str, Callable[[Fraction], int]] = {
    "round_prefer_floor": lambda position: math.ceil(position - HALF),
    "round_prefer_ceil": lambda position: math.floor(position + HALF),
    "floor": math.floor,
    "ceil": math.ceil,
}


def _source(index: int, old: int, new: int, mode: str) -> Fraction:
    position = {
        "half_pixel": (index + HALF) * old / new - HALF,
        "align_corners": Fraction(index * (old - 1), max(new - 1, 1)),
        "asymmetric": Fraction(index * old, new),
    }[mode]
    return min(max(position, Fraction(0)), Fraction(old - 1))


def _taps(case: Case, axis: int) -> list[tuple[Array, Array]]:
    """Where each output of a resize reads along one axis, and with what weight."""
    x, mode = case.inputs[0], case.attrs["coordinate_transformation_mode"]
    new = case.attrs["sizes"][axis - 2]
    positions = [_source(index, x.shape[axis], new, mode) for index in range(new)]
    taps: list[tuple[Callable[[Fraction], int], Sequence[Fraction | int]]]
    if "nearest_mode" in case.attrs:
        taps = [(ROUNDINGS[case.attrs["nearest_mode"]], [1] * new)]
    else:
        taps = [(math.floor, [1 - p % 1 for p in positions]), (math.ceil, [p % 1 for p in positions])]
    return [
        (np.array([*map(rounding, positions)], int), np.array(weights, x.dtype)) for rounding, weights in taps
    ]


def _resize(case: Case) -> Answer:
    (y,) = case.inputs
    for axis in (2, 3):
        lines = y.swapaxes(axis, 3)
        y = np.add.reduce([lines[..., at] * weight for at, weight in _taps(case, axis)]).swapaxes(axis, 3)
    return [y]


def _resize_gradient(case: Case) -> Answer:
    (dx,) = case.dy
    for axis in (2, 3):
        lines = dx.swapaxes(axis, 3)
        sums = np.zeros((*lines.shape[:3], case.inputs[0].shape[axis]), dx.dtype)
        for at, weight in _taps(case, axis):
            np.add.at(sums.T, at, (lines * weight).T)
        dx = sums.swapaxes(axis, 3)
    return [dx]


def _batch_norm_gradient(case: Case) -> Answer:
    x, dy = (np.moveaxis(array, 1, -1) for array in (case.inputs[0], *case.dy))
    _, scale, _, mean, variance = case.inputs
    spread = variance + x.dtype.type(case.attrs["epsilon"])
    gain, others = scale / np.sqrt(spread), tuple(range(x.ndim - 1))
    dx, dscale = dy * gain, dy * ((x - mean) / np.sqrt(spread))
    terms = (dscale, dy, -dx, -dscale * (scale / spread) / 2)
    return [np.moveaxis(dx, -1, 1), *(each.sum(others) for each in terms)]


NUMPY_KERNELS: dict[tuple[str, str], Kernel] = {
    # PyTorch has only some of the modes.
    ("resize_nearest", "forward"): _resize,
    ("resize_nearest", "gradient"): _resize_gradient,
    ("resize_bilinear", "forward"): _resize,
    ("resize_bilinear", "gradient"): _resize_gradient,
    # PyTorch has no gradient for the mean or the variance.
    ("batch_norm", "gradient"): _batch_norm_gradient,
}


@dataclass(frozen=True)
class Correct:
    """A kernel that takes every case of its op, with what it declares."""

    kernel: Kernel
    conventions: Mapping[str, str] = field(default_factory=dict)
    accumulator: str = "float32"


def _in_float32(kernel: Kernel, case: Case) -> Answer:
    inputs, dy = (tuple(x.astype(np.float32) for x in arrays) for arrays in (case.inputs, case.dy))
    return [y.astype(case.inputs[0].dtype) for y in kernel(replace(case, inputs=inputs, dy=dy))]


def correct_kernel(spec: Spec, check: str, routes: Sequence[Route]) -> Correct:
    if (spec.op, check) in NUMPY_KERNELS:
        return Correct(partial(_in_float32, NUMPY_KERNELS[spec.op, check]))
    own = [route for route in routes if (route.op, route.kind) == (spec.op, check)]

    def kernel(case: Case) -> Answer:
        route = next((route for route in own if not why_unsupported(spec, route, case)), None)
        if route is None:
            raise UsageError(f"PyTorch lacks some of {spec.op} {check}: add a kernel to {__file__}")
        inputs, dy = (tuple(array.copy() for array in arrays) for arrays in (case.inputs, case.dy))
        return route.run(Call(inputs, case.attrs, case.outputs, dy, case.omitted))

    conventions = {name: variant for route in own for name, variant in route.conventions.items()}
    narrow = (route.accumulator for route in own if route.accumulator != "float32")
    return Correct(kernel, conventions, next(narrow, "float32"))
