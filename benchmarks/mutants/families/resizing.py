"""Resizing."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

import numpy as np

from benchmarks.mutants.operators import Answer, Kernel
from opconform.cases.case import Case
from opconform.spec.dtypes import Array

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


KERNELS: dict[tuple[str, str], Kernel] = {
    # PyTorch has only some of the modes.
    ("resize_nearest", "forward"): _resize,
    ("resize_nearest", "gradient"): _resize_gradient,
    ("resize_bilinear", "forward"): _resize,
    ("resize_bilinear", "gradient"): _resize_gradient,
}
