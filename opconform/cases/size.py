"""Whether the reference can compute a case that someone wrote, found out before any backend starts."""

import math
from collections.abc import Iterator
from typing import Any

from opconform.cases.case import Case
from opconform.reference.engine import forward, gradient
from opconform.reference.limits import is_about_size
from opconform.reference.value import Mode
from opconform.spec.errors import UsageError
from opconform.spec.library import SpecLibrary
from opconform.spec.yaml_nodes import YamlNode

# Trying a case takes time, and no built-in step of one this small comes near a limit.
SMALL_TENSORS = 4096
SMALL_ATTRIBUTE = 64


def check_computable(node: YamlNode, library: SpecLibrary, case: Case, check: str) -> None:
    """`node` is what the case was read from. Only the reference knows how large its steps are."""
    # Reading a graph has computed it already.
    if check in ("invalid", "infer") or case.graph or _is_small(case):
        return
    spec, conventions = library[case.op].taking(case.given), library.conventions(case.op, check == "gradient")
    mode = Mode({name: next(iter(variants)) for name, variants in conventions.items()})
    try:
        if check == "gradient":
            gradient(library, spec, case.inputs, case.attrs, case.dy, mode)
        else:
            forward(library, spec, case.inputs, case.attrs, mode)
    except UsageError as error:
        # Any other trouble matters only if the case is run, and shows then.
        if is_about_size(error):
            raise node.key_error(f"this case of {case.op} is too large for the reference: {error}") from None


def _is_small(case: Case) -> bool:
    shapes = [x.shape for x in case.inputs] + [y.shape for y in case.outputs]
    elements = sum(math.prod(size or 1 for size in shape) for shape in shapes)
    return elements <= SMALL_TENSORS and all(abs(n) <= SMALL_ATTRIBUTE for n in _integers(dict(case.attrs)))


def _integers(value: Any) -> Iterator[int]:
    if isinstance(value, int):
        yield value
    elif isinstance(value, tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _integers(item)
