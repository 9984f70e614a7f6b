"""A Triton softmax that goes through each row in tiles. Its last tile has a bug."""

import os

import torch

ARRAYS = "torch"
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
LIMITS = {"softmax": ["rank(x) == 2", "axis == 1 or axis == -1"]}
TILE = 64

if DEVICE == "cpu":
    # Triton reads this when it is imported, and then runs kernels in its interpreter.
    os.environ["TRITON_INTERPRET"] = "1"
    # That takes milliseconds for each tile.
    LIMITS["softmax"] += ["shape(x)[0] <= 2", "shape(x)[1] <= 300"]

import triton  # noqa: E402
import triton.language as tl  # noqa: E402


@triton.jit
def softmax_rows(x, y, length, TILE: tl.constexpr):
    row = tl.program_id(0) * length
    highest = tl.full([TILE], float("-inf"), tl.float32)
    for start in range(0, length, TILE):
        at = start + tl.arange(0, TILE)
        highest = tl.maximum(highest, tl.load(x + row + at, mask=at < length, other=float("-inf")))
    top = tl.max(highest, 0)

    totals = tl.zeros([TILE], tl.float32)
    for start in range(0, length, TILE):
        at = start + tl.arange(0, TILE)
        values = tl.load(x + row + at, mask=at < length, other=0.0)
        totals += tl.exp(values - top)
    total = tl.sum(totals, 0)

    for start in range(0, length, TILE):
        at = start + tl.arange(0, TILE)
        values = tl.load(x + row + at, mask=at < length)
        tl.store(y + row + at, tl.exp(values - top) / total, mask=at < length)


def softmax(x, axis):
    y = torch.empty_like(x)
    softmax_rows[(x.shape[0],)](x, y, x.shape[1], TILE)
    return y
