"""Dense linear algebra."""

from opconform.backends.nd4j.binding import Custom, Graph, bind
from opconform.spec.dtypes import DTYPES, FLOATS

BINDINGS = (
    bind("diagonal", DTYPES, Custom("matrix_diag_part")),
    # The class asks for a floating input. Its flag would run it in place.
    bind(
        "diagonal",
        FLOATS,
        Graph("impl.transforms.custom.MatrixDiagPart", lambda x: (x, False), differentiable=False),
    ),
)
