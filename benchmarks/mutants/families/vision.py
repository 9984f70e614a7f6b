"""Grids and boxes. PyTorch has no op on boxes, and computes 16-bit coordinates in 16 bits."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.mutants.operators import IGNORED, SWAPPED, Answer, Kernel
from opconform.cases.case import Case
from opconform.spec.dtypes import Array

# By output row, output column, sample and tap: the row and the column that is read, and its weight.
Reads = tuple[Array, Array, Array]
# Beyond these, a point or a box has no right answer. PyTorch crashes on some such points.
FAR = 1e9


def _grid_sample(case: Case) -> Answer:
    import torch

    arrays = case.inputs[0].copy(), np.clip(np.nan_to_num(case.inputs[1]), -FAR, FAR)
    x, grid = (torch.from_numpy(array).requires_grad_() for array in arrays)
    mode = {"linear": "bilinear", "cubic": "bicubic"}.get(case.attrs["mode"], "nearest")
    y = torch.nn.functional.grid_sample(
        x, grid, mode, case.attrs["padding_mode"], case.attrs["align_corners"]
    )
    results = torch.autograd.grad(y, (x, grid), torch.from_numpy(case.dy[0].copy())) if case.dy else [y]
    return [result.detach().numpy() for result in results]


def _affine_grid(case: Case) -> Answer:
    (theta,), sizes = case.inputs, case.attrs["size"][2:]
    ends = [1 if case.attrs["align_corners"] else 1 - 1 / size for size in sizes]
    lines = [np.linspace(-end, end, size, dtype=np.float32) for end, size in zip(ends, sizes, strict=True)]
    points = np.stack([*np.meshgrid(*lines, indexing="ij")[::-1], np.ones(sizes, np.float32)], -1)
    if case.dy:
        return [np.tensordot(case.dy[0], points, (range(1, 1 + len(sizes)), range(len(sizes))))]
    return [np.einsum("...j,nij->n...i", points, theta)]


def _bilinear(ys: Array, xs: Array, image: tuple[int, ...]) -> Reads:
    """The four pixels around each point, which is first moved into the image."""
    ys, xs = np.broadcast_arrays(np.clip(ys, 0, image[0] - 1), np.clip(xs, 0, image[1] - 1))
    down, right = ys % 1, xs % 1
    rows = np.minimum(ys.astype(int)[..., None] + [0, 0, 1, 1], image[0] - 1)
    columns = np.minimum(xs.astype(int)[..., None] + [0, 1, 0, 1], image[1] - 1)
    weights = [(1 - down) * (1 - right), (1 - down) * right, down * (1 - right), down * right]
    return rows, columns, np.stack(weights, -1).astype(np.float32)


def _crop(case: Case, box: Array) -> tuple[Reads, Array]:
    image = case.inputs[0].shape[2:]
    ys, xs = (
        np.linspace(first * (size - 1), last * (size - 1), count)
        if count > 1
        else np.array([(first + last) / 2 * (size - 1)])
        for first, last, size, count in zip(box[:2], box[2:], image, case.attrs["crop_size"], strict=True)
    )
    ys, xs = ys[:, None, None], xs[None, :, None]
    inside = (ys >= 0) & (ys <= image[0] - 1) & (xs >= 0) & (xs <= image[1] - 1)
    if case.attrs["method"] == "bilinear":
        return _bilinear(ys, xs, image), inside
    rows, columns, weights = (
        each[..., :1] for each in _bilinear(np.floor(ys + 0.5), np.floor(xs + 0.5), image)
    )
    return (rows, columns, weights), inside


def _bins(case: Case, roi: Array) -> tuple[Reads, Array]:
    attrs, image, lines = case.attrs, case.inputs[0].shape[2:], []
    is_aligned = attrs["coordinate_transformation_mode"] == "half_pixel"
    left, top, right, bottom = roi * attrs["spatial_scale"] - is_aligned / 2
    for start, end, bins in ((top, bottom, attrs["output_height"]), (left, right, attrs["output_width"])):
        extent = end - start if is_aligned else max(end - start, 1)
        count = attrs["sampling_ratio"] or math.ceil(extent / bins)
        # A bin without samples is zero, as is one whose only sample is far outside.
        places = (np.arange(count) + 0.5) / count if count > 0 else np.array([np.inf])
        lines.append(np.nan_to_num(start + (np.arange(bins)[:, None] + places) * extent / bins, nan=FAR))
    ys, xs = np.broadcast_arrays(lines[0][:, None, :, None], lines[1][None, :, None, :])
    ys, xs = (each.reshape(*each.shape[:2], -1) for each in (ys, xs))
    return _bilinear(ys, xs, image), (ys >= -1) & (ys <= image[0]) & (xs >= -1) & (xs <= image[1])


def _pooled(sampled: Callable[[Case, Array], tuple[Reads, Array]], case: Case) -> Answer:
    """Each box's samples, reduced by their mean or their maximum; or the gradient of that."""
    x, boxes, indices = case.inputs
    y, dx = np.zeros(case.outputs[0].shape, x.dtype), np.zeros(x.shape, x.dtype)
    for number, box in enumerate(np.clip(np.nan_to_num(boxes.astype(np.float64)), -FAR, FAR)):
        (rows, columns, weights), inside = sampled(case, box)
        image = int(indices[number])
        samples = (x[image][:, rows, columns] * weights).sum(-1)
        samples = np.where(inside, samples, np.float32(case.attrs.get("extrapolation_value", 0)))
        count = samples.shape[-1]
        if case.attrs.get("mode") == "max":
            y[number], shares = samples.max(-1), np.arange(count) == samples.argmax(-1)[..., None]
        else:
            y[number], shares = samples.mean(-1), np.float32(1 / count)
        if case.dy:
            taps = (case.dy[0][number][..., None] * shares * inside)[..., None] * weights
            np.add.at(
                dx[image].reshape(len(taps), -1).T, rows * x.shape[3] + columns, np.moveaxis(taps, 0, -1)
            )
    return [dx, None, None] if case.dy else [y]


def _kept(case: Case, boxes: Array, scores: Array, most: int) -> list[int]:
    first, second = boxes[:, :2], boxes[:, 2:]
    if case.attrs.get("center_point_box"):
        first, second = first - second / 2, first + second / 2
    low, high = np.minimum(first, second), np.maximum(first, second)
    areas, kept = (high - low).prod(1), list[int]()
    for box in np.argsort(-scores):
        if len(kept) == most or scores[box] < case.attrs.get("score_threshold", -np.inf):
            break
        shared = np.maximum(np.minimum(high[kept], high[box]) - np.maximum(low[kept], low[box]), 0).prod(1)
        if not (shared / (areas[kept] + areas[box] - shared) > case.attrs["iou_threshold"]).any():
            kept.append(int(box))
    return kept


def _nms(case: Case) -> Answer:
    boxes, scores = case.inputs
    return [np.array(_kept(case, boxes, scores, case.attrs["max_output_size"]), np.int64)]


def _non_max_suppression(case: Case) -> Answer:
    (boxes, scores), most = case.inputs, case.attrs["max_output_boxes_per_class"]
    rows = [
        (image, label, box)
        for image, label in np.ndindex(scores.shape[:2])
        for box in _kept(case, boxes[image], scores[image, label], most)
    ]
    return [np.array(rows, np.int64).reshape(-1, 3)]


_WITH_GRADIENTS: dict[str, Kernel] = {
    "grid_sample": _grid_sample,
    "affine_grid": _affine_grid,
    "crop_and_resize": partial(_pooled, _crop),
    "roi_align": partial(_pooled, _bins),
}
KERNELS: dict[tuple[str, str], Kernel] = {
    **{(op, check): kernel for op, kernel in _WITH_GRADIENTS.items() for check in ("forward", "gradient")},
    ("nms", "forward"): _nms,
    ("non_max_suppression", "forward"): _non_max_suppression,
}
_NO_SWAP = "The operands never have one rank, so no swap is valid"
IDENTITIES = [
    (_NO_SWAP, "nll_loss softmax_cross_entropy nms crop_and_resize roi_align", "*", SWAPPED, "*"),
    ("The gradient does not depend on the attribute", "crop_and_resize", "gradient", IGNORED, "extrap*"),
]
