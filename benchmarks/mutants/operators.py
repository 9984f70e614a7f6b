"""Mutants: a correct kernel with one fault put in. Those here are wrong on every input that they can affect.

A mutant never refuses a case. Where its fault would make the call invalid, it answers correctly, so only a
wrong answer can give it away.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from opconform.backends.families import families
from opconform.cases.case import Case, input_labels
from opconform.cases.given import given_case
from opconform.spec.dtypes import FLOATS, Array, TensorType, dtype_name
from opconform.spec.errors import UsageError
from opconform.spec.model import Spec

Answer = Sequence[Any]
Kernel = Callable[[Case], Answer]

SCALED = "result scaled by 1.001"
LAST_WRONG = "last element wrong"
IGNORED = "attribute ignored"
SWAPPED = "operands swapped"
UNSUMMED = "gradient not summed"
KINDS = (SCALED, LAST_WRONG, IGNORED, SWAPPED, UNSUMMED)


@dataclass(frozen=True)
class Mutant:
    op: str
    check: str
    kind: str
    # The result, attribute or operands that the fault is in.
    target: str
    # From the correct kernel, a case and its correct answer. None where the fault has no effect.
    run: Callable[[Kernel, Case, Answer], Answer | None]

    def __str__(self) -> str:
        return f"{self.op} {self.check}: {self.kind} ({self.target})"


def mutants(spec: Spec, check: str) -> Iterator[Mutant]:
    """They follow from the spec's declarations alone, never from what the generator draws."""
    mutant = partial(Mutant, spec.op, check)
    gradient, spec = check == "gradient", spec.taking(spec.optional_inputs)
    for name in spec.differentiable if gradient else spec.outputs:
        target = f"d{name}" if gradient else name
        if gradient or spec.may_be_floating(spec.outputs[name].dtype):
            yield mutant(SCALED, target, partial(_changed, spec, name, _scaled))
        yield mutant(LAST_WRONG, target, partial(_changed, spec, name, _last_wrong))
        if gradient and name in _broadcast_inputs(spec):
            yield mutant(UNSUMMED, target, partial(_unsummed, spec, name))
    written = dict(FIXED_BY_SHAPES)
    for family in families(f"{__package__}.families"):
        written |= getattr(family, "IGNORING", {})
    for name in spec.attrs:
        yield mutant(IGNORED, name, written.get((spec.op, name), partial(_ignoring, spec, name)))
    for name in spec.optional_inputs:
        yield mutant(IGNORED, name, written.get((spec.op, name), partial(_leaving_out, spec, name)))
    count = len(spec.inputs) + bool(spec.variadic_input)
    labels = spec.input_labels(count)
    dtypes = [spec.inputs[label.partition("[")[0]].dtype for label in labels]
    for i, j in combinations(range(count), 2):
        if dtypes[i] == dtypes[j]:
            yield mutant(SWAPPED, f"{labels[i]}, {labels[j]}", partial(_swapping, spec, labels[i], labels[j]))


def _changed(
    spec: Spec, name: str, change: Callable[[Array], Array], kernel: Kernel, case: Case, right: Answer
) -> Answer | None:
    labels = input_labels(spec, case) if name in spec.inputs else spec.output_labels(len(right))
    # Of a variadic result, only the last tensor.
    places = [i for i, label in enumerate(labels) if label.partition("[")[0] == name][-1:]
    return [change(y) if i in places and y is not None else y for i, y in enumerate(right)]


def _scaled(y: Array) -> Array:
    return np.asarray(y.astype(np.float64) * 1.001).astype(y.dtype) if dtype_name(y) in FLOATS else y


def _last_wrong(y: Array) -> Array:
    wrong = np.array(y, order="C")
    last = wrong.reshape(-1)[-1:]
    if dtype_name(y) in FLOATS:
        last[:] = np.where(last == 0, 0.01, last * 1.01)
    else:
        last ^= np.ones_like(last)
    return wrong


def valid_call(spec: Spec, inputs: Sequence[Array], attrs: Any) -> Case | None:
    try:
        case = given_case(spec, inputs, attrs)
    except UsageError:
        return None
    return None if case.broken else case


def _dealt(dy: Sequence[Array], outputs: Sequence[TensorType]) -> tuple[Array, ...]:
    """The cotangents' buffer read in other shapes, as a raw kernel would."""
    shapes = [output.shape for output in outputs if output.dtype in FLOATS]
    ends = np.cumsum([0, *(np.prod(shape, dtype=int) for shape in shapes)])
    flat = np.resize(np.concatenate([array.ravel() for array in dy]), ends[-1])
    return tuple(flat[ends[i] : ends[i + 1]].reshape(shape) for i, shape in enumerate(shapes))


def _rerun(kernel: Kernel, case: Case, other: Case) -> Answer:
    return kernel(replace(other, dy=_dealt(case.dy, other.outputs)) if case.dy else other)


def _stand_ins(spec: Spec, name: str, case: Case) -> list[Any]:
    """What a kernel that ignores an attribute might use: its default, or else something plain."""
    attribute, x = spec.attrs[name], case.inputs[0]
    if attribute.default is not None:
        return [attribute.default]
    if attribute.type == "ints":
        count = len(case.attrs[name])
        own_sizes = [x.shape, x.shape[-count:], (x.size,), *((size,) for size in x.shape)]
        return [(0,) * count, (1,) * count, tuple(range(count)), *own_sizes]
    plain: dict[str, list[Any]] = {
        "int": [0, 1, *x.shape[:1]],
        "bool": [False],
        "dtype": [dtype_name(x)],
        "str": list(attribute.choices),
        "text": [example.attrs[name] for example in spec.examples if name in example.attrs],
        "floats": [()],
        "records": [()],
    }
    return plain.get(attribute.type, [1, 0])


def _ignoring(spec: Spec, name: str, kernel: Kernel, case: Case, right: Answer) -> Answer | None:
    if name not in case.attrs:
        return None
    for value in [None] if spec.attrs[name].optional else _stand_ins(spec, name, case):
        if value == case.attrs[name]:
            break
        if other := valid_call(spec.taking(case.given), case.inputs, {**case.attrs, name: value}):
            return _rerun(kernel, case, other)
    return None


def _leaving_out(spec: Spec, name: str, kernel: Kernel, case: Case, right: Answer) -> Answer | None:
    """A kernel that ignores an optional input gives it a gradient of zero."""
    if name not in case.given:
        return None
    position, inputs = input_labels(spec, case).index(name), list(case.inputs)
    ignored = inputs.pop(position)
    other = valid_call(spec.taking(set(case.given) - {name}), inputs, case.attrs)
    if other is None or other.outputs != case.outputs:
        return None
    answer = list(_rerun(kernel, case, other))
    return [*answer[:position], np.zeros_like(ignored), *answer[position:]] if case.dy else answer


def one_group(kernel: Kernel, case: Case, right: Answer) -> Answer:
    """Every group reads the first one's channels."""
    (x, *others), groups = case.inputs, case.attrs["groups"]
    return kernel(replace(case, inputs=(np.concatenate(np.split(x, groups, 1)[:1] * groups, 1), *others)))


def last_axis_only(kernel: Kernel, case: Case, right: Answer) -> Answer:
    """Normalises over the last axis, with the first row of the scale and of the bias."""
    x, *weights = case.inputs
    rows = [np.resize(weight, x.shape[-1]) for weight in weights]
    answer = kernel(replace(case, inputs=(x, *rows), attrs={**case.attrs, "axis": -1}))
    return [np.resize(got, wanted.shape) for got, wanted in zip(answer, right, strict=True)]


# Attributes that the inputs' shapes fix, so that no other value makes a valid call.
FIXED_BY_SHAPES = {
    **{(f"conv{axes}d", "groups"): one_group for axes in (1, 2, 3)},
    ("layer_norm", "axis"): last_axis_only,
}


def _swapping(
    spec: Spec, first: str, second: str, kernel: Kernel, case: Case, right: Answer
) -> Answer | None:
    labels = input_labels(spec, case)
    if first not in labels or second not in labels:
        return None
    i, j = labels.index(first), labels.index(second)

    def swapped(items: Sequence[Any]) -> list[Any]:
        return [items[{i: j, j: i}.get(position, position)] for position in range(len(items))]

    other = valid_call(spec.taking(case.given), swapped(case.inputs), case.attrs)
    if other is None:
        return None
    answer = _rerun(kernel, case, other)
    # Each gradient goes back to its own operand, so that shapes never give the fault away.
    return swapped(answer) if case.dy else answer


# Inputs that are broadcast without a rule that says so.
ALONG_AXES = {
    "batch_norm": ("scale", "bias", "mean", "variance"),
    "bias_add": ("bias",),
    "layer_norm": ("scale", "bias"),
}


def _broadcast_inputs(spec: Spec) -> Sequence[str]:
    rules = " ".join(rule.source for rule in (*spec.requires.values(), *spec.assumes.values()))
    one_way = [name for name in spec.inputs if f"broadcasts_to(shape({name})" in rules]
    return ALONG_AXES.get(spec.op) or one_way or [name for name in spec.inputs if "broadcastable(" in rules]


def _stretched_axes(case: Case, position: int) -> list[int]:
    """The axes of the output that an input is broadcast along."""
    shape, rank = case.inputs[position].shape, len(case.outputs[0].shape)
    if case.op in ("bias_add", "batch_norm"):
        return [axis for axis in range(rank) if axis != case.attrs.get("axis", 1) % rank]
    if case.op == "matmul":
        shape, rank = shape[:-2], max(x.ndim for x in case.inputs) - 2
    return [axis for axis, size in enumerate((1,) * (rank - len(shape)) + shape) if size == 1]


def _unsummed(spec: Spec, name: str, kernel: Kernel, case: Case, right: Answer) -> Answer | None:
    """The right shape, but only the first term of each sum."""
    if name not in (labels := input_labels(spec, case)):
        return None
    position = labels.index(name)
    (dy,), axes = case.dy, _stretched_axes(case, position)
    if all(dy.shape[axis] < 2 for axis in axes):
        return None
    first = tuple(slice(1 if axis in axes else None) for axis in range(dy.ndim))
    kept = np.zeros_like(dy)
    kept[first] = dy[first]
    return [*right[:position], kernel(replace(case, dy=(kept,)))[position], *right[position + 1 :]]
