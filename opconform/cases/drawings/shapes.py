"""Shapes, alone and in broadcasting groups."""

import math
from functools import lru_cache

from opconform.cases.drawing import Draw, drawing
from opconform.spec.dtypes import Shape

MAX_RANK = 6
# On both sides of each SIMD width; 13 and 31 go through several widths and then the scalar tail.
LENGTHS = (3, 4, 5, 7, 8, 9, 13, 15, 16, 17, 31, 32, 33, 64, 67)
SHAPE_CLASSES = (
    *("small",) * 3,
    *("mostly_ones",) * 2,
    *("long_last",) * 4,
    *("long_other",) * 2,
    "two_long",
    "one_element",
    "empty",
    "large",
)
CLASS_SIZES = {"small": (2, 3, 4, 5), "mostly_ones": (1, 1, 1, 2, 3), "one_element": (1,)}
USUAL_ELEMENTS = 400
LARGE_ELEMENTS = 4097
PATTERNS = ("scalar", "ones", "suffix", "stretched", "suffix_stretched", "one_axis")
PATTERN_PAIRS = (
    *(("same", "same"),) * 3,
    *(("same", pattern) for pattern in PATTERNS),
    *((pattern, "same") for pattern in PATTERNS),
    ("stretched", "rest"),
    ("suffix_stretched", "rest"),
    ("rest", "suffix_stretched"),
    ("rest", "one_axis"),
)


@lru_cache(maxsize=64, typed=True)
def _ranks(least: int, most: int) -> tuple[int, ...]:
    ranks = range(least, most + 1)
    # Most real tensors, and so most fast paths, have a rank from 1 to 4.
    return (*ranks, *(rank for rank in ranks if 1 <= rank <= 4))


@drawing
def any_shape(draw: Draw, min_rank: int = 0, max_rank: int = MAX_RANK, min_size: int = 0) -> Shape:
    """A shape from every class in turn. No dim is below `min_size`."""
    rank = draw.pick(_ranks(min_rank, max_rank))
    kind, length, random = draw.pick(SHAPE_CLASSES), draw.pick(LENGTHS), draw.random
    if draw.plain:
        rank = min(max(min(rank, 4), min_rank, 1), max_rank)
        return _at_least([random.choice((2, 3, 4)) for _ in range(rank)], min_size)
    if rank == 0:
        return ()
    shape = [random.choice(CLASS_SIZES.get(kind, (1, 2, 2, 3))) for _ in range(rank)]
    marked = rank - 1 if kind in ("long_last", "two_long") else random.randrange(rank)
    if kind == "mostly_ones":
        shape[marked] = random.randint(2, 3)
    elif kind == "empty":
        shape[marked] = 0
    elif kind not in ("small", "one_element"):
        shape[marked] = length
    if kind in ("two_long", "large") and rank > 1:
        shape[random.choice([axis for axis in range(rank) if axis != marked])] = random.choice(LENGTHS[:10])
    while math.prod(shape) > USUAL_ELEMENTS and (others := _shrinkable(shape, marked)):
        shape[random.choice(others)] -= 1
    if kind == "large" and length % 2 == 0:
        # Whole blocks with no tail, as the commonest real sizes are.
        shape = [2 ** (size.bit_length() - 1) for size in shape]
        shape[marked] = (LARGE_ELEMENTS - 1) * shape[marked] // math.prod(shape)
    elif kind == "large":
        shape[marked] = LARGE_ELEMENTS * shape[marked] // math.prod(shape) + random.randint(1, 3)
    return _at_least(shape, min_size)


def _at_least(shape: list[int], least: int) -> Shape:
    return tuple([max(size, least) for size in shape] if least else shape)


def _shrinkable(shape: list[int], kept: int) -> list[int]:
    return [axis for axis, size in enumerate(shape) if 1 < size <= 5 and axis != kept]


@drawing
def any_length(draw: Draw, least: int = 1, most: int | None = None) -> int:
    """The size of one dim: short, beside a SIMD width or a power of two, or `most` itself."""
    return draw.pick(_lengths(least, max(LENGTHS) if most is None else most, draw.plain))


@lru_cache(maxsize=256, typed=True)
def _lengths(least: int, most: int, plain: bool) -> tuple[int, ...]:
    beside_powers = (2**power + step for power in range(7, int(most).bit_length()) for step in (-1, 0, 1))
    sizes = [size for size in (0, 1, 1, 2, 2, 3, *LENGTHS, *beside_powers) if least <= size <= most] or [
        least
    ]
    if most > sizes[-1]:
        sizes.append(most)
    return tuple([size for size in sizes if 2 <= size <= 5] or sizes if plain else sizes)


def narrowed(draw: Draw, shape: Shape, pattern: str) -> Shape:
    random = draw.random
    if draw.plain and pattern in ("scalar", "ones"):
        pattern = "suffix"
    if pattern == "same" or not shape:
        return shape
    if pattern in ("scalar", "ones"):
        return () if pattern == "scalar" else (1,) * random.randint(1, len(shape))
    if pattern.startswith("suffix") and len(shape) > 1:
        shape = shape[random.randint(1, len(shape) - 1) :]
    wide = [axis for axis, size in enumerate(shape) if size != 1]
    if pattern == "suffix" or not wide:
        return shape
    count = len(wide) - 1 if pattern == "one_axis" else random.randint(1, max(len(wide) - 1, 1))
    stretched = random.sample(wide, count)
    return tuple([1 if axis in stretched else size for axis, size in enumerate(shape)])


@drawing
def any_broadcast_source(draw: Draw, shape: Shape) -> Shape:
    """A shape that broadcasts to `shape`."""
    return narrowed(draw, shape, draw.pick(("same", *PATTERNS, "suffix_stretched")))


@drawing
def any_broadcast(
    draw: Draw, count: int = 2, min_rank: int = 0, max_rank: int = MAX_RANK
) -> tuple[Shape, ...]:
    """Shapes that broadcast together, in every pattern in turn."""
    shape, patterns = any_shape(draw, min_rank, max_rank), draw.pick(PATTERN_PAIRS)
    pair = [narrowed(draw, shape, "same" if pattern == "rest" else pattern) for pattern in patterns]
    if "rest" in patterns:
        # Wide exactly where the other is not, so that both sides are broadcast.
        side = patterns.index("rest")
        other = (1,) * (len(shape) - len(pair[1 - side])) + pair[1 - side]
        pair[side] = tuple(size if given == 1 else 1 for size, given in zip(shape, other, strict=True))
    if count == 2:
        return tuple(pair)
    shapes = [*pair, *(any_broadcast_source(draw, shape) for _ in range(count - 2))][:count]
    turn = draw.pick(range(count)) if count > 2 else 0
    return (*shapes[turn:], *shapes[:turn])


@drawing
def any_reshape(draw: Draw, shape: Shape, inferred: bool = False) -> Shape:
    """Another shape of as many elements. With `inferred`, sometimes with a -1."""
    count, rank = math.prod(shape), draw.pick(range(MAX_RANK + 1))
    sizes = [1] * (rank if count == 1 and not draw.plain else max(rank, 1))
    factors, divisor = [0, 2, 3] if count == 0 else [], 2
    while count > 1:
        if count % divisor:
            divisor += 1
        else:
            factors.append(divisor)
            count //= divisor
    for factor in factors:
        sizes[draw.random.randrange(len(sizes))] *= factor
    if draw.pick((False, True)) and inferred and sizes:
        sizes[sizes.index(0) if 0 in sizes else draw.random.randrange(len(sizes))] = -1
    return tuple(sizes)
