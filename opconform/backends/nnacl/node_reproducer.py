"""A node as Python source: the same steps as `graph` takes."""

import ctypes
from typing import Any

import numpy as np

from opconform.backends.bindings.c.standalone import Host, Source, called
from opconform.backends.nnacl.graph import DTYPE_NAMES, NnaclNode, channels_last
from opconform.backends.nnacl.op_types import NodeRoute
from opconform.backends.nnacl.structs import CONSTANTS, FORMATS, PRIM_TYPES, KernelBase, OpParameter, TensorC
from opconform.backends.protocol import Demonstration
from opconform.results.model import Reproducer

_TENSORS = f"""\
DTYPES = {{
{"".join(f"    {number}: {name!r},{chr(10)}" for number, name in DTYPE_NAMES.items())}}}
NHWC = {FORMATS["NHWC"]}


def tensor(name, array):
    (data_type,) = [number for number, dtype in DTYPES.items() if dtype == array.dtype.name]
    data = Guarded(name, array).address
    return TensorC(data_type_=data_type, format_=NHWC, data_=data, shape_size_=array.ndim, shape_=array.shape)


def type_of(tensor):
    dtype = DTYPES.get(tensor.data_type_, f"type {{tensor.data_type_}}")
    return dtype, tuple(tensor.shape_[: tensor.shape_size_])


def pointers(tensors):
    return (ctypes.c_void_p * len(tensors))(*map(ctypes.addressof, tensors))


def require(step, status):
    if status:
        raise RuntimeError(f"{{step}} returned status {{status}}")


def infer_shapes(prim_type, parameter, inputs, outputs):
    pointer, size = ctypes.c_void_p, ctypes.c_size_t
    lib.GetInferFunc.restype = pointer
    InferShape = ctypes.CFUNCTYPE(ctypes.c_int, pointer, size, pointer, size, pointer)
    function, ins, outs = InferShape(lib.GetInferFunc(prim_type)), pointers(inputs), pointers(outputs)
    require("inference", function(ins, len(ins), outs, len(outs), parameter))"""

_KERNEL = f'''\
def run_kernel(parameter, inputs, outputs):
    """CreateKernel, Prepare, Resize and Compute. By default, the tasks run one after the other."""
    buffers = [Guarded.unwritten("the output", shape, dtype) for dtype, shape in map(type_of, outputs)]
    for output, buffer in zip(outputs, buffers):
        output.data_ = buffer.address
    pointer, size = ctypes.c_void_p, ctypes.c_size_t
    create = ctypes.CFUNCTYPE(pointer, pointer, pointer, size, pointer, size, ctypes.c_int, pointer)
    ins, outs, dtype = pointers(inputs), pointers(outputs), inputs[0].data_type_
    kernel = create(("CreateKernel", lib))(parameter, ins, len(ins), outs, len(outs), dtype, None)
    if kernel is None:
        raise RuntimeError("CreateKernel made no kernel")
    # A KernelBase starts with these four functions.
    release, prepare, compute, resize = (ctypes.CFUNCTYPE(ctypes.c_int, pointer) * 4).from_address(kernel)
    # Like MindSpore Lite, replace Alloc and Free in its ExecEnv. The default Alloc refuses 0 bytes.
    allocate = ctypes.CFUNCTYPE(pointer, pointer, size)(
        lambda _, count: Guarded.unwritten("the scratch space", (count,), "uint8").address
    )
    free = ctypes.CFUNCTYPE(None, pointer, pointer)(lambda _, address: None)
    env = pointer.from_address(kernel + {KernelBase.env_.offset})
    environment = (pointer * 5)(*(pointer * 5).from_address(env.value))
    environment[2:4] = ctypes.cast(allocate, pointer), ctypes.cast(free, pointer)
    env.value = ctypes.addressof(environment)
    try:
        require("Prepare", prepare(kernel))
        require("Resize", resize(kernel))
        # MindSpore Lite skips this step when every output is empty.
        if any(0 not in buffer.shape for buffer in buffers):
            require("Compute", compute(kernel))
    finally:
        release(kernel)
        ctypes.CDLL(None).free(pointer(kernel))
    return [buffer.read() for buffer in buffers]'''


def node_reproducer(host: Host, route: NodeRoute, demonstration: Demonstration) -> Reproducer:
    source, node = Source(demonstration), route.row.node(demonstration.call)
    source.ctype(TensorC)
    prim_type = PRIM_TYPES[route.row.prim_type]
    source.lines.append(f"# {prim_type} is PrimType_{route.row.prim_type}.")
    parameter = _parameter(source, node, {"type_": str(prim_type), "thread_num_": str(route.tasks)})
    tensors = [
        called("tensor", [repr(f"tensor {place}"), _array(source, node, place)])
        for place in range(len(node.inputs))
    ]
    source.lines += [
        f"inputs = {called('', tensors).replace('(', '[', 1)[:-1]}]",
        f"outputs = [TensorC(format_=NHWC) for _ in range({node.output_count})]",
        f"infer_shapes({prim_type}, {parameter}.address, inputs, outputs)",
    ]
    source.definitions.append(_TENSORS)
    if route.kind == "infer":
        source.lines += _inferred(node)
        return source.reproducer(host)
    source.definitions.append(_KERNEL)
    if route.constant is not None:
        source.lines.append(f"inputs[{route.constant}].category_ = {CONSTANTS['ConstTensor']}  # ConstTensor")
    result = "np.moveaxis(each, -1, 1)" if node.images else "each"
    source.lines.append(f"results = run_kernel({parameter}.address, inputs, outputs)")
    source.lines.append(f"return [{result} for each in results[{node.wanted.start}:{node.wanted.stop}]]")
    return source.reproducer(host)


def _parameter(source: Source, node: NnaclNode, header: dict[str, str]) -> str:
    ctype = type(node.parameter)
    fields = header if ctype is OpParameter else {"op_parameter_": source.struct(OpParameter, header)}
    for name, *_ in ctype._fields_:
        if name in node.lists:
            fields[name] = f"ctypes.addressof({source.assign(name, _ints(node.lists[name]))})"
        elif value := _plain(getattr(node.parameter, name)):
            fields[name] = repr(value)
    return source.guarded_struct(ctype, source.struct(ctype, fields))


def _ints(numbers: tuple[int, ...]) -> str:
    return f"(ctypes.c_int * {len(numbers)})(*{list(numbers)})"


def _plain(value: Any) -> Any:
    """A field's value, which is false if the field is left zero."""
    if isinstance(value, ctypes.Array):
        return tuple(np.trim_zeros([item or 0 for item in value], "b"))
    return None if isinstance(value, ctypes.Structure) else value


def _array(source: Source, node: NnaclNode, place: int) -> str:
    array = node.inputs[place]
    is_moved = place < node.images and channels_last(array) is not array
    return f"np.moveaxis({source.array(array)}, 1, -1)" if is_moved else source.array(array)


def _inferred(node: NnaclNode) -> list[str]:
    lines = [f"results = [type_of(each) for each in outputs[{node.wanted.start}:{node.wanted.stop}]]"]
    if node.images:
        lines.append("# nnacl holds the channels last.")
        lines.append("results = [(dtype, s[:1] + s[1:][-1:] + s[1:-1]) for dtype, s in results]")
    for place in node.indices:
        lines.append(f'if results[{place}][0] == "int32":  # nnacl holds indices as int32.')
        lines.append(f'    results[{place}] = ("int64", results[{place}][1])')
    return [*lines, "return results"]
