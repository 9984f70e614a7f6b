"""Ops on the bits of a number, and plain copies."""

from opconform.backends.nd4j.binding import Custom, Graph, bind, with_bp
from opconform.spec.dtypes import DTYPES, INTEGERS

BINDINGS = (
    bind("bitwise_not", INTEGERS, Custom("toggle_bits")),
    bind("identity", DTYPES, with_bp("identity"), Graph("impl.transforms.same.Identity")),
)
