"""Start MNN. The other modules of this package load it on import, so only a worker may import them."""

import platform
from functools import partial
from pathlib import Path

from opconform.backends.mnn import builds
from opconform.backends.protocol import Backend, Demonstration, Setup, UnavailableError
from opconform.backends.scratch import use_scratch_folder
from opconform.results.model import Reproducer

NO_GRADIENT = "MNN's autodiff has no rule for this op, or for a step of it"


def start(setup: Setup) -> Backend:
    try:
        import _mnncengine
        import MNN
    except ImportError as error:
        raise UnavailableError(_why_not_imported(error)) from error

    from opconform.backends.mnn import converter, graphs, half
    from opconform.backends.mnn.binding import routes
    from opconform.backends.mnn.table import BINDINGS
    from opconform.backends.mnn.unbound import NO_KERNEL, unbound

    use_scratch_folder()
    # Autodiff and shape inference need the graph, which eager mode drops.
    MNN.expr.lazy_eval(True)
    # Those on one thread come first, since `decomposed` takes the first route of each step.
    every = sorted((route for binding in BINDINGS for route in routes(binding)), key=lambda r: r.threads)
    if half.has_float16():
        every += [route for binding in BINDINGS for route in half.routes(binding)]
    digest = builds.digest(Path(_mnncengine.__file__))
    return Backend(
        name="mnn",
        version=MNN.version(),
        routes=(*every, *converter.routes()),
        details={"sha256": digest},
        lacks={
            **{(binding.op, "gradient"): NO_GRADIENT for binding in BINDINGS},
            **{(op, "forward"): why for op, why in (NO_KERNEL | converter.NOT_SINGLY).items()},
        },
        unbound=partial(unbound, BINDINGS),
        pinned=digest in builds.PUBLISHED.values(),
        reproducer=partial(_reproducer, MNN.version()),
        graph_routes=graphs.routes(),
    )


def _why_not_imported(error: ImportError) -> str:
    if not (isinstance(error, ModuleNotFoundError) and error.name in ("MNN", "_mnncengine")):
        return f"MNN is installed, but cannot be imported ({error})."
    python = f"{platform.python_implementation()} {platform.python_version()}"
    return (
        "MNN is not installed. pip adds it to opconform only where it has a wheel: CPython up to 3.14, on "
        f"x86-64 and arm64. This is {python} on {platform.system()} {platform.machine()}. "
        "Reinstall opconform under such a Python, or install your own build of MNN."
    )


def _reproducer(version: str, demonstration: Demonstration) -> Reproducer:
    # Imported here, because few workers are asked for one.
    from opconform.backends.mnn.converter import ROUTE
    from opconform.backends.mnn.reproducer import reproducer
    from opconform.backends.onnx.reproducer import call_reproducer

    if demonstration.route.name == ROUTE:
        return call_reproducer(demonstration)
    return reproducer(version, demonstration)
