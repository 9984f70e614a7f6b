"""A model's constant tensors: checked when the model is opened, and read only when they are asked for."""

import math
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from onnx import SparseTensorProto, TensorProto, helper, numpy_helper
from onnx.external_data_helper import uses_external_data

from opconform.spec.dtypes import Array, TensorType
from opconform.spec.errors import UsageError

MAX_TENSOR_ELEMENTS = 1 << 30
MAX_TENSOR_RANK = 32
Stored = TensorProto | SparseTensorProto


class DamagedError(UsageError):
    """What is wrong with a model, without the name of its file."""


def dtype_of(onnx_type: int) -> str:
    """NumPy's name for it, which is ours too."""
    try:
        return (
            "string" if onnx_type == TensorProto.STRING else helper.tensor_dtype_to_np_dtype(onnx_type).name
        )
    except KeyError:
        raise DamagedError(f"a tensor has the unknown data type {onnx_type}") from None


def _bits(tensor: TensorProto) -> int:
    """Of one element in a file, where those of under 8 bits are packed."""
    packed = re.match(r"(?:u?int|float)([246])(?!\d)", dtype_of(tensor.data_type))
    return int(packed[1]) if packed else 8 * helper.tensor_dtype_to_np_dtype(tensor.data_type).itemsize


def _byte_count(tensor: TensorProto) -> int:
    return -(-math.prod(tensor.dims) * _bits(tensor) // 8)


def _check_dims(name: str, tensor: Stored) -> None:
    dims = list(tensor.dims)
    if len(dims) > MAX_TENSOR_RANK:
        raise DamagedError(f"the tensor {name!r} has {len(dims)} dims, past the limit of {MAX_TENSOR_RANK}")
    if min(dims, default=0) < 0:
        raise DamagedError(f"the tensor {name!r} has a negative size in its dims {dims}")
    if math.prod(size or 1 for size in dims) > MAX_TENSOR_ELEMENTS:
        limit = f"past the limit of {MAX_TENSOR_ELEMENTS:,} elements"
        raise DamagedError(f"the tensor {name!r} has the dims {dims}, {limit}")


def external_place(name: str, tensor: TensorProto, model_path: Path | None) -> tuple[Path, int]:
    """The file that has all of a tensor's bytes, and their offset in it."""
    entries = {entry.key: entry.value for entry in tensor.external_data}
    location = entries.get("location", "")
    subject = f"the external data of {name!r}, in {location!r},"
    if model_path is None:
        raise DamagedError(f"{subject} cannot be found for a model that has no file")
    if not location or not isinstance(location, str) or "\0" in location:
        raise DamagedError(f"the external data of {name!r} names no file")
    try:
        file = (model_path.parent / location).resolve()
        # In a download cache, the model and its data are both links into one other folder.
        folders = (model_path.parent.resolve(), model_path.resolve().parent)
        if (
            Path(location).is_absolute()
            or ".." in Path(location).parts
            or not any(map(file.is_relative_to, folders))
        ):
            raise DamagedError(
                f"{subject} is outside the model's folder: it must be a relative path within it"
            )
        if not file.is_file():
            raise DamagedError(f"{subject} is missing: there is no file {file}")
        with file.open("rb"):
            size = file.stat().st_size
    except (OSError, RuntimeError) as error:
        raise DamagedError(f"{subject} cannot be read: {error}") from None
    needed = _byte_count(tensor)
    numbers = [entries.get("offset", "0"), entries.get("length", str(needed))]
    if not all(isinstance(each, str) and re.fullmatch(r"[0-9]{1,19}", each) for each in numbers):
        raise DamagedError(f"{subject} has an offset or a length that is no number of bytes")
    offset, length = map(int, numbers)
    if length != needed:
        raise DamagedError(
            f"{subject} has {length:,} bytes, but the dims {list(tensor.dims)} need {needed:,}"
        )
    if offset + length > size:
        raise DamagedError(
            f"{subject} is cut short: it ends at byte {offset + length:,} of a file of {size:,}"
        )
    return file, offset


def external_files(name: str, tensor: Stored, model_path: Path | None) -> list[Path]:
    parts = (tensor.values, tensor.indices) if isinstance(tensor, SparseTensorProto) else (tensor,)
    return [external_place(name, part, model_path)[0] for part in parts if uses_external_data(part)]


def check_tensor(name: str, tensor: Stored, model_path: Path | None) -> None:
    _check_dims(name, tensor)
    if isinstance(tensor, SparseTensorProto):
        for part in (tensor.values, tensor.indices):
            check_tensor(name, part, model_path)
        _positions(name, tensor, model_path)
        return
    dtype, dims = dtype_of(tensor.data_type), list(tensor.dims)
    if tensor.HasField("segment") or (dtype == "string" and not tensor.string_data and math.prod(dims)):
        raise DamagedError(f"the tensor {name!r} is not stored whole")
    if uses_external_data(tensor):
        external_place(name, tensor, model_path)
        return
    if tensor.HasField("raw_data") and dtype != "string":
        held, needed, unit = len(tensor.raw_data), _byte_count(tensor), "bytes"
    else:
        held, unit = len(getattr(tensor, helper.tensor_dtype_to_field(tensor.data_type))), "values"
        needed = _byte_count(tensor) if _bits(tensor) in (2, 4) else math.prod(dims)
        needed *= 2 if dtype.startswith("complex") else 1
    if held != needed:
        raise DamagedError(f"the tensor {name!r} has {held:,} {unit}, but {dtype}{dims} needs {needed:,}")


def _positions(name: str, tensor: SparseTensorProto, model_path: Path | None) -> Array:
    """Of a sparse tensor's values, among its flattened elements."""
    indices, dims = _array(name, tensor.indices, model_path), tuple(tensor.dims)
    try:
        by_axis = tuple(indices.T) if indices.ndim == 2 else np.unravel_index(indices, dims)
        return np.reshape(np.ravel_multi_index(by_axis, dims), tuple(tensor.values.dims))
    except (TypeError, ValueError):
        raise DamagedError(f"the indices of the sparse tensor {name!r} do not fit it") from None


def _array(name: str, tensor: Stored, model_path: Path | None) -> Array:
    if isinstance(tensor, SparseTensorProto):
        values = _array(name, tensor.values, model_path)
        dense = np.zeros(tuple(tensor.dims), values.dtype)
        dense.flat[_positions(name, tensor, model_path)] = values
        return dense
    if tensor.data_type == TensorProto.STRING:
        return np.array([each.decode(errors="replace") for each in tensor.string_data], object).reshape(
            tensor.dims
        )
    if not uses_external_data(tensor):
        return numpy_helper.to_array(tensor)
    # ONNX's own reader takes no links, and without a length it reads to the end of the file.
    file, offset = external_place(name, tensor, model_path)
    raw = np.fromfile(file, np.uint8, _byte_count(tensor), offset=offset)
    if _bits(tensor) >= 8:
        return raw.view(helper.tensor_dtype_to_np_dtype(tensor.data_type)).reshape(tensor.dims)
    return numpy_helper.to_array(
        TensorProto(dims=tensor.dims, data_type=tensor.data_type, raw_data=raw.tobytes())
    )


class Weights(Mapping[str, Array]):
    """The constants by name. Each is read anew when it is asked for, and not kept."""

    def __init__(self, stored: Mapping[str, Stored], model_path: Path | None) -> None:
        self._stored, self._model_path = stored, model_path

    def __getitem__(self, name: str) -> Array:
        return _array(name, self._stored[name], self._model_path)

    def __contains__(self, name: object) -> bool:
        return name in self._stored

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)

    def type_of(self, name: str) -> TensorType:
        """Without reading it."""
        tensor = self._stored[name]
        values = tensor.values if isinstance(tensor, SparseTensorProto) else tensor
        return TensorType(dtype_of(values.data_type), tuple(tensor.dims))
