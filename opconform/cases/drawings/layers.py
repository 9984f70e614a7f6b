"""Matrix products, convolutions, pools and resizes: the settings that have fast paths, and irregular ones."""

import math
from typing import Any

from opconform.cases.drawing import Draw, drawing
from opconform.cases.drawings.shapes import LENGTHS, any_broadcast, any_length
from opconform.spec.dtypes import Shape

# A sum in half precision is judged only while it is short.
HALF_PRECISION = ("float16", "bfloat16")
HALF_PRECISION_TERMS = 18
MAX_IMAGE_ELEMENTS = 1500
CHANNELS = (1, 1, 2, 2, 3, 3, 4, 5, 7, 8, 9, 13, 16, 17)
BATCHES = (*(1,) * 9, *(2,) * 5, 3, 0)
MATMUL_CLASSES = (
    *("matrices",) * 5,
    *("batches",) * 4,
    *("blocked", "dot", "vector_first", "vector_last", "empty"),
)
CONVOLUTION_CLASSES = (
    *("usual", "irregular") * 3,
    *("pointwise", "depthwise", "winograd") * 2,
    *("grouped", "lopsided"),
)
# Square windows that networks use: the kernel, the stride and the padding.
USUAL_WINDOWS = (
    (3, 1, 1),
    (3, 1, 1),
    (3, 1, 0),
    (3, 2, 1),
    (3, 2, 0),
    (2, 2, 0),
    (2, 2, 0),
    (4, 2, 1),
    (5, 1, 2),
)
WINOGRAD_WINDOWS = ((3, 1, 1), (3, 1, 1), (3, 1, 1), (3, 1, 0), (2, 1, 0), (5, 1, 2))
RESIZE_CLASSES = ("double", "halve", "multiple", "same", "one", "corners", "any", "any", "any")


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


def _square(kernel: int, stride: int, pad: int) -> dict[str, Any]:
    return {"kernel": (kernel,) * 2, "strides": (stride,) * 2, "pads": (pad,) * 4, "dilations": (1, 1)}


def _irregular(draw: Draw, lopsided: bool, dilated: bool) -> dict[str, Any]:
    """Rows and columns differ in everything. When `lopsided`, so do the two ends of each."""
    random = draw.random
    kernel = tuple(random.choice((1, 2, 2, 3, 3, 4, 5)) for _ in range(2))
    if lopsided:
        pads = tuple(random.randrange(size + dilated) for size in kernel * 2)
    else:
        pads = tuple(random.randint(0, size // 2) for size in kernel) * 2
    return {
        "kernel": kernel,
        "strides": tuple(random.choice((1, 1, 2, 2, 3)) for _ in range(2)),
        "pads": pads,
        "dilations": tuple(random.choice((1, 1, 2, 3)) if dilated else 1 for _ in range(2)),
    }


def _image(draw: Draw, window: dict[str, Any], planes: int) -> Shape:
    """A height and a width that the window fits into, now and then only thanks to its padding."""
    random, pads = draw.random, window["pads"]
    spans = [(size - 1) * step + 1 for size, step in zip(window["kernel"], window["dilations"], strict=True)]
    kind = draw.pick(("small", "small", "small", "wide", "wide", "tall", "tight"))
    if kind == "tight" and not draw.plain:
        return tuple(max(span - pads[axis] - pads[axis + 2], 1) for axis, span in enumerate(spans))
    image = [span + random.randint(draw.plain, 4) for span in spans]
    if kind in ("wide", "tall") and not draw.plain:
        long = int(kind == "wide")
        room = MAX_IMAGE_ELEMENTS // (max(planes, 1) * image[1 - long])
        image[long] = max(image[long], min(random.choice(LENGTHS[3:]), room))
    return tuple(image)


def _planes(draw: Draw) -> tuple[int, int]:
    """A batch size and a number of channels."""
    batch, channels = draw.pick(BATCHES), draw.pick(CHANNELS)
    return (2, draw.random.randint(2, 4)) if draw.plain else (batch, channels)


@drawing
def any_convolution(draw: Draw) -> dict[str, Any]:
    """A layer's kernel, strides, pads, dilations, groups, batch, image, and inputs and outputs per group."""
    kind, random = draw.pick(CONVOLUTION_CLASSES), draw.random
    (batch, inputs), outputs, groups = _planes(draw), _planes(draw)[1], 1
    if kind == "pointwise":
        window = _square(1, random.choice((1, 1, 1, 2)), 0)
    elif kind in ("irregular", "lopsided") or (kind in ("grouped", "depthwise") and random.random() < 0.4):
        window = _irregular(draw, lopsided=kind == "lopsided" or random.random() < 0.25, dilated=True)
    else:
        window = _square(*random.choice(WINOGRAD_WINDOWS if kind == "winograd" else USUAL_WINDOWS))
    if kind == "depthwise":
        groups, inputs, outputs = max(inputs, 2), 1, random.choice((1, 1, 1, 2))
    elif kind == "grouped":
        groups, inputs, outputs = random.randint(2, 3), min(inputs, 5), min(outputs, 5)
    image = _image(draw, window, batch * groups * max(inputs, outputs))
    if kind in ("pointwise", "winograd") and random.random() < 0.6 and not draw.plain:
        # Libraries change algorithm only when there is enough work to pay for it.
        wide = (8, 9, 16, 17) if kind == "winograd" else (16, 33, 64, 67)
        batch, inputs, outputs = 1, random.choice(wide), random.choice(wide)
        image = (random.randint(8, 18), random.randint(8, 18))
    if draw.dtype in HALF_PRECISION:
        inputs = min(inputs, max(HALF_PRECISION_TERMS // math.prod(window["kernel"]), 1))
    return {**window, "groups": groups, "batch": batch, "image": image, "inputs": inputs, "outputs": outputs}


@drawing
def any_pooling(draw: Draw) -> dict[str, Any]:
    """A pool's kernel, strides and pads, and the shape of its input."""
    kind = draw.pick(("usual", "usual", "usual", "irregular", "irregular", "lopsided", "global"))
    batch, channels = _planes(draw)
    if kind == "usual":
        window = _square(*draw.random.choice(USUAL_WINDOWS))
    else:
        window = _irregular(draw, lopsided=kind == "lopsided", dilated=False)
    image = _image(draw, window, batch * channels)
    if kind == "global":
        image = tuple(min(size, 4 if draw.dtype in HALF_PRECISION else 9) for size in image)
        window = {**_square(1, 1, 0), "kernel": image}
    return {**window, "shape": (batch, channels, *image)}


@drawing
def any_resizing(draw: Draw) -> tuple[Shape, Shape]:
    """The shape of a batch of images, and a new height and width."""
    kind, (batch, channels), random = draw.pick(RESIZE_CLASSES), _planes(draw), draw.random
    lengths = [random.randint(1 + draw.plain, 5), any_length(draw, most=17 if channels > 4 else 33)]
    random.shuffle(lengths)
    kinds = (kind, kind if random.random() < 0.7 else random.choice(RESIZE_CLASSES))
    old, new = zip(*(_resized(draw, *axis) for axis in zip(lengths, kinds, strict=True)), strict=True)
    return (min(batch, 1) if channels > 4 else batch, channels, *old), new


def _resized(draw: Draw, length: int, kind: str) -> tuple[int, int]:
    return {
        "double": (length, 2 * length),
        "halve": (2 * length, length),
        "multiple": (min(length, 9), min(length, 9) * draw.random.randint(3, 4)),
        "same": (length, length),
        "one": (length, 1),
        # A scale of exactly one half under align_corners.
        "corners": (length, 2 * length - 1),
        "any": (length, draw.random.randint(1, length + 8)),
    }[kind]
