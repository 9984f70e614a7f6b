"""The whole op table."""

from opconform.backends.nd4j.ops import activations, elementwise, layers, movement, reductions, training
from opconform.backends.nd4j.routes import routes_of
from opconform.backends.protocol import RouteKind

BINDINGS = tuple(
    binding
    for family in (elementwise, activations, reductions, movement, layers, training)
    for binding in family.BINDINGS
)
ROUTES = tuple(route for binding in BINDINGS for route in routes_of(binding))
LACKS: dict[tuple[str, RouteKind], str] = {
    (each.op, "gradient"): "ND4J has no gradient for it" for each in BINDINGS
}
