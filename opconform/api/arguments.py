"""What a caller passes, in the form that specs work with."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from opconform.spec.attributes import read_value
from opconform.spec.dtypes import ALL_DTYPES, Array, TensorType
from opconform.spec.errors import SpecError, UsageError, suggestion
from opconform.spec.model import Spec
from opconform.spec.yaml_nodes import parse_yaml

_TYPE = re.compile(r"\s*(\w+)\s*\[\s*((?:\d{1,18}\s*,\s*)*(?:\d{1,18}\s*)?)\]\s*", re.ASCII)


def tensor_type(text: str) -> TensorType:
    match = _TYPE.fullmatch(text)
    if not match:
        raise UsageError(f"'{text}' is not a tensor type: write float32[2,3], or float32[] for a scalar")
    if match[1] not in ALL_DTYPES:
        raise UsageError(f"unknown dtype '{match[1]}'{suggestion(match[1], ALL_DTYPES)}")
    return TensorType(match[1], tuple(map(int, re.findall(r"\d+", match[2]))))


def attribute_from_text(spec: Spec, name: str, text: str) -> Any:
    """The value is written as in a spec, and a list may leave out its brackets."""
    if name not in spec.attrs:
        raise UsageError(f"{spec.op} has no attribute '{name}'{suggestion(name, spec.attrs)}")
    attribute, text = spec.attrs[name], text.strip()
    if attribute.type in ("ints", "floats", "records") and not text.startswith("["):
        text = f"[{text}]"
    try:
        # As a value in a mapping, which may be empty where a whole document may not.
        node = parse_yaml(f"value: {text}".encode(errors="replace"), Path(name)).entries()["value"]
        return read_value(node, attribute)
    except SpecError as error:
        raise UsageError(f"{name}: {error.problem}") from None


def attribute_from_python(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, np.dtype) or (isinstance(value, type) and issubclass(value, np.generic)):
        return np.dtype(value).name
    if isinstance(value, Mapping):
        return {key: attribute_from_python(item) for key, item in value.items()}
    return tuple(map(attribute_from_python, value)) if isinstance(value, list | tuple) else value


def as_array(given: Any) -> Array:
    try:
        array = np.asarray(given)
    except (ValueError, TypeError, RuntimeError) as error:
        raise UsageError(f"cannot make an array of this {type(given).__name__}: {error}") from None
    return array if array.dtype.isnative else array.astype(array.dtype.newbyteorder("="))


def as_several(given: Any, several_due: bool) -> Sequence[Any]:
    """A list stands for several arrays only where several are due, and otherwise for one array's rows."""
    return given if isinstance(given, tuple) or (several_due and isinstance(given, list)) else (given,)


def as_list(given: Any) -> list[Any]:
    """One name or path, or any number of them."""
    return [given] if isinstance(given, str) or hasattr(given, "__fspath__") else list(given)
