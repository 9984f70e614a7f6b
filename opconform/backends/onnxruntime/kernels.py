"""What the installed runtime can run, read from its kernel registry and from ONNX's schemas."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from onnx import defs
from onnxruntime.capi import onnxruntime_pybind11_state

from opconform.backends.onnx.binding import OnnxBinding
from opconform.backends.onnx.schemas import allowed_dtypes, dtype_named, exists, schema
from opconform.spec.combinations import combined, in_table_order
from opconform.spec.dtypes import ALL_DTYPES, ML_DTYPES

_ON_CPU = [
    kernel
    for kernel in onnxruntime_pybind11_state.get_all_opkernel_def()
    if kernel.provider == "CPUExecutionProvider"
]
_REGISTERED = [kernel for kernel in _ON_CPU if not kernel.domain]
# The newest version of ONNX's op set that both packages know.
OPSET: int = min(defs.onnx_opset_version(), max(kernel.version_range[0] for kernel in _REGISTERED))


@cache
def by_op_type(opset: int = OPSET) -> dict[str, list[Any]]:
    """The kernels of ONNX's own ops. The registry also has some that no version of ONNX defines."""
    found: dict[str, list[Any]] = {}
    for kernel in _REGISTERED:
        if exists(kernel.op_name, opset):
            first, last = kernel.version_range
            if first <= schema(kernel.op_name, opset).since_version <= last:
                found.setdefault(kernel.op_name, []).append(kernel)
    return found


def dtypes(binding: OnnxBinding, opset: int) -> tuple[str, ...]:
    if binding.dtypes:
        return binding.dtypes
    found = _combinations(binding, opset) if binding.variables else _of_one_variable(binding, opset)
    # The Python API has no way to put one in a sequence.
    return tuple(dtype for dtype in found if not (binding.sequence and dtype in ML_DTYPES))


def _of_one_variable(binding: OnnxBinding, opset: int) -> tuple[str, ...]:
    """An op with no kernel runs as its `body`."""
    if not exists(binding.op_type, opset):
        return ()
    kernels = by_op_type(opset)
    possible = allowed_dtypes(binding.op_type, opset, binding.variable)
    for step in [binding.op_type] if binding.op_type in kernels or not binding.body else binding.body:
        possible &= {
            dtype_named(each)
            for kernel in kernels.get(step, ())
            if _has(kernel, binding.given)
            for each in kernel.type_constraints.get(binding.variable, ())
        }
    return tuple(dtype for dtype in ALL_DTYPES if dtype in possible)


def _combinations(binding: OnnxBinding, opset: int) -> tuple[str, ...]:
    """Those that one kernel is registered for."""
    found: set[str] = set()
    own = [kernel for kernel in _ON_CPU if f"{kernel.domain}.{kernel.op_name}" == binding.op_type]
    for kernel in by_op_type(opset).get(binding.op_type, own):
        if _has(kernel, binding.given):
            found.update(combined(*(_registered(kernel, opset, each) for each in binding.variables)))
    return tuple(sorted(found, key=in_table_order))


def _has(kernel: Any, given: Mapping[str, str]) -> bool:
    return all(f"tensor({dtype})" in kernel.type_constraints[name] for name, dtype in given.items())


def _registered(kernel: Any, opset: int, variable: str) -> list[str]:
    """A kernel that does not constrain a variable takes all that the schema allows."""
    if types := kernel.type_constraints.get(variable):
        return [dtype for dtype in map(dtype_named, types) if dtype in ALL_DTYPES]
    for constraint in _schema_of(kernel, opset).type_constraints:
        if constraint.type_param_str == variable:
            return [dtype for dtype in map(dtype_named, constraint.allowed_type_strs) if dtype in ALL_DTYPES]
    return []


def _schema_of(kernel: Any, opset: int) -> Any:
    if not kernel.domain:
        return schema(kernel.op_name, opset)
    schemas = onnxruntime_pybind11_state.get_all_operator_schema()
    return next(each for each in schemas if (each.domain, each.name) == (kernel.domain, kernel.op_name))
