"""The layers of transformers."""

import numpy as np

from opconform.cases.case import Case
from opconform.spec.dtypes import FLOAT_FORMATS, dtype_name
from tests.backends.torch.faults import Fault


def _cube_leaves_range(case: Case) -> bool:
    """The gradient of `rsqrt` cubes its result, in float32 or float64."""
    x = case.inputs[0]
    axes = tuple(range(case.attrs["axis"] % x.ndim, x.ndim))
    tiny = FLOAT_FORMATS["float64" if dtype_name(x) == "float64" else "float32"].smallest_normal
    with np.errstate(all="ignore"):
        cube = (np.square(x.astype(np.float64)).mean(axes) + case.attrs["epsilon"]) ** -1.5
    return bool(((cube < tiny) | (cube > 1 / tiny)).any())


def _tanh_gate_is_huge(case: Case) -> bool:
    a = case.inputs[0]
    huge = np.abs(a.astype(np.float64)) > FLOAT_FORMATS[dtype_name(a)].largest ** 0.5
    return case.attrs.get("approximate") == "tanh" and bool(huge.any())


def _erf_gate_is_infinite(case: Case) -> bool:
    return case.attrs.get("approximate") != "tanh" and bool((case.inputs[0] == np.inf).any())


def _is_max_of_nan(case: Case) -> bool:
    return case.attrs["mode"] == "max" and bool(np.isnan(case.inputs[0]).any())


FAULTS = (
    Fault("embedding_bag_max_of_nan", "embedding_bag", "forward", "special", _is_max_of_nan),
    Fault("rms_norm_large_gradient", "rms_norm", "gradient", "wrong_value", _cube_leaves_range),
    Fault("gelu_tanh_gradient", "geglu", "gradient", "wrong_value", _tanh_gate_is_huge),
    Fault("gelu_of_infinity", "geglu", "forward", "special", _erf_gate_is_infinite),
)
