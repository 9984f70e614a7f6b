"""What the installed runtime can run, read from its kernel registry and from ONNX's schemas."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from onnx import defs
from onnxruntime.capi import onnxruntime_pybind11_state

from opconform.backends.onnx.schemas import dtype_named, schema
from opconform.spec.combinations import combined, in_table_order
from opconform.spec.dtypes import ALL_DTYPES

_ON_CPU = [
    kernel
    for kernel in onnxruntime_pybind11_state.get_all_opkernel_def()
    if kernel.provider == "CPUExecutionProvider"
]
_REGISTERED = [kernel for kernel in _ON_CPU if not kernel.domain]
# The newest version of ONNX's op set that both packages know.
OPSET: int = min(defs.onnx_opset_version(), max(kernel.version_range[0] for kernel in _REGISTERED))


@cache
def by_op_type() -> dict[str, list[Any]]:
    """The kernels of ONNX's own ops. The registry also has some that no version of ONNX defines."""
    found: dict[str, list[Any]] = {}
    for kernel in _REGISTERED:
        if defs.has(kernel.op_name, OPSET):
            first, last = kernel.version_range
            current = schema(kernel.op_name, OPSET)
            if first <= current.since_version <= last and not current.deprecated:
                found.setdefault(kernel.op_name, []).append(kernel)
    return found


def dtypes(op_type: str, variable: str, given: Mapping[str, str], body: Iterable[str]) -> tuple[str, ...]:
    """What a type variable may be, with the others as `given`. An op with no kernel runs as its `body`."""
    if not defs.has(op_type, OPSET):
        return ()
    (allowed,) = (each for each in schema(op_type, OPSET).type_constraints if each.type_param_str == variable)
    possible = set(map(dtype_named, allowed.allowed_type_strs))
    for step in [op_type] if op_type in by_op_type() or not body else body:
        possible &= {
            dtype_named(each)
            for kernel in by_op_type().get(step, ())
            if _has(kernel, given)
            for each in kernel.type_constraints[variable]
        }
    return tuple(dtype for dtype in ALL_DTYPES if dtype in possible)


def combinations(op_type: str, variables: Sequence[str], given: Mapping[str, str]) -> tuple[str, ...]:
    """What some type variables may be together: the combinations that one kernel is registered for."""
    found: set[str] = set()
    own = [kernel for kernel in _ON_CPU if f"{kernel.domain}.{kernel.op_name}" == op_type]
    for kernel in by_op_type().get(op_type, own):
        if _has(kernel, given):
            found.update(combined(*(_registered(kernel, variable) for variable in variables)))
    return tuple(sorted(found, key=in_table_order))


def _has(kernel: Any, given: Mapping[str, str]) -> bool:
    return all(f"tensor({dtype})" in kernel.type_constraints[name] for name, dtype in given.items())


def _registered(kernel: Any, variable: str) -> list[str]:
    """A kernel that does not constrain a variable takes all that the schema allows."""
    types = kernel.type_constraints.get(variable) or next(
        each.allowed_type_strs
        for each in _schema_of(kernel).type_constraints
        if each.type_param_str == variable
    )
    return [dtype for dtype in map(dtype_named, types) if dtype in ALL_DTYPES]


def _schema_of(kernel: Any) -> Any:
    if not kernel.domain:
        return schema(kernel.op_name, OPSET)
    schemas = onnxruntime_pybind11_state.get_all_operator_schema()
    return next(each for each in schemas if (each.domain, each.name) == (kernel.domain, kernel.op_name))
