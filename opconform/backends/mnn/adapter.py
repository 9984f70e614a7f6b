"""Start MNN. The other modules of this package load it on import, so only a worker may import them."""

from functools import partial

from opconform.backends.protocol import Backend, Setup, UnavailableError


def start(setup: Setup) -> Backend:
    try:
        import MNN
    except ImportError as error:
        raise UnavailableError(
            f"MNN cannot be imported ({error}). Reinstall opconform with pip to get it."
        ) from error

    from opconform.backends.mnn import (
        activations,
        convolution,
        elementwise,
        gaps,
        layers,
        movement,
        reductions,
    )
    from opconform.backends.mnn.binding import routes

    # Autodiff and shape inference need the graph, which eager mode drops.
    MNN.expr.lazy_eval(True)
    families = (elementwise, activations, reductions, movement, convolution, layers)
    bindings = [binding for family in families for binding in family.BINDINGS]
    return Backend(
        name="mnn",
        version=MNN.version(),
        routes=tuple(route for binding in bindings for route in routes(binding)),
        lacks=gaps.lacks(bindings),
        unbound=partial(gaps.unbound, bindings),
    )
