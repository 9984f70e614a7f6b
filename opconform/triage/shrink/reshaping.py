"""Proposals for a case with other shapes or attributes. They know nothing of the op: its rules sort them."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice, product
from typing import Any

import numpy as np

from opconform.cases.case import Case
from opconform.cases.seeded import MOST_LISTED
from opconform.spec.dtypes import Array, Shape
from opconform.spec.functions import with_item
from opconform.spec.model import Spec
from opconform.triage.shrink.rebuilding import room

Attrs = Mapping[str, Any]
# Inputs, and the ways in which the attributes might follow them: the first that is valid will do.
Proposal = tuple[Sequence[Array], Iterator[Attrs]]
# An input's position, and one of its axes.
Dim = tuple[int, int]

MOST_FOLLOWERS = 48
MOST_ELEMENTS = 2000


def without_an_input(spec: Spec, case: Case) -> Iterator[Proposal]:
    for position, name in enumerate(spec.input_names(len(case.inputs))):
        if name == spec.variadic_input and len(case.inputs) > len(spec.inputs):
            yield _without(case.inputs, position), iter([case.attrs])


def without_an_axis(case: Case) -> Iterator[Proposal]:
    for dims in linked_dims(case):
        position, axis = dims[0]
        size, rank = case.inputs[position].shape[axis], case.inputs[position].ndim
        for index in dict.fromkeys((0, size - 1)) if size else (0,):
            inputs = _changed(case, dims, partial(_picked, index=index))
            yield inputs, _followers(case.attrs, partial(_for_fewer_axes, axis=axis, rank=rank))


def flattened(case: Case) -> Iterator[Proposal]:
    inputs = [x.reshape(-1) if x.ndim > 1 else x for x in case.inputs]
    yield inputs, _followers(case.attrs, lambda value: [value, *simpler_attribute(value)][:4])


def with_other_length(case: Case, lengths: Callable[[int], Sequence[int]]) -> Iterator[Proposal]:
    for dims in linked_dims(case, of_one_size=True):
        size = case.inputs[dims[0][0]].shape[dims[0][1]]
        for length in lengths(size):
            # Many dims that grow together would make a tensor too large to hold.
            if length > size and room(_shapes_with(case, dims, length)) > max(
                MOST_ELEMENTS, 2 * case.elements * bool(case.seeds)
            ):
                continue
            for start in dict.fromkeys((0, max(size - length, 0))):
                yield with_length(case, dims, length, start)


def with_length(case: Case, dims: Sequence[Dim], length: int, start: int = 0) -> Proposal:
    size = case.inputs[dims[0][0]].shape[dims[0][1]]
    inputs = _changed(case, dims, partial(_taken, kept=(start + np.arange(length)) % max(size, 1)))
    return inputs, _followers(case.attrs, partial(_for_length, size=size, length=length))


def with_shorter_blocks(case: Case, lengths: Callable[[int], Sequence[int]]) -> Iterator[Proposal]:
    """A size changes together with its multiples, as in weights that stack a block for each gate."""
    sizes = {(position, axis): n for position, x in enumerate(case.inputs) for axis, n in enumerate(x.shape)}
    for block in sorted(set(sizes.values()) - {0, 1}, reverse=True):
        dims = [dim for dim, size in sizes.items() if size and size % block == 0]
        if any(sizes[dim] > block for dim in dims):
            for length in lengths(block):
                for start in (0, block - length):
                    kept = partial(_of_each_block, block=block, kept=start + np.arange(length))
                    yield _changed(case, dims, kept), iter([case.attrs])


def with_indices_wrapped(spec: Spec, inputs: Sequence[Array]) -> Iterator[list[Array]]:
    """For a tensor of indices into one that has become smaller."""
    names = spec.input_names(len(inputs))
    indexes = [
        x.dtype.kind == "i" and name in spec.inputs and spec.inputs[name].dtype not in spec.types
        for name, x in zip(names, inputs, strict=True)
    ]
    # Into an axis that is still long, an index should stay as large as it can be.
    long = [size for x in inputs for size in x.shape if size > MOST_LISTED]
    for bound in (*sorted(set(long), reverse=True), 2, 1) if any(indexes) else ():
        yield [
            np.asarray(np.fmod(x, bound) if bound <= 2 else x.clip(-bound, bound - 1)) if index else x
            for index, x in zip(indexes, inputs, strict=True)
        ]


def simpler_attribute(value: Any) -> Iterator[Any]:
    if isinstance(value, bool):
        yield not value
    elif isinstance(value, int):
        step = 1 if value > 0 else -1
        yield from (
            n for n in dict.fromkeys((0, 1, -1, 2, abs(value), int(value / 2), value - step)) if n != value
        )
    elif isinstance(value, float):
        yield from (1.0, 0.0, 0.5, -1.0, float(f"{value:.1g}"))
    elif isinstance(value, dict):
        yield from ({**value, key: new} for key, field in value.items() for new in simpler_attribute(field))
    elif isinstance(value, tuple):
        yield from (_without(value, position) for position in range(len(value)))
        if value and isinstance(value[0], int):
            yield from ((0,) * len(value), (1,) * len(value), tuple(range(len(value))))
        for position, item in enumerate(value):
            yield from (with_item(value, position, new) for new in simpler_attribute(item))


def linked_dims(case: Case, of_one_size: bool = False) -> Iterator[tuple[Dim, ...]]:
    """Sets of dims that may have to change together, the largest sets first."""
    shapes = [x.shape for x in case.inputs]
    every = [(position, axis) for position, shape in enumerate(shapes) for axis in range(len(shape))]
    sets: dict[frozenset[Dim], tuple[Dim, ...]] = {}
    for position, axis in sorted(every, key=lambda dim: -len(shapes[dim[0]])):
        size, from_end = shapes[position][axis], axis - len(shapes[position])
        others = [(p, a) for p, a in every if p != position]
        alike = [(p, a) for p, a in others if shapes[p][a] == size]
        pool = alike if of_one_size else others
        options = [
            [(p, a) for p, a in pool if a - len(shapes[p]) == from_end],
            [(p, a) for p, a in pool if a == axis],
            list({p: (p, a) for p, a in alike}.values()),
            *([dim] for dim in alike if len(shapes) == 2),
            [],
        ]
        if of_one_size:
            options.append(
                [dim for dim in every if dim != (position, axis) and shapes[dim[0]][dim[1]] == size]
            )
        for linked in options:
            sets.setdefault(frozenset([(position, axis), *linked]), ((position, axis), *linked))
    return iter(sorted(sets.values(), key=lambda dims: (-len(dims), -shapes[dims[0][0]][dims[0][1]])))


def _shapes_with(case: Case, dims: Sequence[Dim], length: int) -> Iterator[Shape]:
    for position, x in enumerate(case.inputs):
        yield tuple(length if (position, axis) in dims else size for axis, size in enumerate(x.shape))


def _changed(case: Case, dims: Sequence[Dim], change: Callable[[Array, int], Array]) -> list[Array]:
    inputs = list(case.inputs)
    for position, axis in dims:
        inputs[position] = change(inputs[position], axis)
    return inputs


def _taken(x: Array, axis: int, kept: Array) -> Array:
    if x.shape[axis]:
        return x.take(kept, axis)
    return np.ones(with_item(x.shape, axis, len(kept)), x.dtype)


def _of_each_block(x: Array, axis: int, block: int, kept: Array) -> Array:
    return x.take(np.add.outer(np.arange(0, x.shape[axis], block), kept).ravel(), axis)


def _picked(x: Array, axis: int, index: int) -> Array:
    return _taken(x, axis, np.array([min(index, x.shape[axis] - 1)])).squeeze(axis)


def _without(items: Sequence[Any], position: int) -> tuple[Any, ...]:
    return (*items[:position], *items[position + 1 :])


def _followers(attrs: Attrs, options: Callable[[Any], Sequence[Any]]) -> Iterator[Attrs]:
    """Each attribute's likeliest option first, then one departure from that, then the other mixtures."""
    each = [list(options(value)) for value in attrs.values()]
    first = [choices[0] for choices in each]
    single = (with_item(first, i, choice) for i, choices in enumerate(each) for choice in choices[1:])
    for mixtures in (
        [first],
        single,
        product(*each) if sum(len(choices) > 1 for choices in each) > 1 else (),
    ):
        yield from (dict(zip(attrs, mixture, strict=True)) for mixture in islice(mixtures, MOST_FOLLOWERS))


def _for_fewer_axes(value: Any, axis: int, rank: int) -> list[Any]:
    def renumbered(number: int) -> int:
        return number - (number > axis) if number >= 0 else number + (number + rank < axis)

    if type(value) is int:
        return list(dict.fromkeys((renumbered(value), value)))
    if not (isinstance(value, tuple) and all(type(item) is int for item in value)):
        return [value]
    options = [tuple(renumbered(item) for item in value if item not in (axis, axis - rank))]
    if len(value) >= rank:
        options.insert(
            len(value) == rank and len(set(value)) == rank, _without(value, len(value) - rank + axis)
        )
    if len(value) == 2 * rank:
        options[:0] = [
            _without(_without(value, rank + axis), axis),
            (*value[: 2 * axis], *value[2 * axis + 2 :]),
        ]
    return list(
        dict.fromkeys([*options, value, *(_without(value, position) for position in range(len(value)))])
    )


def _for_length(value: Any, size: int, length: int) -> list[Any]:
    def followed(number: int) -> list[int]:
        scaled = [number * length // size] if size and number * length % size == 0 else []
        return [*scaled, number + length - size, int(math.copysign(min(abs(number), length), number))]

    if type(value) is int:
        return list(dict.fromkeys((value, *followed(value))))
    if not (isinstance(value, tuple) and all(type(item) is int for item in value)):
        return [value]
    changed = (
        with_item(value, position, new) for position, item in enumerate(value) for new in followed(item)
    )
    return list(dict.fromkeys((value, *changed)))
