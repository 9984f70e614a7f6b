"""Convolutions and pools."""

import numpy as np

from opconform.cases.case import Case
from opconform.spec.dtypes import dtype_name
from tests.backends.torch.faults import Fault


def _has_zero_dilation(case: Case) -> bool:
    return case.broken == "dilations_positive" and min(case.attrs["dilations"]) == 0


def _is_bfloat16_and_not_finite(case: Case) -> bool:
    arrays = (*case.inputs, *case.dy)
    return dtype_name(arrays[0]) == "bfloat16" and not all(np.isfinite(x).all() for x in arrays)


def _is_bfloat16_and_cropped(case: Case) -> bool:
    return dtype_name(case.inputs[0]) == "bfloat16" and any(case.attrs["pads"])


def _is_smaller_than_its_kernel(case: Case) -> bool:
    return bool(np.less(case.inputs[0].shape[2:], case.attrs["kernel_shape"]).any())


def _is_global(case: Case) -> bool:
    return case.broken == "four_dims" and case.attrs["output_size"] == (1, 1)


FAULTS = (
    *(
        Fault("conv_transpose_zero_dilation", op, "invalid", "accepted", _has_zero_dilation)
        for op in ("conv1d_transpose", "conv2d_transpose")
    ),
    *(
        Fault("conv_beside_infinity", op, "forward", verdict, _is_bfloat16_and_not_finite)
        for op in ("conv2d", "conv3d", "conv3d_transpose")
        for verdict in ("wrong_value", "special")
    ),
    Fault(
        "conv_transpose_unwritten_taps",
        "conv3d_transpose",
        "gradient",
        "wrong_value",
        _is_bfloat16_and_cropped,
    ),
    *(
        Fault("avg_pool3d_small_volume", "avg_pool3d", check, "rejected", _is_smaller_than_its_kernel)
        for check in ("forward", "gradient")
    ),
    Fault("adaptive_pool_of_any_rank", "adaptive_avg_pool2d", "invalid", "accepted", _is_global),
)
