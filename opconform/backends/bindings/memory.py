"""The buffers that a binding's expressions describe, and the functions that only bindings have."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.backends.layouts import row_major_strides
from opconform.spec.dtypes import ALL_DTYPES, INTEGERS, NUMPY_DTYPES, Array, Shape, dtype_name
from opconform.spec.errors import suggestion
from opconform.spec.tensor import Tensor

MAX_SCRATCH = 1 << 26


@dataclass(eq=False)
class Returned:
    """What an earlier call returns. It is not known until that call is made."""

    name: str
    # Its type, once the binding's language has seen the call.
    declared: Any = None


class Out(Returned):
    """What a call gives back through a pointer, such as a handle or a size.

    It takes its type from the first parameter that it is passed to.
    """


@dataclass(eq=False, repr=False)
class Memory(Tensor):
    """A buffer yet to be allocated. Each one is allocated once, however many calls it is passed to.

    `data` is None for one that starts pre-filled. Scratch has the `dtype` "" until the language gives it that
    of its parameter, and has a `length` in place of a shape if an earlier call returns its size.
    """

    label: str
    dtype: str
    shape: Shape
    data: Any = None
    writable: bool = True
    # Which of the route's results it holds; and the permutations and dtypes that lead back to that.
    result: int | None = None
    undo: tuple[Shape | str, ...] = ()
    length: Returned | None = None
    # Whether it is the op's output, which a gradient takes from the forward kernel.
    computed: bool = False
    # In elements, for an input that is not row-major. Its `data` is then the flat buffer, gaps and all.
    strides: tuple[int, ...] | None = None
    # Whether it is an input of a call that breaks a rule.
    of_invalid_call: bool = False

    def restore(self, array: Array) -> Array:
        """Its content as the spec lays it out."""
        for step in self.undo:
            array = (
                array.astype(NUMPY_DTYPES[step]) if isinstance(step, str) else array.transpose(step).copy()
            )
        return array


@dataclass(slots=True)
class Offset:
    """A place within a buffer, in elements."""

    memory: Memory
    start: int


def read_only(label: str, array: Array) -> Memory:
    return Memory(label, dtype_name(array), array.shape, array, False)


def _buffer(x: Any) -> Memory:
    if not isinstance(x, Memory) or x.length:
        raise TypeError(f"expected a tensor, not {x!r}")
    return x


def _typed(x: Any) -> Memory:
    if not _buffer(x).dtype:
        raise TypeError("this scratch needs its dtype, as in scratch(n, 'float32')")
    return x


def _unwritten(x: Any) -> Memory:
    if _buffer(x).computed:
        raise TypeError(f"{x.label} can only be passed on as the forward kernel left it")
    return _dense(x)


def _dense(x: Any) -> Memory:
    if _buffer(x).strides is not None:
        raise TypeError(f"{x.label} is a view on this route, and can only be passed as it is: see 'layouts'")
    return x


def _strides(x: Any) -> tuple[int, ...]:
    return row_major_strides(x.shape) if _buffer(x).strides is None else x.strides


def _known_dtype(dtype: Any) -> str:
    if dtype not in ALL_DTYPES:
        raise TypeError(f"unknown dtype {dtype!r}{suggestion(str(dtype), ALL_DTYPES)}")
    return dtype


def _scratch(count: Any, dtype: Any = "") -> Memory:
    if isinstance(count, Returned):
        return Memory("scratch", dtype and _known_dtype(dtype), (), length=count)
    if type(count) is not int or not 0 <= count <= MAX_SCRATCH:
        raise TypeError(f"scratch() takes a number of elements from 0 to {MAX_SCRATCH}, not {count!r}")
    return Memory("scratch", dtype and _known_dtype(dtype), (count,))


def _filled(x: Any, value: Any) -> Memory:
    data = np.empty(_typed(_dense(x)).shape, NUMPY_DTYPES[x.dtype])
    data.fill(value)
    return Memory(x.label, x.dtype, x.shape, data, x.writable, x.result, x.undo)


def _updated(x: Any, result: Any = None) -> Memory:
    if _unwritten(x).data is None:
        raise TypeError(f"updated() starts from an input, and {x.label} is none")
    if result is None:
        return Memory(x.label, x.dtype, x.shape, x.data)
    if _buffer(result).result is None or (x.dtype, x.shape) != (result.dtype, result.shape):
        raise TypeError(f"updated() takes an input and a result of one dtype and shape, not {x} and {result}")
    return Memory(x.label, x.dtype, x.shape, x.data, True, result.result, result.undo)


def _permuted(x: Any, axes: Any) -> Memory:
    if sorted(axes) != list(range(len(_unwritten(x).shape))):
        raise TypeError(f"{list(axes)} is not an order of the axes of {x}")
    back = tuple(map(axes.index, range(len(axes))))
    data = None if x.data is None else x.data.transpose(axes)
    shape = tuple(x.shape[axis] for axis in axes)
    return Memory(x.label, x.dtype, shape, data, x.writable, x.result, (back, *x.undo))


def _held_as(x: Any, dtype: Any) -> Memory:
    element = NUMPY_DTYPES[_known_dtype(dtype)]
    data = None if _typed(_unwritten(x)).data is None else x.data.astype(element)
    if data is not None and x.dtype in INTEGERS and data.astype(x.data.dtype).tobytes() != x.data.tobytes():
        raise TypeError(f"{x.label} has values that {dtype} cannot hold: add a limit")
    return Memory(x.label, dtype, x.shape, data, x.writable, x.result, (x.dtype, *x.undo))


def _length(x: Memory) -> int:
    return math.prod(x.shape) if x.strides is None else x.data.size


def _offset(x: Any, start: Any) -> Offset:
    if type(x) is not Memory or type(start) is not int or not 0 <= start <= _length(x):
        raise TypeError(f"{start!r} is not a place in {x}")
    return Offset(x, start)


def _span(x: Any, axes: Any) -> tuple[int, int]:
    """The first of some axes, and the one after the last."""
    if type(x) is not Memory:
        raise TypeError(f"expected a tensor, not {x!r}")
    places, listed = range(len(x.shape)), [axes] if type(axes) is int else axes
    if x.of_invalid_call:
        # A bad axis is for the kernel to refuse, so it must get there with sizes that fit the buffer.
        listed = [axis for axis in listed if -len(places) <= axis < len(places)]
    wrapped = sorted(map(places.__getitem__, listed))
    return (wrapped[0], wrapped[-1] + 1) if wrapped else (len(places), len(places))


def _between(x: Any, axes: Any, part: int) -> int:
    first, stop = _span(x, axes)
    return math.prod(x.shape[:first] if part == 0 else x.shape[first:stop] if part == 1 else x.shape[stop:])


def _adjacent(x: Any, axes: Any) -> bool:
    first, stop = _span(x, axes)
    between = (
        axis for axis in range(first + 1, stop - 1) if axis not in axes and axis - len(x.shape) not in axes
    )
    return stop - first <= 2 or all(x.shape[axis] == 1 for axis in between)


MEMORY_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "scratch": _scratch,
    "out": lambda: Out("out"),
    "filled": _filled,
    "updated": _updated,
    "permuted": _permuted,
    "held_as": _held_as,
    "offset": _offset,
    "strides": _strides,
    "element_bytes": lambda x: NUMPY_DTYPES[_typed(x).dtype].itemsize,
    "outside": lambda x, axes: _between(x, axes, 0),
    "along": lambda x, axes: _between(x, axes, 1),
    "inside": lambda x, axes: _between(x, axes, 2),
    "adjacent": _adjacent,
    "float32": lambda number: float(np.float32(number)),
}


def call_memory_function(name: str, args: list[Any], keywords: dict[str, Any]) -> Any:
    if name not in MEMORY_FUNCTIONS:
        raise TypeError("a binding does no arithmetic on tensors: that is the kernel's work")
    return MEMORY_FUNCTIONS[name](*args, **keywords)
