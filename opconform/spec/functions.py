"""The functions on shapes, lists and numbers that every expression may call."""

import math
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, NoReturn, TypeGuard

import numpy as np

from opconform.spec.cost import check_length, limited, sized
from opconform.spec.dtypes import BITS, FLOAT_FORMATS, Array, Shape, widened
from opconform.spec.equations import EQUATION_FUNCTIONS
from opconform.spec.tensor import Tensor
from opconform.spec.windows import covered_sizes, padded_sizes, window_counts, window_spans


def _not_a_tensor(x: Any) -> NoReturn:
    if x is None:
        # Like a dim that is not there, it makes a condition false.
        raise ValueError("an optional input is left out: ask given() first")
    raise TypeError(f"expected a tensor, not {x!r}")


def _elements(x: Any) -> Array:
    return x.data if isinstance(x, Tensor) else _not_a_tensor(x)


def _product(items: Sequence[int]) -> int:
    result = 1
    for item in items:
        if not isinstance(item, (int, float)):
            raise TypeError(f"expected a number, not {item!r}")
        result = limited(result * item)
    return result


def _range(first: int, stop: int | None = None, step: int = 1) -> tuple[int, ...]:
    numbers = range(first) if stop is None else range(first, stop, step)
    check_length(len(numbers))
    return tuple(numbers)


def _broadcastable(*shapes: Shape) -> bool:
    check_length(len(shapes) * max(map(len, shapes)))
    return _broadcast(shapes) is not None


def _broadcast_shapes(*shapes: Shape) -> Shape:
    if shapes.count(shapes[0]) == len(shapes):
        return shapes[0]
    shape = _broadcast(shapes) if all(map(is_shape, shapes)) else None
    # NumPy has the words for what is wrong.
    return tuple(np.broadcast_shapes(*shapes)) if shape is None else shape


def _broadcast(shapes: Sequence[Shape]) -> Shape | None:
    sizes: list[int] = []
    for shape in shapes:
        sizes += [1] * (len(shape) - len(sizes))
        for axis, size in enumerate(reversed(shape)):
            if size != 1:
                if sizes[axis] not in (1, size):
                    return None
                sizes[axis] = size
    return tuple(sizes[::-1])


def is_shape(shape: Any) -> TypeGuard[Shape]:
    if type(shape) is not tuple:
        return False
    # A generator would take three times as long, and every inference asks.
    for size in shape:  # noqa: SIM110
        if type(size) is not int or size < 0:
            return False
    return True


def broadcasts_to(shape: Shape, target: Shape) -> bool:
    pairs = zip(reversed(shape), reversed(target), strict=False)
    return len(shape) <= len(target) and all(size in (1, wanted) for size, wanted in pairs)


def _axes_in_range(axes: Sequence[int], rank: int) -> bool:
    return all(-rank <= axis < rank for axis in axes)


def _wrap_axes(axes: Sequence[int], rank: int) -> tuple[int, ...]:
    return tuple([axis + rank if axis < 0 else axis for axis in axes])


def _reduced_shape(shape: Shape, axes: Sequence[int], keepdims: bool) -> Shape:
    reduced = set(_wrap_axes(axes, len(shape)))
    return tuple([1 if i in reduced else n for i, n in enumerate(shape) if keepdims or i not in reduced])


def _unsqueezed_shape(shape: Shape, axes: Sequence[int]) -> Shape:
    for axis in sorted(_wrap_axes(axes, len(shape) + len(axes))):
        shape = _with_inserted(shape, axis, 1)
    return shape


def with_item(items: Sequence[Any], index: int, item: Any) -> tuple[Any, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def _with_inserted(items: Sequence[Any], index: int, item: Any) -> tuple[Any, ...]:
    """`index` is the new item's place in the result, so -1 appends."""
    place = range(len(items) + 1)[index]
    return (*items[:place], item, *items[place:])


def _strided_offsets(offset: int, strides: Sequence[int], sizes: Sequence[int]) -> tuple[int, ...]:
    check_length(_product([max(size, 1) for size in sizes]))
    offsets = np.array(offset)
    for stride, size in zip(strides, sizes, strict=True):
        offsets = np.add.outer(offsets, stride * np.arange(size))
    return tuple(offsets.ravel().tolist())


def _joined(lists: Sequence[Sequence[Any]]) -> tuple[Any, ...]:
    check_length(sum(map(len, lists)))
    return sized(tuple(chain.from_iterable(lists)))


def _zipped(*lists: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(zip(*sized(lists), strict=True))


def _values(x: Tensor) -> tuple[Any, ...]:
    check_length(_elements(x).size)
    return tuple(x.data.ravel().tolist())


def _all_within(x: Tensor, low: float, high: float, exempt: float | None = None) -> bool:
    elements = widened(_elements(x))
    within = (elements >= low) & (elements <= high)
    if exempt is not None:
        within = within | (elements == exempt)
    return bool(np.count_nonzero(within) == elements.size)


def _distinct_along(indices: Tensor, axis: int, size: int) -> bool:
    """Whether each lane along the axis names no place twice. An index below 0 counts from `size`."""
    places = np.sort(np.where(_elements(indices) < 0, indices.data + size, indices.data), axis)
    lanes = np.moveaxis(places, axis, 0)
    return bool((lanes[1:] != lanes[:-1]).all())


CONTENT_FUNCTIONS = ("values", "all_within", "distinct_along")
# A tensor's sizes can be learnt only through these.
SIZE_FUNCTIONS = ("shape", "size", *CONTENT_FUNCTIONS)
# These take the same time however large their argument is.
INSTANT_FUNCTIONS = ("shape", "rank", "size", "dtype", "is_floating", "len", "given")
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "shape": lambda x: x.shape if isinstance(x, Tensor) else _not_a_tensor(x),
    "rank": lambda x: len(x.shape) if isinstance(x, Tensor) else _not_a_tensor(x),
    "size": lambda x: math.prod(x.shape) if isinstance(x, Tensor) else _not_a_tensor(x),
    "dtype": lambda x: x.dtype if isinstance(x, Tensor) else _not_a_tensor(x),
    "is_floating": lambda x: x.dtype in FLOAT_FORMATS if isinstance(x, Tensor) else _not_a_tensor(x),
    "bit_width": lambda dtype: BITS[dtype],
    "given": lambda option: option is not None,
    "values": _values,
    "all_within": _all_within,
    "distinct_along": _distinct_along,
    "broadcastable": _broadcastable,
    "broadcast_shapes": _broadcast_shapes,
    "broadcasts_to": broadcasts_to,
    "axes_in_range": _axes_in_range,
    "wrap_axes": _wrap_axes,
    "reduced_shape": _reduced_shape,
    "unsqueezed_shape": _unsqueezed_shape,
    "with_item": lambda items, index, item: sized(with_item(items, index, item)),
    "with_inserted": lambda items, index, item: sized(_with_inserted(items, index, item)),
    "strided_offsets": _strided_offsets,
    "window_spans": window_spans,
    "padded_sizes": padded_sizes,
    "window_counts": window_counts,
    "covered_sizes": covered_sizes,
    "joined": _joined,
    "range": _range,
    "prod": _product,
    "len": lambda items: len(items),
    "sum": lambda items: limited(sum(items)),
    "all": lambda items: all(items),
    "any": lambda items: any(items),
    "min": lambda first, *rest: min(first, *rest),
    "max": lambda first, *rest: max(first, *rest),
    "abs": lambda number: abs(number),
    "int": lambda number: limited(int(number)),
    "sorted": lambda items: tuple(sorted(items)),
    "distinct": lambda items: len(set(items)) == len(items),
    "index_of": lambda items, item: items.index(item),
    "zip": _zipped,
    **EQUATION_FUNCTIONS,
}
