"""Samples on an edge or a tie, and overlaps near a threshold: where rounding decides, no kernel is blamed."""

import numpy as np
import pytest

from opconform.cases.given import given_case
from opconform.spec.dtypes import NUMPY_DTYPES
from opconform.spec.errors import UnspecifiedError


def row(values, dtype=np.float32):
    return np.array(values, dtype).reshape(1, 1, 1, -1)


def points(*xs, dtype=np.float32):
    return np.array([[[[x, 0] for x in xs]]], dtype)


@pytest.mark.parametrize(
    ("x", "got", "expected"),
    [(0, 1, "pass"), (0, 2, "wrong_value"), (1e-9, 1, "pass"), (1e-9, 2, "pass"), (1e-3, 1, "wrong_value")],
)
def test_only_an_exact_tie_must_take_the_even_pixel(judge, x, got, expected):
    assert judge("grid_sample", [row([1, 2]), points(x)], row([got]), mode="nearest").verdict == expected


@pytest.mark.parametrize("mode", ["linear", "nearest"])
@pytest.mark.parametrize(("accumulator", "expected"), [("float32", "wrong_value"), ("input", "pass")])
def test_coordinates_in_16_bits_must_be_declared(judge, mode, accumulator, expected):
    x, grid = row(np.arange(100) % 2, np.float16), points(0.7793, dtype=np.float16)
    # The point is just short of 88.5. The answer is that of a point just past it.
    got = row([1 if mode == "nearest" else 0.52], np.float16)
    assert judge("grid_sample", [x, grid], got, mode=mode, accumulator=accumulator).verdict == expected


@pytest.mark.parametrize(("size", "expected"), [(3, "wrong_value"), (4, "pass")])
def test_the_last_sample_of_a_crop_may_fall_outside_only_after_an_inexact_step(judge, size, expected):
    inputs = [row([1, 1]), np.array([[0, 0, 1, 1]], np.float32), np.zeros(1, np.int64)]
    got = row([1] * (size - 1) + [0])
    assert judge("crop_and_resize", inputs, got, crop_size=(1, size)).verdict == expected


@pytest.mark.parametrize(("scale", "expected"), [(0.5, "wrong_value"), (0.1, "skipped")])
def test_a_region_is_judged_unless_rounding_sets_its_number_of_samples(judge, scale, expected):
    rois = (np.array([[0, 0, 2, 0.5]]) / scale).astype(np.float32)
    inputs = [row([0, 4, 8]), rois, np.zeros(1, np.int64)]
    assert judge("roi_align", inputs, row([100]), spatial_scale=scale).verdict == expected


def test_cubic_weights_from_a_table_are_approximate(judge):
    x, attrs = row([0, 1, 0]), {"sizes": (1, 4), "coordinate_transformation_mode": "align_corners"}

    def sampled(t):
        return row([0, *[1.25 * t**3 - 2.25 * t**2 + 1] * 2, 0])

    verdicts = [judge("resize_bicubic", [x], sampled(t), **attrs).verdict for t in (1 / 3, 341 / 1024, 0.336)]
    assert verdicts == ["pass", "approximate", "wrong_value"]


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32", "float64"])
def test_every_way_to_compute_an_overlap_agrees_on_a_valid_case(library, dtype):
    rng, held, outcomes = np.random.default_rng(0), NUMPY_DTYPES[dtype], set()
    for _ in range(150):
        threshold = float(rng.choice([0.3, 0.5, 0.7]))
        near = threshold * (1 + rng.choice([-1, 1]) * 10 ** rng.uniform(-17, -0.5))
        left, top, width, height = rng.uniform(1, 5, 4)
        shift = width * (1 - near) / (1 + near)
        boxes = np.array([[top, left + by, top + height, left + by + width] for by in (0, shift)]).astype(
            held
        )
        try:
            attrs = {"max_output_size": 2, "iou_threshold": threshold}
            (kept,) = given_case(library["nms"], [boxes, np.array([2, 1], held)], attrs).outputs[0].shape
        except UnspecifiedError:
            outcomes.add("open")
            continue
        outcomes.add(kept)
        for a, b in (boxes, boxes.astype(np.float64)):
            sides = (np.minimum(a, b)[2:] - np.maximum(a, b)[:2], a[2:] - a[:2], b[2:] - b[:2])
            shared, first, second = (side[0] * side[1] for side in sides)
            union, limit = first + second - shared, a.dtype.type(threshold)
            ways = (shared / union > limit, shared > limit * union, shared / union >= threshold)
            assert set(ways) == {kept == 1}
    assert outcomes == {1, 2, "open"}


@pytest.mark.parametrize(
    ("scores", "attrs"), [([1, 1], {}), ([2, np.nan], {}), ([2, 1], {"score_threshold": 1.0})]
)
def test_scores_that_libraries_rank_differently_are_left_open(library, scores, attrs):
    inputs = [np.array([[0, 0, 1, 1], [2, 2, 3, 3]], np.float32), np.array(scores, np.float32)]
    with pytest.raises(UnspecifiedError, match="size of the result"):
        given_case(library["nms"], inputs, {"max_output_size": 2, **attrs})


def test_a_regions_samples_may_overflow_before_their_mean_is_taken(judge):
    inputs = [row([1.7e38] * 3), np.float32([[0.3, 0, 2, 0.5]]), np.zeros(1, np.int64)]
    assert judge("roi_align", inputs, row([np.inf]), sampling_ratio=2).verdict == "skipped"
