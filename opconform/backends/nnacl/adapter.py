"""Load libnnacl, and make the routes that it can serve: whole op types, then the plain kernels."""

import ctypes
import hashlib
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from opconform.backends.bindings.c import running
from opconform.backends.bindings.c.declarations import Declarator, bind, prototype, read_prototype, read_types
from opconform.backends.bindings.c.symbols import owner_of
from opconform.backends.bindings.outline import Outline, RouteOutline, read_outline
from opconform.backends.bindings.routes import Recipes
from opconform.backends.native.guarded import TIGHT
from opconform.backends.nnacl.builds import suits_the_build
from opconform.backends.nnacl.download import NNACL_VERSION, OWN_COPY, nnacl_library, release_of
from opconform.backends.nnacl.graph import CREATE_KERNEL, GET_INFER_FUNC
from opconform.backends.nnacl.op_types import NODE_ROUTES, OP_TYPES, NodeRoute
from opconform.backends.nnacl.structs import PRIM_TYPES
from opconform.backends.protocol import Backend, Demonstration, RouteKind, Setup, UnavailableError
from opconform.results.model import Reproducer
from opconform.spec.files import shipped_folder
from opconform.spec.loader import load_spec
from opconform.spec.model import Spec
from opconform.spec.yaml_nodes import read_yaml

# The plain kernels, bound as a user's C kernels are, in a file for each family. A test holds each prototype
# and structure to the headers. An op's routes are in the order in which `decomposed` prefers them.
KERNELS = sorted(Path(__file__).with_name("kernels").glob("*.yaml"))
NO_GRADIENT = "libnnacl exports no gradient kernel for it"
# Only x86 builds have these. Until the first is called, the AVX-512 paths are off.
DETECT_CPU = prototype("int IntelX86CpuInfoInit()")
USES_AVX512 = prototype("bool X86_Avx512_Support()")
# Release 2.0 has other structures and prototypes under the same names, and not yet this function.
CURRENT_ABI_MARK = "NNACLGetElementNum"
# The plain kernels that changed so, or that take their input from one that did.
CHANGED_SINCE_2_0 = {
    "Softmax", "SoftmaxGrad", "SoftmaxGradFusionOpt", "Topk", "TopkInt", "DoSplit", "Unstack",
    "DoStridedSliceGrad", "ResizeNearestNeighborGrad", "ResizeBiLinearGrad",
    "DoSpaceToBatch", "Lstm", "MaxPooling3D_NDHWC", "AvgPooling3D_NDHWC",
    *(f"BroadcastToSize{bits}" for bits in (8, 16, 32, 64)),
}  # fmt: skip
ADDED_SINCE_2_0 = {CURRENT_ABI_MARK, "ElementMish", "TransposeFp32"}


def load(path: Path) -> ctypes.CDLL:
    advice = (
        f"Give a libnnacl built for this machine with {OWN_COPY}, or leave that out to use the pinned one."
    )
    try:
        library = ctypes.CDLL(str(path))
    except OSError as error:
        raise UnavailableError(f"Cannot load {path} ({error}). {advice}") from None
    if not hasattr(library, GET_INFER_FUNC.symbol):
        raise UnavailableError(f"{path} is not libnnacl: it has no {GET_INFER_FUNC.symbol}. {advice}")
    return library


def plain_kernels() -> list[Outline]:
    return [read_outline(read_yaml(path), None, ["library"], ["types"]) for path in KERNELS]


def declared_types(bindings: Sequence[Outline]) -> dict[str, Declarator]:
    declared = [read_types(binding.fields["types"]) for binding in bindings if "types" in binding.fields]
    return {name: each for types in declared for name, each in types.items()}


def obstacle(library: ctypes.CDLL, route: NodeRoute | RouteOutline) -> str | None:
    """Why this build cannot serve the route."""
    if isinstance(route, NodeRoute):
        symbols, changed = [CREATE_KERNEL.symbol] if route.kind == "forward" else [], True
    else:
        symbols = [call.symbol for call in reversed(route.calls)]
        changed = not CHANGED_SINCE_2_0.isdisjoint(symbols)
    for symbol in symbols:
        if not hasattr(library, symbol):
            return f"this libnnacl does not export {symbol}"
    if changed and not hasattr(library, CURRENT_ABI_MARK):
        return f"this libnnacl is older than the structures and prototypes of {NNACL_VERSION}"
    if isinstance(route, NodeRoute) and not bind(library, GET_INFER_FUNC)(PRIM_TYPES[route.row.prim_type]):
        return f"this libnnacl has no op type {route.row.prim_type}"
    return None


def in_its_release(library: ctypes.CDLL, route: NodeRoute | RouteOutline) -> bool:
    """Whether the release that this build is made from serves the route."""
    if any(hasattr(library, symbol) for symbol in ADDED_SINCE_2_0):
        return True
    newer = CHANGED_SINCE_2_0 | ADDED_SINCE_2_0
    return isinstance(route, RouteOutline) and newer.isdisjoint(call.symbol for call in route.calls)


def inference_names(library: ctypes.CDLL) -> dict[int, str]:
    """The name of the function that the library has registered for each op type."""
    addresses = enumerate(map(bind(library, GET_INFER_FUNC), range(PRIM_TYPES["MAX"])))
    return {prim_type: name for prim_type, address in addresses if address and (name := owner_of(address)[1])}


def unbound(library: ctypes.CDLL) -> list[str]:
    """nnacl's only list of its ops is its table of inference functions."""
    return sorted(set(inference_names(library).values()) - {row.inference for row in OP_TYPES})


@cache
def shipped_spec(op: str) -> Spec:
    return load_spec(next(shipped_folder().glob(f"*/{op}.yaml")))


def reproduce(path: Path, version: str, recipes: Recipes, demonstration: Demonstration) -> Reproducer:
    # Imported late: most workers write none.
    from opconform.backends.bindings.c.reproducer import reproducer
    from opconform.backends.bindings.c.standalone import Host
    from opconform.backends.nnacl.node_reproducer import node_reproducer

    setup = f'if hasattr(lib, "{DETECT_CPU.symbol}"):\n    lib.{DETECT_CPU.symbol}()  # Turns on AVX-512.'
    host, wanted = Host(path, f"MindSpore's libnnacl {version}", setup=setup), demonstration.route
    for route in NODE_ROUTES:
        if (route.op, route.kind, route.name) == (wanted.op, wanted.kind, wanted.name):
            return node_reproducer(host, route, demonstration)
    return reproducer(host, recipes, demonstration)


def start(setup: Setup) -> Backend:
    path = nnacl_library(setup)
    library = load(path)
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    details = {"sha256": digest}
    if hasattr(library, DETECT_CPU.symbol):
        bind(library, DETECT_CPU)()
        details["avx512"] = "yes" if bind(library, USES_AVX512)() else "no"
    bindings = plain_kernels()
    declared: list[NodeRoute | RouteOutline] = [*NODE_ROUTES]
    declared += [route for binding in bindings for route in binding.routes if suits_the_build(library, route)]
    served = []
    missing: dict[tuple[str, RouteKind], dict[str, str]] = {}
    lacks: dict[tuple[str, RouteKind], str] = {(route.op, "gradient"): NO_GRADIENT for route in declared}
    for route in declared:
        if reason := obstacle(library, route):
            lacks[route.op, route.kind] = reason
            if not release_of(digest) and in_its_release(library, route):
                missing.setdefault((route.op, route.kind), {})[route.name] = reason
        else:
            served.append(route)
    types = cache(partial(declared_types, bindings))
    plain = [route for route in served if isinstance(route, RouteOutline)]
    recipes = Recipes(plain, shipped_spec, lambda node: read_prototype(types(), node))
    # Whole kernels come first, so that `decomposed` prefers them.
    routes = [route.on(library) for route in served if isinstance(route, NodeRoute)]
    routes += recipes.routes(partial(running.run, library, TIGHT), steered=False)
    version = release_of(digest) or f"unknown ({digest[:12]})"
    return Backend(
        "nnacl",
        version,
        tuple(routes),
        details,
        lacks,
        partial(unbound, library),
        pinned=version == NNACL_VERSION,
        reproducer=partial(reproduce, path, version, recipes),
        missing=missing,
    )
