"""What a condition can see of a case."""

from functools import lru_cache
from typing import Any

import numpy as np

from opconform.cases.case import Case
from opconform.spec.choices import OMITTED as OMITTED
from opconform.spec.choices import choices_of
from opconform.spec.condition import Condition, compile_condition, hollow_tensor
from opconform.spec.dtypes import FLOATS
from opconform.spec.errors import Location
from opconform.spec.model import Spec, flatten
from opconform.spec.tensor import Tensor

# All the input tensors, as a list.
INPUTS = "inputs"
_MISSING = Tensor.of(np.empty(0, np.float32))


@lru_cache(maxsize=4096)
def condition_on(spec: Spec, check: str, source: str, where: Location) -> Condition:
    known = [*spec.inputs, *spec.attrs, OMITTED, INPUTS, *(spec.cotangents if check == "gradient" else ())]
    typed = () if check == "invalid" else spec.outputs
    return compile_condition(source, where, known, typed, choices_of(spec))


def names_of(spec: Spec, case: Case) -> dict[str, Any]:
    """An input that an invalid case lacks is an empty tensor."""
    tensors = tuple(map(Tensor.of, case.inputs))
    padded = tensors + (_MISSING,) * (len(spec.inputs) - len(tensors))
    inputs = (
        spec.group_inputs(padded) if spec.variadic_input else dict(zip(spec.inputs, padded, strict=False))
    )
    types = list(map(hollow_tensor, case.outputs))
    outputs = spec.group_outputs(types) if types else dict.fromkeys(spec.outputs, ())
    names = {OMITTED: tuple(sorted(case.omitted)), INPUTS: tensors, **outputs, **inputs, **case.attrs}
    if case.dy:
        dy, by_output = map(Tensor.of, case.dy), dict[str, Any]()
        for name, group in outputs.items():
            each = tuple(next(dy) for y in flatten([group]) if y.dtype in FLOATS)
            by_output[name] = each if isinstance(group, tuple) or not each else each[0]
        names |= {name: by_output[output] for name, output in spec.cotangents.items()}
    return names
