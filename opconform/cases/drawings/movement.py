"""The attributes of ops that cut, join and repeat tensors. Results stay about as large as a large input."""

import math

from opconform.cases.drawing import Draw, drawing
from opconform.cases.drawings.shapes import LARGE_ELEMENTS, LENGTHS, USUAL_ELEMENTS
from opconform.spec.dtypes import Shape

COUNTS = (1, 2, 2, 2, 3, 3, 4, 5, 9)
SLICE_KINDS = ("unit", "unit", "forward", "forward", "backward", "mixed", "mixed", "clamped", "any")


def _room(shape: Shape) -> int:
    """How many tensors of this shape one case can afford."""
    return max(LARGE_ELEMENTS // max(math.prod(shape), 1), 2)


@drawing
def sometimes_empty(draw: Draw, shape: Shape) -> Shape:
    """The shape, now and then with its longest axis emptied: for ops that make something of nothing."""
    emptied = shape.index(max(shape)) if draw.pick(range(8)) == 0 and shape and not draw.plain else None
    return tuple(0 if axis == emptied else size for axis, size in enumerate(shape))


@drawing
def any_count(draw: Draw, shape: Shape) -> int:
    """A number of tensors of this shape."""
    return min(max(draw.pick(COUNTS), 2 * draw.plain), _room(shape))


@drawing
def any_parts(draw: Draw, shape: Shape, axis: int) -> tuple[int, ...]:
    """The sizes along an axis of tensors that are otherwise of this shape: equal, unequal or one empty."""
    count, kind = any_count(draw, shape), draw.pick(("equal",) * 3 + ("unequal",) * 5 + ("one_empty",))
    size = shape[axis]
    if math.prod(shape) > USUAL_ELEMENTS:
        size = -(-size // count)
    if kind == "equal":
        return (size,) * count
    sizes = [size, *(draw.random.randint(1 + draw.plain, size + 2) for _ in range(count - 1))]
    if kind == "one_empty" and not draw.plain:
        sizes[-1] = 0
    return tuple(draw.random.sample(sizes, count))


@drawing
def any_repetitions(draw: Draw, shape: Shape) -> tuple[int, ...]:
    """How often to repeat each axis; now and then one is repeated 0 times."""
    repetitions, room = [1] * len(shape), _room(shape)
    for axis in draw.random.sample(range(len(shape)), min(draw.pick((1, 1, 2, 2, 3, 6, 0)), len(shape))):
        repetitions[axis] = min(draw.random.choice((2, 2, 3, 4, 5)), room)
        room //= repetitions[axis]
    if draw.pick(range(16)) == 0 and shape and not draw.plain:
        repetitions[draw.random.randrange(len(shape))] = 0
    return tuple(repetitions)


def _widest_pad(size: int, mode: str) -> int:
    return min({"constant": 3, "reflect": max(size - 1, 0), "edge": 3 * (size > 0)}.get(mode, size), 9)


@drawing
def any_pads(draw: Draw, shape: Shape, mode: str) -> tuple[int, ...]:
    """All the begins and then all the ends, none wider than what the mode can mirror."""
    rank, random = len(shape), draw.random
    some = random.sample(range(rank), random.randint(min(rank, 1), rank))
    axes = draw.pick((some, some, some[:1], range(rank)[-1:], range(rank)[-2:], range(rank)))
    widest, pads, padded = draw.pick((False, False, True)), [0] * (2 * rank), list(shape)
    for axis in random.sample(axes, len(axes)):
        most = _widest_pad(shape[axis], mode)
        for side in (axis, rank + axis):
            if math.prod(padded) < LARGE_ELEMENTS // 2 or not any(pads):
                pads[side] = most if widest else random.randint(0, most)
                padded[axis] += pads[side]
    # An empty tensor with a border is all border, which a shortcut for empty input gets wrong.
    if draw.pick((True, True, True, False)) and mode == "constant" and 0 in padded:
        pads[padded.index(0) + random.choice((0, rank))] = random.randint(1, 3)
    return tuple(pads)


@drawing
def with_crops(draw: Draw, pads: tuple[int, ...], shape: Shape, mode: str) -> tuple[int, ...]:
    """The pads, with some made negative. What is left of an axis still suffices for its border."""
    rank, random, changed = len(shape), draw.random, list(pads)
    axes = [axis for axis, size in enumerate(shape) if size > 0]
    for axis in random.sample(axes, min(draw.pick((1, 1, 2, rank)), len(axes))):
        # Now and then nothing of the axis is left.
        room = shape[axis] if draw.pick(range(8)) == 0 else max(shape[axis] - 1, 1)
        for side in draw.pick(((axis,), (rank + axis,), (axis, rank + axis))):
            changed[side] = -random.randint(min(room, 1), min(room, 5))
            room += changed[side]
        kept = shape[axis] + min(changed[axis], 0) + min(changed[rank + axis], 0)
        for side in (axis, rank + axis):
            changed[side] = min(changed[side], _widest_pad(kept, mode))
    return tuple(changed)


@drawing
def any_repeats(draw: Draw, shape: Shape, axis: int) -> tuple[int, ...]:
    """How often to repeat the slices along an axis: one count for all, or one for each. Some are 0."""
    most = min(draw.pick((2, 2, 3, 5)), _room(shape))
    if draw.pick((True, False)) and shape[axis] <= max(LENGTHS):
        return tuple(draw.random.randint(draw.plain, most) for _ in range(shape[axis]))
    return (most if draw.plain else draw.pick((most,) * 10 + (1, 0)),)


@drawing
def any_slices(draw: Draw, shape: Shape) -> tuple[tuple[int, ...], ...]:
    """The starts, ends and steps of a Python slice along each axis. Most select something."""
    kind, from_end = draw.pick(SLICE_KINDS), draw.pick((0.0, 0.0, 0.5, 1.0))
    wild = draw.random.randrange(max(len(shape), 1)) if kind == "any" and not draw.plain else None
    slices = [
        _wild_slice(draw, size) if axis == wild else _slice(draw, size, kind, from_end)
        for axis, size in enumerate(shape)
    ]
    return tuple(tuple(each[part] for each in slices) for part in range(3))


def _wild_slice(draw: Draw, size: int) -> tuple[int, int, int]:
    start, end = (draw.random.randint(-size - 2, size + 2) for _ in range(2))
    return start, end, draw.random.choice((1, -1, 2, -2, size + 1))


def _slice(draw: Draw, size: int, kind: str, from_end: float) -> tuple[int, int, int]:
    random = draw.random
    steps = {"unit": (1,), "forward": (1, 2, 2, 3), "backward": (-1, -1, -2, -3)}
    step = random.choice(steps.get(kind, (1, 1, 2, -1, -2)))
    low, high = sorted(random.sample(range(size + 1), 2)) if size and random.random() < 0.6 else (0, size)

    def written(place: int) -> int:
        beyond = random.choice((1, 2, 1000)) if kind == "clamped" else 0
        if place >= size:
            return size + beyond
        # Before the first element is a place that only counting from the end can name.
        if place < 0 or (place == 0 and beyond and step > 0):
            return place - size - beyond
        return place - size if random.random() < from_end else place

    start, end = (low, high) if step > 0 else (high - 1, low - 1)
    # Going backward, a start at or past the length is clamped to the last element.
    if step < 0 and high == size and random.random() < 0.3:
        start = size
    return written(start), written(end), step
