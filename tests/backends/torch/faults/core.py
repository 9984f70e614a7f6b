"""Elementwise ops, optimisers and data movement."""

from collections.abc import Callable

import numpy as np

from opconform.cases.case import Case
from opconform.spec.dtypes import FLOAT_FORMATS, Array, dtype_name
from tests.backends.torch.faults import Fault


def _out_of_range(function: Callable[..., Array], *arrays: Array) -> bool:
    with np.errstate(all="ignore"):
        result = function(*[array.astype(np.float64) for array in arrays])
    return bool((np.abs(result) > FLOAT_FORMATS[dtype_name(arrays[0])].largest).any())


def _square_overflows(case: Case) -> bool:
    return _out_of_range(np.square, case.inputs[0])


def _quotient_overflows(case: Case) -> bool:
    return _out_of_range(lambda a, b: np.where(np.isfinite(a) & (b != 0), a / b, 0), *case.inputs)


def _lerp_overflows(case: Case) -> bool:
    _, grad, m, _ = case.inputs
    return case.attrs["beta1"] <= 0.5 and _out_of_range(np.subtract, grad, m)


def _half_divisor_overflows(case: Case) -> bool:
    """A differentiable Adam divides its divisor by the step size, and hands that to `addcdiv`."""
    lr, beta1, beta2, epsilon, step = (
        case.attrs[name] for name in ("lr", "beta1", "beta2", "epsilon", "step")
    )

    def squared_divisor(grad: Array, v: Array) -> Array:
        root = np.sqrt((beta2 * v + (1 - beta2) * grad**2) / (1 - beta2**step))
        return np.asarray(((root + epsilon) * (1 - beta1**step) / lr) ** 2)

    _, grad, _, v = case.inputs
    return dtype_name(grad) == "float16" and _out_of_range(squared_divisor, grad, v)


def _is_float64_sixth(case: Case) -> bool:
    return dtype_name(case.inputs[0]) == "float64" and case.attrs == {"alpha": 1 / 6, "beta": 0.5}


def _is_empty(case: Case) -> bool:
    return case.inputs[0].size == 0


def _has_no_channels(case: Case) -> bool:
    return case.inputs[0].shape[1] == 0


def _has_no_segments(case: Case) -> bool:
    return case.broken == "ids_in_range" and case.attrs["num_segments"] == 0


FAULTS = (
    Fault("hardsigmoid_slope", "hard_sigmoid", "gradient", "wrong_value", _is_float64_sixth),
    Fault("gelu_tanh_gradient", "gelu_tanh", "gradient", "special", _square_overflows),
    Fault(
        "gelu_of_infinity", "gelu", "forward", "special", lambda case: bool(np.isinf(case.inputs[0]).any())
    ),
    Fault("fmod_large_quotient", "fmod", "forward", "special", _quotient_overflows),
    Fault("remainder_large_quotient", "remainder", "forward", "special", _quotient_overflows),
    Fault("sign_of_nan", "sign", "forward", "special", lambda case: bool(np.isnan(case.inputs[0]).any())),
    Fault("adam_first_moment", "adam_step", "forward", "special", _lerp_overflows),
    Fault("pixel_unshuffle_empty", "space_to_depth", "forward", "wrong_shape", _is_empty),
    Fault("pixel_unshuffle_empty", "space_to_depth", "forward", "rejected", _is_empty),
    Fault("pixel_unshuffle_empty", "space_to_depth", "gradient", "rejected", _is_empty),
    Fault("pixel_unshuffle_empty", "depth_to_space", "gradient", "rejected", _is_empty),
    Fault("batch_norm_no_channels", "batch_norm", "forward", "rejected", _has_no_channels),
    Fault("batch_norm_no_channels", "batch_norm", "gradient", "rejected", _has_no_channels),
    Fault("index_add_into_empty", "segment_sum", "invalid", "accepted", _has_no_segments),
    Fault("addcdiv_half_gradient", "adam_step", "gradient", "wrong_value", _half_divisor_overflows),
)
