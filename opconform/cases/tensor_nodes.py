"""A tensor as a case file gives it: nested lists, a `.npy` file or a seed, with a dtype and a shape."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import numpy as np

from opconform.cases.npy import NpyError, read_npy, size_problem
from opconform.cases.seeded import Seeded
from opconform.spec.attributes import read_bool, read_number
from opconform.spec.dtypes import (
    ALL_DTYPES,
    FLOAT_FORMATS,
    INTEGER_RANGES,
    NUMPY_DTYPES,
    Array,
    Shape,
    dtype_name,
    in_dtype,
)
from opconform.spec.keys import TRUTH
from opconform.spec.yaml_nodes import YamlNode

SEED_PARTS = ("low", "high", "tail", "whole", "one_in")


def states_dtype(node: YamlNode) -> bool:
    return not {"dtype", "file"}.isdisjoint(_fields(node))


def read_tensor(node: YamlNode, default_dtype: str) -> Array:
    fields = _fields(node)
    dtype = fields["dtype"].choice("dtype", ALL_DTYPES) if "dtype" in fields else None
    shape = read_shape(fields["shape"]) if "shape" in fields else None
    if "seed" in fields:
        if shape is None:
            raise node.error("a tensor with a 'seed' needs a 'shape'")
        return _seeded_array(node, _read_seed(fields), dtype or default_dtype, shape)
    if "file" in fields:
        array = _read_file(fields["file"], dtype)
    elif "values" in fields:
        array = _read_values(fields["values"], dtype or default_dtype)
        if shape is not None and array.ndim == 0:
            return np.full(shape, array, array.dtype)
    elif shape is not None and 0 in shape:
        return np.empty(shape, NUMPY_DTYPES[dtype or default_dtype])
    else:
        raise node.error("a tensor that is not empty needs 'values' or 'file', or a 'seed'")
    if shape is None or shape == array.shape:
        return array
    if array.ndim != 1 or array.size != math.prod(shape):
        problem = f"the shape is {list(shape)}, but the elements come as {list(array.shape)}"
        raise fields["shape"].error(f"{problem}; give them in that shape, or as {math.prod(shape)} in a row")
    return array.reshape(shape)


def _fields(node: YamlNode) -> dict[str, YamlNode]:
    if not isinstance(node.content, dict):
        is_file = isinstance(node.content, str) and node.text().lower().endswith(".npy")
        return {"file" if is_file else "values": node}
    fields = node.fields((), ["dtype", "shape", "values", "file", "seed", *SEED_PARTS])
    if "seed" in fields and fields.keys() & {"values", "file"}:
        raise node.error("a tensor with a 'seed' has neither 'values' nor 'file'")
    if "seed" not in fields and (strays := [part for part in SEED_PARTS if part in fields]):
        raise fields[strays[0]].key_error(f"'{strays[0]}' belongs to a tensor with a 'seed'")
    if "values" in fields and "file" in fields:
        raise node.error("a tensor has either 'values' or 'file'")
    return fields


def seeds_in(entries: Iterable[YamlNode]) -> tuple[Seeded, ...]:
    """Each entry is a tensor or a list of them."""
    tensors = [
        x for entry in entries for x in (entry.items() if isinstance(entry.content, list) else [entry])
    ]
    return tuple(_read_seed(fields) for fields in map(_fields, tensors) if "seed" in fields)


def _read_seed(fields: dict[str, YamlNode]) -> Seeded:
    given: dict[str, Any] = {"seed": read_exact(fields["seed"], "uint32")}
    given |= {end: float(read_number(fields[end])) for end in ("low", "high") if end in fields}
    if "tail" in fields:
        given["tail"] = read_exact(fields["tail"], "int8")
    if "whole" in fields:
        given["whole"] = read_bool(fields["whole"])
    if "one_in" in fields:
        given["one_in"] = read_exact(fields["one_in"], "int32")
        if given["one_in"] < 1:
            raise fields["one_in"].error("'one_in' must be at least 1")
    return Seeded(**given)


def _seeded_array(node: YamlNode, seeded: Seeded, dtype: str, shape: Shape) -> Array:
    if dtype in FLOAT_FORMATS:
        least, most = -FLOAT_FORMATS[dtype].largest, FLOAT_FORMATS[dtype].largest
    else:
        least, last = INTEGER_RANGES.get(dtype, (0, 1))
        most = last + 1
    ends = [end * factor for end in (seeded.low, seeded.high) for factor in (1, seeded.tail)]
    if not (seeded.low <= seeded.high and all(least <= end <= most for end in ends)):
        wanted = f"'low' and 'high' must be in order, and within the range of {dtype}"
        raise node.error(f"{wanted}, also times 'tail'; they are {seeded.low:g} and {seeded.high:g}")
    return seeded.array(dtype, shape)


def read_shape(node: YamlNode) -> Shape:
    if node.content == "":
        raise node.error("expected a list of sizes, or [] for a scalar")
    sizes = [read_number(item) for item in node.items()]
    if not all(size.is_finite() and size == int(size) >= 0 for size in sizes):
        raise node.error("a shape is a list of whole numbers, none of them negative")
    shape = tuple(map(int, sizes))
    if problem := size_problem(shape):
        raise node.error(f"the tensor {problem}")
    return shape


def _read_file(node: YamlNode, dtype: str | None) -> Array:
    path = node.where.path.parent / node.text()
    try:
        array = read_npy(path, dtype)
    except NpyError as error:
        raise node.error(f"{path} {error}") from None
    if dtype is None or dtype == dtype_name(array):
        return array
    converted, lost = _converted(array, dtype)
    if lost.any():
        raise node.error(f"{path} has the value {array[lost][0]}, which {dtype} cannot hold")
    return converted


def _converted(array: Array, dtype: str) -> tuple[Array, Array]:
    """The array in another dtype, and where that does more to an element than round it."""
    with np.errstate(all="ignore"):
        converted = in_dtype(array, dtype)
        before, after = array.astype(np.float64), converted.astype(np.float64)
        if dtype in FLOAT_FORMATS:
            # A dtype with no infinity overflows to NaN, or to its largest number.
            limits = FLOAT_FORMATS[dtype]
            lost = (np.isinf(after) != np.isinf(before)) | (np.isnan(after) != np.isnan(before))
            lost |= np.isfinite(after) & (np.abs(before) / (1 + limits.roundoff) > limits.largest)
            lost |= (after == 0) != (before == 0)
        else:
            lost = (after != before) | (converted.astype(array.dtype) != array)
            # A cast that saturates gives the largest integer, which rounds to the float that it came from.
            if dtype in INTEGER_RANGES and dtype_name(array) in FLOAT_FORMATS:
                lost |= before >= INTEGER_RANGES[dtype][1] + 1
    return converted, np.asarray(lost)


def _read_values(node: YamlNode, dtype: str) -> Array:
    level, shape = [node], list[int]()
    while level and isinstance(first := level[0].content, list):
        for row in level:
            if not isinstance(row.content, list) or len(row.content) != len(first):
                raise row.error(f"expected a list of {len(first)}, like the first at this depth")
        shape.append(len(first))
        level = [item for row in level for item in row.items()]
    if problem := size_problem(tuple(shape)):
        raise node.error(f"the tensor {problem}")
    if dtype not in FLOAT_FORMATS:
        return np.array([read_exact(item, dtype) for item in level], NUMPY_DTYPES[dtype]).reshape(shape)
    numbers = [_read_element(item) for item in level]
    array, lost = _converted(np.array(list(map(float, numbers)), np.float64), dtype)
    for item, number, held in zip(level, numbers, array.astype(np.float64).tolist(), strict=True):
        if number.is_finite() and (math.isinf(held) or (held == 0 and number != 0)):
            instead = "0" if held == 0 else held
            raise item.error(f"{dtype} cannot hold {item.text()}; write {instead} if that is what you mean")
    if lost.any():
        item = level[int(lost.argmax())]
        raise item.error(f"{dtype} cannot hold {item.text()}: it reaches {FLOAT_FORMATS[dtype].largest:g}")
    return array.reshape(shape)


def _read_element(node: YamlNode) -> Decimal:
    text = node.text()
    if len(text.split()) > 1:
        raise node.error(f"expected a number, not '{text[:40]}'; put commas between elements")
    # In a list, 1,000 is two elements; and YAML reads 010 as eight.
    if re.match(r"[+-]?0\d", text):
        raise node.error(f"'{text[:40]}' has a leading zero; write numbers in decimal, without separators")
    return read_number(node)


def read_exact(node: YamlNode, dtype: str) -> int:
    if dtype == "bool" and (node.text().lower() in TRUTH or not node.text().isdigit()):
        return read_bool(node)
    number = _read_element(node)
    low, high = INTEGER_RANGES.get(dtype, (0, 1))
    if not (number.is_finite() and number == int(number) and low <= number <= high):
        raise node.error(f"{dtype} cannot hold {node.text()}: it has the whole numbers from {low} to {high}")
    return int(number)
