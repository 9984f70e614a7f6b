"""Dense linear algebra."""

from opconform.backends.nd4j.arguments import ints
from opconform.backends.nd4j.binding import Args, Custom, Graph, Legacy, Nd4jBinding, bind, with_bp
from opconform.backends.nd4j.ops.elementwise import SAME_SHAPES
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import DTYPES, FLOATS, Array, Shape

_TENSORMMUL_DTYPES = ("float32", "float64", "float16")


def _lacks_bias_row(call: Call) -> bool:
    return "c" not in call.given or call.inputs[2].ndim != 1 or _stretches_bias(call)


def _stretches_bias(call: Call) -> bool:
    return not call.broken and call.inputs[2].shape != call.outputs[0].shape[-1:]


_BIAS_ROW = Limit("xw_plus_b needs a bias with one element for each column", _lacks_bias_row)
_BATCHED = Limit("matmul takes batches of b too", lambda call: call.broken == "ranks_fit")


def _scaled_product(
    a: Array, b: Array, *, alpha: float = 1, transA: bool = False, transB: bool = False
) -> Args:
    return Args([a, b], i=[+transA, +transB], t=[alpha])


def _affine(a: Array, b: Array, *, c: Array, transB: bool = False) -> Args:
    return Args([a, b, c], i=[+transB])


def _tensormmul(a: Array, b: Array, a_axes: Shape, b_axes: Shape) -> Args:
    return Args([a, b], i=[len(a_axes), *a_axes, len(b_axes), *b_axes])


def _all_distances(class_name: str, order: int) -> Nd4jBinding:
    # The flags: keep the reduced axis, and pair every row with every row.
    entry = Legacy(f"impl.reduce3.{class_name}", lambda p=None: (False, True, ints([1])), infers_shape=False)
    limits = (
        Limit(f"{class_name} is the norm of order {order}", lambda call: call.attrs.get("p", 2) != order),
        Limit("the distances of all pairs take no batch", lambda call: any(x.ndim != 2 for x in call.inputs)),
    )
    return bind("cdist", FLOATS, entry, limits=limits)


BINDINGS = (
    bind("gemm", FLOATS, with_bp("matmul", _scaled_product), limits=(_BATCHED,)),
    bind(
        "gemm",
        FLOATS,
        with_bp("xw_plus_b", _affine),
        Graph("impl.transforms.custom.XwPlusB", lambda a, b, *, c=None: (a, b, c), arity=2),
        limits=(_BIAS_ROW,),
    ),
    bind(
        "tensordot",
        _TENSORMMUL_DTYPES,
        with_bp("tensormmul", _tensormmul),
        Graph(
            "impl.reduce.TensorMmul",
            # As SameDiff.tensorMmul builds it. The flags would transpose an input or the result.
            lambda a, b, a_axes, b_axes: (a, b, ints(a_axes), ints(b_axes), False, False, False),
            arity=2,
        ),
        gradient_dtypes=_TENSORMMUL_DTYPES,
    ),
    bind(
        "vecdot",
        FLOATS,
        Legacy("impl.reduce3.Dot", lambda axis: (ints([axis]),), infers_shape=False),
        Graph("impl.reduce3.Dot", lambda a, b, axis: (a, b, ints([axis])), arity=2),
        limits=(SAME_SHAPES,),
    ),
    bind(
        "det",
        FLOATS,
        Custom("matrix_determinant"),
        Graph("impl.transforms.custom.MatrixDeterminant", differentiable=False),
    ),
    _all_distances("EuclideanDistance", 2),
    _all_distances("ManhattanDistance", 1),
    bind("trace", FLOATS, Custom("trace"), Graph("impl.transforms.custom.Trace")),
    bind("diagonal", DTYPES, Custom("matrix_diag_part")),
    # The class asks for a floating input. Its flag would run it in place.
    bind(
        "diagonal",
        FLOATS,
        Graph("impl.transforms.custom.MatrixDiagPart", lambda x: (x, False), differentiable=False),
    ),
)
