"""Valid calls that owe nothing to the case generator: a spec's own examples, stretched and refilled.

A witness is such a call on which a mutant differs from its original. It proves that the mutant is not
equivalent, without the judge.
"""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from benchmarks.mutants.operators import Answer, valid_call
from opconform.cases.case import Case
from opconform.lint.examples import example_inputs
from opconform.spec.dtypes import FLOATS, NUMPY_DTYPES, Array, dtype_name, in_dtype
from opconform.spec.inference import complete_attrs
from opconform.spec.model import Spec

MOST_ELEMENTS = 1 << 21
# One of them is within the domain of every op.
MOST_WINDOW_WORK = 1 << 26
RANGES = ((-2, 2), (-2, 2), (0.05, 0.95), (1, 3))
# The inputs, the attributes, and the names of the optional inputs.
Call = tuple[list[Array], dict[str, Any], tuple[str, ...]]


class Examples:
    """A source of random calls of one op, in one dtype."""

    def __init__(self, spec: Spec, dtype: str, gradient: bool, chance: random.Random) -> None:
        self._spec, self._dtype, self._gradient, self._chance = spec, dtype, gradient, chance
        self._rng = np.random.default_rng(chance.getrandbits(32))
        self.calls: list[Call] = [
            (
                list(example_inputs(spec, example)),
                dict(complete_attrs(spec, example.attrs)),
                spec.taking(example.inputs).given,
            )
            for example in spec.examples
            if not example.breaks
        ]

    def stretched(self, lengths: Sequence[int], settings: Mapping[str, Any] | None = None) -> Case | None:
        """An example with a dim stretched to each length, and these attributes. None if that is invalid."""
        inputs, attrs, given = self._chance.choice(self.calls)
        call: Call | None = (self._with_more_dims(inputs), attrs, given)
        for length in lengths:
            call = call and self._with_dim(call, length)
        if not call:
            return None
        span = self._chance.choice(RANGES)
        inputs = [self._refilled(name, x, span) for name, x in self._named(call[0], given)]
        case = valid_call(self._spec.taking(given), inputs, {**call[1], **(settings or {})})
        if not case or any(math.prod(y.shape) > MOST_ELEMENTS for y in case.outputs):
            return None
        if _window_work(case) > MOST_WINDOW_WORK:
            return None
        if not self._gradient:
            return case
        dy = tuple(self._uniform(y.shape, y.dtype, RANGES[0]) for y in case.outputs if y.dtype in FLOATS)
        return replace(case, dy=dy) if dy else None

    def other_values(self, case: Case) -> tuple[Array, ...]:
        """Inputs of the same shapes, for an earlier call."""
        span = self._chance.choice(RANGES)
        return tuple(
            np.asarray(~x)
            if x.dtype.kind in "bi" and dtype_name(x) != "int64"
            else self._refilled(name, x, span)
            for name, x in self._named(case.inputs, case.given)
        )

    def _named(self, inputs: Sequence[Array], given: Sequence[str]) -> list[tuple[str, Array]]:
        return list(zip(self._spec.taking(given).input_names(len(inputs)), inputs, strict=True))

    def _with_more_dims(self, inputs: Sequence[Array]) -> list[Array]:
        """Examples are of low rank. The inputs of the highest get leading dims, up to rank 4."""
        rank = max(x.ndim for x in inputs)
        added = (1,) * self._chance.randint(0, max(4 - rank, 0))
        return [x.reshape(added + x.shape) if x.ndim == rank else x for x in inputs]

    def _with_dim(self, call: Call, length: int) -> Call | None:
        """Dims and attributes that were equal to it may have to stay so, and some of them follow it."""
        (inputs, attrs, given), chance = call, self._chance
        dims = [(i, axis) for i, x in enumerate(inputs) for axis in range(x.ndim) if x.size]
        if not dims:
            return None
        chosen, own_axis = chance.choice(dims)
        old, from_end = inputs[chosen].shape[own_axis], own_axis - inputs[chosen].ndim
        stretched = list(inputs)
        for i, x in enumerate(inputs):
            equal = [axis for axis in range(x.ndim) if x.shape[axis] == old and x.size]
            if i != chosen and (not equal or chance.random() < 0.3):
                continue
            aligned = x.ndim + from_end in equal and (i == chosen or chance.random() < 0.6)
            if x.size // old * length > MOST_ELEMENTS:
                return None
            stretched[i] = x.take(np.arange(length) % old, from_end if aligned else chance.choice(equal))

        def following(item: Any) -> Any:
            if isinstance(item, tuple):
                return tuple(map(following, item))
            return length if type(item) is int and item == old and chance.random() < 0.3 else item

        return stretched, {name: following(value) for name, value in attrs.items()}, given

    def _refilled(self, name: str, x: Array, span: tuple[float, float]) -> Array:
        """Indices and conditions keep the example's values."""
        if dtype := self._spec.bound(self._dtype).get(self._spec.all_inputs[name].dtype):
            if dtype in FLOATS:
                return self._uniform(x.shape, dtype, span)
            return in_dtype(x, dtype)
        return x

    def _uniform(self, shape: Sequence[int], dtype: str, span: tuple[float, float]) -> Array:
        return np.asarray(self._rng.uniform(*span, tuple(shape))).astype(NUMPY_DTYPES[dtype])


def _window_work(case: Case) -> int:
    """A long image under a long window takes a kernel minutes, though both are within the limit of size."""
    if "strides" not in case.attrs or (len(case.inputs) < 2 and "kernel_shape" not in case.attrs):
        return 0
    taps = math.prod(case.attrs.get("kernel_shape") or case.inputs[1].shape)
    return taps * max(case.inputs[0].size, *(math.prod(y.shape) for y in case.outputs))


def differs(answer: Answer | None, right: Answer) -> bool:
    """In shape, or in any bit of any element whose right value is finite."""
    if answer is None:
        return False
    return any(
        got.shape != y.shape or np.any((got != y) & np.isfinite(y) if dtype_name(y) in FLOATS else got != y)
        for got, y in zip(answer, right, strict=True)
        if y is not None
    )
