"""A route as the tables declare it, before a library is loaded; and what several tables share."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from opconform.backends.nnacl.c_call import CFunction, Native
from opconform.backends.protocol import Call, Inferred, Limit, RouteKind
from opconform.spec.dtypes import Array, Shape

FLOAT32 = ("float32",)
# For kernels that only copy bytes: one dtype of each width, and bool.
ANY_WIDTH = ("float32", "float16", "int64", "uint8", "bool")


@dataclass(frozen=True)
class Binding:
    op: str
    kind: RouteKind
    run: Callable[[Native, Call], Sequence[Array | Inferred | None]]
    # Every function that `run` calls. The first one names the route, unless `name` does.
    functions: tuple[CFunction, ...]
    dtypes: tuple[str, ...] = FLOAT32
    limits: tuple[Limit, ...] = ()
    conventions: Mapping[str, str] = field(default_factory=dict)
    name: str = ""
    checks_rules: bool = False
    # The op type that it asks GetInferFunc for.
    prim_type: str | None = None
    # Whether it passes a structure, or calls a function whose parameters have changed since release 2.0.
    needs_current_abi: bool = False


NO_EMPTY_OUTPUT = Limit(
    "MindSpore does not call the kernel when the output is empty",
    lambda call: all(0 in output.shape for output in call.outputs),
)
NO_EMPTY_TENSOR = Limit(
    "MindSpore does not call the kernel with an empty tensor",
    lambda call: any(0 in tensor.shape for tensor in call.inputs) or any(0 in y.shape for y in call.outputs),
)
EQUAL_SHAPES = Limit(
    "the kernel takes operands of one shape", lambda call: len({x.shape for x in call.inputs}) > 1
)


def int32(values: Sequence[int] | Array | int) -> Array:
    return np.asarray(values, np.int32)


def around(shape: Shape, axis: int) -> tuple[int, int, int]:
    """The number of elements outside, along and inside an axis."""
    axis %= len(shape)
    return math.prod(shape[:axis]), shape[axis], math.prod(shape[axis + 1 :])


def channels_last(image: Array) -> Array:
    return np.moveaxis(image, 1, -1) if image.ndim > 1 else image


def channels_first(image: Array) -> Array:
    return np.ascontiguousarray(np.moveaxis(image, -1, 1))
