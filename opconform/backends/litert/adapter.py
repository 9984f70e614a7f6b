"""Start LiteRT. Most modules of this package load it on import, so only a worker may import them."""

from functools import partial

from opconform.backends.families import families
from opconform.backends.protocol import Backend, Setup, UnavailableError

# The release that the shipped known faults describe.
PINNED = "2.4.1"
NO_GRADIENT = "LiteRT has no gradients"
NO_INFERENCE = "LiteRT is told the result's shape, or finds it only by running the operator"
LACKS = {
    "lp_pool2d": "L2_POOL_2D takes the root of a mean, and not of a sum",
    "matmul_nbits": "with weights in blocks, FULLY_CONNECTED quantises its other input too",
}


def start(setup: Setup) -> Backend:
    try:
        import ai_edge_litert
    except ImportError as error:
        raise UnavailableError(
            f"LiteRT cannot be imported ({error}). It is an optional extra: "
            'in a clone of opconform, run pip install ".[litert]"'
        ) from error

    from opconform.backends.litert import graphs, reproducer, routes

    rows = [row for family in families(f"{__package__}.ops") for row in family.ROWS]
    return Backend(
        name="litert",
        version=ai_edge_litert.__version__,
        routes=tuple(route for row in rows for route in routes.of(row)),
        lacks={
            **{(row.op, "gradient"): NO_GRADIENT for row in rows},
            **{(row.op, "infer"): NO_INFERENCE for row in rows},
            **{(op, "forward"): why for op, why in LACKS.items()},
        },
        unbound=partial(routes.unbound, rows),
        pinned=ai_edge_litert.__version__ == PINNED,
        reproducer=partial(reproducer.of_call, rows),
        graph_routes=(graphs.route(rows),),
    )
