"""Run a model on one of LiteRT's sets of kernels. A reproducer holds a copy of these functions."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from ai_edge_litert.interpreter import Interpreter, OpResolverType

from opconform.backends.protocol import RefusedError
from opconform.spec.dtypes import Array

XNNPACK, BUILTIN, REFERENCE = "xnnpack", "builtin", "reference"
# XNNPACK for the operators that it takes, and the built-in kernels for the others.
DEFAULT = "default"


def load_model(content: bytes, kernels: str, threads: int) -> Any:
    """An interpreter that is ready to run. Each call has its own, so none inherits another's state."""
    resolver = {"builtin": "BUILTIN_WITHOUT_DEFAULT_DELEGATES", "reference": "BUILTIN_REF"}.get(
        kernels, "AUTO"
    )
    try:
        interpreter = Interpreter(
            model_content=content, num_threads=threads, experimental_op_resolver_type=OpResolverType[resolver]
        )
        interpreter.allocate_tensors()
    except (RuntimeError, ValueError) as error:
        raise RefusedError(str(error)) from None
    # LiteRT gives what XNNPACK declines to a built-in kernel, and only its list of nodes tells.
    if kernels == "xnnpack" and interpreter._get_ops_details()[-1]["op_name"] != "DELEGATE":
        raise RefusedError("the XNNPACK delegate declined the operator")
    return interpreter


def invoke(interpreter: Any, feeds: Mapping[int, Array], outputs: Sequence[int]) -> list[Array]:
    """Tensors go by their index in the model."""
    try:
        for index, array in feeds.items():
            interpreter.set_tensor(index, array)
        interpreter.invoke()
        return [read_tensor(interpreter, index) for index in outputs]
    except (RuntimeError, ValueError) as error:
        raise RefusedError(str(error)) from None


def read_tensor(interpreter: Any, index: int) -> Array:
    try:
        return interpreter.get_tensor(index)
    except ValueError:
        # The Python wrapper has no way to return some tensors that have no elements.
        details = next(each for each in interpreter.get_output_details() if each["index"] == index)
        if 0 not in details["shape"]:
            raise
        return np.zeros(details["shape"], details["dtype"])


def output_types(interpreter: Any) -> list[tuple[Any, tuple[int, ...]]]:
    """The dtypes and shapes that preparing the operators has left."""
    return [(each["dtype"], tuple(each["shape"].tolist())) for each in interpreter.get_output_details()]
