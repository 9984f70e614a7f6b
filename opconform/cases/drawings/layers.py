"""Matrix products, and the batches and channels of images."""

from opconform.cases.drawing import Draw, drawing
from opconform.cases.drawings.shapes import any_broadcast, any_length
from opconform.spec.dtypes import HALF_FLOATS, Shape

# A sum in half precision is judged only while it is short.
HALF_PRECISION = HALF_FLOATS
HALF_PRECISION_TERMS = 18
CHANNELS = (1, 1, 2, 2, 3, 3, 4, 5, 7, 8, 9, 13, 16, 17)
BATCHES = (*(1,) * 9, *(2,) * 5, 3, 0)
MATMUL_CLASSES = (
    *("matrices",) * 5,
    *("batches",) * 4,
    *("blocked", "dot", "vector_first", "vector_last", "empty"),
)


@drawing
def any_matmul_shapes(draw: Draw) -> tuple[Shape, Shape]:
    """Two shapes that multiply: vectors, matrices and broadcast batches of them."""
    kind, random = draw.pick(MATMUL_CLASSES), draw.random
    sizes = [any_length(draw, most=17 if kind == "batches" else 33) for _ in range(3)]
    batches = any_broadcast(draw, 2, 1, 4)
    if kind == "blocked" and not draw.plain:
        sizes = [
            random.choice((33, 48, 64, 67, 70)),
            random.choice((32, 67, 130)),
            random.choice((49, 64, 67)),
        ]
    elif kind == "empty" and not draw.plain:
        sizes[random.randrange(3)] = 0
    rows, inner, columns = sizes
    if draw.dtype in HALF_PRECISION:
        inner = min(inner, HALF_PRECISION_TERMS)
    batched = kind == "batches" or (kind.startswith("vector") and random.random() < 0.5)
    first, second = (_shortened(batch) if batched else () for batch in batches)
    return (
        (inner,) if kind in ("dot", "vector_first") else (*first, rows, inner),
        (inner,) if kind in ("dot", "vector_last") else (*second, inner, columns),
    )


def _shortened(batch: Shape) -> Shape:
    return tuple(size if size <= 3 else 2 + size % 2 for size in batch)


def any_planes(draw: Draw) -> tuple[int, int]:
    """A batch size and a number of channels."""
    batch, channels = draw.pick(BATCHES), draw.pick(CHANNELS)
    return (2, draw.random.randint(2, 4)) if draw.plain else (batch, channels)
