"""Convert an ONNX model with MNN's own converter, and run it. Reproducers hold copies of these functions."""

import contextlib
import ctypes
import os
import re
import shutil
import tempfile
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import MNN
import numpy as np
import onnx

from opconform.backends.mnn.binding import represented
from opconform.backends.mnn.variables import F, read
from opconform.backends.protocol import Prepared, RefusedError
from opconform.backends.scratch import SCRATCH
from opconform.spec.dtypes import Array

# What the converter prints whether it succeeds or not, and the time and place at the start of a complaint.
CHATTER = (
    r"^(Start to|Converted|Don't has|The device|CPU Group).*|.*(ONNX Model (ir|opset)|Check it out).*"
    r"|^\[[\d:]+\] \S*"
)


def convert(source: Path, converted: Path) -> None:
    """With the default options. The converter writes a file of a fixed name into the working folder."""
    # Not MNN.tools, which installs a package and reports to its makers.
    import _tools

    arguments = ["mnnconvert", "-f", "ONNX", "--modelFile", str(source), "--MNNModel", converted.name]
    streams = {number: os.dup(number) for number in (1, 2)}
    with contextlib.chdir(converted.parent), tempfile.TemporaryFile("w+", errors="replace") as log:
        try:
            for number in streams:
                os.dup2(log.fileno(), number)
            _tools.mnnconvert([*arguments, "--bizCode", "MNN"])
        finally:
            ctypes.CDLL(None).fflush(None)
            for number, stream in streams.items():
                os.dup2(stream, number)
                os.close(stream)
        # It returns True after a failure too.
        if not converted.exists():
            log.seek(0)
            said = re.sub(CHATTER, "", log.read(), flags=re.MULTILINE)
            raise RefusedError(f"the converter failed: {' '.join(dict.fromkeys(said.splitlines())).strip()}")


def signature(model: Path | bytes) -> tuple[list[str], list[tuple[str, Any]]]:
    """The names of the inputs, and the name and the dtype of each output. None is a dtype that is unknown."""
    proto = onnx.load_model_from_string(model if isinstance(model, bytes) else model.read_bytes())
    if not all(each.type.tensor_type.elem_type for each in proto.graph.output):
        proto = onnx.shape_inference.infer_shapes(proto)
    weights = {each.name for each in proto.graph.initializer}
    outputs = []
    for each in proto.graph.output:
        element = each.type.tensor_type.elem_type
        outputs.append((each.name, onnx.helper.tensor_dtype_to_np_dtype(element) if element else None))
    return [each.name for each in proto.graph.input if each.name not in weights], outputs


def fed(array: Array) -> Any:
    """The converter makes int32 of booleans and of all wider integers, and float32 of all floats."""
    if array.dtype.kind in "biu" and array.dtype not in (np.int8, np.uint8):
        if not np.array_equal(array.astype(np.int32), array):
            raise RefusedError("an input does not fit the int32 in which MNN holds it")
        return F.const(array.astype(np.int32, order="C"), array.shape, F.NCHW, F.int)
    if array.dtype.kind in "iu":
        return F.const(array.tobytes(), array.shape, F.NCHW, F.uint8 if array.dtype == np.uint8 else F.int8)
    return F.const(array.astype(np.float32, order="C"), array.shape, F.NCHW, F.float)


def output_of(variable: Any, dtype: Any) -> Array:
    """In ONNX's dtype, where MNN only holds that in another."""
    array = read(variable)
    if dtype is not None and dtype.kind in "biu":
        return represented(array, dtype)
    if dtype is not None and dtype.kind == "f" and array.dtype == np.float32:
        return array.astype(dtype, copy=False)
    return array


def remove(converted: Path) -> None:
    """With its folder, unless that is a worker's own."""
    if not os.environ.get(SCRATCH):
        shutil.rmtree(converted.parent, ignore_errors=True)
    converted.unlink(missing_ok=True)
    converted.with_suffix(".mnn.weight").unlink(missing_ok=True)


def load_model(model: Path | bytes) -> Prepared:
    inputs, outputs = signature(model)
    # A worker's models share its folder, since removing one can wait on the disk for longer than converting.
    folder = Path(os.environ.get(SCRATCH) or tempfile.mkdtemp())
    converted = folder / f"{os.urandom(8).hex()}.mnn"

    def compute(feeds: Mapping[str, Array]) -> list[Array]:
        variables = module.onForward([fed(feeds[name]) for name in inputs])
        if len(variables) != len(outputs):
            raise RefusedError("the converted model could not be computed")
        return [output_of(variable, dtype) for variable, (_, dtype) in zip(variables, outputs, strict=True)]

    try:
        if isinstance(model, bytes):
            # A file that is overwritten goes to the disk at once.
            (folder / "model.onnx").unlink(missing_ok=True)
            (folder / "model.onnx").write_bytes(model)
        convert(Path("model.onnx") if isinstance(model, bytes) else model.absolute(), converted)
        # Without a manager the module takes four threads, whatever `thread_num` says.
        manager = MNN.nn.create_runtime_manager(({"backend": 0, "numThread": 1},))
        try:
            names = [name for name, _ in outputs]
            module = MNN.nn.load_module_from_file(str(converted), inputs, names, runtime_manager=manager)
        except SystemError:
            # The binding sets an exception and still returns a value, which Python reports in this way.
            raise RefusedError("the converted model could not be loaded") from None
    except BaseException:
        remove(converted)
        raise
    # The weights of a large model stay in a file there, which is read as it runs.
    weakref.finalize(compute, remove, converted)
    return compute
