"""What a condition can see of a case."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from opconform.cases.case import Case
from opconform.cases.records import cotangent_labels, restored_attrs, restored_tensor
from opconform.results.checks import CHECK_TRAITS
from opconform.results.model import CaseData, TensorData
from opconform.spec.choices import OMITTED as OMITTED
from opconform.spec.choices import choices_of
from opconform.spec.condition import Condition, compile_condition, hollow_tensor
from opconform.spec.errors import Location
from opconform.spec.model import Spec
from opconform.spec.tensor import Tensor

# All the input tensors, as a list.
INPUTS = "inputs"
# Whether a call with the same shapes comes just before, and whether one tensor is several inputs.
SECOND_CALL = "second_call"
SAME_TENSOR = "same_tensor"
_MISSING = Tensor.of(np.empty(0, np.float32))


@lru_cache(maxsize=4096)
def condition_on(spec: Spec, check: str, source: str, where: Location) -> Condition:
    traits = CHECK_TRAITS[check]
    known = [
        *spec.all_inputs,
        *spec.attrs,
        OMITTED,
        INPUTS,
        SECOND_CALL,
        SAME_TENSOR,
        *(spec.cotangents if traits.of_gradient else ()),
    ]
    typed = () if traits.of_invalid_input else spec.outputs
    return compile_condition(source, where, known, typed, choices_of(spec))


def names_of(spec: Spec, case: Case) -> dict[str, Any]:
    """An input that an invalid case lacks is an empty tensor."""
    spec, tensors = spec.taking(case.given), tuple(map(Tensor.of, case.inputs))
    padded = tensors + (_MISSING,) * (len(spec.inputs) - len(tensors))
    named: dict[str, Any] = {**spec.left_out, **dict.fromkeys(spec.outputs, ())}
    named |= _grouped(spec.output_labels(len(case.outputs)), map(hollow_tensor, case.outputs))
    named |= _grouped(spec.input_labels(len(padded)), padded)
    if case.dy:
        dy = _grouped(cotangent_labels(spec, case), map(Tensor.of, case.dy))
        named |= {name: dy.get(f"d{output}", ()) for name, output in spec.cotangents.items()}
    state = {SECOND_CALL: bool(case.earlier), SAME_TENSOR: case.same_tensor}
    return _names(tensors, state | named, case.attrs, case.omitted)


def names_of_record(case: CaseData, choices: Collection[str] = ()) -> dict[str, Any]:
    """The same for a case in `results.json`, without its spec. The attributes in `choices` are text."""

    def grouped(tensors: list[TensorData]) -> dict[str, Any]:
        return _grouped([each.name for each in tensors], map(restored_tensor, tensors))

    dy = grouped(case.dy)
    if len(dy) == 1:
        (dy["dy"],) = dy.values()
    named = (
        {SECOND_CALL: case.second_call, SAME_TENSOR: case.same_tensor}
        | dy
        | grouped(case.outputs)
        | grouped(case.inputs)
    )
    return _names(map(restored_tensor, case.inputs), named, restored_attrs(case.attrs, choices), case.omitted)


def _names(
    inputs: Iterable[Tensor], tensors: Mapping[str, Any], attrs: Mapping[str, Any], omitted: Iterable[str]
) -> dict[str, Any]:
    return {OMITTED: tuple(sorted(omitted)), INPUTS: tuple(inputs), **tensors, **attrs}


def _grouped(labels: Iterable[str], tensors: Iterable[Tensor]) -> dict[str, Any]:
    """The tensors labelled xs[0] and xs[1] become the tuple xs."""
    groups: dict[str, Any] = {}
    for label, tensor in zip(labels, tensors, strict=False):
        name, bracket, _ = label.partition("[")
        groups[name] = (*groups.get(name, ()), tensor) if bracket else tensor
    return groups
