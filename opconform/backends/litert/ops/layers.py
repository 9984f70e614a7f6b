"""Matrix products, norms and resizes."""

from functools import partial

from opconform.backends.litert.dtypes import FLOAT32, FLOATS, all_but
from opconform.backends.litert.model import Operator, Tensor, constant, operator, options
from opconform.backends.litert.ops.elementwise import LAST_AXIS
from opconform.backends.litert.row import Only, Row, defined
from opconform.spec.dtypes import Shape

MATRICES = Only("2 <= rank(a) <= 5 and 2 <= rank(b) <= 5", "BATCH_MATMUL takes 2 to 5 dims")
ONE_MATRIX = Only("rank(b) == 2", "the weights of FULLY_CONNECTED are one matrix")
HAS_WEIGHTS = Only("size(b) > 0", "XNNPACK needs constant weights, and LiteRT takes empty ones for unset")


def batch_matmul(a: Tensor, b: Tensor, transA: bool = False, transB: bool = False) -> Operator:
    return operator(a, b, options=options("BatchMatMul", adjX=transA, adjY=transB))


def fully_connected(a: Tensor, b: Tensor, c: Tensor | None = None, transB: bool = False) -> Operator:
    """The weights have a row for each output."""
    weights = b if transB else b.converted("transpose")
    return operator(a, weights, c, options=options("FullyConnected", keepNumDims=True))


def _local_response_norm(x: Tensor, size: int, alpha: float, beta: float, bias: float) -> Operator:
    """Its alpha multiplies the sum of squares, and not their mean."""
    fields = options("LocalResponseNormalization", radius=size // 2, bias=bias, alpha=alpha / size, beta=beta)
    return operator(x, options=fields)


def _resize(table: str, x: Tensor, sizes: Shape, coordinate_transformation_mode: str, **_: str) -> Operator:
    mode = coordinate_transformation_mode
    flags = options(table, alignCorners=mode == "align_corners", halfPixelCenters=mode == "half_pixel")
    return operator(x, constant(sizes), options=flags)


_product = partial(Row, xnnpack=FLOATS, has_reference=True)
_dense = partial(_product, constants=(1, 2), xnnpack_limits=(HAS_WEIGHTS,))
_image = partial(Row, is_image=True, has_reference=True)
ROWS = (
    _product("matmul", "BATCH_MATMUL", FLOAT32, batch_matmul, (MATRICES,)),
    # Constant weights are transposed or packed in advance.
    _product(
        "matmul", "BATCH_MATMUL", FLOAT32, batch_matmul, (MATRICES,), constants=(1,), variant="with weights"
    ),
    _dense("matmul", "FULLY_CONNECTED", FLOAT32, fully_connected, (ONE_MATRIX,)),
    _product(
        "gemm",
        "BATCH_MATMUL",
        FLOAT32,
        batch_matmul,
        (MATRICES, defined("BATCH_MATMUL takes batches of b too", "ranks_fit")),
    ),
    _dense(
        "gemm",
        "FULLY_CONNECTED",
        FLOAT32,
        fully_connected,
        (
            Only(
                "not given(c) or shape(c) == [shape(b)[0 if transB else 1]]",
                "the bias is a vector",
                steers=True,
            ),
        ),
        options=("any_rank",),
    ),
    Row(
        "l2_normalize",
        "L2_NORMALIZATION",
        FLOAT32,
        lambda x, **_: operator(x, options=options("L2Norm")),
        (LAST_AXIS, Only("epsilon == 1e-12", "the least length is fixed at 1e-6", steers=True)),
        has_reference=True,
    ),
    _image(
        "local_response_norm",
        "LOCAL_RESPONSE_NORMALIZATION",
        FLOAT32,
        _local_response_norm,
        (Only("rank(x) == 4 and size % 2 == 1", "it takes images, and a window with a radius", steers=True),),
    ),
    _image(
        "resize_bilinear", "RESIZE_BILINEAR", FLOAT32, partial(_resize, "ResizeBilinear"), xnnpack=FLOAT32
    ),
    _image(
        "resize_nearest",
        "RESIZE_NEAREST_NEIGHBOR",
        all_but("float64", "int64", "uint64"),
        partial(_resize, "ResizeNearestNeighbor"),
        (
            Only(
                "nearest_mode == ('floor' if coordinate_transformation_mode == 'asymmetric' "
                "else 'round_prefer_ceil')",
                "each mode of coordinates has its own rounding",
                steers=True,
            ),
        ),
    ),
)
