"""Start MNN. The other modules of this package load it on import, so only a worker may import them."""

from functools import partial
from pathlib import Path

from opconform.backends.mnn import builds
from opconform.backends.protocol import Backend, Demonstration, Setup, UnavailableError
from opconform.results.model import Reproducer

NO_GRADIENT = "MNN's autodiff has no rule for this op, or for a step of it"


def start(setup: Setup) -> Backend:
    try:
        import _mnncengine
        import MNN
    except ImportError as error:
        raise UnavailableError(
            f"MNN cannot be imported ({error}). Reinstall opconform with pip to get it."
        ) from error

    from opconform.backends.mnn.binding import routes
    from opconform.backends.mnn.table import BINDINGS
    from opconform.backends.mnn.unbound import unbound

    # Autodiff and shape inference need the graph, which eager mode drops.
    MNN.expr.lazy_eval(True)
    digest = builds.digest(Path(_mnncengine.__file__))
    return Backend(
        name="mnn",
        version=MNN.version(),
        routes=tuple(route for binding in BINDINGS for route in routes(binding)),
        details={"sha256": digest},
        lacks={(binding.op, "gradient"): NO_GRADIENT for binding in BINDINGS},
        unbound=partial(unbound, BINDINGS),
        pinned=digest in builds.PUBLISHED.values(),
        reproducer=partial(_reproducer, MNN.version()),
    )


def _reproducer(version: str, demonstration: Demonstration) -> Reproducer:
    # Imported here, because few workers are asked for one.
    from opconform.backends.mnn.reproducer import reproducer

    return reproducer(version, demonstration)
