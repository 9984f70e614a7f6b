"""Einstein sums. Each operand is first given one axis for each label, so that the operands broadcast."""

import math
from collections.abc import Sequence
from functools import partial, reduce

import numpy as np

from opconform.reference.bounds import ROUNDED, monotonic, settled, underflow
from opconform.reference.limits import MAX_COMPUTED_ELEMENTS, check_elements
from opconform.reference.precision import computed_in
from opconform.reference.primitives.arithmetic import multiply
from opconform.reference.primitives.contractions import matmul
from opconform.reference.primitives.derivatives import sum_to
from opconform.reference.primitives.movement import broadcast_to, reshape
from opconform.reference.registry import helper, primitive
from opconform.reference.structure import moved, rearranged
from opconform.reference.value import EXTREME_STEP, UNJUDGED, Mode, Value, add_flag
from opconform.spec.dtypes import FLOAT_FORMATS, Array, Shape
from opconform.spec.equations import Labels, labels_of, output_labels, parsed, sizes_by_label


@primitive
def einsum(mode: Mode, operands: tuple[Value, ...], equation: str) -> Value:
    output, _, factors = _aligned_operands(operands, equation)
    whole = np.broadcast_shapes(*[x.shape for x in factors])
    kept = whole[: len(output)]
    return reshape(mode, _summed_product(mode, factors, kept + (1,) * (len(whole) - len(kept))), kept)


@helper
def einsum_gradient(
    mode: Mode, dy: Value, operands: tuple[Value, ...], equation: str, position: int
) -> Value:
    """That of the operand at this position: the sum of `dy` times all the others."""
    output, order, factors = _aligned_operands(operands, equation)
    # With no sum over two operands, it is a plain product. Autograd stores that gradient before it sums it.
    is_product = all(sum(x.shape[axis] != 1 for x in factors) < 2 for axis in range(len(output), len(order)))
    x, target = operands[position], factors.pop(position).shape
    factors.append(rearranged(partial(_aligned, own=output, order=order), dy))
    own = labels_of(parsed(equation).inputs[position], len(x.shape))
    whole = np.broadcast_shapes(*[each.shape for each in factors])
    kept = tuple(1 if wanted == 1 else size for wanted, size in zip(target, whole, strict=True))
    # It does the same for an operand that an ellipsis broadcasts.
    is_broadcast = any(
        isinstance(label, int) and whole[axis] != kept[axis] for axis, label in enumerate(order)
    )
    gradient = _summed_product(mode, factors, kept, in_stages=is_product or is_broadcast)
    places = _aligned(np.arange(x.data.size).reshape(x.shape), own, order)

    def put_back(array: Array) -> Array:
        flat = np.zeros(x.data.size, array.dtype)
        flat[places] = array
        return flat.reshape(x.shape)

    return moved(put_back, gradient)


def _aligned_operands(operands: Sequence[Value], equation: str) -> tuple[Labels, Labels, list[Value]]:
    """The output's labels, all the labels with the output's first, and the operands with those axes."""
    shapes = [x.shape for x in operands]
    output = output_labels(equation, shapes)
    order = tuple(dict.fromkeys((*output, *sizes_by_label(equation, shapes))))
    factors = [
        rearranged(partial(_aligned, own=labels_of(term, len(x.shape)), order=order), x)
        for term, x in zip(parsed(equation).inputs, operands, strict=True)
    ]
    return output, order, factors


def _aligned(array: Array, own: Labels, order: Labels) -> Array:
    """A label that `own` repeats takes a diagonal, and one that it lacks gets the size 1."""
    present = [axis for axis, label in enumerate(order) if label in own]
    diagonal = np.asarray(np.einsum(array, [order.index(label) for label in own], present))
    return diagonal.reshape([array.shape[own.index(label)] if label in own else 1 for label in order])


def _summed_product(mode: Mode, factors: Sequence[Value], kept: Shape, in_stages: bool = False) -> Value:
    """The product of the factors, summed over the axes on which `kept` has the size 1.

    A kernel may take three factors two at a time, or first sum an axis that only one factor has. It then
    stores a partial result, which rounds every term once more.
    """
    if len(factors) == 1:
        return sum_to(mode, factors[0], kept)
    whole = np.broadcast_shapes(*[x.shape for x in factors])
    summed = [axis for axis, size in enumerate(whole) if size != kept[axis]]
    is_lone = [sum(x.shape[axis] != 1 for x in factors) == 1 for axis in summed]
    if len(factors) == 2 and not (in_stages or any(is_lone)):
        return _as_matmul(mode, factors[0], factors[1], whole, summed)
    check_elements("the terms", math.prod(whole), MAX_COMPUTED_ELEMENTS)
    if not factors[0].floating:
        return sum_to(mode, reduce(partial(multiply, mode), factors), kept)
    stored = factors
    if in_stages or any(is_lone):
        stored = [monotonic(mode, np.positive, ROUNDED, x) for x in factors]
    y = _as_matmul(mode, reduce(partial(multiply, mode), stored[:-1]), stored[-1], whole, summed)
    return _with_partial_results(mode, y, factors, summed)


def _as_matmul(mode: Mode, a: Value, b: Value, whole: Shape, summed: Sequence[int]) -> Value:
    others = [axis for axis in range(len(whole)) if axis not in summed]
    rows = [axis for axis in others if b.shape[axis] == 1]
    columns = [axis for axis in others if b.shape[axis] != 1 and a.shape[axis] == 1]
    batch = [axis for axis in others if axis not in rows + columns]

    def matrices(x: Value, down: Sequence[int], across: Sequence[int], absent: Sequence[int]) -> Value:
        full = tuple(1 if axis in absent else size for axis, size in enumerate(whole))
        sizes = [math.prod(whole[axis] for axis in group) for group in (batch, down, across)]
        x = x if x.shape == full else broadcast_to(mode, x, full)
        return rearranged(lambda array: array.transpose([*batch, *down, *across, *absent]).reshape(sizes), x)

    product = matmul(mode, matrices(a, rows, summed, columns), matrices(b, summed, columns, rows))
    axes = [*batch, *rows, *columns, *summed]
    shape = [1 if axis in summed else whole[axis] for axis in axes]
    return moved(lambda array: array.reshape(shape).transpose(np.argsort(axes).tolist()), product)


def _with_partial_results(mode: Mode, y: Value, factors: Sequence[Value], summed: Sequence[int]) -> Value:
    """A partial result may overflow, or underflow and then be scaled up by the remaining factors."""
    sizes = [np.maximum(np.where(np.isnan(x.data), 1.0, x.magnitude), 1.0) for x in factors]
    reach = np.asarray(np.sum(reduce(np.multiply, sizes), tuple(summed), keepdims=True))
    held = computed_in(mode, y.dtype)
    overflows = np.asarray(reach > FLOAT_FORMATS[held].largest)
    lost = np.where(overflows, 0.0, reach * underflow(mode, held))
    flags = add_flag(y.flags, UNJUDGED | EXTREME_STEP, overflows)
    return settled(y.dtype, y.data, y.low - lost, y.high + lost, flags)
