"""The whole op table."""

from opconform.backends.families import families
from opconform.backends.nd4j.jvm import MOST_THREADS, using_threads
from opconform.backends.nd4j.mismatches import MISMATCHES
from opconform.backends.nd4j.routes import is_plain_and_eager, routes_of
from opconform.backends.nd4j.shared_code import with_shared_code, with_shared_splitting
from opconform.backends.protocol import RouteKind
from opconform.backends.threads import Threads

BINDINGS = tuple(binding for family in families(f"{__package__}.ops") for binding in family.BINDINGS)
# libnd4j gives each thread at least 1,024 elements.
THREADS = Threads(MOST_THREADS, 4096, using_threads)
_ON_ONE = [with_shared_code(route) for binding in BINDINGS for route in routes_of(binding)]
_THREADED = [with_shared_splitting(THREADS.twin_of(route)) for route in filter(is_plain_and_eager, _ON_ONE)]
ROUTES = (*_ON_ONE, *_THREADED)
LACKS: dict[tuple[str, RouteKind], str] = {
    (each.op, "gradient"): "ND4J has no gradient for it" for each in BINDINGS
}
LACKS.update(MISMATCHES)
