"""Which dtypes and routes end in the same native code, so that a run spends its cases where they can differ.

libnd4j's kernels are C++ templates over the dtype. float16 and bfloat16 are classes of its own, with faults
of their own, and int32 and int64 are the only integers that C++ does not widen and whose division can trap.
The size of a tensor selects a path in the template, and never in those two classes.
"""

from dataclasses import replace

from opconform.backends.protocol import Route
from opconform.spec.dtypes import HALF_FLOATS

# Each has a code path for every pair of dtypes.
_CONVERTING = frozenset(["cast", "bitcast"])
# Some route of each takes so few of the cases that, with fewer, it would have none in some dtype.
_CHOOSY = frozenset(
    [
        *("arange", "cdist", "conv2d", "fmod", "layer_norm", "nms", "repeat", "resize_bicubic", "scatter_nd"),
        *("softmax_cross_entropy", "squeeze", "where"),
    ]
)
# These do no arithmetic on their elements.
_COPYING = frozenset(
    [
        *("reshape", "permute_dims", "broadcast_to", "expand_dims", "unsqueeze", "flatten"),
        *("identity", "flip", "roll", "tile", "concat", "stack", "unstack", "split", "diagonal"),
        *("strided_slice", "take", "gather_nd", "triu", "tril", "reverse_sequence", "shape_of"),
        *("depth_to_space", "space_to_depth", "batch_to_space", "space_to_batch"),
    ]
)
# Its elimination is scalar code that takes seconds on a large matrix, and is wrong in 16 bits on most cases.
_SLOW = frozenset(["det"])
# Their slow loops start no thread: `lup_`, `topKFunctor_` and `__where`.
_SERIAL = frozenset(["det", "top_k", "nonzero"])
_LIKE_OTHERS = frozenset(["float64", "int8", "int16", "uint8", "uint16", "uint32", "uint64"])


def with_shared_code(route: Route) -> Route:
    # A gradient in SameDiff is a graph of other ops. Its forward node is the op that the plain route calls.
    is_variant = route.name.endswith(("/f", "/view", "/prefilled")) or (
        route.kind == "forward" and route.name.startswith("SameDiff.")
    )
    paired = () if route.op in _CONVERTING | _CHOOSY else HALF_FLOATS
    return replace(route, alike_dtypes=_alike_dtypes(route), paired_dtypes=paired, shares_kernel=is_variant)


def with_shared_splitting(threaded: Route) -> Route:
    """One template divides the work among threads. The route on one thread has each 16-bit case as well."""
    halves = (dtype for dtype in threaded.dtypes if dtype in HALF_FLOATS)
    alike = tuple(dict.fromkeys([*threaded.alike_dtypes, *halves]))
    return replace(threaded, alike_dtypes=alike, shares_kernel=threaded.op in _SERIAL)


def _alike_dtypes(route: Route) -> tuple[str, ...]:
    if route.op in _CONVERTING or (route.op in _CHOOSY and route.kind != "infer"):
        return ()
    # A shape function is no template at all. The gradient of a copy is a sum.
    if route.kind == "infer" or (route.kind == "forward" and route.op in _COPYING | _SLOW):
        return route.dtypes
    return tuple(dtype for dtype in route.dtypes if dtype in _LIKE_OTHERS)
