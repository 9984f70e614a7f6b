"""Resizing and grids."""

import numpy as np

from opconform.cases.case import Case
from tests.backends.torch.faults import Fault

CHECKS = ("forward", "gradient")


def _takes_a_shortcut(case: Case) -> bool:
    """An axis keeps its length, or for the nearest pixel doubles it, although its scale is another."""
    ratios = (1, 2) if case.op == "resize_nearest" else (1,)
    axes = zip(case.inputs[0].shape[2:], case.attrs["sizes"], case.attrs.get("scales", ()), strict=False)
    return any(new == old * ratio and scale != ratio for old, new, scale in axes for ratio in ratios)


def _is_half_with_single_pixel(case: Case) -> bool:
    return case.inputs[0].itemsize == 2 and 1 in case.attrs["size"][2:]


def _pads_a_lost_point(case: Case) -> bool:
    x, grid = case.inputs
    is_lost = not (np.abs(grid.astype(np.float64)) < 2.0**31).all()
    return (
        is_lost and x.ndim == 4 and case.attrs["mode"] == "linear" and case.attrs["padding_mode"] != "zeros"
    )


FAULTS = (
    *(
        Fault("interpolate_ignores_scale", f"resize_{method}", check, verdict, _takes_a_shortcut)
        for method in ("nearest", "linear1d", "bilinear", "bicubic")
        for check in (*CHECKS, "decomposed")
        for verdict in ("wrong_value", "special")
    ),
    *(
        Fault("affine_grid_half_single_pixel", "affine_grid", check, "rejected", _is_half_with_single_pixel)
        for check in CHECKS
    ),
    Fault("grid_sample_gradient_crash", "grid_sample", "gradient", "crash", _pads_a_lost_point),
)
