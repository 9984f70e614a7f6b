"""The sizes of open dims, which only running the reference can tell."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from opconform.reference.engine import forward
from opconform.reference.value import Mode
from opconform.spec.dtypes import TensorType
from opconform.spec.errors import UndefinedError
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec
from opconform.spec.open_dims import UncertainSizeError, is_uncertain_size
from opconform.spec.tensor import Tensor


def measured_outputs(
    library: SpecLibrary, spec: Spec, inputs: Sequence[Tensor], attrs: Mapping[str, Any]
) -> tuple[TensorType, ...]:
    """Raises UncertainSizeError unless every correct kernel gives these types."""
    conventions, arrays = library.conventions(spec.op, gradient=False), [x.data for x in inputs]
    found = set()
    for variants in product(*conventions.values()):
        # The approximate level has the widest intervals, and so the most doubt about a size.
        mode = Mode(dict(zip(conventions, variants, strict=True)), approximate=True)
        try:
            found.add(tuple(y.type for y in forward(library, spec, arrays, attrs, mode)))
        except UndefinedError as error:
            if is_uncertain_size(error):
                raise UncertainSizeError(spec.op, "that of one of its steps has none") from error
            raise
    if len(found) > 1:
        raise UncertainSizeError(spec.op, f"it depends on the convention {' or '.join(conventions)}")
    return found.pop()
