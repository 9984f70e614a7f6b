"""Run one node as MindSpore Lite does: infer its outputs, then take its kernel through each step."""

import ctypes
import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.backends.bindings.c.declarations import bind, prototype
from opconform.backends.native.guarded import Buffers
from opconform.backends.nnacl.structs import (
    CONSTANTS,
    FORMATS,
    PRIM_TYPES,
    TYPE_IDS,
    Alloc,
    ExecEnv,
    Free,
    InferShape,
    KernelBase,
    OpParameter,
    TensorC,
)
from opconform.backends.protocol import Inferred, RefusedError
from opconform.spec.dtypes import Array, Shape, dtype_name

GET_INFER_FUNC = prototype("void *GetInferFunc(int prim_type)")
CREATE_KERNEL = prototype(
    "void *CreateKernel(void *parameter, void **inputs, size_t input_count, "
    "void **outputs, size_t output_count, int dtype, void *environment)"
)
DTYPE_NAMES = {type_id: name for name, type_id in TYPE_IDS.items()}
_free = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(("free", ctypes.CDLL(None)))


@dataclass(frozen=True)
class NnaclNode:
    """An op in nnacl's terms: most attributes are extra inputs, and the others are in the parameter."""

    inputs: Sequence[Array]
    parameter: ctypes.Structure = dataclasses.field(default_factory=OpParameter)
    outputs: int = 1
    # Outputs that nnacl has and the spec has not, after the spec's and before them.
    surplus_outputs: int = 0
    leading_outputs: int = 0
    # How many of the first inputs are images or weights, which nnacl holds with their channels last.
    images: int = 0
    # Outputs that hold indices, which are int32 in nnacl.
    indices: tuple[int, ...] = ()
    # By field of the parameter, the integers that it points to.
    lists: Mapping[str, tuple[int, ...]] = dataclasses.field(default_factory=dict)

    @property
    def output_count(self) -> int:
        return self.leading_outputs + self.outputs + self.surplus_outputs

    @property
    def wanted(self) -> slice:
        """Which of nnacl's outputs are the spec's."""
        return slice(self.leading_outputs, self.leading_outputs + self.outputs)


@dataclass(frozen=True)
class _InferredNode:
    parameter: Any
    inputs: list[Any]
    outputs: list[Any]
    # What the parameter points to, which must live as long as it does.
    lists: list[Any]


def channels_last(image: Array) -> Array:
    return np.moveaxis(image, 1, -1) if image.ndim > 1 else image


def channels_first(image: Array) -> Array:
    return np.ascontiguousarray(np.moveaxis(image, -1, 1))


def check_status(source: str, status: int) -> None:
    if status:
        raise RefusedError(f"{source} returned status {status}")


def _pointers(tensors: list[Any]) -> ctypes.Array[ctypes.c_void_p]:
    return (ctypes.c_void_p * len(tensors))(*map(ctypes.addressof, tensors))


def _shape(tensor: Any) -> Shape:
    return tuple(tensor.shape_[: tensor.shape_size_])


def _dtype(tensor: Any) -> str:
    return DTYPE_NAMES.get(tensor.data_type_, f"type {tensor.data_type_}")


def _tensor(buffers: Buffers, label: str, array: Array) -> Any:
    return TensorC(
        data_type_=TYPE_IDS[dtype_name(array)],
        format_=FORMATS["NHWC"],
        # When a node runs, even an empty tensor has an address. With none, inference answers "ask me later".
        data_=buffers.input(label, array).address,
        shape_size_=array.ndim,
        shape_=array.shape,
    )


def _infer(
    library: ctypes.CDLL, buffers: Buffers, prim_type: str, node: NnaclNode, tasks: int = 1
) -> _InferredNode:
    parameter = buffers.struct(node.parameter)
    header = OpParameter.from_address(ctypes.addressof(parameter))
    header.type_, header.thread_num_ = PRIM_TYPES[prim_type], tasks
    lists = [(ctypes.c_int * len(numbers))(*numbers) for numbers in node.lists.values()]
    for field, numbers in zip(node.lists, lists, strict=True):
        setattr(parameter, field, ctypes.addressof(numbers))
    inputs = [
        _tensor(buffers, f"tensor {place}", channels_last(array) if place < node.images else array)
        for place, array in enumerate(node.inputs)
    ]
    outputs = [TensorC(format_=FORMATS["NHWC"]) for _ in range(node.output_count)]
    function = InferShape(bind(library, GET_INFER_FUNC)(header.type_))
    status = function(
        _pointers(inputs), len(inputs), _pointers(outputs), len(outputs), ctypes.byref(parameter)
    )
    check_status(f"the shape inference of {prim_type}", status)
    return _InferredNode(parameter, inputs, outputs, lists)


def infer(library: ctypes.CDLL, buffers: Buffers, prim_type: str, node: NnaclNode) -> list[Inferred]:
    answers = []
    for place, tensor in enumerate(_infer(library, buffers, prim_type, node).outputs[node.wanted]):
        dtype, shape = _dtype(tensor), _shape(tensor)
        if node.images and len(shape) > 1:
            shape = (shape[0], shape[-1], *shape[1:-1])
        answers.append(Inferred("int64" if place in node.indices and dtype == "int32" else dtype, shape))
    return answers


def _environment(buffers: Buffers, kernel: Any) -> Any:
    """The kernel's own, but for the allocator: unlike MindSpore Lite's, the default one refuses 0 bytes."""
    environment = ExecEnv.from_buffer_copy(ExecEnv.from_address(kernel.env_))
    environment.Alloc = Alloc(lambda _, size: buffers.output("the scratch space", "uint8", (size,)).address)
    environment.Free = Free(lambda _, address: None)
    return environment


def compute(
    library: ctypes.CDLL, buffers: Buffers, prim_type: str, node: NnaclNode, tasks: int, constant: int | None
) -> list[Array]:
    """nnacl's default environment runs the tasks one after the other. `constant` marks one input."""
    inference = _infer(library, buffers, prim_type, node, tasks)
    if constant is not None:
        inference.inputs[constant].category_ = CONSTANTS["ConstTensor"]
    results = [buffers.output("the output", _dtype(each), _shape(each)) for each in inference.outputs]
    for tensor, result in zip(inference.outputs, results, strict=True):
        tensor.data_ = result.address
    # The kernel keeps these two arrays.
    inputs, outputs = _pointers(inference.inputs), _pointers(inference.outputs)
    parameter, dtype = ctypes.addressof(inference.parameter), inference.inputs[0].data_type_
    address = bind(library, CREATE_KERNEL)(parameter, inputs, len(inputs), outputs, len(outputs), dtype, None)
    if address is None:
        raise RefusedError(f"CreateKernel made no kernel for {prim_type}")
    kernel = KernelBase.from_address(address)
    environment = _environment(buffers, kernel)
    kernel.env_ = ctypes.addressof(environment)
    try:
        check_status("Prepare", kernel.Prepare(address))
        check_status("Resize", kernel.Resize(address))
        # MindSpore Lite skips this step when every output is empty.
        if any(0 not in result.shape for result in results):
            check_status("Compute", kernel.Compute(address))
    finally:
        kernel.Release(address)
        _free(address)
    return [channels_first(y.read()) if node.images else y.read() for y in results[node.wanted]]
