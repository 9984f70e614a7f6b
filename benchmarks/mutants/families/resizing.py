"""Resizing. PyTorch has only some of the modes."""

from collections.abc import Callable

import numpy as np

from benchmarks.mutants.operators import Answer, Kernel
from opconform.cases.case import Case
from opconform.spec.dtypes import Array

ROUNDINGS: dict[str, Callable[[Array], Array]] = {
    "round_prefer_floor": lambda position: np.ceil(position - 0.5),
    "round_prefer_ceil": lambda position: np.floor(position + 0.5),
    "floor": np.floor,
    "ceil": np.ceil,
}


def _sources(old: int, new: int, scale: float, mode: str) -> Array:
    """ONNX's formulas, as they are written."""
    index = np.arange(new)
    half_pixel = (index + 0.5) / scale - 0.5
    return {
        "half_pixel": half_pixel,
        "pytorch_half_pixel": half_pixel * (new > 1),
        "half_pixel_symmetric": half_pixel + old / 2 * (1 - new / (old * scale)),
        "align_corners": index * (old - 1) / max(new - 1, 1),
        "asymmetric": index / scale,
    }[mode]


def _cubic(t: Array, a: float) -> Array:
    near, far = (a + 2) * t**3 - (a + 3) * t**2 + 1, a * t**3 - 5 * a * t**2 + 8 * a * t - 4 * a
    return np.where(t <= 1, near, np.where(t < 2, far, 0))


def _taps(case: Case, axis: int) -> tuple[Array, Array]:
    """By output along one axis and tap: the pixel that is read, and its weight."""
    attrs, old, new = case.attrs, case.inputs[0].shape[axis], case.attrs["sizes"][axis - 2]
    scale = attrs["scales"][axis - 2] if "scales" in attrs else new / old
    sources = _sources(old, new, scale, attrs["coordinate_transformation_mode"])[:, None]
    if case.op == "resize_nearest":
        pixels, weights = ROUNDINGS[attrs["nearest_mode"]](sources), np.ones(sources.shape)
    else:
        is_cubic, shrink = case.op == "resize_bicubic", min(scale, 1) if attrs.get("antialias") else 1
        radius = int(np.ceil((1 + is_cubic) / shrink))
        pixels = np.floor(sources) + np.arange(1 - radius, radius + 1)
        t = np.abs(pixels - sources) * shrink
        weights = _cubic(t, attrs.get("cubic_coeff_a", -0.75)) if is_cubic else np.maximum(1 - t, 0)
        if attrs.get("exclude_outside"):
            weights = weights * ((pixels >= 0) & (pixels < old))
        weights = weights / weights.sum(1, keepdims=True)
    return np.clip(pixels, 0, old - 1).astype(int), weights.astype(np.float32)


def _resize(case: Case) -> Answer:
    (y,) = case.inputs
    for axis in range(2, y.ndim):
        pixels, weights = _taps(case, axis)
        y = (y.swapaxes(axis, -1)[..., pixels] * weights).sum(-1).swapaxes(axis, -1)
    return [y]


def _resize_gradient(case: Case) -> Answer:
    (dx,) = case.dy
    for axis in range(2, dx.ndim):
        (pixels, weights), lines = _taps(case, axis), dx.swapaxes(axis, -1)
        sums = np.zeros((*lines.shape[:-1], case.inputs[0].shape[axis]), dx.dtype)
        np.add.at(sums.T, pixels.T, (lines[..., None] * weights).T)
        dx = sums.swapaxes(axis, -1)
    return [dx]


KERNELS: dict[tuple[str, str], Kernel] = {
    (f"resize_{method}", check): kernel
    for method in ("nearest", "linear1d", "bilinear", "bicubic")
    for check, kernel in (("forward", _resize), ("gradient", _resize_gradient))
}
