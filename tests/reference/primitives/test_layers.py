import numpy as np
import pytest

from opconform.cases.given import given_case
from opconform.judge.answers import judge_values
from opconform.judge.expectation import Expectation
from opconform.reference.primitives.contractions import matmul, matmul_to
from opconform.reference.value import UNJUDGED, Mode, Value
from opconform.reference.windows import gather, scatter_add, sliding

INF, NAN = np.inf, np.nan
# Winograd's F(4, 3): the transforms of the pixels, the weights and the result.
PIXELS = [
    [4, 0, -5, 0, 1, 0],
    [0, -4, -4, 1, 1, 0],
    [0, 4, -4, -1, 1, 0],
    [0, -2, -1, 2, 1, 0],
    [0, 2, -1, -2, 1, 0],
    [0, 4, 0, -5, 0, 1],
]
WEIGHTS = np.array([[6, 0, 0], [-4, -4, -4], [-4, 4, -4], [1, 2, 4], [1, -2, 4], [0, 0, 24]]) / 24
RESULT = [[1, 1, 1, 1, 1, 0], [0, 1, -1, 2, -2, 0], [0, 1, 1, 4, 4, 0], [0, 1, -1, 8, -8, 1]]


def image(rows, dtype=np.float32):
    return np.array(rows, dtype, ndmin=4)


@pytest.fixture
def verdict(library):
    def verdict(op, inputs, got, dy=None, **attrs):
        case = given_case(library[op], inputs, attrs, [] if dy is None else [dy])
        return judge_values(Expectation(library, case, dy is not None), (), [got]).verdict

    return verdict


def winograd(x, w):
    pixels, weights, result = (np.array(matrix, np.float32) for matrix in (PIXELS, WEIGHTS, RESULT))
    with np.errstate(invalid="ignore"):
        return result @ ((pixels @ x @ pixels.T) * (weights @ w @ weights.T)) @ result.T


def test_a_product_holds_every_choice_from_its_operands_intervals():
    rng = np.random.default_rng(0)
    centres = rng.standard_normal((3, 5)), rng.standard_normal((5, 4))
    a, b = (Value("float32", centre, centre - 0.1, centre + 0.3) for centre in centres)
    y = matmul(Mode({}), a, b)
    for _ in range(200):
        left, right = (np.where(rng.random(x.shape) < 0.5, x.low, x.high) for x in (a, b))
        assert ((y.low <= left @ right) & (left @ right <= y.high)).all()


def test_a_product_of_small_whole_numbers_is_exact(verdict):
    inputs = [np.float32([1000, 1]), np.float32([1000, 1])]
    assert verdict("matmul", inputs, np.float32(1_000_001)) == "pass"
    assert verdict("matmul", inputs, np.float32(1_000_001.0625)) == "wrong_value"


def test_signed_overflow_in_a_product_has_no_right_answer():
    a = Value("int8", np.int8([[100, 100], [1, 2]]))
    y = matmul(Mode({}), a, Value("int8", np.int8([1, 1])))
    assert y.flagged(UNJUDGED).tolist() == [True, False]


def test_a_product_summed_over_batches_may_overflow_in_any_order():
    a = Value("float32", np.array([[[2e38, 0]], [[2e38, -1.2e38]]]))
    y = matmul_to(Mode({}), a, Value("float32", np.ones((2, 1))), (1, 1))
    assert y.data.item() == pytest.approx(2.8e38)
    assert y.flagged(UNJUDGED).all()


def test_scatter_add_is_the_transpose_of_gather():
    rng = np.random.default_rng(0)
    taps = sliding((5, 6), kernel=(2, 3), strides=(2, 1), pads=(1, 0, 2, 3), dilations=(1, 2))
    x = rng.standard_normal((2, 3, 5, 6))
    windows = rng.standard_normal(gather(x, taps).shape)
    assert np.vdot(gather(x, taps), windows) == pytest.approx(np.vdot(x, scatter_add(windows, taps, (5, 6))))


@pytest.mark.parametrize(
    ("got", "expected"),
    [([1, INF], "pass"), ([NAN, INF], "pass"), ([1, 2], "special"), ([1, NAN], "special")],
)
def test_an_infinite_weight_on_padding_may_be_skipped_or_multiplied(verdict, got, expected):
    inputs = [image([1, 2, 3]), image([INF, 1])]
    assert verdict("conv2d", inputs, image(got), pads=(0, 1, 0, 0), strides=(1, 2)) == expected


def test_winograd_is_approximate_but_a_dropped_tap_is_wrong(verdict):
    rng = np.random.default_rng(0)
    x, w = image(rng.standard_normal((6, 6))), image(rng.standard_normal((3, 3)))
    x[..., 2, 2] = 1e4
    assert verdict("conv2d", [x, w], winograd(x, w)) == "approximate"
    assert verdict("conv2d", [x, w], winograd(x, w * (np.abs(w) < np.abs(w).max()))) == "wrong_value"


def winograd_weight_gradient(x, dy):
    """The transpose of `winograd`, summed over the tiles of one image."""
    pixels, weights, result = (np.array(matrix, np.float32) for matrix in (PIXELS, WEIGHTS, RESULT))
    tiles = np.lib.stride_tricks.sliding_window_view
    x, dy = tiles(x[0], (6, 6), (1, 2))[:, ::4, ::4], tiles(dy[0], (4, 4), (1, 2))[:, ::4, ::4]
    products = np.einsum("cijkl,oijkl->ockl", pixels @ x @ pixels.T, result.T @ dy @ result)
    return weights.T @ products @ weights


@pytest.mark.parametrize("size", [4, 16])
def test_a_weight_gradient_by_winograd_is_approximate_but_one_in_tf32_is_wrong(library, size):
    rng = np.random.default_rng(0)
    x, dy = (rng.standard_normal((1, 16, side, side), np.float32) for side in (size + 2, size))
    case = given_case(library["conv2d"], [x, np.zeros((16, 16, 3, 3), np.float32)], {}, [dy])
    right, rough = (
        judge_values(Expectation(library, case, True), (), [None, winograd_weight_gradient(pixels, dy)])
        for pixels in (x, x.astype(np.float16).astype(np.float32))
    )
    assert (right.verdict, rough.verdict) == ("approximate", "wrong_value")


def test_winograd_may_spread_a_nan_but_not_drop_it(verdict):
    clean, w = image(np.ones((6, 6))), image(np.ones((3, 3)))
    x = clean.copy()
    x[..., 0, 0] = NAN
    assert verdict("conv2d", [x, w], winograd(x, w)) == "approximate"
    assert verdict("conv2d", [x, w], winograd(clean, w)) == "special"


@pytest.mark.parametrize(("w", "strides"), [([2], (1, 1)), ([1, 1], (1, 2))])
def test_there_is_no_allowance_where_winograd_does_not_apply(verdict, w, strides):
    inputs = [image([1.5] * len(w)), image(w)]
    assert verdict("conv2d", inputs, image([3.003]), strides=strides) == "wrong_value"


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        ([1, 1, 1, 2, 2, 2], "pass"),
        ([1, 1, 1, 1, 2, 2], "approximate"),
        ([1, 1, 2, 2, 2, 2], "wrong_value"),
        ([1, 1, 1, 2, 2, 2, 2, 2], "wrong_value"),
        ([1, 1, 1, 1, 1, 2, 2, 2], "wrong_value"),
    ],
)
@pytest.mark.parametrize("dtype", [np.float32, np.int32])
def test_a_nearest_pixel_may_tip_only_on_a_boundary_with_an_inexact_scale(verdict, dtype, got, expected):
    attrs = {"sizes": (1, len(got)), "coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"}
    assert verdict("resize_nearest", [image([1, 2], dtype)], image(got, dtype), **attrs) == expected


@pytest.mark.parametrize(
    ("got", "expected"), [([3, 3], "pass"), ([4, 2], "approximate"), ([2, 4], "wrong_value")]
)
def test_the_gradient_of_a_nearest_pixel_tips_with_it(verdict, got, expected):
    attrs = {"sizes": (1, 6), "coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"}
    assert verdict("resize_nearest", [image([1, 2])], image(got), dy=image([1] * 6), **attrs) == expected


@pytest.mark.parametrize(("old", "new"), [(7, 21), (33, 11), (41, 47), (67, 5), (1, 4)])
def test_bilinear_weights_allow_for_float32_coordinates(verdict, old, new):
    rng = np.random.default_rng(old)
    x = image(10 ** rng.uniform(-6, 6, old))
    coordinates = np.clip((np.arange(new, dtype=np.float32) + 0.5) * np.float32(old / new) - 0.5, 0, old - 1)
    left = coordinates.astype(int)
    y = x[..., left] + (x[..., np.minimum(left + 1, old - 1)] - x[..., left]) * (coordinates % 1)
    assert verdict("resize_bilinear", [x], y, sizes=(1, new)) == "pass"
    assert verdict("resize_bilinear", [x], y * 1.001, sizes=(1, new)) == "wrong_value"


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        ([NAN, 2, 3], "pass"),
        ([NAN, NAN, 3], "pass"),
        ([0, 2, 3], "special"),
        ([NAN, 2, NAN], "wrong_value"),
    ],
)
def test_a_nan_pixel_of_weight_zero_may_or_may_not_be_read(verdict, got, expected):
    assert verdict("resize_bilinear", [image([NAN, 2, 3])], image(got), sizes=(1, 3)) == expected
